//! The routes that the manual promises keep their names, their statuses and their fields.

use serde_json::json;

use super::{Server, plotter, two_saws};
use crate::support::Desk;

#[test]
fn the_stable_routes_answer_as_they_were_released() {
    let desk = Desk::new();
    let _plotter = plotter(&desk, &["--device", "axidraw", "--speed", "8"]);
    let server = Server::start(&desk, &["--device", "axidraw", "--port", "port"]);
    let status = server.get("status").ok();
    assert_eq!((&status["state"], &status["done"]), (&json!("idle"), &json!(0.0)));
    assert!(status["question"].is_null() && status["problem"].is_null());
    assert_eq!(server.wait_for(|_| true)["state"], "idle");

    let route = "POST /api/drawings?name=saws.svg";
    let kept = server.send(route, &[&server.bearer()], two_saws().as_bytes()).ok();
    assert_eq!(kept["kind"], "file");
    let plot = json!({ "drawing": kept["id"], "fit": true });
    server.post("plots", plot.clone()).ok();
    server.post("plots", plot).is_refused(409, "busy");
    server.order("pause");
    server.wait_for_state("paused");
    server.order("continue");
    assert!(server.wait_for_state("waiting")["question"]["text"].is_string());
    server.order("stop");
    assert!(server.wait_for_state("interrupted")["done"].is_number());
    assert_ne!(server.order("resume")["state"], "idle");
    server.order("stop");
    server.wait_for_state("interrupted");
    assert_eq!(server.order("discard")["state"], "idle");

    server.send("GET /api/status", &[], b"").is_refused(401, "needs_token");
    server.get("nothing").is_refused(404, "not_found");
    server.post("plots", json!({ "drawing": kept["id"], "fitt": true })).is_refused(400, "usage");
}
