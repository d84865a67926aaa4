//! Nothing that other callers do outweighs a running plot.

use std::io::Write;
use std::net::TcpStream;

use rustix::process::{Pid, Signal, kill_process};
use serde_json::json;

use super::{Server, plotter, read_reply};
use crate::support::{Desk, wait_until};

/// The processes that the server has started, each of which holds a plan.
fn planners(server: &Server) -> Vec<i32> {
    let parent = format!("PPid:\t{}\n", server.process.0.id());
    let ids = std::fs::read_dir("/proc").unwrap().flatten();
    let ids = ids.filter_map(|entry| entry.file_name().to_str()?.parse().ok());
    let status = |id: &i32| std::fs::read_to_string(format!("/proc/{id}/status"));
    ids.filter(|id| status(id).is_ok_and(|it| it.contains(&parent))).collect()
}

#[test]
fn a_preview_that_the_system_ends_for_its_memory_leaves_the_plot_going() {
    let desk = Desk::new();
    let _plotter = plotter(&desk, &["--device", "axidraw"]);
    let server = Server::start(&desk, &["--device", "axidraw", "--port", "port"]);
    server.plot_saws().ok();
    let endless = json!({ "source": { "doodle": { "search": 1_000_000_000 } } });
    let is_first_to_go = |id: &i32| {
        std::fs::read_to_string(format!("/proc/{id}/oom_score_adj")).is_ok_and(|it| it == "1000\n")
    };
    std::thread::scope(|scope| {
        let preview = scope.spawn(|| server.post("previews", endless.clone()).json());
        wait_until(|| planners(&server).iter().filter(|id| is_first_to_go(id)).count() == 2);
        for id in planners(&server) {
            kill_process(Pid::from_raw(id).unwrap(), Signal::KILL).unwrap();
        }
        assert_eq!(preview.join().unwrap()["error_kind"], "too_large");
    });
    let done = server.get("status").ok()["done"].as_f64();
    server.wait_for(|status| status["done"].as_f64() > done);
    let again = server.get("recent").ok()["recent"][0]["request"].clone();
    assert_eq!(server.post("previews", again).ok()["title"], "saws.svg");
}

#[test]
fn no_work_outlasts_a_server_that_is_killed() {
    let server = Server::start(&Desk::new(), &[]);
    let endless = json!({ "source": { "doodle": { "search": 1_000_000_000 } } }).to_string();
    let mut caller = server.open("POST /api/previews", &[&server.bearer()], endless.len());
    caller.write_all(endless.as_bytes()).unwrap();
    wait_until(|| !planners(&server).is_empty());
    let state = format!("/proc/{}/stat", planners(&server)[0]);
    drop(server);
    wait_until(|| std::fs::read_to_string(&state).map_or(true, |it| it.contains(") Z ")));
}

#[test]
fn a_stop_gets_through_idle_connections_whatever_its_body() {
    let server = Server::start(&Desk::new(), &[]);
    server.plot_saws().ok();
    server.wait_for(|status| status["done"].as_f64() > Some(0.0));
    let watcher = server.open("GET /api/events", &[&server.bearer()], 0);
    watcher.peek(&mut [0]).unwrap();
    let idle = Vec::from_iter((0..400).map(|_| TcpStream::connect(&server.host).unwrap()));
    server.send("POST /api/plotter/stop", &[&server.bearer()], b"{not JSON").ok();
    server.wait_for_state("interrupted");
    let open = std::fs::read_dir(format!("/proc/{}/fd", server.process.0.id())).unwrap().count();
    assert!(open < 256 && idle.len() > open, "{open} files are open");
    // Strangers are closed first, so the page still hears.
    let mut lines = std::io::BufRead::lines(std::io::BufReader::new(watcher));
    assert!(lines.any(|line| line.unwrap().contains(r#""state":"interrupted""#)));
}

#[test]
fn stalled_bodies_block_nobody_and_time_out() {
    let server = Server::start(&Desk::new(), &[]);
    let stalled = ["drawings", "drawings", "plots"];
    let stalled =
        stalled.map(|it| server.open(&format!("POST /api/{it}"), &[&server.bearer()], 10));
    assert!(server.upload("a.svg", "<svg/>").is_string());
    stalled.into_iter().for_each(|caller| read_reply(caller).is_refused(408, "timed_out"));
}
