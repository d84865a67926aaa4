//! A batch at the machine: what is asked for, and doing a sheet again or skipping it.

use super::*;
use crate::support::length;

const PLOT: [&str; 8] =
    ["plot", "card.svg", "--merge", "table.csv", "--device", "grbl-servo", "--port", "port"];

/// Each envelope has a black line and so many red strokes, so the ink tells which were drawn.
fn with_a_batch() -> Workshop {
    let workshop = workshop_for("grbl-servo");
    let content = r#"<path d="M9 9h1" stroke="black"/><text x="9" y="30" font-size="14.2857" fill="red">{{name}}</text>"#;
    let card =
        format!(r#"<svg width="162mm" height="114mm" viewBox="0 0 162 114">{content}</svg>"#);
    workshop.desk.write("card.svg", card);
    workshop.desk.write("table.csv", "name\nI\nII\nIIII\nIIIIIIII");
    workshop
}

impl Workshop {
    /// Gives what was asked.
    #[track_caller]
    pub(super) fn answering(&self, args: &[&str], answers: &str, code: i32) -> String {
        let mut child = self.command(args).stdin(Stdio::piped()).spawn().unwrap();
        child.stdin.take().unwrap().write_all(answers.as_bytes()).unwrap();
        let ran = Ran::from(child.wait_with_output().unwrap());
        assert_eq!(ran.code, Some(code), "{}", ran.stderr);
        ran.stderr
    }

    fn inked_millimeters(&mut self) -> f64 {
        let sim = self.sim.take().unwrap();
        send(&sim, Signal::TERM);
        assert!(sim.wait_with_output().unwrap().status.success());
        length(&svg_strokes(&self.desk.read("ink.svg"))).round()
    }
}

fn envelopes(asked: &str) -> Vec<&str> {
    let titles = asked.lines().filter_map(|line| line.strip_prefix("Envelope "));
    titles.map(|title| title.split(" of 4: ").next().unwrap()).collect()
}

#[test]
fn a_spoiled_envelope_is_done_again_and_another_is_skipped() {
    let mut workshop = with_a_batch();
    // Red for 1. Back to 1, and red. Past 2 to 3, with black and red. Past 4.
    let asked = workshop.answering(&PLOT, "\na\n\n\nS\n\n\n\nskip\n", 0);
    assert_eq!(envelopes(&asked), ["2", "1", "2", "3", "4"], "{asked}");
    assert!(asked.contains("Envelope 1 of 4: I\nLoad it. Put in pen 1"), "{asked}");
    assert_eq!(workshop.inked_millimeters(), 11.0 + 11.0 + 41.0);
}

#[test]
fn a_resume_asks_for_the_right_envelope_and_can_go_back_to_any() {
    let mut workshop = with_a_batch();
    workshop.answering(&PLOT, "\n\n\n\n", 1);
    let asked = workshop.answering(&["resume", "--port", "port"], "\n\n\ns\n", 0);
    assert!(
        asked.contains("Envelope 3 of 4: IIII\n") && envelopes(&asked) == ["3", "4"],
        "{asked}"
    );
    workshop.answering(&["resume", "--port", "port", "--sheet", "5"], "", 2);
    let asked = workshop.answering(&["resume", "--port", "port", "--sheet", "4"], "\n\n\n", 0);
    assert_eq!(envelopes(&asked), ["4"]);
    assert_eq!(workshop.inked_millimeters(), 11.0 + 21.0 + 41.0 + 81.0);
}

#[test]
fn a_resume_remembers_that_an_envelope_was_to_be_done_again_or_skipped() {
    let workshop = with_a_batch();
    let resume = ["resume", "--port", "port"];
    workshop.answering(&PLOT, "\n\n\n\na\n", 1);
    assert_eq!(envelopes(&workshop.answering(&resume, "s\ns\n", 1))[..3], ["2", "3", "4"]);
    assert_eq!(envelopes(&workshop.answering(&resume, "a\na\na\n", 1))[0], "4");
    assert_eq!(envelopes(&workshop.answering(&resume, "\n", 1)), ["2"]);
}
