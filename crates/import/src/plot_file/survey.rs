//! The first pass over a G-code file, which learns how it lifts and changes its pen.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use penwalk_core::geom::{self, BedFrame, Point, Rect};
use penwalk_core::problem::{Error, Result, message};

use super::evidence::{CREEP_MM, Evidence, LiftGuess};
use super::pen_rule::{Channel, PenRule, Signal, Threshold};
use super::program::{GcodeEvent, ProgramRun};
use crate::refusal::bad_drawing;

/// No machine has more servos, fans, pins and axes.
const MAX_SIGNALS: usize = 24;

#[derive(Default)]
pub(super) struct Survey {
    pub(super) program: ProgramRun,
    evidence: BTreeMap<(Signal, Channel), Evidence>,
    has_moved: bool,
    pub(super) feeds: usize,
    pub(super) rapids: usize,
    /// Whether the file counts its tools from 0, and draws with that one.
    pub(super) has_tool_zero: bool,
    pub(super) highest_tool: u32,
    /// penwalk's own files name each pen, and also stop for ink.
    pub(super) names_pens: bool,
    pub(super) stops: usize,
    /// Where the last move ends, and the box round the ends of all the others.
    end: Option<Point<BedFrame>>,
    bounds: Option<Rect<BedFrame>>,
}

impl Survey {
    pub(super) fn of(bytes: &[u8], program: ProgramRun) -> Result<Self> {
        let (mut survey, mut tool) = (Self::default(), None);
        survey.program = program.run(bytes, &mut |event, _| {
            match event {
                GcodeEvent::Move { from, to, is_rapid, z_is_known } => {
                    if z_is_known {
                        survey.set(Signal::Z, 0, to.z);
                    }
                    if to.xy() != from.xy() {
                        survey.moved(
                            from.xy().to_point(),
                            to.xy().to_point(),
                            is_rapid,
                            z_is_known,
                        );
                        survey.has_tool_zero |= tool == Some(0) && !is_rapid;
                    }
                }
                GcodeEvent::Set(signal, channel, level) => survey.set(signal, channel, level),
                GcodeEvent::Pen(pen, name) => {
                    (tool, survey.highest_tool) = (Some(pen), survey.highest_tool.max(pen));
                    survey.names_pens |= name.is_some();
                }
                GcodeEvent::Stop(_) => survey.stops += 1,
            }
            Ok(())
        })?;
        if let Some(spindle) = survey.evidence.get_mut(&(Signal::Spindle, 0)) {
            spindle.is_set_in_moves = survey.program.sets_power_in_moves;
        }
        Ok(survey)
    }

    fn set(&mut self, signal: Signal, channel: Channel, level: f64) {
        if channel == 0
            || self.evidence.len() < MAX_SIGNALS
            || self.evidence.contains_key(&(signal, channel))
        {
            let new = || Evidence::new(self.has_moved);
            self.evidence.entry((signal, channel)).or_insert_with(new).set(level);
        }
    }

    fn moved(
        &mut self,
        from: Point<BedFrame>,
        to: Point<BedFrame>,
        is_rapid: bool,
        z_is_known: bool,
    ) {
        self.has_moved |= from.distance_to(to) > CREEP_MM;
        for (&(signal, _), evidence) in &mut self.evidence {
            // After homing, the last height that the file named no longer holds.
            if signal != Signal::Z || z_is_known {
                evidence.moved(from, to, is_rapid);
            }
        }
        *if is_rapid { &mut self.rapids } else { &mut self.feeds } += 1;
        if let Some(end) = self.end.replace(to) {
            let end = Rect::new(end, end);
            self.bounds = Some(geom::enclosing(self.bounds.unwrap_or(end), end));
        }
    }

    /// Whether the origin is a corner of the figure, which the last move closes.
    pub(super) fn closes_at_origin(&self) -> bool {
        self.end == Some(Point::zero())
            && self.bounds.is_some_and(|it| it.contains_inclusive(Point::zero()))
    }

    /// `None` means that rapids travel and other moves draw.
    fn reading(&self) -> Option<LiftGuess> {
        // An output that is only switched on at the start and off at the end lifts nothing.
        let usual = self.best(|signal, it| !signal.is_unlikely() && it.changes > 2);
        usual
            .or_else(|| self.best(|signal, it| signal.is_unlikely() && it.is_like_a_pen()))
            .or_else(|| self.best(|signal, _| !signal.is_unlikely()))
    }

    /// The reading of the busiest of the signals that are wanted.
    fn best(&self, is_wanted: impl Fn(Signal, &Evidence) -> bool) -> Option<LiftGuess> {
        let wanted = self.evidence.iter().filter(|(key, evidence)| is_wanted(key.0, evidence));
        let readings = wanted.filter_map(|(&(signal, channel), evidence)| {
            let guess = self.reading_of(signal, evidence)?;
            let rank = (evidence.changes, signal, Reverse(channel));
            Some((rank, LiftGuess { switch: guess.switch.on(channel), ..guess }))
        });
        readings.max_by_key(|reading| reading.0).map(|reading| reading.1)
    }

    fn reading_of(&self, signal: Signal, evidence: &Evidence) -> Option<LiftGuess> {
        if signal == Signal::Macro {
            let switch = Threshold::new(signal, 1.0, 0.0);
            return (evidence.changes > 1).then_some(LiftGuess { switch, is_in_doubt: false });
        }
        evidence
            .own_reading(signal)
            .filter(|_| self.names_pens)
            .or_else(|| evidence.reading(signal))
    }

    /// The user gives the two values, and the file shows which of its servos takes them.
    fn with_channel(&self, switch: Threshold) -> Threshold {
        let alike = self.evidence.iter().filter(|(key, _)| key.0 == switch.signal);
        let best = alike.max_by_key(|(_, it)| (it.has_level(switch.down), it.changes));
        best.map_or(switch, |(key, _)| switch.on(key.1))
    }

    pub(super) fn switch_for_picture(&self, rule: Option<PenRule>) -> Result<Option<Threshold>> {
        let reading = match rule {
            None => self.reading(),
            Some(PenRule { signal: Some(signal), down_and_up: None }) => {
                let cause = format!("its {} output does not go up and down", signal.name());
                let unused = bad_drawing(cause, message!("give another [pen_lift], or none"));
                Some(self.best(|own, _| own == signal).ok_or(unused)?)
            }
            Some(rule) => return Ok(rule.switch().map(|switch| self.with_channel(switch))),
        };
        let Some(LiftGuess { switch, is_in_doubt }) = reading else { return Ok(None) };
        let settled = if is_in_doubt { rule.and(switch.customary()) } else { Some(switch) };
        settled.map(Some).ok_or_else(|| either_way(switch))
    }

    /// Nothing is refused, since a machine draws the same whichever way the file is read.
    pub(super) fn switch_for_machine(&self, own: Option<Threshold>) -> Option<Threshold> {
        let LiftGuess { switch, is_in_doubt } = self.reading()?;
        Some(match own.filter(|own| own.signal == switch.signal) {
            _ if !is_in_doubt => switch,
            Some(own) if own.works_like(&switch) => switch,
            Some(_) => Threshold::new(switch.signal, switch.up, switch.down).on(switch.channel),
            None => switch.customary().unwrap_or(switch),
        })
    }
}

/// The rule that a machine's commands for down and up amount to, if they use a known signal.
pub fn pen_rule_of(down: &str, up: &str) -> Option<PenRule> {
    let survey = |commands: &str| {
        Survey::of(format!("{commands}\n").as_bytes(), ProgramRun::new(false, true)).ok()
    };
    let (down, up) = (survey(down)?, survey(up)?);
    down.evidence.iter().rev().find_map(|(key, lowered)| {
        let pair = [lowered.level()?, up.evidence.get(key)?.level()?];
        (pair[0] != pair[1]).then_some(PenRule { signal: Some(key.0), down_and_up: Some(pair) })
    })
}

fn either_way(Threshold { signal, down, up, .. }: Threshold) -> Error {
    let (low, high, name) = (down.min(up), down.max(up), signal.name());
    let [at_low, at_high] = [low, high].map(|level| signal.spelled(level));
    let cause = format!("nothing in it shows whether the pen is down at {at_low} or at {at_high}");
    let [first, second] = [format!("{name}:{low},{high}"), format!("{name}:{high},{low}")];
    let remedy = message!(
        "add [pen_lift {}] for {}, or [pen_lift {}] for {}",
        first,
        at_low,
        second,
        at_high
    );
    bad_drawing(cause, remedy)
}
