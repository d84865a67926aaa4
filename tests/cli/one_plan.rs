//! A plan's request leaves nothing open: it and its command give the same plan anywhere.

use penwalk::WarningKind;
use penwalk::pipeline::{Format, Pipeline, Plan, Request};
use penwalk::store::Store;
use serde_json::json;

use crate::support::{Desk, data};

fn plan(desk: &Desk, request: Request) -> Plan {
    let store = Store::new(desk.path(".config/penwalk"), desk.path(".state/penwalk"));
    Pipeline::new(&store, request).unwrap().run().unwrap()
}

#[test]
fn what_chance_and_the_defaults_chose_is_written_back() {
    let (home, elsewhere) = (Desk::new(), Desk::new());
    home.ok(&["defaults", "--device", "axidraw-b6", "--paper", "a6"]);
    elsewhere.ok(&["defaults", "--device", "hp7475a", "--paper", "letter"]);
    let picture = data("../../plots/sources/portrait.png");
    for source in [
        json!({ "doodle": {} }),
        json!({ "doodle": { "search": 3, "by": "balance" } }),
        json!({ "doodle": { "sheet": 2 } }),
        json!({ "doodle": { "worksheet": true, "pupils": 2, "style": ["rounded"] } }),
        json!({ "doodle": { "subject": "heart", "pitch": 6 } }),
        json!({ "photo": { "file": picture, "within": 60 } }),
        json!({ "patterns": { "puzzles": { "count": 1, "difficulty": "easy" } } }),
        json!({ "patterns": { "master": {} } }),
        json!({ "file": data("flag.svg") }),
    ] {
        let request = json!({ "source": source, "fit": true, "optimize": "off" });
        let first = plan(&home, Request::from_json(&request).unwrap());
        let pdf = first.to_bytes(Format::Pdf).unwrap();
        let again = plan(&elsewhere, first.request().clone());
        assert!(again.to_bytes(Format::Pdf).unwrap() == pdf, "{source}");
        assert_eq!(again.request().command(), first.request().command());

        let words = first.request().command().unwrap();
        let words = words[1..].iter().map(String::as_str).chain(["-o", "same.pdf"]);
        elsewhere.ok(&Vec::from_iter(words));
        assert!(std::fs::read(elsewhere.path("same.pdf")).unwrap() == pdf, "{source}");
    }
}

#[test]
fn so_is_the_default_paper_that_a_plotter_s_file_was_put_on() {
    let (home, elsewhere) = (Desk::new(), Desk::new());
    home.ok(&["defaults", "--paper", "a5"]);
    home.write("in.hpgl", "IN;SP1;PU400,400;PD2000,1600;PU;");
    let source = json!({ "file": home.path("in.hpgl") });
    for request in [json!({ "source": source }), json!({ "source": source, "scale": 2 })] {
        let first = plan(&home, Request::from_json(&request).unwrap());
        assert!(plan(&elsewhere, first.request().clone()).sheets() == first.sheets(), "{request}");
    }
}

#[test]
fn a_setting_with_no_effect_is_a_warning_in_a_request_and_an_error_when_typed() {
    let (desk, doodle) = (Desk::new(), json!({ "seed": 1, "pitch": 3 }));
    let request = json!({ "source": { "doodle": doodle }, "scale": 2 });
    let plan = plan(&desk, Request::from_json(&request).unwrap());
    let kinds = Vec::from_iter(plan.warnings().iter().map(|warning| warning.kind()));
    assert_eq!(kinds, [WarningKind::IdleSetting; 2]);
    assert_eq!(plan.request().command().unwrap().join(" "), "penwalk doodle --seed 1");
    desk.fails(&["doodle", "--pitch", "3"], 2, &["--pitch has no effect without --shape"]);
}

#[test]
fn a_gap_in_a_list_of_pens_is_refused_and_one_among_names_is_not() {
    let desk = Desk::new();
    desk.fails(&["plot", &data("flag.svg"), "--pens", "red,,blue"], 2, &["--pens cannot be"]);
    let names = ["patterns", "sheets", "--only", "tally", "--players", "Lee\\, A.;Bo\r\n\r\nCy,"];
    assert_eq!(desk.json(&names)["tables"][0]["players"], 3);
}

#[test]
fn the_schema_is_printed_with_each_declaration() {
    let desk = Desk::new();
    let schema = desk.json(&["schema"]);
    assert_eq!(
        schema,
        serde_json::from_str::<serde_json::Value>(&desk.ok(&["schema"]).stdout).unwrap()
    );
    let copies = &schema["properties"]["copies"];
    assert_eq!(
        (&copies["maximum"], &copies["x-setting"]["label"]),
        (&json!(500.0), &json!("Copies"))
    );
    assert_eq!(schema["additionalProperties"], false);
}

#[cfg(target_os = "linux")]
#[test]
fn a_file_may_have_a_name_that_is_not_unicode() {
    use std::os::unix::ffi::OsStrExt;
    let desk = Desk::new();
    let [input, output] =
        [b"caf\xe9.svg", b"caf\xe9.png"].map(|it| std::ffi::OsStr::from_bytes(it));
    std::fs::copy(data("flag.svg"), desk.path("").join(input)).unwrap();
    let ran = desk.command(&["plot"]).arg(input).arg("-o").arg(output).output().unwrap();
    assert!(ran.status.success() && desk.path("").join(output).exists());
}
