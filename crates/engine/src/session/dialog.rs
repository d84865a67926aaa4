//! The worker's side of the talk with whoever runs the session.

use std::collections::VecDeque;

use penwalk_core::problem::Warning;
use penwalk_machine::driver::Request;

use super::command::PenCommand;
use super::{Asking, Command, Event, Question, Topic};

/// Where events go and commands come from: channels, or a test on a virtual clock.
pub trait Front {
    /// Must not wait.
    fn tell(&mut self, event: Event);
    fn poll(&mut self) -> Option<Command>;
    /// `None` once no more will come.
    fn wait(&mut self) -> Option<Command>;
}

/// What comes back to a question.
#[derive(Debug, PartialEq)]
pub(super) enum Reply {
    Yes,
    Value(String),
    Jog { right_mm: f64, back_mm: f64 },
    Pen(PenCommand),
    Rise { up_mm: f64 },
    Stop,
    Nobody,
}

pub(super) struct Dialog {
    front: Box<dyn Front>,
    pub(super) asking: Asking,
    /// Tasks that wait their turn. There is no queue during a plot, lest it be drawn twice.
    queue: Option<VecDeque<Command>>,
    /// A stop holds until the task has ended, and a pause until the driver has taken it.
    request: Option<Request>,
    /// While the pen is being steered the question stays open, and replies to it are kept.
    early_replies: Option<VecDeque<Command>>,
    /// What is wanted of the pen during a pause. `None` at other times.
    pub(super) pen_commands: Option<VecDeque<PenCommand>>,
}

impl Dialog {
    pub(super) fn new(front: Box<dyn Front>, asking: Asking) -> Self {
        Self { front, asking, queue: None, request: None, early_replies: None, pen_commands: None }
    }

    pub(super) fn next_task(&mut self) -> Option<Command> {
        (self.request, self.early_replies, self.pen_commands) = (None, None, None);
        let queued = self.queue.get_or_insert_default().pop_front();
        let task =
            queued.or_else(|| std::iter::from_fn(|| self.front.wait()).find(Command::is_task))?;
        if matches!(task, Command::Plot(_) | Command::Calibrate(_)) {
            self.decline_queue();
        }
        Some(task)
    }

    pub(super) fn tell(&mut self, event: Event) {
        self.front.tell(event);
    }

    pub(super) fn say(&mut self, text: impl Into<String>) {
        self.tell(Event::Message { text: text.into() });
    }

    pub(super) fn warn(&mut self, warnings: impl IntoIterator<Item = Warning>) {
        warnings.into_iter().for_each(|warning| self.tell(Event::Warning(warning)));
    }

    /// Takes in all that has been sent so far, and says whether a stop is among it.
    pub(super) fn is_stopped(&mut self) -> bool {
        while let Some(command) = self.front.poll() {
            match &mut self.early_replies {
                Some(replies) if !matches!(command, Command::Stop) => replies.push_back(command),
                _ => self.take(command),
            }
        }
        self.request == Some(Request::Quit)
    }

    /// What is newly wanted of the moving machine.
    pub(super) fn request(&mut self) -> Option<Request> {
        if self.is_stopped() { self.request } else { self.request.take() }
    }

    /// Nothing that was sent before the question can answer it, so a pen is never changed unseen.
    pub(super) fn ask(&mut self, topic: Topic, text: impl Into<String>) -> Reply {
        if self.is_stopped() {
            return Reply::Stop;
        }
        self.tell(Event::Question(Question { topic, text: text.into() }));
        self.reply(topic)
    }

    /// Waits for a further reply to a question that is still open.
    pub(super) fn reply(&mut self, topic: Topic) -> Reply {
        let mut early = self.early_replies.take().unwrap_or_default();
        let is_steered = topic.is_steered();
        while self.request != Some(Request::Quit) {
            match early.pop_front().or_else(|| self.front.wait()).unwrap_or(Command::Stop) {
                Command::Continue => {
                    self.request = None;
                    return Reply::Yes;
                }
                Command::Unanswered => return Reply::Nobody,
                Command::Answer(value) if topic == Topic::Value => return Reply::Value(value),
                Command::Jog { right_mm, back_mm } if is_steered => {
                    self.early_replies = Some(early);
                    return Reply::Jog { right_mm, back_mm };
                }
                Command::Rise { up_mm } if is_steered => {
                    self.early_replies = Some(early);
                    return Reply::Rise { up_mm };
                }
                other => match other.for_the_pen().filter(|_| topic.is_a_stop()) {
                    Some(command) => {
                        self.early_replies = Some(early);
                        return Reply::Pen(command);
                    }
                    None => self.take(other),
                },
            }
        }
        Reply::Stop
    }

    fn take(&mut self, command: Command) {
        if let Some((waiting, command)) = self.pen_commands.as_mut().zip(command.for_the_pen()) {
            return waiting.push_back(command);
        }
        let is_stopped = self.request == Some(Request::Quit);
        match (command, &mut self.queue) {
            (Command::Stop, _) => {
                self.request = Some(Request::Quit);
                self.decline_queue();
            }
            (Command::Pause, _) if !is_stopped => self.request = Some(Request::Pause),
            (Command::Continue, _) if !is_stopped => self.request = Some(Request::Continue),
            (Command::Adjust(_), _) => self.tell(Event::Declined),
            (other, _) if !other.is_task() => {}
            (task, Some(queue)) => queue.push_back(task),
            (_, None) => self.tell(Event::Declined),
        }
    }

    fn decline_queue(&mut self) {
        for _ in self.queue.take().unwrap_or_default() {
            self.tell(Event::Declined);
        }
    }
}
