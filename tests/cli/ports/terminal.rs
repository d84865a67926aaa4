//! Plots that are run from a terminal, which may close or stall.

use std::fs::File;
use std::io::Read;

use rustix::fs::OFlags;
use rustix::pty::{self, OpenptFlags};

use super::*;
use crate::support::{can_run, data};

/// A terminal window.
struct Window {
    master: File,
    path: String,
    screen: String,
}

impl Window {
    fn open() -> Self {
        let master =
            pty::openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY | OpenptFlags::CLOEXEC).unwrap();
        pty::unlockpt(&master).unwrap();
        rustix::fs::fcntl_setfl(&master, OFlags::NONBLOCK).unwrap();
        let path = pty::ptsname(&master, Vec::new()).unwrap().into_string().unwrap();
        fs::set_permissions(&path, Permissions::from_mode(0o666)).unwrap();
        Self { master: master.into(), path, screen: String::new() }
    }

    /// Runs a line of shell that has this as its controlling terminal. `$0` is penwalk.
    fn run(&self, workshop: &Workshop, line: &str) -> Child {
        let script = format!("exec <{0} >{0} 2>&1; {line}", self.path);
        workshop.command_with("setsid", &["sh", "-c", &script, "./penwalk"]).spawn().unwrap()
    }

    /// Waits until `words` appear, and forgets all up to them.
    fn expect(&mut self, words: &str) {
        let start = std::time::Instant::now();
        while !self.screen.replace("\r\n", "").contains(words) {
            assert!(start.elapsed().as_secs() < 60, "no {words:?} in {}", self.screen);
            let mut buffer = [0; 4096];
            let length = self.master.read(&mut buffer).unwrap_or(0);
            self.screen += &String::from_utf8_lossy(&buffer[..length]);
            std::thread::sleep(std::time::Duration::from_millis(2));
        }
        self.screen = self.screen.replace("\r\n", "").split_once(words).unwrap().1.to_owned();
    }

    fn press(&mut self, keys: &str) {
        self.master.write_all(keys.as_bytes()).unwrap();
    }
}

fn has_tools() -> bool {
    can_run("setsid", &["true"]) && can_run("nohup", &["true"])
}

fn wait_for_ink(workshop: &Workshop) {
    wait_until(|| workshop.journals().iter().any(|journal| proved(journal) >= Some([2, 30])));
}

#[test]
fn closing_the_terminal_gives_one_orderly_stop() {
    for device in ["grbl-servo", "axidraw", "hp7475a"].into_iter().filter(|_| has_tools()) {
        let (mut workshop, window) = (workshop_for(device), Window::open());
        let mut plot = window.run(&workshop, &format!("exec $0 {} --yes", plot(device).join(" ")));
        wait_for_ink(&workshop);
        drop(window);
        // A shell passes the hang-up on once more.
        send(&plot, Signal::HUP);
        send(&plot, Signal::HUP);
        assert_eq!(exit_status(&mut plot), Some(130), "{device}");
        assert!(workshop.pen_is_up(), "{device}");
        workshop.run(&RESUME, 0);
        workshop.assert_complete();
    }
}

#[test]
fn a_terminal_that_goes_without_a_signal_stops_the_plot_too() {
    if !has_tools() {
        return;
    }
    let (mut workshop, window) = (workshop_for("axidraw"), Window::open());
    // The shell takes the hang-up, and passes nothing on.
    let line = format!("trap : HUP; $0 {} --yes; exit $?", plot("axidraw").join(" "));
    let mut shell = window.run(&workshop, &line);
    wait_for_ink(&workshop);
    drop(window);
    assert_eq!(exit_status(&mut shell), Some(130));
    assert!(workshop.pen_is_up());
}

#[test]
fn under_nohup_the_plot_goes_on_until_it_needs_a_person() {
    if !has_tools() {
        return;
    }
    let (mut workshop, window) = (workshop_for("grbl-servo"), Window::open());
    let line = format!("exec nohup $0 {} --copies 2", plot("grbl-servo").join(" "));
    let mut plot = window.run(&workshop, &line);
    wait_for_ink(&workshop);
    drop(window);
    send(&plot, Signal::HUP);
    assert_eq!(exit_status(&mut plot), Some(1));
    let said = workshop.desk.read("nohup.out");
    assert!(
        ["Load sheet 2", "The pen is up", "is saved"].iter().all(|it| said.contains(it)),
        "{said}"
    );
    assert_eq!(workshop.json(&["status"], 0)["plots"][0]["done"], 0.5);
    workshop.assert_complete();
}

#[test]
fn a_drawing_from_a_pipe_is_still_started_and_paused_at_the_terminal() {
    if !has_tools() {
        return;
    }
    let (mut workshop, mut window) = (workshop_for("axidraw"), Window::open());
    let mut plot = window
        .run(&workshop, "cat saw.svg | $0 plot - --optimize off --device axidraw --port port");
    window.expect("Enter goes on");
    assert_eq!(workshop.journals(), [] as [PathBuf; 0], "nothing has begun");
    window.press("\r");
    wait_for_ink(&workshop);
    window.press(" ");
    window.expect("Paused");
    assert!(workshop.pen_is_up());
    window.press(" ");
    window.expect("Plotted");
    assert_eq!(exit_status(&mut plot), Some(0));
    workshop.assert_complete();
}

#[test]
fn keys_steer_the_pen_to_the_origin_and_confirm_a_pen_change() {
    if !has_tools() {
        return;
    }
    let (workshop, mut window) = (workshop_for("grbl-servo"), Window::open());
    fs::copy(data("flag.svg"), workshop.desk.path("flag.svg")).unwrap();
    let mut plot = window.run(&workshop, "exec $0 plot flag.svg --device grbl-servo --port port");
    window.expect("Enter goes on");
    // Enter comes while the pen is still on its way.
    window.press("3\x1b[C\r");
    window.expect("X 10.0");
    window.expect("Put in pen 2");
    window.press("\r");
    window.expect("Plotted");
    assert_eq!(exit_status(&mut plot), Some(0));
    let journal = fs::read_to_string(&workshop.journals()[0]).unwrap();
    assert!(journal.contains(r#""zero":[10.0,0.0,"#), "{journal}");
}

#[test]
fn a_refusal_at_a_pen_change_stops_the_plot_before_that_pen() {
    if !has_tools() {
        return;
    }
    for refusal in ["no\r", "Q\r", "\x1b"] {
        let (workshop, mut window) = (workshop_for("grbl-servo"), Window::open());
        fs::copy(data("flag.svg"), workshop.desk.path("flag.svg")).unwrap();
        let mut plot =
            window.run(&workshop, "exec $0 plot flag.svg --device grbl-servo --port port");
        window.expect("Enter goes on");
        window.press("\r");
        window.expect("Esc stops");
        window.press(refusal);
        assert_eq!(exit_status(&mut plot), Some(130), "{refusal:?}");
        let asked = workshop.answering(&["resume", "--port", "port", "--at-origin"], "\n", 0);
        assert!(asked.contains("Put in pen 2"), "{asked}");
    }
}

#[test]
fn an_arrow_before_a_resume_does_not_shift_the_rest() {
    if !has_tools() {
        return;
    }
    let (mut workshop, mut window) = (workshop_for("axidraw"), Window::open());
    let mut plot = window.run(&workshop, &format!("exec $0 {} --yes", plot("axidraw").join(" ")));
    wait_for_ink(&workshop);
    window.press("\x03");
    assert_eq!(exit_status(&mut plot), Some(130));

    let mut window = Window::open();
    let mut rest = window.run(&workshop, "exec $0 resume --port port");
    window.expect("o sets the origin");
    window.press("3\x1b[C\r");
    window.expect("the origin has not");
    window.expect("Enter goes on");
    window.press("\r");
    assert_eq!(exit_status(&mut rest), Some(0));
    workshop.assert_complete();
}

#[test]
fn keys_set_the_pen_during_a_pause_and_the_journal_keeps_that_for_resume() {
    if !has_tools() {
        return;
    }
    let (mut workshop, mut window) = (workshop_for("axidraw"), Window::open());
    let mut plot =
        window.run(&workshop, &format!("exec $0 {} --yes --log wire", plot("axidraw").join(" ")));
    wait_for_ink(&workshop);
    window.press(" ");
    window.expect("Paused");
    window.press("d\x1b[A+");
    window.expect("The pen is down at 32, and draws at 55 mm/s");
    wait_until(|| !workshop.pen_is_up());
    window.press(" ");
    window.expect("Going on");
    window.press("\x03");
    assert_eq!(exit_status(&mut plot), Some(130));
    assert!(workshop.pen_is_up());

    let left = |more: &[&str]| {
        workshop.json(&[&["resume"], more].concat(), 0)["seconds"].as_f64().unwrap()
    };
    assert_eq!(left(&[]), left(&["--speed", "55"]));
    assert!(left(&["--speed", "20"]) > left(&[]));
    workshop.run(&["resume", "--set", "bed.units_per_mm=40"], 2);
    workshop.run(&[&RESUME[..], &["--pen-up", "70", "--log", "rest"]].concat(), 0);
    // 70 and 32 percent of the way from 9855 to 27831.
    let rest = workshop.desk.read("rest");
    assert!(rest.contains("SC,4,22438") && rest.contains("SC,5,15607"), "{rest}");
    workshop.assert_complete();
}
