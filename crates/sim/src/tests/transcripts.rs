//! Replays the conversations in `tests/data/transcripts`, whose README explains their form.

use super::{machine, machine_with};
use crate::{Glitch, Setup};

fn unescape(text: &str) -> Vec<u8> {
    let mut pieces = text.split('\\');
    let mut bytes = Vec::from(pieces.next().unwrap());
    for piece in pieces {
        let (byte, rest) = match piece.split_at(1) {
            ("r", rest) => (b'\r', rest),
            ("n", rest) => (b'\n', rest),
            (_, rest) => (u8::from_str_radix(&rest[..2], 16).unwrap(), &rest[2..]),
        };
        bytes.push(byte);
        bytes.extend(rest.bytes());
    }
    bytes
}

fn fits(pattern: &[u8], reply: &[u8]) -> bool {
    match (pattern, reply) {
        ([b'*', rest @ ..], [b'0'..=b'9' | b'.', more @ ..]) => {
            fits(rest, more) || fits(pattern, more)
        }
        ([expected, rest @ ..], [byte, more @ ..]) => expected == byte && fits(rest, more),
        _ => pattern == reply,
    }
}

fn build(setup: &mut Setup, word: &str) {
    let build = &mut setup.build;
    match word.split_once('=') {
        Some((key, value)) => setup.settings.push((key.parse().unwrap(), value.parse().unwrap())),
        None if word == "z-switch" => build.homes_z = true,
        None if word == "door-open" => build.door_is_open = true,
        None if word == "limit-engaged" => build.limit_is_engaged = true,
        None if word == "no-servo" => build.lacks_servo = true,
        None if word == "home-first" => build.insists_on_homing = true,
        None => panic!("{word}"),
    }
}

fn replay(transcript: &str) {
    let mut plotter = machine("grbl");
    for (number, line) in (1..).zip(transcript.lines()) {
        match line.split_once(' ').unwrap_or((line, "")) {
            ("=", setup) => {
                let mut words = setup.split(' ');
                plotter = machine_with(words.next().unwrap(), |setup| {
                    words.for_each(|word| build(setup, word));
                    setup.seed = Some(number);
                });
            }
            (">", text) => plotter.write(&unescape(text)),
            ("!", "reboot") => {
                plotter.inject(Glitch::Reboot);
                plotter.wait(0.1);
                assert!(plotter.read().iter().all(|byte| !byte.is_ascii_graphic()), "only noise");
            }
            ("+", script) => plotter.serve_other(crate::OtherClient::Sends(script)),
            ("!", "knock") => plotter.knock(),
            ("!", "button") => plotter.press_button(),
            ("!", "lever") => plotter.set_lever_up(true),
            ("#" | "", _) => {}
            (patience, expected) => {
                plotter.wait(patience.strip_prefix('<').unwrap().parse().unwrap_or(0.25));
                let reply = plotter.read();
                assert!(
                    fits(&unescape(expected), &reply),
                    "line {number}\nexpected {expected}\nreceived {}",
                    reply.escape_ascii()
                );
            }
        }
    }
}

#[test]
fn grbl_answers_as_the_real_firmware_did() {
    replay(include_str!("../../../../tests/data/transcripts/grbl.txt"));
}

#[test]
fn grbls_relatives_have_their_quirks() {
    replay(include_str!("../../../../tests/data/transcripts/grbl-relatives.txt"));
}

#[test]
fn switches_doors_and_endstops_act_as_in_the_real_firmware() {
    replay(include_str!("../../../../tests/data/transcripts/limits.txt"));
}

#[test]
fn hp_plotters_follow_the_manual() {
    replay(include_str!("../../../../tests/data/transcripts/hp.txt"));
}

#[test]
fn marlin_checks_its_lines() {
    replay(include_str!("../../../../tests/data/transcripts/marlin.txt"));
}

#[test]
fn klipper_tells_every_client_everything() {
    replay(include_str!("../../../../tests/data/transcripts/klipper.txt"));
}

#[test]
fn the_ebb_follows_its_reference() {
    replay(include_str!("../../../../tests/data/transcripts/ebb.txt"));
}
