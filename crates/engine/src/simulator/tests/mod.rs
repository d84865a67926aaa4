//! The driver against every simulated machine, judged by the ink.
#![allow(clippy::disallowed_methods)]

mod axidraw;
mod boards;
mod campaign;
mod commands;
mod connecting;
mod cutters;
mod doctor;
mod gcode;
mod heights;
mod hp;
mod lifts;
mod long_lines;
mod stopping;
mod timing;

use std::cell::{Ref, RefMut};
use std::time::Duration;

use penwalk_core::geom::{self, Point, point, vector};
use penwalk_core::sheet::{Color, Layer, Page, Sheet, Stroke};
use penwalk_machine::device::{
    BedPoint, Handshake, Job, JobPosition, Language, Profile, Step, built_in_names,
};
use penwalk_machine::driver::{
    Fault, Hold, IfBusy, Link, Machine, Operator, OriginState, SavedOrigin, Stopped, Wanted,
};
use penwalk_machine::encode::{Extras, Program};
use penwalk_sim::{self as sim, Setup, SimulatedMachine};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

use super::virtual_plotter::{VirtualPlotter, setup};

/// One profile for each protocol and each of its quirks.
fn machines() -> Vec<Profile> {
    let names = [
        "hp7475a",
        "hp7470a",
        "hp7440a",
        "dxy",
        "grbl-servo",
        "grbl-z",
        "grbl09-servo",
        "grblhal",
        "fluidnc",
        "marlin",
        "axidraw",
        "nextdraw-8511",
        "cutter",
        "idraw-a4",
        "ender3",
        "klipper",
    ];
    let mut profiles = names.map(named).to_vec();
    // These are as large as a CR-10, which takes a sheet of A4.
    for printer in profiles.iter_mut().filter(|it| ["ender3", "klipper"].contains(&&*it.name)) {
        printer.bed.reach = Some([0.0, 0.0, 300.0, 300.0]);
    }
    profiles.push(changed("grbl-z", "name = 'grbl-z-homed'\n[gcode]\nhoming = true"));
    profiles.push(changed("axidraw", "name = 'old-axidraw'\nsimulator = 'ebb-2.4'"));
    profiles.push(changed("axidraw", "name = 'new-axidraw'\nsimulator = 'ebb-3'"));
    for (name, handshake) in [
        ("hp7440a", Handshake::XonXoff),
        ("hp7475a", Handshake::Hardware),
        ("cutter", Handshake::Hardware),
    ] {
        let mut profile = named(name);
        profile.serial.handshake = handshake;
        profile.name += &format!("-{handshake:?}").to_lowercase();
        profiles.push(profile);
    }
    let mut on_a_servo = named("klipper-servo");
    on_a_servo.bed.reach = Some([0.0, 0.0, 300.0, 300.0]);
    profiles.extend([on_a_servo, named("makelangelo")]);
    profiles
}

fn fraction(random: &mut Xoshiro256PlusPlus) -> f64 {
    (random.next_u64() >> 11) as f64 / (1_u64 << 53) as f64
}

/// Dots, zigzags, fine curves and closed loops, in a patch that every machine reaches.
fn scribble(seed: u64, strokes: usize) -> Sheet {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
    let stroke = |_| {
        let start: Point =
            point(35.0 + 30.0 * fraction(&mut random), 45.0 + 50.0 * fraction(&mut random));
        let (count, radius) = (4 + random.next_u64() % 60, 1.0 + 9.0 * fraction(&mut random));
        let kind = random.next_u64() % 5;
        let at = |index: u64| {
            let turn = std::f64::consts::TAU * index as f64 / count as f64;
            match kind {
                0 => start,
                1 => start + vector(0.3 * index as f64, radius * (index % 2) as f64),
                2 => start + vector(turn.cos(), turn.sin()) * radius,
                3 => start + vector(turn.cos(), (2.0 * turn).sin()) * radius * 0.3,
                _ => start + vector(turn.cos(), turn.sin()) * radius * turn / 4.0,
            }
        };
        Stroke::new((0..=count).map(at).collect()).unwrap()
    };
    Sheet::in_black(Page::A4, "Ink", (0..strokes).map(stroke).collect())
}

/// How far the ink of `these` strays from that of `those`.
fn farthest(these: &Sheet, those: &Sheet) -> f64 {
    let segments = |drawing: &Sheet| -> Vec<[Point; 2]> {
        let pairs = |stroke: &Stroke| {
            stroke
                .points()
                .windows(2)
                .map(|pair| [pair[0], pair[1]])
                .chain([[stroke.end(); 2]])
                .collect::<Vec<_>>()
        };
        drawing.strokes().flat_map(pairs).collect()
    };
    let targets = segments(those);
    let (mut worst, mut recent) = (0.0, 0);
    for [from, to] in segments(these) {
        let samples = (from.distance_to(to) / 0.25).ceil().max(1.0);
        for sample in (0..=samples as usize).map(|index| from.lerp(to, index as f64 / samples)) {
            // Searching on from the last match nearly always ends at once.
            let mut nearest = f64::INFINITY;
            for index in (recent..targets.len()).chain(0..recent) {
                nearest = geom::distance_to_segment(sample, targets[index][0], targets[index][1])
                    .min(nearest);
                if nearest <= worst {
                    recent = index;
                    break;
                }
            }
            worst = nearest.max(worst);
        }
    }
    worst
}

fn job(profile: &Profile, drawing: &Sheet) -> Job {
    Job::new(profile, [drawing].into_iter(), None).unwrap()
}

impl VirtualPlotter {
    fn seconds(&self) -> f64 {
        self.seen().now().as_secs_f64()
    }

    fn machine(&self) -> RefMut<'_, SimulatedMachine> {
        self.simulator.borrow_mut()
    }

    fn seen(&self) -> Ref<'_, SimulatedMachine> {
        self.simulator.borrow()
    }

    /// A link on which `tamper` may change what is sent.
    fn tampered(&self, tamper: impl FnMut(&mut Vec<u8>) + 'static) -> Box<dyn Link> {
        Box::new(Tampered(self.link(), tamper))
    }

    fn connect(&self, job: &Job) -> Result<Machine, Fault> {
        let mut machine = Machine::connect(self.link(), job.profile(), IfBusy::Refuse)?;
        machine.check(job)?;
        machine.settle_origin(machine.origin_state(None), None)?;
        if !machine.knows_paper() {
            machine.set_paper_below(self.pen_height())?;
        }
        Ok(machine)
    }

    /// Other software sends `text`, and the machine comes to rest. Gives the replies.
    fn tell(&self, text: &str) -> String {
        let mut simulator = self.simulator.borrow_mut();
        simulator.write(text.as_bytes());
        simulator.run_until_rest();
        String::from_utf8_lossy(&simulator.read()).into_owned()
    }

    fn plot(&self, job: &Job) {
        self.plot_under(job, &mut Script::default()).unwrap();
    }

    fn plot_under(&self, job: &Job, operator: &mut dyn Operator) -> Result<(), Stopped> {
        self.connect(job).unwrap().plot(job, JobPosition::default(), operator)
    }

    #[track_caller]
    fn assert_drew(&self, job: &Job, drawing: &Sheet, tolerance: f64) {
        let (name, ink) = (&job.profile().name, self.ink());
        let (missing, astray) = (farthest(drawing, &ink), farthest(&ink, drawing));
        assert!(
            missing.max(astray) <= tolerance,
            "{name}: missing by {missing}, astray by {astray}"
        );
        assert!(!self.simulator.borrow().pen_is_down(), "{name}");
        assert_eq!(self.simulator.borrow().complaints(), [], "{name}");
    }
}

struct Tampered<F>(Box<dyn Link>, F);

impl<F: FnMut(&mut Vec<u8>)> Link for Tampered<F> {
    fn now(&self) -> Duration {
        self.0.now()
    }

    fn write(&mut self, bytes: &[u8]) -> std::io::Result<()> {
        let mut bytes = bytes.to_vec();
        self.1(&mut bytes);
        self.0.write(&bytes)
    }

    fn read(&mut self, deadline: Duration) -> std::io::Result<Vec<u8>> {
        self.0.read(deadline)
    }

    fn is_network(&self) -> bool {
        self.0.is_network()
    }
}

/// An operator who acts each time that it is consulted.
#[derive(Default)]
struct Script<'a> {
    act: Option<Box<dyn FnMut() -> Option<Wanted> + 'a>>,
    reasons: Vec<Hold>,
    proved: JobPosition,
}

impl<'a> Script<'a> {
    fn new(act: impl FnMut() -> Option<Wanted> + 'a) -> Self {
        Self { act: Some(Box::new(act)), ..Self::default() }
    }
}

impl Operator for Script<'_> {
    fn request(&mut self) -> Option<Wanted> {
        self.act.as_mut()?()
    }

    fn proved(&mut self, place: JobPosition, _seconds: f64) {
        self.proved = place;
    }

    fn waiting(&mut self, reason: Option<Hold>) {
        self.reasons.extend(reason);
    }
}

fn named(name: &str) -> Profile {
    Profile::built_in(name).unwrap()
}

fn one_stroke(points: impl IntoIterator<Item = Point>) -> Sheet {
    Sheet::in_black(Page::A4, "", vec![Stroke::new(points.into_iter().collect()).unwrap()])
}

fn rig_for(profile: &Profile, drawing: &Sheet) -> (VirtualPlotter, Job) {
    (VirtualPlotter::new(profile, drawing.page).unwrap(), job(profile, drawing))
}

fn rig_with(name: &str, drawing: &Sheet, change: impl FnOnce(&mut Setup)) -> (VirtualPlotter, Job) {
    let job = job(&named(name), drawing);
    let mut setup = setup(job.profile()).unwrap();
    change(&mut setup);
    (VirtualPlotter::with_setup(setup, job.profile(), job.placement().page), job)
}

/// A built-in profile with a few lines of TOML changed.
fn changed(base: &str, changes: &str) -> Profile {
    Profile::from_toml(&format!("version = 1\nbase = '{base}'\n{changes}")).unwrap()
}

fn is_axidraw(profile: &Profile) -> bool {
    matches!(profile.language, Language::Ebb(_))
}

#[test]
fn every_machine_draws_the_drawing_to_within_a_step() {
    let built_in = built_in_names().map(named);
    for profile in built_in.chain(machines().into_iter().skip(16)) {
        let page =
            if ["minikit", "b6", "ender3", "klipper"].iter().any(|it| profile.name.contains(it)) {
                Page::of_size([100.0, 150.0])
            } else {
                Page::A4
            };
        let drawing = Sheet { page, ..scribble(1, 12) };
        let (rig, job) = rig_for(&profile, &drawing);
        rig.plot(&job);
        assert!(rig.seen().is_at_rest(), "{} was still moving", profile.name);
        rig.assert_drew(
            &job,
            &drawing,
            if is_axidraw(&profile) { 0.05 } else { 1.0 / profile.bed.units_per_mm },
        );
    }
}

#[test]
fn a_wrong_scale_or_axis_in_a_profile_shows_in_the_ink() {
    for (base, mistake) in
        [("hp7475a", "units_per_mm = 40"), ("grbl-servo", "x_axis = 'up'\ny_axis = 'right'")]
    {
        let profile = changed(base, &format!("[bed]\n{mistake}"));
        let drawing = scribble(2, 5);
        let (rig, job) = rig_for(&profile, &drawing);
        rig.plot(&job);
        assert!(farthest(&drawing, &rig.ink()) > 0.2, "{base}");
    }
}
