//! Previews, downloads and commands.

use serde_json::json;

use super::{Server, two_saws};
use crate::support::Desk;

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
fn a_file_that_lacks_the_paper_s_height_is_told_of_before_its_download() {
    let server = Server::start(&Desk::new(), &["--device", "klipper"]);
    let preview = server.post("previews", json!({ "source": { "doodle": { "seed": 1 } } })).ok();
    let unwritable = preview["unwritable"].as_array().unwrap();
    let gcode = unwritable.iter().find(|it| it["format"] == "gcode").unwrap();
    assert!(gcode["problem"]["cause"].to_string().contains("paper's height"), "{gcode}");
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
fn every_download_is_the_file_that_its_command_writes() {
    let desk = Desk::new();
    let server = Server::start(&desk, &[]);
    desk.write("result.svg", two_saws());
    let request = json!({ "drawing": server.upload("result.svg", two_saws()), "fit": true, "margin": 25, "tile": "a4", "paper": "a6" });
    let preview = server.post("previews", request.clone()).ok();
    let commands = preview["commands"].as_object().unwrap();
    assert!(commands.len() == 6 && preview["warnings"][0].is_object());
    for (format, command) in commands {
        let words = shlex::split(command.as_str().unwrap()).unwrap();
        desk.ok(&Vec::from_iter(words[1..].iter().map(String::as_str)));
        let download = server.post(&format!("downloads?format={format}"), request.clone());
        let written = std::fs::read(desk.path(&format!("new-result.{format}"))).unwrap();
        assert!(download.body == written, "{command}");
    }
    let too_large =
        ["doodle", "--paper", "a3", "--device", "none", "--shape", "page", "--pitch", "30"];
    let for_a_small_one = ["--write-for", "grbl-servo", "-o", "a.gcode"];
    desk.fails(&[&too_large[..], &for_a_small_one].concat(), 1, &["grbl-servo", "cannot reach"]);
}

#[test]
fn all_the_sheets_of_a_poster_come_in_one_archive() {
    let server = Server::start(&Desk::new(), &[]);
    let poster = json!({ "source": { "doodle": { "seed": 1 } }, "paper": "a3", "tile": "a4" });
    let pages = server.post("previews", poster.clone()).ok()["summary"]["pages"].as_u64().unwrap();
    let bytes = server.post("downloads?format=svg&zipped_as=../a", poster.clone()).body;
    let mut archive = zip::ZipArchive::new(std::io::Cursor::new(bytes)).unwrap();
    assert!(pages > 1 && archive.len() as u64 == pages);
    for number in 1..=pages {
        let file = archive.by_name(&format!(".._a-{number}.svg")).unwrap();
        let alone = server.post(&format!("downloads?format=svg&sheet={number}"), poster.clone());
        assert!(std::io::read_to_string(file).unwrap().as_bytes() == alone.body);
    }
}

#[test]
fn each_layer_has_a_key_that_means_it_alone() {
    let server = Server::start(&Desk::new(), &[]);
    let layer = |(index, name): (usize, &str)| {
        let line = format!(r#"<path stroke="black" d="M20 {}h{}"/>"#, 20 + index, 10 + index);
        format!(r#"<g inkscape:groupmode="layer" inkscape:label="{name}">{line}</g>"#)
    };
    let names = ["3", "1", "sky", "sky", "@3", "%notes", "a&#160;b"];
    let layers = String::from_iter(names.into_iter().enumerate().map(layer));
    let head = r#"xmlns:inkscape="http://www.inkscape.org/namespaces/inkscape" width="99mm" height="99mm" viewBox="0 0 99 99""#;
    let id = server.upload("a.svg", format!("<svg {head}>{layers}</svg>"));
    let listed = server.post("layers", json!({ "drawing": id })).ok()["layers"].clone();
    assert_eq!(listed.as_array().unwrap().len(), names.len());
    for layer in listed.as_array().unwrap() {
        let picked =
            server.post("previews", json!({ "drawing": id, "layer": [layer["key"]] })).ok();
        assert_eq!(picked["summary"]["pen_down_mm"], layer["pen_down_mm"], "{layer}");
        assert_eq!(layer["is_notes"], layer["name"] == "%notes");
    }
}
