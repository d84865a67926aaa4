//! Whole numbers for flags that are no settings. clap's own errors speak in Rust's terms.

use std::net::{IpAddr, Ipv4Addr, SocketAddr};

use penwalk_machine::device::BAUD_RATES;

pub(super) fn whole<T: TryFrom<u64>>(
    least: u64,
    most: u64,
) -> impl Fn(&str) -> Result<T, String> + Clone {
    move |text| {
        let number = text.trim().parse().ok().filter(|it| (least..=most).contains(it));
        let number = number.and_then(|number| T::try_from(number).ok());
        number.ok_or_else(|| format!("write a whole number from {least} to {most}"))
    }
}

pub(super) fn baud_rate(text: &str) -> Result<u32, String> {
    whole(*BAUD_RATES.start() as u64, *BAUD_RATES.end() as u64)(text)
}

/// The match says how many games it has.
pub(super) fn game_number(text: &str) -> Result<usize, &'static str> {
    text.trim().parse().map_err(|_| "write a whole number, from 1 up")
}

/// A bare port is one of 127.0.0.1.
pub(super) fn address(text: &str) -> Result<SocketAddr, &'static str> {
    let text = text.trim().to_lowercase();
    let on_loopback = text.strip_prefix("localhost:").unwrap_or(&text).parse();
    let on_loopback =
        on_loopback.map(|port| SocketAddr::new(IpAddr::V4(Ipv4Addr::LOCALHOST), port));
    on_loopback.or(text.parse()).map_err(|_| "write an address and a port, such as 127.0.0.1:8035")
}
