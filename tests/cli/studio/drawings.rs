//! Previews, downloads, commands and recent drawings.

use serde_json::json;

use super::{Server, two_saws};
use crate::support::{Desk, data};

#[test]
fn the_command_gives_the_same_file_as_the_download() {
    let desk = Desk::new();
    let server = Server::start(&desk, &[]);
    let name = "-it's $(mine).svg";
    desk.write(name, two_saws());
    let id = server.upload("-it's%20$(mine).svg", two_saws());
    desk.write(
        "face.png",
        std::fs::read(concat!(env!("CARGO_MANIFEST_DIR"), "/plots/sources/portrait.png")).unwrap(),
    );
    let photo = server.upload("face.png", std::fs::read(desk.path("face.png")).unwrap());
    let requests = [
        json!({ "drawing": photo, "source": { "photo": { "seed": 1, "pitch": 4, "trim": [0.1, 0, 0.25, 0], "shape": "circle", "pens": ["#000000", "#c8452c"] } }, "paper": "a6" }),
        json!({ "source": { "chart": {} }, "optimize": "off" }),
        json!({ "source": { "patterns": { "master": { "seed": 7, "recipe": { "difficulty": "easy", "surprise": true }, "symbols": "suits" } } }, "paper": [200, 280], "optimize": "off" }),
        json!({ "source": { "patterns": { "set": { "only": ["tally"], "players": 5, "names": ["Ann", "Bo"] } } }, "optimize": "off" }),
        json!({ "drawing": id, "offset": [-2, 3], "mirror": true, "fill": "cross", "hatch_angle": -30 }),
        json!({ "source": { "doodle": { "seed": 1, "rules": "rosette", "style": ["rounded", "weave"], "colors": ["#aa0000", "navy"] } }, "area": [20, 30, 100, 120], "paper": "200x210" }),
        json!({ "source": { "doodle": { "seed": 2, "subject": { "word": "-a b" }, "pitch": 2 } }, "paper": "40x70", "margin": 2, "landscape": true, "optimize": "fast" }),
        json!({ "source": { "doodle": { "seed": 2, "subject": "heart", "pitch": 15 } }, "device": "hp7475a" }),
        json!({ "source": { "patterns": { "set": { "only": ["designer"], "symbols": "suits" } } }, "optimize": "off" }),
        json!({ "drawing": id, "fit": true, "rotate": -90, "skip_layer": ["2"], "pens": ["blue"], "layer_speed": [["1", 20]], "retrace": false, "speed": 20, "marks": true }),
    ];
    for request in requests {
        let preview = server.post("previews", request.clone()).ok();
        let command = preview["command"].as_str().unwrap_or_else(|| panic!("{preview}"));
        let words = shlex::split(command).unwrap();
        let mut args = Vec::from_iter(words[1..words.len() - 1].iter().map(String::as_str));
        args.push("same.svg");
        assert_eq!(desk.json(&args)["seconds"], preview["summary"]["seconds"], "{command}");
        let download = server.post("downloads?format=svg", request);
        assert!(download.body == desk.read("same.svg").as_bytes(), "{command}");
    }
}

#[test]
fn each_sheet_of_a_download_is_the_numbered_file_of_the_command() {
    let desk = Desk::new();
    let server = Server::start(&desk, &[]);
    let picture =
        std::fs::read(concat!(env!("CARGO_MANIFEST_DIR"), "/plots/sources/portrait.png")).unwrap();
    let photo = server.upload("face.png", picture.clone());
    desk.write("face.png", picture);
    let requests = [
        json!({ "source": { "doodle": { "seed": 1, "worksheet": true, "names": ["Ann", "Bo"] } }, "optimize": "off" }),
        json!({ "drawing": photo, "source": { "photo": { "seed": 1, "pitch": 4, "pens": ["white"] } }, "paper": "a5", "tile": "a6" }),
    ];
    for request in requests {
        let preview = server.post("previews", request.clone()).ok();
        let command = preview["command"].as_str().unwrap_or_else(|| panic!("{preview}"));
        let words = shlex::split(&command.replace("sheets.pdf", "sheets.svg")).unwrap();
        let written = desk.json(&Vec::from_iter(words[1..].iter().map(String::as_str)));
        let download = server.post("downloads?format=svg&sheet=2", request.clone());
        let file = desk.read(written["files"][1].as_str().unwrap());
        assert!(download.body == file.as_bytes(), "{command}");
        server.post("downloads?format=svg&sheet=0", request).is_refused(400, "usage");
    }
}

#[test]
fn with_no_seed_the_download_and_the_recent_drawing_are_those_of_the_preview() {
    let desk = Desk::new();
    let server = Server::start(&desk, &[]);
    let preview = server.post("previews", json!({ "source": { "doodle": {} } })).ok();
    let (request, seed) = (&preview["request"], &preview["walks"][0]["seed"]);
    assert!(preview["command"].as_str().unwrap().contains(&format!("--seed {seed} ")));
    desk.ok(&["doodle", "--seed", &seed.to_string(), "--device", "axidraw", "-o", "same.svg"]);
    // The second server has no plan to keep.
    for server in [&server, &Server::start(&desk, &[])] {
        let download = server.post("downloads?format=svg", request.clone());
        assert!(download.body == desk.read("same.svg").as_bytes());
    }
    server.post("recent", json!({ "source": { "doodle": {} } })).ok();
    assert!(server.get("recent").ok()["recent"][0]["request"]["source"]["doodle"]["seed"].is_u64());
}

#[test]
fn a_file_for_another_plotter_holds_the_same_lines_or_is_refused() {
    let desk = Desk::new();
    let server = Server::start(&desk, &["--device", "axidraw-a3"]);
    let doodle = |margin| json!({ "source": { "doodle": { "seed": 1, "subject": "page", "pitch": 20 } }, "margin": margin });
    let preview = server.post("previews", doodle(20)).ok();
    assert_eq!(preview["unwritable"], json!([]));
    desk.write("same.hpgl", server.post("downloads?format=hpgl", doodle(20)).body);
    let read = desk.json(&["plot", "same.hpgl", "--device", "hp7475a", "--optimize", "off"]);
    for side in 0..4 {
        let [read, shown] = [&read, &preview["summary"]].map(|it| it["bounds_mm"][side].as_f64());
        assert!((read.unwrap() - shown.unwrap()).abs() < 0.05, "{read:?} {shown:?}");
    }
    assert_eq!(server.post("previews", doodle(0)).ok()["unwritable"][0]["format"], "hpgl");
    server.post("downloads?format=hpgl", doodle(0)).is_refused(422, "out_of_reach");
}

#[test]
fn an_area_that_is_dragged_over_the_edge_is_shown() {
    let server = Server::start(&Desk::new(), &[]);
    let request = json!({ "source": { "doodle": { "seed": 1 } }, "area": [-20, "1cm", 100, 120] });
    assert_eq!(server.post("previews", request).ok()["refusal"]["kind"], "off_paper");
}

#[test]
fn every_format_can_be_had_whatever_the_plotter_speaks() {
    let server = Server::start(&Desk::new(), &[]);
    let set = json!({ "source": { "patterns": { "set": { "only": ["designer", "tally"] } } }, "optimize": "off", "margin": 20 });
    let marks = [
        ("pdf", "%PDF"),
        ("html", "<!doctype"),
        ("png&sheet=2", "PNG"),
        ("hpgl&sheet=1", "IN;"),
        ("gcode&sheet=2", "G21"),
    ];
    for (format, mark) in marks {
        let file = server.post(&format!("downloads?format={format}"), set.clone());
        assert!(
            file.status == 200 && String::from_utf8_lossy(&file.body).contains(mark),
            "{format}"
        );
    }
    server.post("downloads?format=svg&sheet=3", set).is_refused(400, "usage");
}

#[test]
fn a_drawing_beyond_the_reach_is_shown_with_a_remedy() {
    let server = Server::start(&Desk::new(), &["--device", "axidraw-minikit"]);
    let id = server.upload("saws.svg", two_saws());
    let preview = server.post("previews", json!({ "drawing": id })).ok();
    assert_eq!(preview["plot"]["sheets"][0]["isWithinReach"], false);
    assert_eq!(preview["refusal"]["kind"], "out_of_reach");
    assert!(
        preview["refusal"]["remedy"].as_array().unwrap().iter().any(|it| it["setting"] == "fit")
    );
    assert!(
        server.post("previews", json!({ "drawing": id, "fit": true })).ok()["refusal"].is_null()
    );
}

#[test]
fn recent_drawings_of_each_version_open_and_a_newer_list_is_left_alone() {
    let desk = Desk::new();
    let (index, fixture) =
        (".state/penwalk/recent/index.json", std::fs::read(data("formats/recent-1.json")));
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

    desk.write(index, r#"{"version": 2}"#);
    server.post("recent", recent[1]["request"].clone()).is_refused(500, "unreadable");
    assert_eq!(desk.read(index), r#"{"version": 2}"#);
}
