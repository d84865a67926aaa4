//! Whole plots through the routes that scripts use, against the ink of `penwalk sim`.

use serde_json::json;

use super::{Running, Server, plotter, two_saws};
use crate::support::{Desk, assert_same_ink, svg_strokes};

pub(super) const ON_THE_PORT: [&str; 4] = ["--device", "axidraw", "--port", "port"];

#[track_caller]
pub(super) fn assert_drew_the_saws(desk: &Desk, mut plotter: Running) {
    plotter.end();
    desk.write("saws.svg", two_saws());
    desk.ok(&["plot", "saws.svg", "-o", "meant.svg"]);
    let [ink, meant] = ["ink.svg", "meant.svg"].map(|name| svg_strokes(&desk.read(name)));
    assert_same_ink(&ink, &meant, 0.1);
}

#[test]
fn a_plot_is_started_once_and_each_order_may_be_repeated() {
    let desk = Desk::new();
    let plotter = plotter(&desk, &["--device", "axidraw", "--speed", "8"]);
    let server = Server::start(&desk, &ON_THE_PORT);
    for order in ["pause", "continue", "stop", "resume"] {
        assert_eq!(server.order(order)["state"], "idle");
    }
    let _never_reads = server.open("GET /api/events", &[&server.bearer()], 0);
    let mut statuses = std::thread::scope(|scope| {
        [(); 2].map(|()| scope.spawn(|| server.plot_saws().status)).map(|it| it.join().unwrap())
    });
    statuses.sort();
    assert_eq!(statuses, [200, 409]);

    let twice = |order| [server.order(order), server.order(order)];
    twice("pause");
    server.wait_for_state("paused");
    assert_eq!(desk.json(&["status"])["plots"][0]["state"], "running");
    server.post("plotter/jog", json!({ "right_mm": 5 })).is_refused(409, "busy");
    server.post("plotter/adjust", json!({ "change": { "speed": 35 } })).ok();
    server.wait_for(|status| status["tuning"]["speed"] == 35.0);
    twice("continue");
    let asked = server.wait_for_state("waiting");
    assert_eq!(asked["question"]["topic"], "pen_change");
    assert_eq!((&asked["plot"]["sheet"], &asked["plot"]["points"]), (&json!(0), &json!(150)));
    let stale = json!({ "question": asked["question"]["number"].as_u64().unwrap() - 1 });
    assert_eq!(server.post("plotter/continue", stale).ok()["state"], "waiting");

    twice("stop");
    let stopped = server.wait_for_state("interrupted");
    assert!((0.4..0.6).contains(&stopped["done"].as_f64().unwrap()), "{stopped}");
    assert_eq!(desk.json(&["status"])["plots"][0]["state"], "waiting");
    server.plot_saws().is_refused(409, "busy");
    twice("resume");
    server.wait_for_state("waiting");
    twice("continue");
    assert_eq!(server.wait_for_state("idle")["done"], 1.0);
    assert_drew_the_saws(&desk, plotter);
}

#[test]
fn a_server_that_is_killed_or_ended_leaves_a_plot_that_the_next_one_or_the_command_line_resumes() {
    let desk = Desk::new();
    let plotter = plotter(&desk, &["--device", "axidraw", "--speed", "8"]);
    let is_past =
        |share| move |status: &serde_json::Value| status["done"].as_f64().unwrap() > share;
    let killed = Server::start(&desk, &ON_THE_PORT);
    killed.plot_saws().ok();
    killed.wait_for(is_past(0.1));
    drop(killed);

    let mut server = Server::start(&desk, &["--port", "port"]);
    let found = server.get("status").ok();
    assert_eq!(
        (&found["state"], &found["plot"]["title"]),
        (&json!("interrupted"), &json!("saws.svg"))
    );
    assert!(found["plot"]["points"].as_u64() > Some(10));
    assert_eq!(server.get("plotter/picture").ok()["sheets"][0]["layers"][1]["points"], 150);
    server.order("resume");
    while server.wait_for(|it| it["state"] == "waiting" || is_past(0.55)(it))["state"] == "waiting"
    {
        server.order("continue");
    }
    assert_eq!(server.process.end(), Some(0));

    let watching = Server::start(&desk, &ON_THE_PORT);
    assert_eq!(watching.get("status").ok()["state"], "interrupted");
    desk.ok(&["resume", "--port", "port", "--yes"]);
    assert_eq!(watching.get("status").ok()["state"], "idle");
    assert_drew_the_saws(&desk, plotter);
}

#[test]
fn a_plot_that_cannot_be_drawn_ends_with_its_reason() {
    let desk = Desk::new();
    let _plotter = plotter(&desk, &["--device", "axidraw", "--no-motor-power"]);
    let server = Server::start(&desk, &ON_THE_PORT);
    let id = server.upload("saws.svg", two_saws());
    let too_far = json!({ "drawing": id, "device": "axidraw-minikit" });
    server.post("plots", too_far).is_refused(422, "out_of_reach");
    server.post("plots", json!({ "drawing": id, "fitt": true })).is_refused(400, "usage");
    server
        .post("plots", json!({ "drawing": server.upload("a.svg", "hello") }))
        .is_refused(422, "bad_drawing");

    server.plot_saws().ok();
    assert_eq!(server.wait_for_state("idle")["problem"]["kind"], "not_ready");
}

#[test]
fn the_pen_is_moved_by_hand_and_the_port_is_let_go() {
    let desk = Desk::new();
    let _plotter = plotter(&desk, &["--device", "grbl-servo", "--speed", "50"]);
    let server = Server::start(&desk, &["--device", "grbl-servo", "--port", "port"]);
    let jog =
        |right, back| server.post("plotter/jog", json!({ "right_mm": right, "back_mm": back }));
    assert_eq!(jog(20, 5).ok()["position_mm"], json!([20.0, 5.0]));
    jog(5000, 0).is_refused(422, "out_of_reach");
    assert_eq!(server.order("origin")["position_mm"], json!([0.0, 0.0]));
    server.post("plotter/pen", json!({ "position": "down" })).ok();
    assert_eq!(server.order("release")["port_is_open"], false);
    desk.ok(&["pen", "up", "--device", "grbl-servo", "--port", "port"]);
}
