//! What goes wrong in a run, and the line and the person through whom it does.

use std::cell::RefCell;
use std::io;
use std::rc::Rc;
use std::time::Duration;

use penwalk_core::problem::Warning;
use penwalk_machine::driver::Link;
use penwalk_sim::{self as sim, SimulatedMachine};
use rand::Rng;
use rand::rngs::Xoshiro256PlusPlus;

use crate::session::{Client, Command, Event, Question, Topic};
use crate::simulator::memory_link::MemoryLink;

/// The longest wait in the driver is half an hour, and a run may meet it twice.
const HANG: Duration = Duration::from_secs(4000);

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Mishap {
    Disconnect,
    Kill,
    CtrlC,
    Reboot,
    /// Opening the port again restarts the controller, as it does an Arduino.
    KillAndReboot,
    CtrlCAndReboot,
    Stall,
    LostReply,
    LostByte,
    FlippedBit,
    /// A network carries nothing more, and neither end is told.
    HalfOpen,
}

use Mishap::*;

pub(super) const MISHAPS: [Mishap; 10] = [
    Disconnect,
    Kill,
    CtrlC,
    Reboot,
    KillAndReboot,
    CtrlCAndReboot,
    Stall,
    LostReply,
    LostByte,
    FlippedBit,
];

/// TCP damages nothing, and connecting restarts nothing.
pub(super) const NETWORK_MISHAPS: [Mishap; 6] = [Disconnect, HalfOpen, Kill, CtrlC, Reboot, Stall];

/// A mishap that has happened.
#[derive(Debug)]
pub(super) struct Blow {
    pub(super) mishap: Mishap,
    pub(super) time: Duration,
    /// How many strokes had been drawn and left by then. A dot may be a dip, and is not counted.
    pub(super) strokes_done: usize,
    /// For damage to a byte: what was sent, and what arrived.
    pub(super) damage: Option<[String; 2]>,
}

/// What unwinds a session that is killed, so that it writes nothing more to its journal.
pub(super) struct Killed;

pub(super) struct Fate {
    pub(super) simulator: Rc<RefCell<SimulatedMachine>>,
    pub(super) random: Xoshiro256PlusPlus,
    pub(super) pending: Vec<(Duration, Mishap)>,
    pub(super) blows: Vec<Blow>,
    /// When each pen was put in, at which place of the carousel, and its number.
    pub(super) pens: Vec<(Duration, u32, u32)>,
    pub(super) times_helped: u32,
    /// How often the person was asked to touch the pen to the paper, which leaves a dot.
    pub(super) touches: usize,
    /// Whether the line takes bytes while it stands still, as a bridge or an adapter does.
    pub(super) hides_stalls: bool,
    pub(super) warnings: Vec<Warning>,
}

impl Fate {
    fn strike(&mut self, among: &[Mishap]) -> Option<Mishap> {
        let time = self.simulator.borrow().now();
        assert!(time < HANG, "the driver hangs after {:?}", self.blows);
        let index =
            self.pending.iter().position(|(due, mishap)| *due <= time && among.contains(mishap))?;
        let (_, mishap) = self.pending.remove(index);
        // After an earlier blow, some may be in the ink twice.
        let lines = self.simulator.borrow().ink().iter().filter(|it| it.points.len() > 1).count();
        let strokes_done = lines.saturating_sub(1) * usize::from(self.blows.is_empty());
        self.blows.push(Blow { mishap, time, strokes_done, damage: None });
        Some(mishap)
    }

    /// Any byte of a write may be the one.
    fn damage(&mut self, bytes: &[u8]) -> Vec<u8> {
        let mut arrived = bytes.to_vec();
        let kinds: &[Mishap] = if bytes.is_empty() { &[] } else { &[LostByte, FlippedBit] };
        let Some(mishap) = self.strike(kinds) else { return arrived };
        let index = self.random.next_u64() as usize % bytes.len();
        if mishap == LostByte {
            arrived.remove(index);
        } else {
            arrived[index] ^= 1 << (self.random.next_u64() % 8);
        }
        let texts = [bytes, &arrived].map(|bytes| bytes.escape_ascii().to_string());
        self.blows.last_mut().unwrap().damage = Some(texts);
        arrived
    }
}

pub(super) struct FaultyLine {
    fate: Rc<RefCell<Fate>>,
    line: MemoryLink,
    is_cut: bool,
    is_half_open: bool,
}

impl FaultyLine {
    pub(super) fn new(fate: &Rc<RefCell<Fate>>) -> Self {
        let line = MemoryLink(fate.borrow().simulator.clone());
        // Opening a port throws away what has arrived so far.
        line.0.borrow_mut().read();
        if line.is_network() {
            line.0.borrow_mut().accept_connection();
        }
        Self { fate: fate.clone(), line, is_cut: false, is_half_open: false }
    }

    fn suffer(&mut self) -> io::Result<()> {
        let mut fate = self.fate.borrow_mut();
        while !self.is_cut
            && let Some(mishap) =
                fate.strike(&[Disconnect, HalfOpen, Kill, KillAndReboot, Reboot, Stall, LostReply])
        {
            let fault = match mishap {
                Disconnect | HalfOpen => sim::Glitch::Disconnect,
                Reboot => sim::Glitch::Reboot,
                Stall => {
                    sim::Glitch::Stall(Duration::from_millis(100 << (fate.random.next_u64() % 10)))
                }
                LostReply => sim::Glitch::LoseReply,
                _ => std::panic::resume_unwind(Box::new(Killed)),
            };
            self.is_cut = mishap == Disconnect;
            // A controller that restarts forgets its connections.
            self.is_half_open |= mishap == HalfOpen || mishap == Reboot && self.is_network();
            self.line.0.borrow_mut().inject(fault);
        }
        if self.is_cut { Err(io::ErrorKind::BrokenPipe.into()) } else { Ok(()) }
    }
}

impl Link for FaultyLine {
    fn now(&self) -> Duration {
        self.line.now()
    }

    fn write(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.suffer()?;
        let bytes = self.fate.borrow_mut().damage(bytes);
        if self.is_half_open { Ok(()) } else { self.line.write(&bytes) }
    }

    fn read(&mut self, deadline: Duration) -> io::Result<Vec<u8>> {
        self.suffer()?;
        let is_ahead = |due: &Duration| *due > self.now();
        let next = self.fate.borrow().pending.iter().map(|(due, _)| *due).filter(is_ahead).min();
        let bytes = self.line.read(next.map_or(deadline, |due| due.min(deadline)))?;
        Ok(if self.is_half_open { Vec::new() } else { bytes })
    }

    fn is_network(&self) -> bool {
        self.line.is_network()
    }

    fn backlog(&self) -> usize {
        if self.fate.borrow().hides_stalls { 0 } else { self.line.backlog() }
    }
}

/// Does what the session asks and nothing else, and presses Ctrl-C when fate says so.
pub(super) struct Person {
    pub(super) fate: Rc<RefCell<Fate>>,
    pub(super) question: Option<Question>,
}

impl Client for Person {
    fn tell(&mut self, event: Event) {
        match event {
            Event::Question(question) => self.question = Some(question),
            Event::Warning(warning) => self.fate.borrow_mut().warnings.push(warning),
            _ => {}
        }
    }

    fn poll(&mut self) -> Option<Command> {
        self.fate.borrow_mut().strike(&[CtrlC, CtrlCAndReboot]).map(|_| Command::Stop)
    }

    fn wait(&mut self) -> Option<Command> {
        let Some(question) = self.question.take() else { return Some(Command::Continue) };
        let mut fate = self.fate.borrow_mut();
        let simulator = fate.simulator.clone();
        // Nobody reaches into a machine that is still moving.
        simulator.borrow_mut().run_until_rest();
        let number_after =
            |words: &str| question.text.split_once(words)?.1.split(' ').next()?.parse::<u32>().ok();
        match question.topic {
            Topic::PenChange => {
                let stall = number_after("at place ").unwrap_or(1);
                fate.pens.push((simulator.borrow().now(), stall, number_after("pen ").unwrap()));
            }
            Topic::Origin => {
                let mut simulator = simulator.borrow_mut();
                match simulator.pen_is_down() || question.text.contains("touching") {
                    true => simulator.push_to_origin(),
                    false => simulator.slide_to_origin(),
                }
                fate.times_helped += 1;
            }
            Topic::Height => fate.times_helped += 1,
            _ => panic!("nothing should have led to this question: {}", question.text),
        }
        let up_mm = -simulator.borrow().pen_height();
        let is_to_touch = question.text.contains("touch") && !question.text.contains("should");
        fate.touches += usize::from(is_to_touch);
        Some(if is_to_touch && up_mm != 0.0 { Command::Rise { up_mm } } else { Command::Continue })
    }
}
