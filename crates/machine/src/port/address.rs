//! The name of a plotter on a network: `tcp://HOST:PORT`.

use std::net::{Ipv4Addr, SocketAddr};

use penwalk_core::problem::{Error, message};

pub(super) const SCHEME: &str = "tcp://";
const OTHER_SCHEME: &str = "it must begin with tcp://";

/// Whether `name` is meant as an address, well written or not.
pub fn is_address(name: &str) -> bool {
    name.get(..4).is_some_and(|start| start.eq_ignore_ascii_case("tcp:"))
}

/// Refuses a name that points to a web page, a WebSocket or the like, which cannot be opened.
pub fn check_scheme(name: &str) -> Result<(), Error> {
    if name.contains("://") && !is_address(name) {
        Err(malformed(name, OTHER_SCHEME))
    } else {
        Ok(())
    }
}

/// The one spelling of `name` by which journals, origins and locks know it. A path stays as it is.
pub fn spelled(name: &str) -> Result<String, Error> {
    if !is_address(name) {
        return Ok(name.into());
    }
    let lower = name.trim().to_ascii_lowercase();
    let place = lower.strip_prefix(SCHEME).ok_or(OTHER_SCHEME);
    let place = place.and_then(host_and_port).map_err(|flaw| malformed(name, flaw))?;
    Ok(format!("{SCHEME}{place}"))
}

/// What was meant by a name that is no file, if it is an address without its scheme.
pub fn meant_address(name: &str) -> Option<String> {
    let place = name.parse::<Ipv4Addr>().map(|host| format!("{host}:23"));
    Some(format!("{SCHEME}{}", place.or(host_and_port(name)).ok()?))
}

fn malformed(name: &str, flaw: &str) -> Error {
    Error::usage(format!("{name:?} is no address of a plotter: {flaw}"))
        .with_remedy(message!("write it as in [port tcp://fluidnc.local:23]"))
}

fn host_and_port(place: &str) -> Result<String, &'static str> {
    let place = place.strip_suffix('/').unwrap_or(place);
    let (host, port) = place
        .rsplit_once(':')
        .filter(|_| !place.ends_with(']'))
        .ok_or("the port's number is missing, which is usually 23")?;
    let port = port.parse::<u16>().ok().filter(|&port| port > 0);
    let port = port.ok_or("the port must be a number from 1 to 65535")?;
    let is_name = host.bytes().all(|byte| byte.is_ascii_alphanumeric() || b".-_".contains(&byte));
    match place.parse::<SocketAddr>() {
        Ok(address) => Ok(address.to_string()),
        Err(_) if is_name && !host.is_empty() => Ok(format!("{host}:{port}")),
        Err(_) => Err("the host must be a name or an IP address, in brackets for IPv6"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_address_has_one_spelling() {
        for (given, kept) in [
            ("TCP://LocalHost:023/", "tcp://localhost:23"),
            ("tcp://[0:0::1]:23", "tcp://[::1]:23"),
            ("COM3", "COM3"),
        ] {
            assert_eq!(spelled(given).unwrap(), kept);
        }
    }

    #[test]
    fn what_is_wrong_with_an_address_is_named() {
        for (given, flaw) in [
            ("tcp:localhost:23", "begin with"),
            ("tcp://localhost", "missing"),
            ("tcp://[::1]", "missing"),
            ("tcp://localhost:0", "65535"),
            ("tcp://localhost:23/path", "65535"),
            ("tcp://:23", "host must"),
            ("tcp://::1:23", "brackets"),
            ("tcp://me@é:23", "host must"),
        ] {
            assert!(spelled(given).unwrap_err().to_string().contains(flaw), "{given}");
        }
    }
}
