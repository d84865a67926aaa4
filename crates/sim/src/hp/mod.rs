//! Plotters and cutters that speak HP-GL. Each vector starts and ends at rest.

mod port;

use std::collections::VecDeque;
use std::time::Duration;

use penwalk_core::geom::{BedFrame, Point};
use penwalk_core::interpret::hpgl::{
    Action, Dialect, HpglError, Interpreter, Lexer, Mnemonic, Token,
};

use super::clock::seconds;
use super::models::hp::{HpModel, LoadedPaper};
use super::ramp::Ramp;
use super::setup::Setup;
use super::world::{Complaint, Controller, World};
use port::HpInterface;

const PEN_MOVE: Duration = Duration::from_millis(50);
const PEN_CHANGE: Duration = Duration::from_secs(2);
const BOOT: Duration = Duration::from_secs(2);
/// Half of gravity, which `VS` with a parameter selects.
const GENTLE_ACCELERATION: f64 = 4900.0;
const MOVED_WITH_LEVER_UP: u8 = 8;

/// A move under way.
struct HpMove {
    start: Duration,
    to: Point<BedFrame>,
    ramp: Ramp,
}

pub(super) struct Hp {
    model: &'static HpModel,
    setup: Setup,
    port: HpInterface,
    lexer: Lexer,
    interpreter: Interpreter,
    /// Whether the instruction being read is one that this model lacks.
    is_skipping: bool,
    actions: VecDeque<Action>,
    busy_until: Duration,
    deaf_until: Duration,
    vector: Option<HpMove>,
    at: Point<BedFrame>,
    speed: Option<f64>,
    error: u8,
    is_fresh: bool,
}

impl Hp {
    pub(super) fn new(model: &'static HpModel, setup: &Setup) -> Self {
        let dialect = Dialect {
            sheet: model.sheet(setup.paper),
            is_machine: true,
            largest_number: model.largest_number,
            font: setup.font,
        };
        Self {
            model,
            setup: setup.clone(),
            port: HpInterface::new(model),
            lexer: Lexer::default(),
            interpreter: Interpreter::new(dialect),
            is_skipping: false,
            actions: VecDeque::new(),
            busy_until: Duration::ZERO,
            deaf_until: Duration::ZERO,
            vector: None,
            at: Point::zero(),
            speed: None,
            error: 0,
            is_fresh: true,
        }
    }

    /// Reads from the buffer until there is something to do.
    fn next_action(&mut self) -> Option<Action> {
        while self.actions.is_empty() {
            self.lexer.push(self.port.next_byte()?, &mut |token| {
                if let Token::Begin(mnemonic) = token {
                    self.is_skipping = self.model.lacks.contains(&&mnemonic);
                    if self.is_skipping {
                        self.actions.push_back(Action::Error(mnemonic, HpglError::Unknown));
                    }
                }
                if !self.is_skipping {
                    self.interpreter.take(token);
                    self.actions.extend(self.interpreter.actions());
                }
            });
        }
        self.actions.pop_front()
    }

    fn perform(&mut self, action: Action, world: &mut World) {
        match action {
            Action::Lower | Action::Move(_) if self.port.lever_is_up => {
                self.fail(b"a move", MOVED_WITH_LEVER_UP, world);
            }
            Action::Lower | Action::Lift => {
                world.set_pen(action == Action::Lower);
                self.busy_until = world.now + PEN_MOVE;
            }
            Action::Move(to) => self.start_move(to.round().cast_unit(), world),
            Action::Select(pen) => {
                if self.model.pens > 1 && pen <= self.model.pens && pen != world.table.pen() {
                    world.table.change_pen(pen);
                    self.busy_until = world.now + PEN_CHANGE;
                }
            }
            Action::Speed(speed) => self.speed = speed.map(|cm| (cm * 10.0).max(3.8)),
            Action::Initialize => (self.error, self.is_fresh) = (0, true),
            Action::PaperSize(size) => {
                let paper = match (self.setup.paper, size < 4.0) {
                    (LoadedPaper::A4 | LoadedPaper::A3, false) => LoadedPaper::A4,
                    (LoadedPaper::A4 | LoadedPaper::A3, true) => LoadedPaper::A3,
                    (_, false) => LoadedPaper::Letter,
                    (_, true) => LoadedPaper::Tabloid,
                };
                self.interpreter.change_sheet(self.model.sheet(paper));
            }
            Action::NextPage | Action::PenColor(..) => {}
            Action::Query(query) => {
                let answer = self.answer(query, world);
                self.port.answer(&answer, world);
            }
            Action::Error(mnemonic, error) => self.fail(&mnemonic, error as u8, world),
        }
    }

    fn start_move(&mut self, units: Point<BedFrame>, world: &mut World) {
        let (to, model) = (units / self.model.units_per_mm, self.model);
        let speed = match world.table.pen_is_down() {
            true => self.speed.map_or(model.draw_speed, |speed| speed.min(model.draw_speed)),
            false => model.travel_speed,
        };
        let acceleration =
            self.speed.map_or(model.acceleration, |_| GENTLE_ACCELERATION.min(model.acceleration));
        let ramp = Ramp::new(self.at.distance_to(to), 0.0, speed, 0.0, acceleration);
        self.busy_until = world.now + seconds(ramp.duration());
        self.vector = Some(HpMove { start: world.now, to, ramp });
    }

    fn answer(&mut self, query: Mnemonic, world: &World) -> String {
        match &query {
            b"OI" => self.model.identity.unwrap_or_default().into(),
            b"OE" => std::mem::take(&mut self.error).to_string(),
            b"OF" => "40,40".into(),
            b"OO" => "0,1,0,0,1,0,0,0".into(),
            b"OS" => {
                let status = u8::from(world.table.pen_is_down())
                    + 8 * u8::from(std::mem::take(&mut self.is_fresh))
                    + 16 * u8::from(!self.port.lever_is_up)
                    + 32 * u8::from(self.error != 0);
                status.to_string()
            }
            _ => {
                let numbers = self.interpreter.answer(query).unwrap_or_else(|| vec![0.0; 3]);
                let whole = numbers.iter().map(|number| (number.round() as i64).to_string());
                whole.collect::<Vec<_>>().join(",")
            }
        }
    }

    fn fail(&mut self, what: &[u8], error: u8, world: &mut World) {
        if self.error == 0 || self.model.reports_last_error {
            self.error = error;
        }
        world.refuse(what, format!("HP-GL error {error}"));
    }
}

impl Controller for Hp {
    fn receive(&mut self, byte: u8, world: &mut World) {
        if world.now < self.deaf_until {
            world.complain(Complaint::Deaf);
        } else if self.port.receive(byte, world) {
            self.lexer.abandon();
            self.actions.retain(|action| !matches!(action, Action::Query(_)));
        }
    }

    fn run(&mut self, world: &mut World) {
        while self.busy_until <= world.now {
            if let Some(vector) = self.vector.take() {
                self.at = vector.to;
                world.carry(vector.to, true);
            }
            if self.port.is_viewing {
                break;
            }
            let Some(action) = self.next_action() else { break };
            if matches!(action, Action::Query(_)) && world.line.is_replying(world.now) {
                // Queries in the buffer wait their turn, which escape sequences do not.
                self.actions.push_front(action);
                self.busy_until = world.now + Duration::from_millis(1);
                break;
            }
            self.perform(action, world);
        }
        self.port.shake_hands(world);
    }

    fn next_event(&self, now: Duration) -> Option<Duration> {
        Some(self.busy_until).filter(|&time| time > now)
    }

    fn show_progress(&mut self, world: &mut World) {
        if let Some(HpMove { start, to, ramp }) = &self.vector {
            let (distance, _) = ramp.after((world.now - *start).as_secs_f64());
            world.carry(self.at + (*to - self.at).normalize() * distance, false);
        }
    }

    /// A plotter finds its own zero again, and puts its pen away. A cutter starts where it stands.
    fn reboot(&mut self, world: &mut World) {
        world.table.change_pen(self.model.first_pen());
        if self.model.identity.is_some() {
            world.carry(Point::zero(), true);
        } else {
            world.table.renumber(Point::zero());
        }
        let ready = world.now + BOOT;
        *self = Self { busy_until: ready, deaf_until: ready, ..Self::new(self.model, &self.setup) };
    }

    fn clear_to_send(&self) -> bool {
        self.port.clear_to_send()
    }

    /// Only a cutter's zero can be set by hand.
    fn pushed_by_hand(&mut self, world: &mut World) {
        if self.model.identity.is_none() {
            world.table.push_to_origin();
            world.table.renumber(Point::zero());
            *self = Self::new(self.model, &self.setup);
        }
    }

    fn press_button(&mut self) {
        self.port.is_viewing ^= true;
    }

    fn set_lever_up(&mut self, is_up: bool) {
        self.port.lever_is_up = is_up;
    }
}
