//! The studio reaches a plotter on the network only if it was started with its address.

use std::io::{BufRead, BufReader};
use std::net::TcpListener;

use serde_json::json;

use super::plots::assert_drew_the_saws;
use super::{Running, Server};
use crate::support::Desk;

#[test]
fn the_address_that_it_was_started_with_is_plotted_on() {
    let desk = Desk::new();
    let listen = ["sim", "--device", "fluidnc", "--listen", "0", "--speed", "20", "-o", "ink.svg"];
    let mut plotter = Running(desk.command(&listen).spawn().unwrap());
    let address =
        BufReader::new(plotter.0.stdout.as_mut().unwrap()).lines().next().unwrap().unwrap();
    let server = Server::start(&desk, &["--device", "fluidnc", "--port", &address]);
    server.plot_saws().ok();
    server.wait_for_state("waiting");
    server.order("stop");
    server.wait_for_state("interrupted");
    drop(server);

    // The waiting plot's journal names the address too.
    let server = Server::start(&desk, &["--device", "fluidnc"]);
    assert_eq!(server.order("resume")["port"], "sim");
    drop(server);

    let server = Server::start(&desk, &["--device", "fluidnc", "--port", &address.to_uppercase()]);
    server.order("resume");
    server.wait_for_state("waiting");
    server.order("continue");
    assert_eq!(server.wait_for_state("idle")["done"], 1.0);
    assert_drew_the_saws(&desk, plotter);
}

#[test]
fn no_request_and_no_default_leads_to_another_address() {
    let (desk, other) = (Desk::new(), TcpListener::bind("127.0.0.1:0").unwrap());
    let address = format!("tcp://{}", other.local_addr().unwrap());
    desk.ok(&["defaults", "--device", "fluidnc", "--port", &address]);
    let server = Server::start(&desk, &["--port", "auto"]);
    let doodle = json!({ "source": { "doodle": {} }, "port": address });
    for reply in [
        server.post("plots", doodle),
        server.post("plotter/choose", json!({ "port": address })),
        server.post("plotter/jog", json!({ "right_mm": 5 })),
        server.plot_saws(),
    ] {
        reply.is_refused(403, "not_listed");
    }
    other.set_nonblocking(true).unwrap();
    assert!(other.accept().is_err());
}
