//! A plotter at `tcp://HOST:PORT`, played by `penwalk sim` on loopback.

use std::net::TcpListener;

use super::*;

fn listening(device: &str) -> (Workshop, String) {
    let mut workshop =
        Workshop::with_simulator(&["--device", device, "--listen", "0", "--speed", "10"]);
    let output = workshop.sim.as_mut().unwrap().stdout.as_mut().unwrap();
    let address = BufReader::new(output).lines().next().unwrap().unwrap();
    assert!(address.starts_with("tcp://127.0.0.1:"), "{address}");
    (workshop, address)
}

#[test]
fn a_plot_whose_link_is_dropped_or_left_half_open_is_resumed_with_no_ink_lost() {
    let cases = [("fluidnc-servo", "disconnect"), ("grblhal", "half-open")];
    for (device, fault) in cases {
        let (mut workshop, address) = listening(device);
        let arguments = [&plot(device)[..7], &[&address]].concat();
        let running = workshop.under_way(workshop.command(&arguments));
        let shouted = address.to_uppercase();
        let second = workshop.run(&["pen", "up", "--device", device, "--port", &shouted], 1);
        assert!(second.stderr.contains("another penwalk"), "{}", second.stderr);
        workshop.control(fault);
        let stopped = Ran::from(running.wait_with_output().unwrap());
        assert_eq!(stopped.code, Some(1), "{}", stopped.stderr);
        for words in ["connection was lost", "network", &format!("resume --port {address}")] {
            assert!(stopped.stderr.contains(words), "{}", stopped.stderr);
        }
        workshop.run(&["resume", "--port", &address, "--yes"], 0);
        assert!(workshop.assert_complete() <= 50.0);
    }
}

#[test]
fn the_doctor_the_defaults_and_moves_by_hand_take_an_address() {
    let (workshop, address) = listening("fluidnc-servo");
    let found = workshop.json(&["doctor", "--port", &address], 0);
    assert!(found["suggested_device"] == "fluidnc-servo" && found["baud"].is_null(), "{found}");
    let saved = workshop.json(&["defaults", "--device", "fluidnc-servo", "--port", &address], 0);
    assert_eq!(saved["port"], *address);
    workshop.run(&["jog", "20", "10", "--set-origin", "--port", "auto"], 0);
    let moved = workshop.json(&["jog", "5", "0", "--port", &address], 0);
    assert_eq!(moved["position_mm"], serde_json::json!([5.0, 0.0]));
    workshop.desk.write("line.gcode", "G21\nG90\nG0 X10 Y10\nG1 Z0 F1000\nG1 X20\nG0 Z5\n");
    workshop.run(&["send", "line.gcode", "--port", "auto", "--yes"], 0);
    workshop.run(&["motors", "off", "--port", "auto"], 0);
}

#[test]
fn what_is_wrong_with_an_address_is_named() {
    let desk = Desk::new();
    let refusal = |args: &[&str], code: i32, words: &str| {
        let ran = Ran::from(desk.command(args).output().unwrap());
        assert!(ran.code == Some(code) && ran.stderr.contains(words), "{args:?}: {}", ran.stderr);
        assert!(!ran.stderr.contains("cable") && !ran.stderr.contains("baud"), "{}", ran.stderr);
    };
    // It takes connections, and never answers.
    let mute = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = format!("tcp://{}", mute.local_addr().unwrap());
    let lift = |device, port| ["pen", "up", "--device", device, "--port", port];
    refusal(&lift("fluidnc", "tcp://localhost"), 2, "number is missing");
    refusal(&["defaults", "--port", "ws://localhost:80"], 2, "begin with tcp://");
    refusal(&lift("axidraw", &address), 2, "only a G-code machine");
    refusal(&lift("fluidnc", &address), 1, "does not answer like GRBL");
    refusal(&["sim", "--device", "fluidnc", "--listen", "0.0.0.0:0"], 2, "loopback");
    // Nothing listens at the near end of a connection, and no other program can take that port.
    let near_end = std::net::TcpStream::connect(mute.local_addr().unwrap()).unwrap();
    let closed = format!("tcp://{}", near_end.local_addr().unwrap());
    refusal(&["doctor", "--port", &closed], 1, "refused");
}
