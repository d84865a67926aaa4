//! A class: who may do what, and that nothing of it is lost or left behind.

use std::fs;
use std::os::unix::fs::PermissionsExt;

use serde_json::{Value, json};

use super::guards::routes;
use super::{Reply, Server, read_reply};
use crate::support::{Desk, data, svg_strokes, wait_until};

const SECRET: &str = "012301230123321032103210001122330011";
const CLASSES: &str = ".state/penwalk/classes";

/// A pupil's phone.
struct Phone([String; 2]);

impl Phone {
    fn new(token: &Value, number: usize) -> Self {
        let token = token.as_str().unwrap();
        Self([format!("Authorization: Bearer {token}"), format!("Penwalk-Pupil: {number:032x}")])
    }

    fn send(&self, server: &Server, request: &str, body: Value) -> Reply {
        server.send(request, &[&self.0[0], &self.0[1]], body.to_string().as_bytes())
    }

    fn post(&self, server: &Server, route: &str, body: Value) -> Reply {
        self.send(server, &format!("POST /api/pupil/{route}"), body)
    }

    fn get(&self, server: &Server, route: &str) -> Reply {
        self.send(server, &format!("GET /api/pupil/{route}"), json!({}))
    }

    #[track_caller]
    fn view(&self, server: &Server) -> Value {
        self.get(server, "view").ok()["view"].take()
    }

    /// In the game that it shows.
    fn play(&self, server: &Server, mut action: Value) -> Reply {
        action["game"] = self.view(server)["game"]["id"].take();
        self.post(server, "actions", action)
    }

    fn hand_in_doodle(&self, server: &Server, seed: u64) -> Reply {
        let rules =
            self.post(server, "doodle/rules", json!({ "name": "monro" })).ok()["rules"].take();
        self.post(server, "doodles", json!({ "rules": rules, "seed": seed }))
    }
}

fn class_of(server: &Server, names: &[&str]) -> Vec<Phone> {
    let token = server.post("class", json!({})).ok()["token"].take();
    let join = |(number, name): (usize, &&str)| {
        let phone = Phone::new(&token, number);
        phone.post(server, "join", json!({ "name": name })).ok();
        phone
    };
    names.iter().enumerate().map(join).collect()
}

/// Of the newest class.
fn route(server: &Server, rest: &str) -> String {
    let classes = server.get("classes").ok()["view"]["classes"].take();
    format!("classes/{}/{rest}", classes[0]["id"].as_str().unwrap())
}

/// The first phone has hidden a pattern.
fn game_under_way(server: &Server, names: &[&str]) -> Vec<Phone> {
    let phones = class_of(server, names);
    for action in ["seat_everyone", "start_all"] {
        server.post(&route(server, "actions"), json!({ "do": action })).ok();
    }
    phones[0].play(server, json!({ "do": "hide", "pattern": SECRET })).ok();
    phones
}

#[test]
fn the_token_of_a_class_opens_its_own_routes_alone_until_the_class_ends() {
    let server = Server::start(&Desk::new(), &[]);
    let class = server.post("class", json!({})).ok();
    assert_eq!(server.post("class", json!({})).ok(), class);
    let (url, token) = (class["url"].as_str().unwrap(), class["token"].as_str().unwrap());
    assert_eq!(url, format!("http://{}/class?token={token}", server.host));
    assert!(class["notice"].as_str().unwrap().contains("--listen") && token != server.token);
    assert!(!server.send(&format!("GET /?token={token}"), &[], b"").head.contains("set-cookie"));

    let phone = class_of(&server, &["North"]).remove(0);
    let requests =
        || routes().into_iter().flat_map(|path| [format!("GET {path}"), format!("POST {path}")]);
    for request in requests().filter(|it| !it.contains("/api/pupil/")) {
        phone.send(&server, &request, json!({})).is_refused(403, "owner_only");
    }
    for path in ["/api/pupil/../status", "/api/pupil/%2e%2e/status", "/api/pupil/doodle/drawing"] {
        phone.send(&server, &format!("POST {path}"), json!({})).is_refused(404, "not_found");
    }
    server
        .send("GET /api/pupil/view", &[&phone.0[0], "Origin: null"], b"")
        .is_refused(403, "other_origin");

    let tag = phone.get(&server, "view").ok()["tag"].take();
    let request = format!("GET /api/pupil/view?seen={}", tag.as_str().unwrap());
    let waiting = server.open(&request, &[&phone.0[0], &phone.0[1]], 0);
    server.post("class/close", json!({})).ok();
    read_reply(waiting).is_refused(401, "needs_token");
    assert_ne!(server.post("class", json!({})).ok()["token"], token);
    requests().for_each(|it| phone.send(&server, &it, json!({})).is_refused(401, "needs_token"));
}

#[test]
fn a_pupil_cannot_act_as_another_or_see_their_grids() {
    let server = Server::start(&Desk::new(), &[]);
    let phones = game_under_way(&server, &["North", "East", "South"]);
    let [north, east, south] = &phones[..] else { panic!() };
    let stranger = Phone([north.0[0].clone(), format!("Penwalk-Pupil: {:032x}", 9)]);
    stranger.post(&server, "join", json!({ "name": "EAST " })).is_refused(409, "not_ready");
    stranger.post(&server, "join", json!({ "name": "West", "age": 12 })).is_refused(400, "usage");
    stranger.post(&server, "actions", json!({ "do": "stand" })).is_refused(403, "not_joined");
    stranger.get(&server, "doodles").is_refused(403, "not_joined");
    server
        .send("POST /api/pupil/join", &[&north.0[0]], br#"{"name": "West"}"#)
        .is_refused(400, "usage");
    assert_eq!(east.post(&server, "join", json!({ "name": "West" })).ok()["view"]["name"], "East");
    east.post(&server, "actions", json!({ "do": "stand", "pupil": 1 })).is_refused(400, "usage");
    east.play(&server, json!({ "do": "hide", "pattern": SECRET })).is_refused(409, "not_ready");
    north.play(&server, json!({ "do": "ask", "cell": 0 })).is_refused(409, "not_ready");

    let own = north.hand_in_doodle(&server, 1).ok()["view"]["doodles"].take();
    east.post(&server, &format!("doodles/{}/remove", own[0]), json!({})).ok();
    assert_eq!(
        (north.view(&server)["doodles"].take(), east.get(&server, "doodles").ok()),
        (own, json!({ "doodles": [] }))
    );

    (0..8).for_each(|cell| drop(east.play(&server, json!({ "do": "ask", "cell": cell })).ok()));
    east.play(&server, json!({ "do": "hand_in", "guesses": SECRET })).ok();
    let tells = |reply: Reply| reply.ok().to_string().contains(&SECRET[..8]);
    assert!(tells(east.get(&server, "view")) && !tells(server.get("classes")));
    for (phone, route) in [(south, "view"), (south, "board"), (&stranger, "view")] {
        assert!(!tells(phone.get(&server, route)), "{route}");
    }
    server
        .post(&route(&server, "download"), json!({ "of": "game_file", "table": 1 }))
        .is_refused(409, "not_ready");
    assert!(tells(south.play(&server, json!({ "do": "drop_out" }))));
}

#[test]
fn a_class_has_limits_and_one_pupil_cannot_use_up_anothers() {
    let server = Server::start(&Desk::new(), &[]);
    let names = Vec::from_iter((0..100).map(|number| format!("P{number}")));
    let phones = class_of(&server, &Vec::from_iter(names.iter().map(String::as_str)));
    let late = Phone([phones[0].0[0].clone(), format!("Penwalk-Pupil: {:032x}", 100)]);
    late.post(&server, "join", json!({ "name": "Late" })).is_refused(413, "too_large");
    [1, 2, 3, 3].into_iter().for_each(|seed| drop(phones[0].hand_in_doodle(&server, seed).ok()));
    phones[0].hand_in_doodle(&server, 4).is_refused(413, "too_large");

    let mut rules =
        phones[1].post(&server, "doodle/rules", json!({ "name": "monro" })).ok()["rules"].take();
    let doodle = json!({ "rules": rules, "lengths": [3, 2, 1, 2] });
    phones[1].post(&server, "doodles", doodle).is_refused(422, "bad_doodle");
    rules["lookahead"] = 50.into();
    phones[1]
        .post(&server, "doodle/rules", json!({ "rules": rules }))
        .is_refused(422, "bad_doodle");
    phones[1]
        .post(&server, "doodle/trials", json!({ "rules": rules, "first_seed": 1 }))
        .is_refused(400, "usage");
    phones[1]
        .post(&server, "doodle/rules", json!({ "name": "/etc/passwd" }))
        .is_refused(400, "usage");

    // Sent together, they come too fast however busy the computer is.
    let headers = phones[2].0.each_ref().map(String::as_str);
    wait_until(|| {
        let flood =
            Vec::from_iter((0..100).map(|_| server.open("GET /api/pupil/doodles", &headers, 0)));
        flood.into_iter().map(read_reply).any(|reply| reply.status == 429)
    });
    phones[3].get(&server, "view").ok();
}

#[test]
fn a_killed_server_loses_nothing_and_deleting_leaves_nothing() {
    let desk = Desk::new();
    let server = Server::start(&desk, &[]);
    let phones = game_under_way(&server, &["Zoë", "<b>&amp;x"]);
    phones[1].play(&server, json!({ "do": "ask", "cell": 7 })).ok();
    phones[1].play(&server, json!({ "do": "guess", "guesses": SECRET })).ok();
    phones[1].hand_in_doodle(&server, 1).ok();
    let sheet = phones[1].view(&server)["game"]["guesses"].take();
    Server::start(&desk, &[]).post("class", json!({})).is_refused(409, "busy");
    drop(server);

    let server = Server::start(&desk, &[]);
    assert_eq!(phones[1].view(&server)["game"]["guesses"], sheet);
    phones[1].play(&server, json!({ "do": "hand_in", "guesses": SECRET })).ok();
    // The computer has filled the third seat.
    wait_until(|| {
        // Any quicker would use up the pupil's allowance of requests.
        std::thread::sleep(std::time::Duration::from_millis(50));
        phones[1].view(&server)["reveal"].is_object()
    });
    server.post("class/close", json!({})).ok();
    let download = |wanted| server.post(&route(&server, "download"), wanted).body;
    desk.write("match.txt", download(json!({ "of": "game_file", "table": 1 })));
    let scored = desk.ok(&["patterns", "score", "match.txt"]).stdout;
    assert!(
        scored.lines().any(|line| line.contains("<b>&amp;x") && line.contains("35")),
        "{scored}"
    );

    let made = server.post(&route(&server, "drawing"), json!({ "of": "doodles" })).ok();
    let mut request = made["request"].clone();
    request["optimize"] = "off".into();
    let sheet = server.post("downloads?format=svg", request);
    let strokes = svg_strokes(&String::from_utf8(sheet.body).unwrap());
    let moves = desk.json(&["doodle", "--seed", "1"])["moves"].as_u64().unwrap() as usize;
    assert!(
        strokes.len() > 9 && strokes.iter().any(|stroke| stroke.len() == moves + 1),
        "{strokes:?}"
    );
    assert_eq!(fs::metadata(desk.path(CLASSES)).unwrap().permissions().mode() & 0o077, 0);

    server.post(&route(&server, "reopen"), json!({})).ok();
    let token = server.get("class/invitation").ok()["token"].take();
    assert_eq!(Phone::new(&token, 0).view(&server)["name"], "Zoë");
    server.post(&route(&server, "delete"), json!({})).ok();
    let left = |folder| fs::read_dir(desk.path(folder)).unwrap().map(|it| it.unwrap().file_name());
    assert!(
        left(CLASSES)
            .chain(left(".state/penwalk/recent"))
            .all(|it| it == "lock" || it == "index.json")
    );
    assert_eq!(server.get("recent").ok()["recent"], json!([]));
    server.get("class/invitation").is_refused(404, "not_found");
}

#[test]
fn a_class_of_version_1_opens_and_one_that_cannot_be_read_is_left_alone() {
    let desk = Desk::new();
    let folders = [("a", None), ("b", Some(r#"{"version": 2}"#)), ("c", Some("{"))];
    for (id, other) in folders {
        let folder = desk.path(CLASSES).join(id);
        fs::create_dir_all(&folder).unwrap();
        fs::copy(data("formats/class-1.json"), folder.join("class.json")).unwrap();
        fs::copy(data("formats/class-doodles-1.json"), folder.join("doodles.json")).unwrap();
        other.into_iter().for_each(|text| fs::write(folder.join("class.json"), text).unwrap());
    }
    let server = Server::start(&desk, &[]);
    let overview = server.get("classes").ok()["view"].take();
    let problems = overview["problems"].to_string();
    assert!(problems.contains("a newer penwalk") && problems.contains("damaged"), "{problems}");
    let east = Phone::new(&overview["shown"]["token"], 1).view(&server);
    assert_eq!((&east["name"], &east["reveal"]["designer_points"]), (&json!("East"), &json!(63)));
    assert_eq!(server.get("classes/a/doodles").ok()["doodles"][0]["moves"], 3);
    assert_eq!(fs::read(desk.path(CLASSES).join("c/class.json")).unwrap(), b"{");
}

#[test]
fn a_lesson_goes_on_when_the_disk_fails_and_the_teacher_is_told() {
    let desk = Desk::new();
    let server = Server::start(&desk, &[]);
    let phone = class_of(&server, &["North"]).remove(0);
    let file = desk.path(".state/penwalk").join(route(&server, "class.json"));
    fs::remove_file(&file).and_then(|()| fs::create_dir(&file)).unwrap();
    let problems = || server.get("classes").ok()["view"]["problems"].as_array().unwrap().len();
    phone.post(&server, "actions", json!({ "do": "sit" })).ok();
    assert_eq!(problems(), 1);
    fs::remove_dir(&file).unwrap();
    phone.post(&server, "actions", json!({ "do": "add_computer" })).ok();
    assert!(problems() == 0 && fs::read_to_string(file).unwrap().contains("computer"));
}

#[test]
fn a_rule_file_opens_by_hand_however_it_was_saved_and_draws_what_the_command_does() {
    let (desk, text) =
        (Desk::new(), fs::read_to_string(data("doodle/rules-version-1.toml")).unwrap());
    let server = Server::start(&desk, &[]);
    let open = |bytes: Vec<u8>| {
        server.post("doodle/rules", json!({ "file": { "name": "my.toml", "bytes": bytes } }))
    };
    let rulebook = open(text.clone().into()).ok();
    let windows = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    assert_eq!(open(windows.encode_utf16().flat_map(u16::to_le_bytes).collect()).ok(), rulebook);
    assert!(open(b"turns = [45]".into()).json()["error"].as_str().unwrap().starts_with("my.toml"));

    desk.write("saved.toml", rulebook["text"].as_str().unwrap());
    let trials =
        server.post("doodle/trials", json!({ "rules": rulebook["rules"], "first_seed": 7 })).ok();
    let drawn = desk.json(&["doodle", "--rules", "saved.toml", "--seed", "7"]);
    assert_eq!(trials["trials"][0]["figure"]["lines"][0], drawn["corners"]);
}
