//! Plots that are stopped, killed and resumed, and moves by hand.

use super::*;
use crate::support::data;

#[test]
fn a_killed_plot_is_finished_by_one_command() {
    for device in ["hp7475a", "grbl-servo", "grblhal", "marlin", "axidraw"] {
        let mut workshop = workshop_for(device);
        workshop.interrupt(device, Signal::KILL);
        // As if the power had failed in the middle of a record.
        fs::File::options()
            .append(true)
            .open(&workshop.journals()[0])
            .unwrap()
            .write_all(b"0badc0de {\"at\":[7")
            .unwrap();
        workshop.run(&RESUME, 0);
        assert!(workshop.run(&RESUME, 1).stderr.contains("no interrupted plot"));
        let twice = workshop.assert_complete();
        assert!(twice <= 50.0, "{device} drew {twice} moves twice");
    }
}

#[test]
fn a_signal_lifts_the_pen_and_saves() {
    for (device, signal) in
        [("hp7475a", Signal::INT), ("grbl-z", Signal::TERM), ("axidraw", Signal::INT)]
    {
        let mut workshop = workshop_for(device);
        let stopped = workshop.interrupt(device, signal);
        assert_eq!(stopped.code, Some(130), "{}", stopped.stderr);
        assert!(
            stopped.stderr.contains("The pen is up")
                && stopped.stderr.contains("penwalk resume --port port")
        );
        let left = |args: &[&str]| {
            let json: serde_json::Value = serde_json::from_str(
                &workshop.run(&[&["resume", "--json"], args].concat(), 0).stdout,
            )
            .unwrap();
            json["pen_down_mm"].as_f64().unwrap()
        };
        assert!(
            (100.0..104.0).contains(&(left(&["--back", "10cm", "-o", "left.png"]) - left(&[])))
        );
        workshop.run(&RESUME, 0);
        workshop.assert_complete();
    }
}

#[test]
fn a_controller_that_restarts_on_opening_needs_the_origin_only_if_the_stop_was_not_orderly() {
    let restarting =
        || Workshop::new(&["--device", "grbl-servo", "--speed", "50", "--reset-on-open"]);
    let mut workshop = restarting();
    workshop.interrupt("grbl-servo", Signal::INT);
    workshop.run(&RESUME, 0);
    workshop.assert_complete();

    let workshop = restarting();
    workshop.interrupt("grbl-servo", Signal::KILL);
    assert!(workshop.run(&RESUME, 1).stderr.contains("--at-origin"));
}

#[test]
fn another_plot_in_between_destroys_nothing() {
    let mut workshop = workshop_for("grbl-servo");
    workshop.interrupt("grbl-servo", Signal::KILL);
    workshop.run(&["jog", "5", "-5", "--device", "grbl-servo", "--port", "port"], 0);
    workshop.interrupt("grbl-servo", Signal::INT);
    assert_eq!(workshop.run(&["resume", "--list"], 0).stdout.matches("interrupted").count(), 2);
    workshop.run(&["resume", "--discard"], 0);
    let refused = workshop.run(&RESUME, 1).stderr;
    assert!(refused.contains("another plot has run"), "{refused}");
    let id = workshop.journals()[0].file_stem().unwrap().to_str().unwrap().to_owned();
    workshop.run(&["resume", &id, "--port", "port", "--yes"], 0);
    workshop.assert_complete();
}

#[test]
fn a_pen_change_waits_for_an_answer() {
    let workshop = workshop_for("grbl-servo");
    fs::copy(data("flag.svg"), workshop.desk.path("flag.svg")).unwrap();
    let stopped =
        workshop.run(&["plot", "flag.svg", "--device", "grbl-servo", "--port", "port"], 1);
    assert!(
        stopped.stderr.contains("Put in pen 2") && stopped.stderr.contains("--yes"),
        "{}",
        stopped.stderr
    );
    for (answer, code) in [("No\n", 130), ("\n", 0)] {
        let asked = workshop.answering(&["resume", "--port", "port"], answer, code);
        assert!(asked.contains("Put in pen 2"), "{asked}");
    }
}

#[test]
fn a_port_that_is_missing_busy_forbidden_or_at_another_rate_is_named() {
    let workshop = Workshop::new(&["--device", "hp7475a"]);
    let pen = |args: &[&str]| {
        workshop.run(&[&["pen", "up", "--device", "hp7475a", "--port"], args].concat(), 1).stderr
    };
    assert!(pen(&["nowhere"]).contains("no such port"));
    assert!(pen(&["port", "--baud", "2400"]).contains("--baud"));
    workshop.desk.write("closed", "");
    fs::set_permissions(workshop.desk.path("closed"), Permissions::from_mode(0o000)).unwrap();
    assert!(pen(&["closed"]).contains("dialout"));
    let mut plot = workshop.start("hp7475a");
    assert!(pen(&["port"]).contains("busy"));
    assert!(workshop.run(&["resume"], 1).stderr.contains("no interrupted plot"));
    plot.kill().and_then(|()| plot.wait()).unwrap();
}

#[test]
fn pen_jog_and_frame_move_without_stray_ink() {
    let workshop = workshop_for("axidraw");
    let run = |args: &[&str]| {
        workshop.run(&[args, &["--device", "axidraw", "--port", "port"]].concat(), 0).stdout
    };
    run(&["frame", "saw.svg"]);
    assert!(run(&["jog", "20", "-1cm"]).contains("X 20, Y 10"));
    run(&["pen", "down"]);
    run(&["motors", "off"]);
    wait_until(|| workshop.desk.path("ink.svg").exists());
    assert_eq!(svg_strokes(&workshop.desk.read("ink.svg")).concat().len(), 2, "one dot");
}

#[test]
fn a_journal_of_version_1_still_resumes() {
    let desk = Desk::new();
    desk.write(".state/penwalk/old.journal", fs::read(data("formats/plot-1.journal")).unwrap());
    desk.write(".state/penwalk/new.journal", "penwalk journal 2\n");
    let left = desk.json(&["resume", "--port", "sim", "-o", "ink.svg"]);
    assert_eq!(
        (&left["id"], &left["device"], &left["strokes"]),
        (&"old".into(), &"grbl-servo".into(), &1.into())
    );
    assert!(left["warnings"][0].as_str().unwrap().contains("upgrade"));
    assert_same_ink(
        &svg_strokes(&desk.read("ink.svg")),
        &[vec![[120.0, 150.0], [170.0, 170.0], [135.0, 240.0]]],
        0.02,
    );
}

#[test]
fn a_journal_with_dips_a_wait_and_an_adjusted_pen_still_resumes() {
    let desk = Desk::new();
    let journal = fs::read(data("formats/plot-1-brush.journal")).unwrap();
    desk.write(".state/penwalk/old.journal", journal);
    desk.ok(&["resume", "--port", "sim", "--yes", "-o", "ink.svg"]);
    let [dip, line] = [vec![[20.0, 20.0]; 2], vec![[140.0, 60.0], [40.0, 60.0]]];
    assert_same_ink(&svg_strokes(&desk.read("ink.svg")), &[dip, line], 0.02);
}
