//! Questions that are answered by steering the pen: to the origin, and down to the paper.

use penwalk_core::geom::{Vector, rounded, vector};
use penwalk_core::problem::{Error, ErrorKind, message};
use penwalk_machine::device::Profile;
use penwalk_machine::driver::Machine;

use super::dialog::ClientReply;
use super::direct::DirectSession;
use super::moves::check_z_is_steered;
use super::{Asking, Event, Failure, Topic};

/// What follows from steering the pen and then going on.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Steering {
    /// Nothing. A sheet that is partly drawn must not shift by a slip of the finger.
    OnlyMoves,
    /// If the pen has left its place, its new place is the origin, and likewise the paper.
    Chooses,
    /// The origin is lost, so wherever the pen stands is the origin.
    Finds,
}

impl Steering {
    /// What else the user must do after steering the pen to a new origin, as the end of a sentence.
    pub(super) fn further_step(self) -> &'static str {
        if self == Self::OnlyMoves { ", and set the origin there" } else { "" }
    }
}

/// How far the user has moved the pen in all.
#[derive(Default)]
struct Steered {
    across_mm: Vector,
    up_mm: f64,
    has_moved: bool,
}

impl Steered {
    fn is_aside(&self) -> bool {
        rounded(self.across_mm.length()) != 0.0
    }

    fn is_at_other_height(&self) -> bool {
        rounded(self.up_mm) != 0.0
    }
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
        match self.follow(machine, profile, Topic::Height, &question, Steering::OnlyMoves)? {
            // A pen that homing has raised is not on the paper, whatever is said.
            (ClientReply::Yes, steered) if steered.is_at_other_height() || !machine.is_at_top() => {
                self.set_paper_here(machine, profile)?;
                self.tell_place(machine, false);
                Ok(())
            }
            (ClientReply::Yes | ClientReply::Nobody, _) => Err(unknown().into()),
            _ => Err(Error::new(ErrorKind::Interrupted, "the paper's height stays unknown").into()),
        }
    }

    /// Lets the user move the pen until they go on.
    pub(super) fn steer(
        &mut self,
        machine: &mut Machine,
        profile: &Profile,
        question: &str,
        steering: Steering,
    ) -> Result<(), Failure> {
        let steered = match self.follow(machine, profile, Topic::Origin, question, steering)? {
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
        let (is_aside, is_at_other_height) = (steered.is_aside(), steered.is_at_other_height());
        if steering == Steering::OnlyMoves {
            // They may have meant more by it, and going on in silence would spoil the sheet too.
            let again = unchanged_question(is_aside, is_at_other_height, profile);
            return again.map_or(Ok(()), |again| self.steer(machine, profile, &again, steering));
        }
        let is_lost = steering == Steering::Finds;
        if is_aside || is_lost {
            self.set_origin_here(machine)?;
        }
        if is_at_other_height || is_lost && !machine.knows_paper() {
            self.set_paper_here(machine, profile)?;
        }
        if steered.has_moved {
            self.tell_place(machine, false);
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
        steering: Steering,
    ) -> Result<(ClientReply, Steered), Failure> {
        let (mut reply, mut steered) = (self.dialog.ask(topic, question), Steered::default());
        loop {
            let moved = match reply {
                ClientReply::Jog { right_mm, back_mm } => self
                    // A height that the user has chosen is kept.
                    .hop(machine, profile, [right_mm, back_mm], !steered.has_moved)
                    .map(|()| steered.across_mm += vector(right_mm, back_mm)),
                ClientReply::Rise { up_mm } => {
                    self.rise(machine, profile, up_mm).map(|()| steered.up_mm += up_mm)
                }
                ClientReply::SetOrigin => {
                    self.set_origin_here(machine)?;
                    self.dialog.say("This is now the origin.");
                    steered.across_mm = Vector::zero();
                    Ok(())
                }
                ClientReply::SetPaper => check_z_is_steered(machine, profile)
                    .map_err(Failure::from)
                    .and_then(|()| self.set_paper_here(machine, profile))
                    .map(|()| steered.up_mm = 0.0),
                _ => return Ok((reply, steered)),
            };
            match moved {
                Ok(()) => steered.has_moved |= reply != ClientReply::SetOrigin,
                // Nothing has moved, and one key too many must not end the task.
                Err(refusal) if refusal.pen_is_up.is_none() => {
                    self.dialog.say(format!("Not moved: {}.", refusal.error.cause()));
                }
                Err(failure) => return Err(failure),
            }
            self.tell_place(machine, steering != Steering::OnlyMoves && steered.is_aside());
            reply = self.dialog.reply(topic);
        }
    }

    fn tell_place(&mut self, machine: &Machine, moves_origin: bool) {
        let (position_mm, height_mm) = (position_mm(machine), machine.pen_height().map(rounded));
        self.dialog.tell(Event::Moved { position_mm, height_mm, moves_origin });
    }
}

fn unchanged_question(
    is_aside: bool,
    is_at_other_height: bool,
    profile: &Profile,
) -> Option<String> {
    let corner = profile.bed.origin.name();
    let lines = [
        is_aside.then(|| format!("The pen has moved, and the origin has not. If the pen stands over the page's {corner}, set the origin there.")),
        is_at_other_height.then(|| "The paper's height is as it was. If the tip just touches the paper, say so.".into()),
    ];
    let lines = Vec::from_iter(lines.into_iter().flatten());
    (!lines.is_empty())
        .then(|| lines.join("\n") + "\nOtherwise go on, and the rest is drawn where it belongs.")
}

pub(super) fn position_mm(machine: &Machine) -> [f64; 2] {
    machine.pen_at().to_array().map(rounded)
}

pub(super) fn steering_hint(machine: &Machine, profile: &Profile, steering: Steering) -> String {
    let ([x, y], corner) = (position_mm(machine), profile.bed.origin.name());
    let then = steering.further_step();
    format!(
        "The pen is at X {x:.1}, Y {y:.1} from the origin. To set another, steer it over the page's {corner}{then}."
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
