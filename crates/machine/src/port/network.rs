//! A plotter on a network: the same lines as on a serial port, over TCP.

use std::io::{self, ErrorKind, Read, Write};
use std::net::{SocketAddr, TcpStream, ToSocketAddrs};
use std::time::{Duration, Instant};

use penwalk_core::problem::Error;
use socket2::{SockRef, TcpKeepalive};

use super::address::SCHEME;
use super::port_error;
use crate::driver::Link;

const PATIENCE: Duration = Duration::from_secs(5);

struct OpenSocket {
    stream: TcpStream,
    opened: Instant,
    /// When the first write since the last answer was made.
    unanswered_since: Option<Instant>,
}

pub(super) fn open(address: &str) -> Result<Box<dyn Link>, Error> {
    let places = address.strip_prefix(SCHEME).unwrap_or(address).to_socket_addrs();
    let stream = connect(places.into_iter().flatten().collect());
    let stream =
        stream.map_err(|error| explain(error).within(format!("cannot reach {address}")))?;
    Ok(Box::new(OpenSocket { stream, opened: Instant::now(), unanswered_since: None }))
}

/// Fails with `None` if there is no place to try.
fn connect(mut places: Vec<SocketAddr>) -> Result<TcpStream, Option<io::Error>> {
    // These boards often have an IPv6 address on which they do not listen.
    places.sort_by_key(SocketAddr::is_ipv6);
    let mut failure = None;
    for place in places.iter().take(2) {
        match TcpStream::connect_timeout(place, PATIENCE).and_then(set_up) {
            Ok(stream) => return Ok(stream),
            Err(error) => failure = failure.or(Some(error)),
        }
    }
    Err(failure)
}

fn set_up(stream: TcpStream) -> io::Result<TcpStream> {
    // Otherwise each short line would wait for the receipt of the one before.
    stream.set_nodelay(true)?;
    stream.set_write_timeout(Some(PATIENCE))?;
    // For the times when nothing may be asked, as while grblHAL homes.
    let probes = TcpKeepalive::new().with_time(PATIENCE).with_interval(Duration::from_secs(1));
    SockRef::from(&stream).set_tcp_keepalive(&probes).ok();
    Ok(stream)
}

fn explain(failure: Option<io::Error>) -> Error {
    let look = "check the address, and that the plotter is switched on and on the same network";
    let Some(error) = failure else {
        return port_error(
            "no host of that name is known",
            "check the name, or give the plotter's IP address, which your router lists",
        );
    };
    match error.kind() {
        ErrorKind::ConnectionRefused | ErrorKind::ConnectionReset => port_error(
            "the connection was refused",
            "check the port's number (usually 23), that the plotter's Telnet service is on, and that no other program is connected",
        ),
        ErrorKind::TimedOut => {
            port_error(format!("nothing answered within {} s", PATIENCE.as_secs()), look)
        }
        _ => port_error(error.to_string(), look),
    }
}

impl Link for OpenSocket {
    fn now(&self) -> Duration {
        self.opened.elapsed()
    }

    fn write(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.unanswered_since.get_or_insert_with(Instant::now);
        self.stream.write_all(bytes)
    }

    fn read(&mut self, deadline: Duration) -> io::Result<Vec<u8>> {
        // A timeout of zero is not allowed.
        let timeout = deadline.saturating_sub(self.now()).max(Duration::from_millis(1));
        self.stream.set_read_timeout(Some(timeout))?;
        let mut buffer = [0; 1024];
        match self.stream.read(&mut buffer) {
            Ok(0) => Err(io::Error::new(ErrorKind::UnexpectedEof, "the plotter closed it")),
            Ok(length) => {
                self.unanswered_since = None;
                Ok(buffer[..length].to_vec())
            }
            Err(error) => match error.kind() {
                ErrorKind::WouldBlock | ErrorKind::TimedOut | ErrorKind::Interrupted => {
                    Ok(Vec::new())
                }
                _ => Err(error),
            },
        }
    }

    fn is_network(&self) -> bool {
        true
    }
}

impl Drop for OpenSocket {
    /// The system would go on trying to deliver our last lines, perhaps into the resumed plot.
    fn drop(&mut self) {
        if self.unanswered_since.is_some_and(|time| time.elapsed() > PATIENCE / 2) {
            SockRef::from(&self.stream).set_linger(Some(Duration::ZERO)).ok();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_way_of_not_reaching_a_plotter_has_its_own_words() {
        let unknown = connect(Vec::new()).unwrap_err();
        assert!(explain(unknown).to_string().contains("no host of that name"));
        for (kind, words) in
            [(ErrorKind::TimedOut, "within 5 s"), (ErrorKind::ConnectionRefused, "Telnet")]
        {
            assert!(explain(Some(kind.into())).to_string().contains(words));
        }
    }
}
