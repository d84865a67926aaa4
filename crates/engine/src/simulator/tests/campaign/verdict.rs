//! What every run must come up to. `docs/resume.md` promises the same, and no more.

use penwalk_core::problem::{Error, ErrorKind};
use penwalk_core::sheet::{Sheet, Stroke};
use penwalk_machine::device::{Job, Profile, Step};
use penwalk_machine::driver::{CHECKPOINT_SECONDS, Family, MAX_MOVES_AHEAD};

use super::fate::Blow;
use super::fate::Mishap::{self, *};
use super::paper::Damage;

/// Machines of which the same is promised.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Group {
    Hpgl,
    Grbl,
    Marlin,
    Klipper,
    Ebb,
    Cutter,
    /// FluidNC and grblHAL over TCP.
    Network,
}

impl Group {
    pub(super) fn of(profile: &Profile) -> Self {
        match Family::of(profile) {
            _ if !profile.answers() => Self::Cutter,
            _ if profile.simulator == "klipper" => Self::Klipper,
            Family::Hpgl => Self::Hpgl,
            Family::Grbl => Self::Grbl,
            Family::Marlin => Self::Marlin,
            Family::Ebb => Self::Ebb,
        }
    }
}

/// Klipper tells nothing of its queue, so it is proved by time.
const KLIPPER_SECONDS_TWICE: f64 = 8.0;
/// A buffer of 1,024 bytes and a margin of 200, at twelve bytes to a move.
const CUTTER_MOVES_TWICE: usize = 102;

/// Five seconds of silence, and the moment in which it is next looked at.
pub(super) const SECONDS_TO_NOTICE: f64 = 7.0;

const RESTARTS: [Mishap; 3] = [Reboot, KillAndReboot, CtrlCAndReboot];
const ENDINGS: [Mishap; 6] = [Disconnect, Kill, CtrlC, Reboot, KillAndReboot, CtrlCAndReboot];
/// The longest that the drawing has, from its far corner to the origin.
const ONE_TRAVEL_MM: f64 = 250.0;
const DAMAGED_BYTES: [Mishap; 2] = [LostByte, FlippedBit];

fn count(blows: &[Blow], among: &[Mishap]) -> usize {
    blows.iter().filter(|blow| among.contains(&blow.mishap)).count()
}

/// Whether `error` is a true account of what has happened. `recent` happened in its own session.
pub(super) fn is_true(error: &Error, blows: &[Blow], recent: &[Blow]) -> bool {
    let (text, has) = (error.to_string(), |among: &[Mishap]| count(blows, among) > 0);
    // A sender that is cut off, or a restart, can leave half of a command.
    let is_garbled = has(&DAMAGED_BYTES) || has(&RESTARTS);
    match error.kind() {
        ErrorKind::Interrupted => count(recent, &[CtrlC, CtrlCAndReboot]) > 0,
        ErrorKind::Disconnected => count(recent, &[Disconnect]) > 0,
        // One bit turns an X or an 8 into the byte that resets GRBL.
        ErrorKind::Halted if text.contains("restarted") => {
            has(&RESTARTS)
                || blows
                    .iter()
                    .flat_map(|blow| &blow.damage)
                    .any(|[_, arrived]| arrived.contains("\\x18"))
        }
        ErrorKind::Halted
            if ["power", "lever", "paused"].iter().any(|word| text.contains(word)) =>
        {
            false
        }
        // A cutter whose XON was lost seems to be paused.
        ErrorKind::Halted if text.contains("accepted nothing") => is_garbled || has(&[LostReply]),
        ErrorKind::Halted | ErrorKind::Refused => is_garbled,
        ErrorKind::NoAnswer => is_garbled || has(&[Stall, LostReply]),
        _ => false,
    }
}

/// The same over a network, where a stall and a restart end the connection too.
pub(super) fn is_true_on_network(error: &Error, blows: &[Blow], recent: &[Blow]) -> bool {
    let is_dead = count(recent, &[Disconnect, HalfOpen, Reboot]) > 0 || count(blows, &[Stall]) > 0;
    !error.to_string().contains("cable")
        && match error.kind() {
            ErrorKind::Interrupted => count(recent, &[CtrlC]) > 0,
            ErrorKind::Disconnected | ErrorKind::NoAnswer => is_dead,
            _ => false,
        }
}

/// How much of the job lies between two checks, which come at the first lift after every 15 s.
fn seconds_between_checks(job: &Job) -> f64 {
    let model = job.profile().model();
    let stroke_seconds = |step: &Step| match step {
        Step::Stroke(points) => model.plan(points).map(|part| part.seconds()).sum(),
        _ => 0.0,
    };
    CHECKPOINT_SECONDS + job.steps().iter().map(stroke_seconds).fold(0.0, f64::max) + 1.0
}

/// Whether a stop may have gone back to the last check, and not only to the last proof.
pub(super) fn may_go_back(group: Group, blows: &[Blow]) -> bool {
    let has = |among: &[Mishap]| count(blows, among) > 0;
    let hides_a_restart = has(&[Reboot]) && blows.len() > 1;
    hides_a_restart || has(&DAMAGED_BYTES) && group != Group::Marlin
}

pub(super) fn may_repeat(job: &Job, blows: &[Blow], moves: usize, seconds: f64) -> bool {
    let group = Group::of(job.profile());
    let klipper_s = if group == Group::Klipper { KLIPPER_SECONDS_TWICE } else { 0.0 };
    let to_last_check = if may_go_back(group, blows) { seconds_between_checks(job) } else { 0.0 };
    moves <= if group == Group::Cutter { CUTTER_MOVES_TWICE } else { MAX_MOVES_AHEAD }
        || seconds <= klipper_s + to_last_check
}

/// The most damage that `blows` may leave. `is_reported` says whether a stop told of a fault.
pub(super) fn allowed(job: &Job, blows: &[Blow], is_reported: bool) -> Damage {
    let strokes = job.steps().iter().filter(|step| matches!(step, Step::Stroke(_))).count();
    let lines =
        |strokes_with_gaps, stray_lines| Damage { strokes_with_gaps, stray_lines, stray_mm: 0.0 };
    let length =
        |strokes_with_gaps, stray_mm| Damage { strokes_with_gaps, stray_lines: 0, stray_mm };
    let since_last_check = job.profile().motion.draw_speed * seconds_between_checks(job);
    let each = blows.iter().enumerate().map(|(index, blow)| {
        let sent = blow.damage.as_ref().map(|[sent, _]| sent.as_str());
        // The plot may be ended for another reason before the damage is found.
        let is_cut_short = count(&blows[index..], &ENDINGS) > 0;
        match (Group::of(job.profile()), sent) {
            (Group::Marlin | Group::Network, _) => Damage::default(),
            (Group::Hpgl, Some(sent)) if sent.starts_with("SP") => {
                length(strokes.div_ceil(3), mm_after(job, 0))
            }
            (Group::Hpgl, Some(_)) if is_reported || is_cut_short => lines(0, MAX_MOVES_AHEAD),
            (Group::Hpgl, _) => Damage::default(),
            (Group::Ebb, Some(_)) if is_cut_short => length(strokes, since_last_check),
            (Group::Ebb, Some(_)) if is_reported => length(0, since_last_check),
            (Group::Ebb, Some(_)) => length(1, ONE_TRAVEL_MM),
            (Group::Grbl | Group::Klipper, Some(_)) if is_reported || is_cut_short => {
                lines(1, MAX_MOVES_AHEAD)
            }
            (Group::Grbl | Group::Klipper, Some(_)) => lines(1, 2),
            (Group::Cutter, Some(_)) => lines(1, 2),
            (Group::Cutter, None) if blow.mishap == Disconnect => lines(0, 1),
            // It counts from another place, so the rest of the job is cut there, after one long cut.
            (Group::Cutter, None) if RESTARTS.contains(&blow.mishap) => {
                let done = blow.strokes_done.min(strokes);
                let repeated =
                    if blow.mishap == Reboot { 0.0 } else { mm_of_last_moves(job, done) };
                length(strokes - done, mm_after(job, done) + repeated + ONE_TRAVEL_MM)
            }
            // A pen that sinks while the carriage still travels lands short, if the rest comes late.
            (Group::Ebb, None) if blow.mishap == Stall && job.profile().model().lifting.overlap => {
                lines(0, 1)
            }
            (_, None) => Damage::default(),
        }
    });
    each.fold(Damage::default(), |sum, more| Damage {
        strokes_with_gaps: sum.strokes_with_gaps + more.strokes_with_gaps,
        stray_lines: sum.stray_lines + more.stray_lines,
        stray_mm: sum.stray_mm + more.stray_mm,
    })
}

/// The length of all but the first `done` strokes.
fn mm_after(job: &Job, done: usize) -> f64 {
    let sheets = job.remainder(Default::default());
    sheets.iter().flat_map(Sheet::strokes).skip(done).map(Stroke::length).sum()
}

/// The length of what a resume may cut again of the first `done` strokes.
fn mm_of_last_moves(job: &Job, done: usize) -> f64 {
    let sheets = job.remainder(Default::default());
    let moves =
        sheets.iter().flat_map(Sheet::strokes).take(done).flat_map(|it| it.points().windows(2));
    let lengths = Vec::from_iter(moves.map(|pair| pair[0].distance_to(pair[1])));
    lengths.iter().rev().take(CUTTER_MOVES_TWICE).sum()
}
