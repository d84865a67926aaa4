//! Steering, pausing and adjusting the pen around a plot.

use serde_json::{Value, json};

use super::plots::{ON_THE_PORT, assert_drew_the_saws};
use super::{Server, plotter, two_saws};
use crate::support::Desk;

fn jog(server: &Server, right_mm: f64) -> Value {
    let before = server.get("status").ok()["position_mm"].clone();
    server.post("plotter/jog", json!({ "right_mm": right_mm })).ok();
    server.wait_for(|status| status["position_mm"] != before)
}

/// Answers the open question, and gives the next.
fn go_on(server: &Server) -> Value {
    let asked = server.get("status").ok()["question"]["number"].clone();
    server.order("continue");
    server.wait_for(|it| it["question"]["number"].as_u64() > asked.as_u64())["question"].clone()
}

fn stop_halfway_and_resume(server: &Server) {
    server.plot_saws().ok();
    server.wait_for(|status| status["done"].as_f64() > Some(0.1));
    server.order("stop");
    server.wait_for_state("interrupted");
    server.post("plotter/resume", json!({ "confirm": true })).ok();
    assert_eq!(server.wait_for_state("waiting")["question"]["topic"], "origin");
}

#[test]
fn steering_before_a_resume_leaves_the_rest_where_it_belongs() {
    for steps in [&[10.0, -10.0][..], &[10.0]] {
        let desk = Desk::new();
        let plotter = plotter(&desk, &["--device", "axidraw", "--speed", "8"]);
        let server = Server::start(&desk, &ON_THE_PORT);
        stop_halfway_and_resume(&server);
        steps.iter().for_each(|&step| assert_eq!(jog(&server, step)["moves_origin"], false));
        if steps.len() == 1 {
            assert!(go_on(&server)["text"].as_str().unwrap().contains("the origin has not"));
        }
        assert_eq!(go_on(&server)["topic"], "pen_change");
        server.order("continue");
        server.wait_for_state("idle");
        assert_drew_the_saws(&desk, plotter);
    }
}

#[test]
fn the_origin_of_a_resume_moves_when_the_user_says_so() {
    let desk = Desk::new();
    let _plotter = plotter(&desk, &["--device", "axidraw", "--speed", "8"]);
    let server = Server::start(&desk, &ON_THE_PORT);
    stop_halfway_and_resume(&server);
    jog(&server, 2.0);
    server.order("origin");
    server.wait_for(|status| status["position_mm"] == json!([0.0, 0.0]));
    assert_eq!(go_on(&server)["topic"], "pen_change");
}

#[test]
fn before_a_new_plot_the_page_is_told_what_steering_will_do_and_why_it_failed() {
    let desk = Desk::new();
    let _plotter = plotter(&desk, &["--device", "grbl-z", "--speed", "50"]);
    let server = Server::start(&desk, &["--device", "grbl-z", "--port", "port"]);
    server.post("plotter/rise", json!({ "up_mm": -1 })).ok();
    server.order("paper");
    jog(&server, 20.0);
    let drawing = server.upload("saws.svg", two_saws());
    server.post("plots", json!({ "drawing": drawing, "fit": true, "confirm": true })).ok();
    assert_eq!(server.wait_for_state("waiting")["question"]["topic"], "origin");
    assert_eq!(jog(&server, 5.0)["moves_origin"], true);
    assert_eq!(jog(&server, -5.0)["moves_origin"], false);
    server.post("plotter/jog", json!({ "right_mm": 5000 })).ok();
    server.wait_for(|status| status["notice"].to_string().contains("Not moved"));
}

#[test]
fn a_mistake_in_an_order_is_told_in_plain_words() {
    let server = Server::start(&Desk::new(), &[]);
    let told = server.post("plotter/continue", json!({ "question": -1 })).json()["error"].clone();
    assert!(told.as_str().unwrap().contains("write a whole number"), "{told}");
}

#[test]
fn a_fixed_origin_says_that_it_stays() {
    let server = Server::start(&Desk::new(), &["--device", "hp7475a"]);
    assert!(server.order("origin")["notice"].to_string().contains("is fixed"));
}

#[test]
fn a_frame_can_be_paused() {
    let desk = Desk::new();
    let _plotter = plotter(&desk, &["--device", "axidraw", "--speed", "3"]);
    let server = Server::start(&desk, &ON_THE_PORT);
    let drawing = server.upload("saws.svg", two_saws());
    server.post("plots", json!({ "drawing": drawing, "frame": true })).ok();
    server.order("pause");
    assert_eq!(server.wait_for_state("paused")["takes_tuning"], false);
    server.order("continue");
    assert!(server.wait_for_state("idle")["problem"].is_null());
}

#[test]
fn each_pause_begins_with_the_pen_up_and_a_step_back_undoes_a_step() {
    let server = Server::start(&Desk::new(), &["--device", "grbl-servo"]);
    let doodle = json!({ "source": { "doodle": { "seed": 1 } }, "speed": 16 });
    server.post("plots", doodle).ok();
    let pause = || {
        server.wait_for(|status| status["activity"] == "drawing" && status["hold"].is_null());
        server.order("pause");
        server.wait_for_state("paused")["tuning"].clone()
    };
    let change = |route: &str, body| {
        let before = server.get("status").ok()["tuning"].clone();
        server.post(route, body).ok();
        server.wait_for(|status| status["tuning"] != before)["tuning"].clone()
    };
    let at_first = pause();
    assert_eq!((&at_first["pen"], &at_first["speed"]), (&json!("up"), &json!(16.0)));
    for [there, back] in [["lower", "higher"], ["slower", "faster"], ["faster", "slower"]] {
        let steps = [there, there, there, back, back, back];
        let [.., last] = steps.map(|step| change("plotter/adjust", json!({ "change": step })));
        assert!(
            ["speed", "pen_up", "pen_down"].iter().all(|it| last[it] == at_first[it]),
            "{last}"
        );
    }
    assert_eq!(change("plotter/pen", json!({ "position": "down" }))["pen"], "down");
    server.order("continue");
    assert_eq!(pause()["pen"], "up");
}
