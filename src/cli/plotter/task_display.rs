//! Shows a task's events, and turns keys and signals into commands.

use std::time::Duration;

use penwalk::session::{
    Adjustment, Command, Event, Failure, Hold, Outcome, PenPosition, Question, Session, Topic,
};

use crate::cli::console::Console;
use crate::cli::keys::{Key, Keys};
use crate::cli::signals::{self, Deferral};
use crate::cli::words::duration;

const KEY_POLL_INTERVAL: Duration = Duration::from_millis(20);
const STEERING: &str = "Arrow keys move the pen; 1, 2 and 3 choose steps of 0.1, 1 and 10 mm.";
const STEERING_Z: &str = "Page Up and Page Down, or + and -, raise and lower it.";
const SETTING_ORIGIN: &str = "o sets the origin where the pen is.";
const SETTING_PAPER: &str = "t says that its tip touches the paper.";
const ENDING: &str = "Enter goes on, and Esc gives up.";
const TUNING: &str =
    "d and u lower and raise the pen, the arrows ↑ ↓ change its height there, and + - its speed.";

const SPOILED: &str =
    "If this sheet is spoiled, a does it again on fresh paper, and s skips the rest.";
const OTHER_SHEET: &str = "a does the one before it again, and s skips this one.";

#[derive(Clone, Copy, PartialEq)]
enum Mode {
    Working,
    Pausing,
    Held(Hold),
    Asked(Topic),
}

/// What is known of the plotter and the terminal before any task.
pub(super) struct Setup {
    pub(super) is_simulated: bool,
    pub(super) steers_z: bool,
    /// Whether questions are answered with keys, and not by lines on standard input.
    pub(super) is_at_terminal: bool,
    /// Advice for a plot that ends early.
    pub(super) how_to_resume: String,
}

pub(super) struct TaskDisplay<'a> {
    session: &'a Session,
    setup: &'a Setup,
    console: &'a Console,
    deferral: Deferral,
    keys: Option<Keys>,
    mode: Mode,
    /// Whether a plot that can be resumed is under way. Only that is worth taking the keys for.
    is_plotting: bool,
    has_other_sheets: bool,
    step_mm: f64,
    position_mm: Option<[f64; 2]>,
    height_mm: Option<f64>,
    moves_origin: bool,
    /// A held key must not leave a queue of moves behind it.
    is_jogging: bool,
}

impl<'a> TaskDisplay<'a> {
    pub(super) fn new(session: &'a Session, setup: &'a Setup, console: &'a Console) -> Self {
        Self {
            session,
            setup,
            console,
            deferral: Deferral::begin(),
            keys: None,
            mode: Mode::Working,
            is_plotting: false,
            has_other_sheets: false,
            step_mm: 1.0,
            position_mm: None,
            height_mm: None,
            moves_origin: false,
            is_jogging: false,
        }
    }

    pub(super) fn attend(mut self, task: Command) -> Result<Outcome, Failure> {
        self.send(task);
        let mut is_stopping = false;
        loop {
            if signals::is_stop_requested() && !std::mem::replace(&mut is_stopping, true) {
                self.send(Command::Stop);
            }
            match self.session.next_event(KEY_POLL_INTERVAL) {
                Some(Event::Finished(outcome)) => return Ok(outcome),
                Some(Event::Failed(failure)) => return Err(failure),
                Some(event) => self.show(event),
                None => {}
            }
            while let Some(key) = self.keys.as_mut().and_then(Keys::next) {
                self.press(key);
            }
        }
    }

    fn send(&self, command: Command) {
        self.session.send(command);
    }

    fn show(&mut self, event: Event) {
        if !matches!(event, Event::Progress { .. } | Event::Message { .. }) {
            self.console.event(&event);
        }
        match event {
            Event::Started { id: Some(_), sheets, .. } => {
                self.has_other_sheets = sheets > 1;
                signals::advise(&self.setup.how_to_resume);
                self.is_plotting = true;
                self.listen();
            }
            Event::Progress { done, seconds_left, .. } if self.mode == Mode::Working => {
                let label = if self.setup.is_simulated { "Simulating" } else { "Plotting" };
                let keys = if self.keys.is_some() { "; Space pauses" } else { "" };
                self.console.progress(label, done, || {
                    (format!("{} left{keys}", duration(seconds_left)), &event)
                });
            }
            Event::Paused { by, .. } => {
                self.mode = Mode::Held(by);
                self.console.note(&by.to_string());
                if by == Hold::Paused && self.keys.is_some() {
                    self.console.note(TUNING);
                    self.has_other_sheets.then(|| self.console.note(SPOILED));
                }
            }
            Event::Continued => {
                self.mode = Mode::Working;
                self.console.note("Going on.");
            }
            Event::Question(question) => self.ask(&question),
            Event::Moved { position_mm, height_mm, moves_origin, .. } => {
                (self.height_mm, self.moves_origin) = (height_mm, moves_origin);
                (self.position_mm, self.is_jogging) = (Some(position_mm), false);
                self.show_steering();
            }
            Event::Adjusted { pen, speed, pen_up, pen_down, .. } => {
                let (word, height) =
                    if pen == PenPosition::Up { ("up", pen_up) } else { ("down", pen_down) };
                let height = height.map(|height| format!(" at {height}")).unwrap_or_default();
                self.console
                    .status(&format!("The pen is {word}{height}, and draws at {speed} mm/s"));
            }
            Event::Message { text, .. } => self.console.note(&text),
            Event::Warning(warning) => self.console.warn(&warning),
            _ => {}
        }
    }

    /// Says whether keys can be had.
    fn listen(&mut self) -> bool {
        self.keys = self.keys.take().or_else(Keys::listen);
        self.keys.is_some()
    }

    fn ask(&mut self, Question { topic, text, .. }: &Question) {
        let takes_a_line = matches!(topic, Topic::Value | Topic::RightSheet);
        let by_keys = !takes_a_line && self.setup.is_at_terminal && self.listen();
        let prompt = match topic {
            Topic::Value => text.clone(),
            Topic::RightSheet => format!("{text} [y/N]"),
            Topic::Ready => format!("{text}\nPress Enter to start."),
            Topic::Origin if by_keys && self.setup.steers_z => format!(
                "{text}\n{STEERING}\n{STEERING_Z}\n{SETTING_ORIGIN} {SETTING_PAPER}\n{ENDING}"
            ),
            Topic::Height if by_keys && self.setup.steers_z => {
                format!("{text}\n{STEERING}\n{STEERING_Z} {ENDING}")
            }
            Topic::Origin if by_keys => format!("{text}\n{STEERING}\n{SETTING_ORIGIN} {ENDING}"),
            Topic::Origin | Topic::Height => format!("{text}\nThen press Enter."),
            Topic::PaperChange if by_keys => {
                format!("{text}, then press Enter. Esc stops.\n{OTHER_SHEET}\n{TUNING}")
            }
            Topic::PaperChange => format!(
                "{text}, then press Enter. Or type a to do the one before it again, or s to skip it."
            ),
            _ if by_keys => format!("{text}, then press Enter. Esc stops.\n{TUNING}"),
            _ => format!("{text}, then press Enter."),
        };
        if by_keys {
            self.mode = Mode::Asked(*topic);
            return self.console.note(&prompt);
        }
        self.keys = None;
        let says = |line: &str, word: &str| {
            [&word[..1], word].iter().any(|it| line.eq_ignore_ascii_case(it))
        };
        self.send(match (self.deferral.suspend(|| self.console.ask(&prompt)), topic) {
            (None, _) if signals::is_stop_requested() => Command::Stop,
            (Some(line), Topic::Value) => Command::Answer(line),
            (Some(line), Topic::RightSheet) if !says(&line, "yes") => Command::Unanswered,
            (Some(line), Topic::PaperChange) if says(&line, "again") => Command::RedoSheet,
            (Some(line), Topic::PaperChange) if says(&line, "skip") => Command::SkipSheet,
            (Some(line), _)
                if says(&line, "no")
                    || says(&line, "quit")
                    || line.eq_ignore_ascii_case("stop") =>
            {
                Command::Stop
            }
            (Some(_), _) => Command::Continue,
            (None, _) => Command::Unanswered,
        });
        self.mode = Mode::Working;
        if self.is_plotting {
            self.listen();
        }
    }

    fn press(&mut self, key: Key) {
        match (key, self.mode) {
            (Key::ControlC, _) => signals::request_stop(self.console, true),
            (Key::HangUp, mode) => {
                self.keys = None;
                match mode {
                    _ if !signals::outlasts_hangups() => signals::request_stop(self.console, false),
                    Mode::Asked(_) => self.send(Command::Unanswered),
                    // Nobody is left who could end the pause.
                    Mode::Pausing | Mode::Held(Hold::Paused) => self.send(Command::Stop),
                    _ => {}
                }
            }
            (Key::Enter, Mode::Asked(_)) | (Key::Char(' ' | 'p' | 'P'), Mode::Pausing) => {
                self.mode = Mode::Working;
                self.send(Command::Continue);
            }
            (Key::Char(' ' | 'p' | 'P'), Mode::Held(_)) => self.send(Command::Continue),
            (Key::Char(' ' | 'p' | 'P'), Mode::Working) if self.is_plotting => {
                self.mode = Mode::Pausing;
                self.console.note("Pausing, once the moves that were sent are drawn.");
                self.send(Command::Pause);
            }
            (Key::Escape | Key::Char('q' | 'Q' | 'n' | 'N'), Mode::Asked(_)) => {
                // The Enter that follows a typed "no" must not go on.
                self.mode = Mode::Working;
                self.send(Command::Stop);
            }
            (
                Key::Char(letter @ ('a' | 'A' | 's' | 'S')),
                Mode::Asked(Topic::PaperChange) | Mode::Held(Hold::Paused),
            ) if self.has_other_sheets => {
                self.mode = Mode::Working;
                self.send(if letter.eq_ignore_ascii_case(&'a') {
                    Command::RedoSheet
                } else {
                    Command::SkipSheet
                });
            }
            (key, Mode::Asked(topic)) if topic.is_steered() => self.steer(key),
            (key, Mode::Asked(topic)) if topic.is_a_stop() => self.tune(key),
            (key, Mode::Held(Hold::Paused)) => self.tune(key),
            _ => {}
        }
    }

    fn tune(&self, key: Key) {
        self.send(match key {
            Key::Char('u' | 'U') => Command::Pen(PenPosition::Up),
            Key::Char('d' | 'D') => Command::Pen(PenPosition::Down),
            Key::Up | Key::PageUp => Command::Adjust(Adjustment::Higher),
            Key::Down | Key::PageDown => Command::Adjust(Adjustment::Lower),
            Key::Char('+' | '=') => Command::Adjust(Adjustment::Faster),
            Key::Char('-') => Command::Adjust(Adjustment::Slower),
            _ => return,
        });
    }

    fn steer(&mut self, key: Key) {
        let step = self.step_mm;
        let jog = |right_mm, back_mm| Command::Jog { right_mm, back_mm };
        let command = match key {
            Key::Left => jog(-step, 0.0),
            Key::Right => jog(step, 0.0),
            Key::Up => jog(0.0, step),
            Key::Down => jog(0.0, -step),
            Key::PageUp | Key::Char('+') if self.setup.steers_z => Command::Rise { up_mm: step },
            Key::PageDown | Key::Char('-') if self.setup.steers_z => Command::Rise { up_mm: -step },
            Key::Char('o' | 'O') if self.mode == Mode::Asked(Topic::Origin) => Command::SetOrigin,
            Key::Char('t' | 'T') if self.mode == Mode::Asked(Topic::Origin) => Command::SetPaper,
            Key::Char(digit @ '1'..='3') => {
                self.step_mm = [0.1, 1.0, 10.0][digit as usize - '1' as usize];
                return self.show_steering();
            }
            _ => return,
        };
        if !std::mem::replace(&mut self.is_jogging, true) {
            self.send(command);
        }
    }

    fn show_steering(&self) {
        let position = self.position_mm.map(|[x, y]| format!("X {x:.1}  Y {y:.1}  "));
        let height = self.height_mm.map(|z| format!("Z {z:.1}  "));
        self.console.status(&format!(
            "{}{}In steps of {} mm{}",
            position.unwrap_or_default(),
            height.unwrap_or_default(),
            self.step_mm,
            if self.moves_origin { "; Enter makes this the origin" } else { "" }
        ));
    }
}
