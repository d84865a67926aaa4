//! The machine, and its profile as it is being corrected.

use penwalk_core::problem::{Error, ErrorKind, message};
use penwalk_core::sheet::{DEFAULT_PEN_WIDTH_MM, Page};
use penwalk_machine::device::{BedPoint, Job, JobPen, JobPosition, Profile, Step};
use penwalk_machine::driver::Machine;
use penwalk_machine::encode::Action;

use crate::session::dialog::ClientReply;
use crate::session::direct::DirectSession;
use crate::session::{Asking, Failure, Topic};

pub(super) type Result<T, E = Failure> = std::result::Result<T, E>;

pub(super) struct Calibrator<'a> {
    pub(super) session: &'a mut DirectSession,
    pub(super) machine: Machine,
    pub(super) profile: Profile,
}

impl Calibrator<'_> {
    pub(super) fn perform(&mut self, actions: &[Action]) -> Result<()> {
        self.session.perform(&mut self.machine, &self.profile, actions)
    }

    /// -1 on a machine whose axes both count down from the origin.
    pub(super) fn inward(&self) -> f64 {
        if self.profile.bed.reach.is_some_and(|[.., x, y]| x <= 0.0 && y <= 0.0) {
            -1.0
        } else {
            1.0
        }
    }

    /// Draws lines that are given along the machine's own axes, away from the origin.
    pub(super) fn draw(&mut self, lines: Vec<Vec<[f64; 2]>>) -> Result<()> {
        let (layer, width_mm) = ("Test".into(), DEFAULT_PEN_WIDTH_MM);
        let pen =
            JobPen { number: 1, stall: 1, layer, color: [0; 3], width_mm, speed: None, down: None };
        let inward = self.inward();
        let place = |at: [f64; 2]| BedPoint::from(at) * inward;
        let stroke = |line: Vec<_>| Step::Stroke(line.into_iter().map(place).collect());
        let steps = [Step::Pen(pen)].into_iter().chain(lines.into_iter().map(stroke)).collect();
        let (job, from) =
            (Job::from_steps(self.profile.clone(), Page::A4, steps)?, JobPosition::default());
        self.machine.check_reach(&job)?;
        self.session.watched(&mut self.machine, &job, from, |machine, monitor| {
            machine.plot(&job, from, monitor)
        })
    }

    pub(super) fn say(&mut self, text: impl Into<String>) {
        self.session.dialog.say(text);
    }

    /// Asks until `change` and the profile's own checks accept the answer. An empty one keeps the
    /// profile as it is. Says whether anything was changed.
    pub(super) fn ask(
        &mut self,
        question: &str,
        change: &dyn Fn(&mut Profile, &str) -> Result<(), String>,
    ) -> Result<bool> {
        while self.session.dialog.asking != Asking::Never {
            let answer = match self.session.dialog.ask(Topic::Value, question) {
                ClientReply::Value(answer) if !answer.trim().is_empty() => {
                    answer.trim().to_lowercase()
                }
                ClientReply::Value(_) | ClientReply::Yes => break,
                ClientReply::Nobody => {
                    let error = Error::new(
                        ErrorKind::NeedsAnswer,
                        "the answers ended, so nothing was saved",
                    );
                    return Err(error
                        .with_remedy(message!("answer each question, or use [yes]"))
                        .into());
                }
                _ => return Err(Error::new(ErrorKind::Interrupted, "nothing was saved").into()),
            };
            let mut changed = self.profile.clone();
            match change(&mut changed, &answer).and_then(|()| changed.check()) {
                Ok(()) => {
                    self.profile = changed;
                    return Ok(true);
                }
                Err(reason) => self.say(format!("That will not do: {reason}.")),
            }
        }
        Ok(false)
    }
}

pub(super) fn number(answer: &str) -> Result<f64, String> {
    let number = answer.parse().ok().filter(|value: &f64| value.is_finite());
    number.ok_or_else(|| "type a number, with a point for decimals".into())
}
