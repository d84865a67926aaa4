//! `penwalk serve`, over HTTP on loopback. The scripts in `tests/browser` work its page.
#![cfg(all(feature = "studio", target_os = "linux"))]

mod class;
mod drawings;
mod guards;
mod load;
mod network;
mod opening;
mod pen;
mod plots;
mod recent;
mod released;

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::Child;

use rustix::process::{Pid, Signal, kill_process};
use serde_json::{Value, json};

use crate::support::{Desk, wait_until};

/// Two pens, each with enough short moves that a plot can be caught halfway.
fn two_saws() -> String {
    let saw = |y: u32, color| {
        let teeth = (0..150).map(|x| format!("{} {}", 30 + x, y + 3 * (x % 2)));
        format!(r#"<polyline stroke="{color}" points="{}"/>"#, Vec::from_iter(teeth).join(" "))
    };
    let lines = saw(40, "black") + &saw(60, "red");
    format!(r#"<svg width="297mm" height="210mm" viewBox="0 0 297 210" fill="none">{lines}</svg>"#)
}

/// A process that does not outlive its test.
struct Running(Child);

impl Running {
    fn end(&mut self) -> Option<i32> {
        kill_process(Pid::from_child(&self.0), Signal::TERM).unwrap();
        self.0.wait().unwrap().code()
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        self.0.kill().ok();
        self.0.wait().ok();
    }
}

/// A simulator on the port `port`, which saves what it draws as `ink.svg`.
fn plotter(desk: &Desk, args: &[&str]) -> Running {
    let command = [&["sim", "--link", "port", "-o", "ink.svg"], args].concat();
    let running = Running(desk.command(&command).spawn().unwrap());
    wait_until(|| desk.path("port").exists());
    running
}

struct Server {
    process: Running,
    host: String,
    token: String,
}

struct Reply {
    status: u16,
    head: String,
    body: Vec<u8>,
}

impl Reply {
    /// The last line, since a preview is sent after lines of progress.
    fn json(&self) -> Value {
        let line = self.body.trim_ascii().rsplit(|&byte| byte == b'\n').next().unwrap();
        serde_json::from_slice(line).unwrap()
    }

    #[track_caller]
    fn ok(self) -> Value {
        assert_eq!(self.status, 200, "{}", String::from_utf8_lossy(&self.body));
        self.json()
    }

    #[track_caller]
    fn is_refused(&self, status: u16, kind: &str) {
        let body = self.json();
        assert_eq!((self.status, body["error_kind"].as_str()), (status, Some(kind)), "{body}");
        assert!(body["error"].is_string());
    }
}

impl Server {
    fn start(desk: &Desk, args: &[&str]) -> Self {
        let command = [&["serve", "--json", "--listen", "127.0.0.1:0"], args].concat();
        let mut process = Running(desk.command(&command).spawn().unwrap());
        let line = BufReader::new(process.0.stdout.as_mut().unwrap()).lines().next();
        let told: Value = serde_json::from_str(&line.unwrap().unwrap()).unwrap();
        let [url, token] = ["url", "token"].map(|name| told[name].as_str().expect(name).to_owned());
        assert!(url.starts_with("http://127.0.0.1:") && url.ends_with(&token), "{url}");
        Self { process, host: url.split('/').nth(2).unwrap().into(), token }
    }

    /// Sends a request's head. HTTP/1.0 has the answer come whole, and not in chunks.
    fn open(&self, request: &str, headers: &[&str], length: usize) -> TcpStream {
        let mut stream = TcpStream::connect(&self.host).unwrap();
        let headers = String::from_iter(headers.iter().map(|header| format!("{header}\r\n")));
        let host = &self.host;
        write!(
            stream,
            "{request} HTTP/1.0\r\nHost: {host}\r\nContent-Length: {length}\r\n{headers}\r\n"
        )
        .unwrap();
        stream
    }

    fn send(&self, request: &str, headers: &[&str], body: &[u8]) -> Reply {
        let mut stream = self.open(request, headers, body.len());
        // A refusal may come before all is sent.
        stream.write_all(body).ok();
        read_reply(stream)
    }

    fn bearer(&self) -> String {
        format!("Authorization: Bearer {}", self.token)
    }

    fn get(&self, route: &str) -> Reply {
        self.send(&format!("GET /api/{route}"), &[&self.bearer()], b"")
    }

    fn post(&self, route: &str, body: Value) -> Reply {
        self.send(&format!("POST /api/{route}"), &[&self.bearer()], body.to_string().as_bytes())
    }

    #[track_caller]
    fn order(&self, name: &str) -> Value {
        self.send(&format!("POST /api/plotter/{name}"), &[&self.bearer()], b"").ok()
    }

    fn upload(&self, name: &str, content: impl AsRef<[u8]>) -> Value {
        let route = format!("POST /api/drawings?name={name}");
        self.send(&route, &[&self.bearer()], content.as_ref()).ok()["id"].clone()
    }

    fn plot_saws(&self) -> Reply {
        self.post("plots", json!({ "drawing": self.upload("saws.svg", two_saws()) }))
    }

    /// Follows the events until one passes the test.
    #[track_caller]
    fn wait_for(&self, is_so: impl Fn(&Value) -> bool) -> Value {
        let events = BufReader::new(self.open("GET /api/events", &[&self.bearer()], 0)).lines();
        let state = |line: String| serde_json::from_str::<Value>(line.strip_prefix("data: ")?).ok();
        let (started, mut states) =
            (std::time::Instant::now(), events.map(Result::unwrap).filter_map(state));
        let found = states.find(|state| is_so(state) || started.elapsed().as_secs() > 60).unwrap();
        assert!(is_so(&found), "waited in vain, at {found}");
        found
    }

    #[track_caller]
    fn wait_for_state(&self, wanted: &str) -> Value {
        self.wait_for(|status| status["state"] == wanted)
    }
}

fn read_reply(mut stream: TcpStream) -> Reply {
    let mut bytes = Vec::new();
    // A server that has not read everything may reset the connection after its answer.
    stream.read_to_end(&mut bytes).ok();
    let end = bytes.windows(4).position(|it| it == b"\r\n\r\n").unwrap();
    let head = String::from_utf8_lossy(&bytes[..end]).into_owned();
    Reply { status: head[9..12].parse().unwrap(), head, body: bytes[end + 4..].to_vec() }
}

#[test]
fn the_page_works_in_chromium() {
    crate::html::run_in_chromium("studio.test.mjs");
}

#[test]
fn what_is_arranged_in_chromium_comes_out_and_is_not_lost() {
    crate::html::run_in_chromium("arranging.test.mjs");
}

#[test]
fn a_photograph_is_styled_and_painted_in_chromium() {
    crate::html::run_in_chromium("photo.test.mjs");
}

#[test]
fn scans_and_plans_are_opened_in_chromium() {
    crate::html::run_in_chromium("files.test.mjs");
}

#[test]
fn a_batch_is_written_and_a_file_is_followed_in_chromium() {
    crate::html::run_in_chromium("batches.test.mjs");
}

#[test]
fn a_plot_is_told_of_in_chromium() {
    crate::html::run_in_chromium("plotting.test.mjs");
}

#[test]
fn a_class_plays_a_match_in_several_chromiums() {
    crate::html::run_in_chromium("class.test.mjs");
}

#[test]
fn a_doodle_is_walked_by_hand_in_chromium() {
    crate::html::run_in_chromium("doodling.test.mjs");
}

#[test]
fn all_controls_of_settings_work_in_chromium() {
    crate::html::run_in_chromium("controls.test.mjs");
}

#[test]
fn all_other_controls_work_in_chromium() {
    crate::html::run_in_chromium("buttons.test.mjs");
}
