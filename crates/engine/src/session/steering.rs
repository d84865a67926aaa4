//! Questions that are answered by steering the pen: to the origin, and down to the paper.

use penwalk_core::geom::rounded;
use penwalk_core::problem::{Error, ErrorKind, message};
use penwalk_machine::device::Profile;
use penwalk_machine::driver::Machine;

use super::dialog::ClientReply;
use super::direct::DirectSession;
use super::{Asking, Event, Failure, Topic};

/// Which way the user has moved the pen.
#[derive(Default)]
struct Steered {
    across: bool,
    in_height: bool,
}

impl DirectSession {
    /// Makes sure that the paper's height is known. A question uses up `preparations`.
    pub(super) fn find_paper(
        &mut self,
        machine: &mut Machine,
        profile: &Profile,
        preparations: &mut Option<&str>,
    ) -> Result<(), Failure> {
        if machine.knows_paper() {
            return Ok(());
        }
        if let Some(height) = self.line.simulated.as_ref().map(|plotter| plotter.pen_height()) {
            return Ok(machine.set_paper_below(height).map_err(|fault| self.name_port(fault))?);
        }
        let unknown = || {
            Error::new(ErrorKind::NeedsAnswer, "the paper's height is not known").with_remedy(message!(
                "at a terminal, <jog> lets you lower the pen to it; or give <jog> the distance with [z] and add [set_paper]"
            ))
        };
        if self.dialog.asking == Asking::Never {
            return Err(unknown().into());
        }
        let task = "The paper's height is not known. Steer the pen over the paper, and lower it until its tip just touches.";
        let question = Vec::from_iter(preparations.take().into_iter().chain([task])).join("\n");
        match self.follow(machine, profile, Topic::Height, &question)? {
            // A pen that homing has raised is not on the paper, whatever is said.
            (ClientReply::Yes, steered) if steered.in_height || !machine.is_at_top() => {
                self.set_paper_here(machine, profile)
            }
            (ClientReply::Yes | ClientReply::Nobody, _) => Err(unknown().into()),
            _ => Err(Error::new(ErrorKind::Interrupted, "the paper's height stays unknown").into()),
        }
    }

    /// Lets the user move the pen until they go on. Where they moved it, or where it must be if it
    /// `is_lost`, is then the origin, and likewise the paper.
    pub(super) fn steer(
        &mut self,
        machine: &mut Machine,
        profile: &Profile,
        question: &str,
        is_lost: bool,
    ) -> Result<(), Failure> {
        let steered = match self.follow(machine, profile, Topic::Origin, question)? {
            (ClientReply::Yes, steered) => steered,
            (ClientReply::Nobody, _) => {
                let error = Error::new(ErrorKind::NeedsAnswer, "nobody confirmed the origin");
                let remedy = message!("move the pen there, and add [at_origin]");
                return Err(error.with_remedy(remedy).into());
            }
            _ => {
                return Err(Error::new(ErrorKind::Interrupted, "the origin stays as it was").into());
            }
        };
        if steered.across || is_lost {
            self.set_origin_here(machine)?;
        }
        if steered.in_height || is_lost && !machine.knows_paper() {
            self.set_paper_here(machine, profile)?;
        }
        Ok(())
    }

    /// Asks, and carries out the user's moves until another reply comes.
    fn follow(
        &mut self,
        machine: &mut Machine,
        profile: &Profile,
        topic: Topic,
        question: &str,
    ) -> Result<(ClientReply, Steered), Failure> {
        let (mut reply, mut steered) = (self.dialog.ask(topic, question), Steered::default());
        loop {
            // A height that the user has chosen is kept.
            let lifts = !steered.across && !steered.in_height;
            let (moved, mark) = match reply {
                ClientReply::Jog { right_mm, back_mm } => {
                    (self.hop(machine, profile, [right_mm, back_mm], lifts), &mut steered.across)
                }
                ClientReply::Rise { up_mm } => {
                    (self.rise(machine, profile, up_mm), &mut steered.in_height)
                }
                _ => return Ok((reply, steered)),
            };
            match moved {
                Ok(()) => *mark = true,
                // Nothing has moved, and one key too many must not end the task.
                Err(refusal) if refusal.pen_is_up.is_none() => {
                    self.dialog.say(format!("Not moved: {}.", refusal.error.cause()));
                }
                Err(failure) => return Err(failure),
            }
            let height_mm = machine.pen_height().map(rounded);
            self.dialog.tell(Event::Moved { position_mm: position_mm(machine), height_mm });
            reply = self.dialog.reply(topic);
        }
    }
}

pub(super) fn position_mm(machine: &Machine) -> [f64; 2] {
    machine.pen_at().to_array().map(rounded)
}

pub(super) fn steering_hint(machine: &Machine, profile: &Profile) -> String {
    let ([x, y], corner) = (position_mm(machine), profile.bed.origin.name());
    format!(
        "The pen is at X {x:.1}, Y {y:.1} from the origin. To set another, steer it over the page's {corner}."
    )
}

/// What is believed of the pen's height, on a machine where the user can correct that.
pub(super) fn height_hint(machine: &Machine) -> Option<String> {
    let height =
        machine.pen_height().filter(|_| machine.has_movable_paper() && machine.knows_paper())?;
    let place = match rounded(height) {
        0.0 => "just touch".to_owned(),
        above @ 0.0.. => format!("be {above:.1} mm above"),
        _ => "rest on".to_owned(),
    };
    Some(format!(
        "Its tip should {place} the paper. If not, steer it up or down until it just touches."
    ))
}
