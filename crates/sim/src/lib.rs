//! Simulated plotters: strict second opinions that see only bytes, on a virtual clock.
//!
//! They share no constant, profile or planner with the sending side. A [`SimulatedMachine`] joins a
//! serial `line`, one `Controller` and the `table` that takes the ink, and jumps from event to event.

mod boot_loader;
mod build;
mod clock;
mod ebb;
mod gauges;
mod grbl;
mod hobby_servo;
mod hp;
mod line;
mod marlin;
mod models;
mod other_client;
mod pen;
mod planner;
#[cfg(unix)]
mod port_watch;
#[cfg(unix)]
mod pty;
mod ramp;
#[cfg(unix)]
mod server;
mod setup;
#[cfg(unix)]
mod socket;
mod table;
#[cfg(unix)]
mod terminal;
#[cfg(test)]
mod tests;
mod wiring;
mod world;

use std::time::Duration;

pub use build::Flaw;
use ebb::EbbBoard;
use gauges::Gauges;
use grbl::Grbl;
use hp::Hp;
use line::{Cable, CableKind};
pub use line::{Flow, Glitch};
use marlin::Marlin;
pub use models::hp::LoadedPaper;
use models::{PrinterFirmware, Product};
pub use other_client::OtherClient;
use penwalk_core::geom::{Point, TableFrame};
#[cfg(unix)]
pub use pty::Pty;
#[cfg(unix)]
pub use server::{Server, Visit};
pub use setup::Setup;
use table::Flatbed;
pub use table::InkStroke;
pub use wiring::{PenWiring, servo_name};
pub use world::Complaint;

use world::{Controller, World};

pub struct SimulatedMachine {
    firmware: Box<dyn Controller>,
    world: World,
}

impl SimulatedMachine {
    /// A machine that was switched on some time ago. To see it start, inject a reboot.
    pub fn new(setup: Setup) -> Self {
        Self { firmware: firmware(&setup), world: world(&setup) }
    }

    pub fn now(&self) -> Duration {
        self.world.now
    }

    /// Puts bytes into the line, which delivers them at its own pace.
    pub fn write(&mut self, bytes: &[u8]) {
        self.world.line.write(bytes);
        self.settle();
    }

    /// Takes the replies that have reached the host.
    pub fn read(&mut self) -> Vec<u8> {
        self.world.line.read()
    }

    /// How many written bytes have not reached the machine yet.
    pub fn unsent(&self) -> usize {
        self.world.line.unsent()
    }

    /// Changes the settings of the host's port. `None` is whatever rate the machine uses.
    pub fn set_host(&mut self, baud: Option<u32>, flow: Flow) {
        self.world.line.set_host(baud, flow);
        self.firmware.hear_of_rate(baud, &mut self.world);
        self.settle();
    }

    pub fn advance_to(&mut self, time: Duration) {
        self.advance(Some(time), |_| false);
    }

    /// Runs until there is something to read, or until the deadline.
    pub fn advance_until_output(&mut self, deadline: Duration) {
        self.advance(Some(deadline), |world| world.line.has_output());
    }

    /// Runs until nothing more happens unless the host or a person acts.
    pub fn run_until_rest(&mut self) {
        self.advance(None, |_| false);
    }

    /// Whether nothing more will happen unless the host or a person acts.
    pub fn is_at_rest(&self) -> bool {
        self.next_event().is_none()
    }

    /// Where the pen really is.
    pub fn position(&self) -> Point<TableFrame> {
        self.world.table.position()
    }

    pub fn pen_is_down(&self) -> bool {
        self.world.table.pen_is_down()
    }

    /// How far a pen on the Z axis is from touching the paper.
    pub fn pen_height(&self) -> f64 {
        self.firmware.pen_height()
    }

    /// A hand knocks against the carriage. That trips a hard limit, or shifts motors that are free.
    pub fn knock(&mut self) {
        self.firmware.knock(&mut self.world);
        self.settle();
    }

    /// Everything drawn on this sheet so far, the stroke in progress included.
    pub fn ink(&self) -> &[InkStroke] {
        self.world.table.ink()
    }

    /// Takes the sheet off and puts a clean one on.
    pub fn take_ink(&mut self) -> Vec<InkStroke> {
        self.world.table.take_ink(self.world.now)
    }

    pub fn complaints(&self) -> &[Complaint] {
        &self.world.complaints
    }

    /// An EBB's step counters, and the hardest that it has been driven since it started.
    pub fn gauges(&self) -> Option<Gauges> {
        self.firmware.gauges(self.world.now)
    }

    pub fn inject(&mut self, fault: Glitch) {
        self.world.line.suffer(fault, self.world.now);
        if fault == Glitch::Reboot {
            self.firmware.reboot(&mut self.world);
        } else if fault == Glitch::Disconnect {
            self.firmware.lose_sender();
        }
        self.settle();
    }

    pub fn is_networked(&self) -> bool {
        self.world.line.is_network()
    }

    /// A sender connects over the network. What an earlier one left unread is gone.
    pub fn accept_connection(&mut self) {
        self.world.line.suffer(Glitch::Disconnect, self.world.now);
        self.firmware.accept_connection(&mut self.world);
        self.settle();
    }

    /// Someone uses the web page, the pendant or another port of GRBL or a relative.
    pub fn serve_other(&mut self, client: OtherClient<'_>) {
        self.firmware.serve_other(client, &mut self.world);
        self.settle();
    }

    /// A person lifts the pen and carries it to where it stood at power-on.
    pub fn push_to_origin(&mut self) {
        self.firmware.pushed_by_hand(&mut self.world);
    }

    /// The same with a pen that is up, which stays as high as it is.
    pub fn slide_to_origin(&mut self) {
        self.world.table.push_to_origin();
    }

    /// A person presses the pause button. On an HP plotter that is VIEW, which toggles.
    pub fn press_button(&mut self) {
        self.firmware.press_button();
        self.settle();
    }

    /// A person raises or lowers an HP plotter's paper lever.
    pub fn set_lever_up(&mut self, is_up: bool) {
        self.firmware.set_lever_up(is_up);
        self.settle();
    }

    /// An EBB's motors get another supply, or with a low reading none, while USB keeps the board on.
    pub fn set_supply(&mut self, reading: u16) {
        self.firmware.set_supply(reading, &mut self.world);
        self.settle();
    }

    fn next_event(&self) -> Option<Duration> {
        clock::earliest([self.firmware.next_event(self.world.now), self.world.line.next_event()])
    }

    fn advance(&mut self, deadline: Option<Duration>, is_done: impl Fn(&World) -> bool) {
        while !is_done(&self.world) {
            let due = self.next_event().filter(|&time| deadline.is_none_or(|last| time <= last));
            let Some(time) = due else {
                self.world.now = self.world.now.max(deadline.unwrap_or_default());
                break;
            };
            self.world.now = self.world.now.max(time);
            self.settle();
        }
        self.firmware.show_progress(&mut self.world);
    }

    /// Does everything that is due now.
    fn settle(&mut self) {
        let (firmware, world) = (&mut *self.firmware, &mut self.world);
        firmware.run(world);
        if let Some(byte) = world.line.arrival(world.now) {
            firmware.receive(byte, world);
            firmware.run(world);
        }
        world.line.proceed(world.now, firmware.clear_to_send());
    }
}

fn firmware(setup: &Setup) -> Box<dyn Controller> {
    match setup.model {
        Product::Hp(model) => Box::new(Hp::new(model, setup)),
        Product::Grbl(flavor) => Box::new(Grbl::new(flavor, setup)),
        Product::Marlin(dialect) => Box::new(Marlin::new(dialect, setup)),
        Product::Ebb(version) => Box::new(EbbBoard::new(version, setup)),
        Product::NextDraw => Box::new(EbbBoard::in_nextdraw(setup)),
    }
}

fn world(setup: &Setup) -> World {
    // Klipper's pseudo-terminal has no baud rate either.
    let is_usb = matches!(
        setup.model,
        Product::Ebb(_) | Product::NextDraw | Product::Marlin(PrinterFirmware::Klipper)
    );
    let link = match setup.is_networked {
        true => CableKind::Network,
        false if is_usb => CableKind::Usb,
        false => CableKind::Serial { baud: setup.baud },
    };
    let mut line = Cable::new(link, setup.seed);
    line.set_host(setup.host_baud, setup.host_flow);
    let table = match setup.model {
        Product::Hp(model) => Flatbed::new(setup.axes, None, model.first_pen()),
        Product::Grbl(flavor) => Flatbed::new(setup.axes, Some(grbl::frame(flavor, setup)), 1),
        _ if setup.build.is_polargraph => Flatbed::new(setup.axes, Some(marlin::WALL), 1),
        _ => Flatbed::new(setup.axes, Some(setup.travel), 1),
    };
    World { now: Default::default(), line, table, complaints: Vec::new() }
}
