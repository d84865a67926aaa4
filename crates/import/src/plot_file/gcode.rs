//! Reads G-code in two passes: one learns how the pen is lifted, and the other draws.

use penwalk_core::files;
use penwalk_core::interpret::gcode::Position;
use penwalk_core::problem::{Error, Result, Warning, WarningKind, message};

use super::PlotOptions;
use super::outputs;
use super::pen_rule::{PenRule, Signal, Threshold};
use super::program::{GcodeEvent, ProgramRun};
use super::survey::Survey;
use super::traced::{self, PlotFile, ends_with_pen_down};
use super::tracer::Tracer;
use crate::refusal::{RIGHT_FILE, bad_drawing};

const LONGEST_NAME: usize = 200;

/// Nobody changes pens more often than this. Such stops are for ink or for something else.
const MAX_PEN_STOPS: usize = 50;

struct LiftFollower {
    tracer: Tracer,
    /// `None` if rapids travel and other moves draw.
    switch: Option<Threshold>,
    /// As for a laser, whatever its output is set to.
    rapids_are_dark: bool,
    /// The line that only takes a pen that never lifts to where its drawing starts.
    lead_in: Option<usize>,
    is_switched_on: bool,
    /// Whether the pen has not moved since it was switched on.
    is_fresh: bool,
    has_tool_zero: bool,
    z_was_known: bool,
    stops_change_pens: bool,
    /// The highest number that a tool or a stop has given a pen.
    last_number: u32,
    /// Whether the pen in the holder has drawn.
    has_drawn: bool,
    /// The message of a stop since the last ink.
    stop: Option<String>,
}

pub(super) fn trace(bytes: &[u8], options: &PlotOptions, tracer: Tracer) -> Result<PlotFile> {
    let is_literal = tracer.is_for_machine;
    let survey = Survey::of(bytes, ProgramRun::new(false, is_literal))?;
    let speed_is_given = survey.program.speed_came_late;
    let survey =
        if speed_is_given { Survey::of(bytes, ProgramRun::new(true, is_literal))? } else { survey };
    let program = &survey.program;
    if program.unknown.total > program.understood * 2 + 10
        || (program.understood == 0 && program.unknown.total > 0)
    {
        return Err(bad_drawing(
            "it is not G-code: little of it can be read as commands",
            RIGHT_FILE,
        ));
    }
    let machine = options.pen.and_then(PenRule::switch).filter(|_| is_literal);
    let switch = match is_literal {
        true => survey.switch_for_machine(machine),
        false => survey.switch_for_picture(options.pen)?,
    };
    let is_guessed = switch.is_none() && (is_literal || options.pen.is_none());
    let is_one_line = is_guessed && !is_literal && survey.feeds == 0 && survey.rapids > 1;
    let has_too_many_stops = survey.stops > MAX_PEN_STOPS && !survey.names_pens;
    let mut pen = LiftFollower {
        tracer,
        switch,
        rapids_are_dark: switch
            .map_or(!is_one_line, |it| it.signal.is_output() && survey.feeds > 0),
        lead_in: program.lead_in.filter(|_| switch.is_none() && !survey.closes_at_origin()),
        is_switched_on: switch.is_none(),
        is_fresh: false,
        has_tool_zero: survey.has_tool_zero,
        z_was_known: false,
        stops_change_pens: !survey.names_pens && !has_too_many_stops,
        last_number: survey.highest_tool.saturating_add(survey.has_tool_zero.into()).max(1),
        has_drawn: false,
        stop: None,
    };
    ProgramRun::new(speed_is_given, is_literal)
        .run(bytes, &mut |event, line| pen.follow(event, line))?;

    let is_unfinished = switch.is_some() && pen.tracer.is_down() && !program.has_ended;
    let mut file = pen.tracer.finish()?;
    let without_switch = match is_one_line || survey.rapids == 0 {
        true => "none, so the points make one line",
        false => "G0 travels, other moves draw",
    };
    file.cut_short = cut_short(program, is_unfinished);
    file.pen_lift = Some(switch.map_or(without_switch.into(), |switch| switch.to_string()));
    file.lifts_otherwise = machine.is_some_and(|own| {
        // A spindle may be left on as a laser, and then needs no commands.
        switch.map_or(own.signal == Signal::Z, |switch| !own.works_like(&switch))
    });
    let mut unknown = program.unknown.clone();
    // Nothing checks such an axis against a machine's reach, so there it stays unknown.
    if let Some(axis) = switch.filter(|it| it.signal == Signal::Axis && !is_literal) {
        unknown.forget(&outputs::words_of(axis.channel as u8));
    }
    file.has_unknown_instructions = unknown.total > 0;
    file.warnings.extend(unknown.warning("that penwalk does not understand"));
    file.warnings.extend(is_unfinished.then(ends_with_pen_down));
    if has_too_many_stops {
        let cause = format!(
            "its {} stops are too many to be for other pens, and are dropped",
            survey.stops
        );
        file.warnings.push(
            Warning::new(WarningKind::Unread, cause).with_number("count", survey.stops as f64),
        );
    }
    if is_guessed {
        let reading = match is_one_line || survey.rapids == 0 {
            true => "its points were joined into one line",
            false => "G0 was taken to travel and other moves to draw",
        };
        let cause = format!("the file has no pen commands that penwalk knows, so {reading}");
        let warning = Warning::new(WarningKind::DrawnDifferently, cause);
        file.warnings.push(warning.with_remedy(message!("[pen_lift] can say otherwise")));
    }
    Ok(file)
}

fn pen_name(text: &[u8]) -> String {
    files::decode(text).0.chars().filter(|it| !it.is_control()).take(LONGEST_NAME).collect()
}

fn cut_short(program: &ProgramRun, is_unfinished: bool) -> Option<Error> {
    match program.open_line {
        Some((line, is_broken)) if is_broken || is_unfinished => Some(traced::cut_short(
            format!("it stops in the middle of line {line}"),
            "copy it again or, if it is whole, end that line",
        )),
        _ if program.percent_signs == 1 && !program.has_ended => Some(traced::cut_short(
            "it opens with % but never closes with % or M2".into(),
            "copy it again",
        )),
        _ => None,
    }
}

impl LiftFollower {
    fn follow(&mut self, event: GcodeEvent, line: usize) -> Result<()> {
        self.tracer.line = line;
        match (event, self.switch) {
            (GcodeEvent::Pen(tool, name), _) => {
                let pen = tool.saturating_add(u32::from(self.has_tool_zero)).max(1);
                if let Some(name) = name.filter(|name| !name.is_empty() && pen < 10_000) {
                    self.tracer.names.entry(pen).or_insert_with(|| pen_name(name));
                }
                if pen != self.tracer.pen() {
                    (self.has_drawn, self.stop) = (false, None);
                }
                self.tracer.select(pen)
            }
            (GcodeEvent::Stop(message), _) if self.stops_change_pens => {
                self.stop = Some(pen_name(message));
                Ok(())
            }
            (GcodeEvent::Set(signal, channel, level), Some(switch))
                if (signal, channel) == (switch.signal, switch.channel) =>
            {
                match (
                    std::mem::replace(&mut self.is_switched_on, switch.is_down(level)),
                    self.is_switched_on,
                ) {
                    (false, true) => self.is_fresh = true,
                    (true, false) => {
                        // On and off again without a move between is a dot.
                        if self.is_fresh {
                            self.set_down(true)?;
                        }
                        self.tracer.set_down(false)?;
                    }
                    _ => {}
                }
                Ok(())
            }
            (GcodeEvent::Set(..) | GcodeEvent::Stop(_), _) => Ok(()),
            (GcodeEvent::Move { from, to, is_rapid, z_is_known }, Some(switch))
                if switch.signal == Signal::Z =>
            {
                self.move_in_space(from, to, is_rapid, z_is_known, switch)
            }
            (GcodeEvent::Move { from, to, is_rapid, .. }, _) => {
                if to.xy() != from.xy() {
                    self.is_fresh = false;
                    let travels = (is_rapid && self.rapids_are_dark) || self.lead_in == Some(line);
                    self.set_down(self.is_switched_on && !travels)?;
                }
                self.tracer.go(to.xy().to_point())
            }
        }
    }

    /// The first ink after a stop is another pen's, if the one before has drawn.
    fn set_down(&mut self, is_down: bool) -> Result<()> {
        if is_down && let Some(message) = self.stop.take() {
            if self.has_drawn {
                self.last_number = self.last_number.saturating_add(1);
                self.tracer.select(self.last_number)?;
            }
            if !message.is_empty() {
                self.tracer.names.entry(self.tracer.pen()).or_insert(message);
            }
        }
        self.has_drawn |= is_down;
        self.tracer.set_down(is_down)
    }

    fn move_in_space(
        &mut self,
        from: Position,
        to: Position,
        is_rapid: bool,
        z_is_known: bool,
        switch: Threshold,
    ) -> Result<()> {
        let was_known = std::mem::replace(&mut self.z_was_known, z_is_known);
        let (starts_down, ends_down) =
            (was_known && switch.is_down(from.z), z_is_known && switch.is_down(to.z));
        if starts_down != ends_down {
            // A ramp draws from where it meets the paper. A rapid was not meant to draw at all.
            let share = match is_rapid || !was_known {
                true => f64::from(u8::from(ends_down)),
                false => (switch.threshold - from.z) / (to.z - from.z),
            };
            if share > 1e-6 {
                let meeting = if share < 1.0 - 1e-6 { from.lerp(to, share) } else { to };
                self.tracer.go(meeting.xy().to_point())?;
            }
        }
        if ends_down || starts_down {
            self.set_down(ends_down)?;
        }
        self.tracer.go(to.xy().to_point())
    }
}
