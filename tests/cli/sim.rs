//! `penwalk sim`, with senders of all kinds on its port.
#![cfg(target_os = "linux")]

use std::fs::{self, File, OpenOptions};
use std::io::{BufRead, BufReader, Read, Write};
use std::os::unix::fs::{OpenOptionsExt, PermissionsExt};
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, Stdio};

use rustix::process::{Pid, Signal};
use rustix::termios::{self, OptionalActions};
use serde_json::{Value, json};

use crate::support::{Desk, Ran, can_run, data, svg_strokes, wait_until};

const CORNER_HPGL: &str = "IN;SP1;PU402,402;PD1206,402,1206,804;PU;";

/// A running simulator, whose port is the link `port` and whose sheet is `drawn.svg`.
struct Sim {
    desk: Desk,
    child: Option<Child>,
}

impl Sim {
    fn start(args: &[&str]) -> Self {
        let desk = Desk::new();
        let usual = ["sim", "--json", "--speed", "100", "--link", "port", "-o", "drawn.svg"];
        let child =
            Some(desk.command(&[&usual, args].concat()).stdin(Stdio::piped()).spawn().unwrap());
        let sim = Self { desk, child };
        wait_until(|| sim.desk.path("port").exists());
        sim
    }

    fn open(&self) -> std::io::Result<File> {
        let no_terminal = rustix::fs::OFlags::NOCTTY.bits() as i32;
        OpenOptions::new()
            .read(true)
            .write(true)
            .custom_flags(no_terminal)
            .open(self.desk.path("port"))
    }

    fn send(&self, text: &str) {
        self.open().unwrap().write_all(text.as_bytes()).unwrap();
    }

    fn wait(&mut self) -> Value {
        let ran = Ran::from(self.child.take().unwrap().wait_with_output().unwrap());
        assert_eq!(ran.code, Some(0), "{}", ran.stderr);
        serde_json::from_str(&ran.stdout).unwrap()
    }

    fn stop(&mut self) -> Value {
        let pid = Pid::from_child(self.child.as_ref().unwrap());
        rustix::process::kill_process(pid, Signal::TERM).unwrap();
        self.wait()
    }

    fn ink(&self) -> Vec<Vec<[f64; 2]>> {
        svg_strokes(&fs::read_to_string(self.desk.path("drawn.svg")).unwrap_or_default())
    }
}

impl Drop for Sim {
    fn drop(&mut self) {
        if let Some(mut child) = self.child.take() {
            child.kill().and_then(|()| child.wait()).ok();
        }
    }
}

#[test]
fn the_first_line_is_the_port() {
    let desk = Desk::new();
    let mut child =
        desk.command(&["sim", "--once", "--speed", "100", "-o", "drawn.png"]).spawn().unwrap();
    let mut port = String::new();
    BufReader::new(child.stdout.as_mut().unwrap()).read_line(&mut port).unwrap();
    fs::write(port.trim_end(), CORNER_HPGL).unwrap();
    let ran = Ran::from(child.wait_with_output().unwrap());
    assert!(ran.stderr.contains("It drew 1 stroke"), "{}", ran.stderr);
    assert!(fs::read(desk.path("drawn.png")).unwrap().starts_with(b"\x89PNG"));
}

#[test]
fn senders_share_a_sheet_that_is_saved_at_each_rest() {
    let mut sim = Sim::start(&[]);
    sim.send(CORNER_HPGL);
    wait_until(|| sim.ink().len() == 1);
    assert_eq!(sim.ink(), [[[20.0, 196.0], [40.0, 196.0], [40.0, 186.0]]]);
    sim.send("SP2;PD;PU;");
    wait_until(|| sim.ink().len() == 2);
    let report = sim.stop();
    assert_eq!((&report["strokes"], &report["layers"][1]["pen"]), (&json!(2), &json!(2)));
    assert!(fs::symlink_metadata(sim.desk.path("port")).is_err(), "the link is removed");
}

#[test]
fn a_sender_that_ignores_flow_control_spoils_the_picture() {
    let zigzag: String = (1..=500).map(|i| format!("PD{},{};", i * 20, i % 2 * 4000)).collect();
    let mut careless = Sim::start(&["--once"]);
    careless.send(&format!("SP1;{zigzag}"));
    assert!(careless.wait()["warnings"][0].as_str().unwrap().contains("overflowed"));
    assert!(careless.ink().concat().len() < 400);

    let mut careful = Sim::start(&["--once", "--speed", "1000"]);
    let mut port = careful.open().unwrap();
    let mut modes = termios::tcgetattr(&port).unwrap();
    modes.input_modes |= termios::InputModes::IXON;
    termios::tcsetattr(&port, OptionalActions::Now, &modes).unwrap();
    write!(port, "\x1b.I81;;17:\x1b.N;19:SP1;{zigzag}").unwrap();
    drop(port);
    assert_eq!(careful.wait()["warnings"], json!([]));
    assert_eq!(careful.ink().concat().len(), 501);
}

#[test]
fn a_wrong_baud_rate_is_noticed() {
    let mut sim = Sim::start(&["--once"]);
    let mut port = sim.open().unwrap();
    let mut modes = termios::tcgetattr(&port).unwrap();
    modes.set_speed(19_200).unwrap();
    termios::tcsetattr(&port, OptionalActions::Now, &modes).unwrap();
    port.write_all(CORNER_HPGL.as_bytes()).unwrap();
    drop(port);
    let report = sim.wait();
    assert!(report["warnings"][0].as_str().unwrap().contains("baud rate"), "{report}");
    assert_eq!(report["strokes"], 0);
}

#[test]
fn opening_the_port_can_restart_the_board() {
    let sim = Sim::start(&["--device", "grbl", "--reset-on-open", "--setting", "22=1"]);
    let mut heard = Vec::new();
    for byte in BufReader::new(sim.open().unwrap()).bytes() {
        heard.push(byte.unwrap());
        if heard.ends_with(b"unlock]") {
            break;
        }
    }
    assert!(String::from_utf8_lossy(&heard).contains("Grbl 1.1h"));
}

#[test]
fn a_typed_reboot_makes_the_machine_forget_its_place() {
    let mut sim = Sim::start(&["--device", "grbl", "--controls"]);
    let mut port = sim.open().unwrap();
    let mut replies = BufReader::new(port.try_clone().unwrap()).split(b'\n').map(Result::unwrap);
    let line = b"M3 S1\nG1 X10 F3000\nM5\n";
    port.write_all(line).unwrap();
    assert_eq!(replies.nth(2).unwrap(), b"ok\r");
    writeln!(sim.child.as_mut().unwrap().stdin.as_mut().unwrap(), "reboot").unwrap();
    replies.find(|reply| reply.starts_with(b"Grbl")).unwrap();
    port.write_all(line).unwrap();
    replies.nth(2).unwrap();
    sim.stop();
    assert_eq!(sim.ink()[1], [[10.0, 210.0], [20.0, 210.0]]);
}

#[test]
fn an_exclusive_lock_goes_with_the_sender_that_held_it() {
    let sim = Sim::start(&[]);
    let path = fs::read_link(sim.desk.path("port")).unwrap();
    // The lock does not bind root, so root tries as a user with no rights.
    let is_root = rustix::process::getuid().is_root();
    if is_root {
        fs::set_permissions(&path, fs::Permissions::from_mode(0o666)).unwrap();
    }
    let port = sim.open().unwrap();
    let another_can_open = || {
        let mut shell = Command::new("sh");
        shell.args(["-c", ": < \"$0\""]).arg(&path).current_dir("/");
        if is_root {
            shell.uid(65_534);
        }
        shell.output().unwrap().status.success()
    };
    termios::ioctl_tiocexcl(&port).unwrap();
    assert!(!another_can_open());
    // Like a sender that is killed, this one does not unlock.
    drop(port);
    wait_until(another_can_open);
}

#[test]
fn penwalk_itself_plots_on_it_in_every_language() {
    for device in ["hp7475a", "grbl-z", "marlin", "axidraw"] {
        let mut sim = Sim::start(&["--device", device, "--paper", "a4", "--speed", "20"]);
        let doodle = ["doodle", "--digits", "7203", "--device", device, "--margin", "80"];
        sim.desk.ok(&[&doodle[..], &["--port", "./port", "--yes", "-o", "meant.svg"]].concat());
        let report = sim.stop();
        assert_eq!(report["warnings"], json!([]), "{device}");
        let (meant, drawn) =
            (svg_strokes(&sim.desk.read("meant.svg")).concat(), sim.ink().concat());
        let is_near = |a: &[f64; 2], b: &[f64; 2]| (a[0] - b[0]).hypot(a[1] - b[1]) < 0.05;
        assert!(meant.iter().all(|corner| drawn.iter().any(|at| is_near(corner, at))), "{device}");
    }
}

#[test]
fn the_vendors_own_library_drives_the_axidraw() {
    if !can_run("python3", &["-c", "import plotink.ebb_motion"]) {
        return;
    }
    for firmware in ["ebb-2.8", "ebb-3"] {
        let mut sim = Sim::start(&["--device", firmware, "--once", "--speed", "5"]);
        let mut client = Command::new("python3");
        client.arg(data("plotink_client.py")).arg(sim.desk.path("port"));
        let ran = Ran::from(client.output().unwrap());
        assert_eq!((ran.code, &*ran.stderr), (Some(0), ""));
        let mut learned: Value = serde_json::from_str(&ran.stdout).unwrap();
        let seconds = learned["seconds"].take().as_f64().unwrap();
        let expected = json!({
            "is_new_enough": true, "has_power": true, "pen_is_up": true, "resolution": [1, 1],
            "steps": [5200, 1200], "seconds": null,
        });
        assert_eq!(learned, expected);
        let report = sim.wait();
        assert_eq!(sim.ink(), [[[10.0, 20.0], [40.0, 20.0], [40.0, 25.0]]]);
        assert!((report["seconds"].as_f64().unwrap() / seconds - 1.0).abs() < 0.05, "{report}");
    }
}

#[test]
fn mistakes_are_reported_before_a_port_is_opened() {
    let desk = Desk::new();
    desk.write("taken", "mine");
    desk.fails(&["sim", "-o", "drawn.hpgl"], 2, &["drawn.hpgl", ".svg"]);
    desk.fails(&["sim", "--speed", "0"], 2, &["0.01"]);
    desk.fails(&["sim", "--setting", "32=1"], 2, &["G-code"]);
    desk.fails(&["sim", "-o", "nowhere/drawn.svg"], 1, &["nowhere/drawn.svg"]);
    desk.fails(&["sim", "--link", "taken"], 1, &["taken"]);
    assert_eq!(desk.read("taken"), "mine");
}
