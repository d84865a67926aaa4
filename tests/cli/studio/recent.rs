//! The drawings and files that the studio keeps.

use serde_json::{Value, json};

use super::{Server, plotter, two_saws};
use crate::support::{Desk, data, wait_until};

const INDEX: &str = ".state/penwalk/recent/index.json";

fn first(server: &Server) -> Value {
    server.get("recent").ok()["recent"][0].clone()
}

#[test]
fn recent_drawings_of_each_version_open_and_a_newer_list_is_left_alone() {
    let desk = Desk::new();
    let (index, fixture) = (INDEX, std::fs::read(data("formats/recent-1.json")));
    desk.write(index, fixture.unwrap());
    desk.write(".state/penwalk/recent/00000000000000f1", two_saws());
    let server = Server::start(&desk, &[]);
    let recent = server.get("recent").ok()["recent"].clone();
    assert_eq!((&recent[0]["lined_up"], &recent[1]["title"]), (&json!(true), &json!("Doodle 7")));
    for drawing in recent.as_array().unwrap() {
        let id = server.post("recent", drawing["request"].clone()).ok()["id"].clone();
        assert!(
            server
                .get(&format!("recent/{}/picture", id.as_str().unwrap()))
                .body
                .starts_with(b"\x89PNG")
        );
    }
    let again = Server::start(&desk, &[]).get("recent").ok()["recent"].clone();
    assert_eq!((again.as_array().unwrap().len(), &again[1]["file_name"]), (2, &json!("saws.svg")));

    let seedless =
        json!({ "id": "d3", "title": "Doodle 661530", "request": { "source": { "doodle": {} } } });
    desk.write(index, json!({ "version": 1, "drawings": [seedless] }).to_string());
    let request = server.get("recent").ok()["recent"][0]["request"].clone();
    assert_eq!(server.post("previews", request).ok()["title"], "Doodle 661530");

    desk.write(index, std::fs::read(data("formats/recent-2.json")).unwrap());
    let lists = server.get("recent").ok();
    assert_eq!(lists["recent"][0]["kept_at"], 1_798_700_000);
    assert_eq!(lists["forgotten"][0]["title"], "Doodle 7");

    desk.write(index, r#"{"version": 3}"#);
    server.post("recent", recent[1]["request"].clone()).is_refused(500, "unreadable");
    assert_eq!(desk.read(index), r#"{"version": 3}"#);
}

#[test]
fn a_downloaded_drawing_is_kept_as_it_was_and_a_forgotten_one_comes_back() {
    let server = Server::start(&Desk::new(), &[]);
    let name = "Sky\u{a0}1";
    let layer = format!(r#"<g inkscape:groupmode="layer" inkscape:label="{name}"><polyline"#);
    let namespace = r#"<svg xmlns:inkscape="http://www.inkscape.org/namespaces/inkscape""#;
    let svg = two_saws().replacen("<polyline", &layer, 1).replacen("/>", "/></g>", 1);
    let id = server.upload("a.svg", svg.replace("<svg", namespace));
    let request = json!({ "drawing": id, "layer": [name], "offset": [3, 4] });
    let file = server.post("downloads?format=svg", request).body;

    let kept = first(&server);
    assert!(kept["kept_at"].is_u64());
    let change =
        |how| server.post(&format!("recent/{}/{how}", kept["id"].as_str().unwrap()), json!({}));
    change("forget").ok();
    assert!(first(&server).is_null());
    change("bring-back").ok();
    assert!(server.post("downloads?format=svg", first(&server)["request"].clone()).body == file);
}

#[test]
fn no_number_of_uploads_or_length_of_settings_loses_a_drawing() {
    let desk = Desk::new();
    let server = Server::start(&desk, &[]);
    let id = server.upload("saws.svg", two_saws());
    server.post("downloads?format=svg", json!({ "drawing": id }));
    assert_eq!(server.upload("saws.svg", two_saws()), id);
    assert_ne!(server.upload("saws.svg", two_saws().replace("red", "tan")), id);
    (0..110).for_each(|number| drop(server.upload(&format!("{number}.svg"), "<svg/>")));
    assert_eq!(
        server.post("previews", first(&server)["request"].clone()).ok()["title"],
        "saws.svg"
    );

    let mut index: Value = serde_json::from_str(&desk.read(INDEX)).unwrap();
    index["drawings"][0]["title"] = "long".repeat(500_000).into();
    desk.write(INDEX, index.to_string());
    assert_eq!(server.upload("saws.svg", two_saws()), id);
}

#[test]
fn what_a_killed_server_left_half_written_is_swept_away() {
    let desk = Desk::new();
    let id = Server::start(&desk, &[]).upload("saws.svg", two_saws());
    let left =
        [".penwalk-aB3dE9", "00000000000000f7"].map(|it| format!(".state/penwalk/recent/{it}"));
    left.iter().for_each(|name| desk.write(name, "half"));
    let server = Server::start(&desk, &[]);
    assert!(left.iter().all(|name| !desk.path(name).exists()));
    assert_eq!(server.post("previews", json!({ "drawing": id })).ok()["title"], "saws.svg");
}

#[test]
fn a_drawing_leaves_the_line_only_once_its_plot_has_begun() {
    let desk = Desk::new();
    let _plotter = plotter(&desk, &["--device", "axidraw", "--speed", "8"]);
    let server = Server::start(&desk, &["--device", "axidraw", "--port", "port"]);
    let drawing = server.upload("saws.svg", two_saws());
    let id = server.post("recent", json!({ "drawing": drawing })).ok()["id"].clone();
    let is_lined_up = || server.get("recent").ok().to_string().contains(r#""lined_up":true"#);
    let start = |request| {
        server.post("plots", request).ok();
        assert_eq!(server.wait_for_state("waiting")["question"]["topic"], "origin");
    };
    start(json!({ "drawing": drawing, "confirm": true }));
    server.order("stop");
    server.wait_for_state("idle");
    assert!(is_lined_up());

    start(json!({ "drawing": drawing, "confirm": true, "pen_up": 70, "recent": id }));
    server.order("continue");
    wait_until(|| !is_lined_up());
}
