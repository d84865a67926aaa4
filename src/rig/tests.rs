//! The driver against every simulated machine, judged by the ink.

use std::time::Duration;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

use super::cable::InMemory;
use super::{Rig, setup};
use crate::device::{BedPoint, Handshake, Job, Language, Place, Profile, Step, built_in_names};
use crate::drawing::{Color, Drawing, Layer, Page, Stroke};
use crate::driver::{Fault, Link, Machine, Operator, Patience, Request, Whereabouts};
use crate::encode::{Abilities, Program};
use crate::geom::{self, Point, point, vector};
use crate::sim::{self, Setup, Simulator};

/// One profile for each protocol and each of its quirks.
pub(super) fn machines() -> Vec<Profile> {
    let named = |name| Profile::built_in(name).unwrap();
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
    ];
    let mut profiles = names.map(named).to_vec();
    profiles.push(
        Profile::from_toml(
            "version = 1\nbase = 'axidraw'\nname = 'old-axidraw'\nsimulator = 'ebb-2.4'",
        )
        .unwrap(),
    );
    for (name, handshake) in [("hp7440a", Handshake::XonXoff), ("hp7475a", Handshake::Hardware)] {
        let mut profile = named(name);
        profile.serial.handshake = handshake;
        profile.name += &format!("-{handshake:?}").to_lowercase();
        profiles.push(profile);
    }
    profiles
}

pub(super) fn fraction(random: &mut Xoshiro256PlusPlus) -> f64 {
    (random.next_u64() >> 11) as f64 / (1_u64 << 53) as f64
}

/// Dots, zigzags, fine curves and closed loops, in a patch that every machine reaches.
pub(super) fn scribble(seed: u64, strokes: usize) -> Drawing {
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
    Drawing::in_black(Page::A4, "Ink", (0..strokes).map(stroke).collect())
}

/// How far the ink of `these` strays from that of `those`.
pub(super) fn farthest(these: &Drawing, those: &Drawing) -> f64 {
    let segments = |drawing: &Drawing| -> Vec<[Point; 2]> {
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

pub(super) fn job(profile: &Profile, drawing: &Drawing) -> Job {
    Job::new(profile, [drawing].into_iter(), None).unwrap()
}

impl Rig {
    /// All the ink so far, as one layer on the job's page.
    pub(super) fn ink(&self, job: &Job) -> Drawing {
        let to_page = job.placement().table_to_page();
        let stroke = |ink: &sim::InkStroke| {
            Stroke::new(ink.points.iter().map(|&point| to_page.transform_point(point)).collect())
        };
        Drawing::in_black(
            job.placement().page,
            "",
            self.simulator.borrow().ink().iter().filter_map(stroke).collect(),
        )
    }

    fn connect(&self, job: &Job) -> Result<Machine, Fault> {
        let mut machine =
            Machine::connect(Box::new(InMemory(self.simulator.clone())), job, Patience::Refuse)?;
        machine.settle_origin(machine.whereabouts(None), None)?;
        Ok(machine)
    }

    fn plot(&self, job: &Job) {
        self.connect(job).unwrap().plot(job, Place::default(), &mut Script::default()).unwrap();
    }

    #[track_caller]
    fn assert_drew(&self, job: &Job, drawing: &Drawing, tolerance: f64) {
        let (name, ink) = (&job.profile().name, self.ink(job));
        let (missing, astray) = (farthest(drawing, &ink), farthest(&ink, drawing));
        assert!(
            missing.max(astray) <= tolerance,
            "{name}: missing by {missing}, astray by {astray}"
        );
        assert!(!self.simulator.borrow().pen_is_down(), "{name}");
        assert_eq!(self.complaints(), [""; 0], "{name}");
    }
}

/// An operator who acts each time that it is consulted.
#[derive(Default)]
struct Script<'a> {
    act: Option<Box<dyn FnMut() -> Option<Request> + 'a>>,
    reasons: Vec<&'static str>,
}

impl<'a> Script<'a> {
    fn new(act: impl FnMut() -> Option<Request> + 'a) -> Self {
        Self { act: Some(Box::new(act)), reasons: Vec::new() }
    }
}

impl Operator for Script<'_> {
    fn request(&mut self) -> Option<Request> {
        self.act.as_mut()?()
    }

    fn waiting(&mut self, reason: Option<&'static str>) {
        self.reasons.extend(reason);
    }
}

fn rig_with(name: &str, drawing: &Drawing, change: impl FnOnce(&mut Setup)) -> (Rig, Job) {
    let job = job(&Profile::built_in(name).unwrap(), drawing);
    let mut setup = setup(job.profile()).unwrap();
    change(&mut setup);
    (Rig::with_setup(setup, &job), job)
}

fn is_axidraw(profile: &Profile) -> bool {
    matches!(profile.language, Language::Ebb(_))
}

#[test]
fn every_machine_draws_the_drawing_to_within_a_step() {
    let built_in = built_in_names().map(|name| Profile::built_in(name).unwrap());
    for profile in built_in.chain(machines().into_iter().skip(13)) {
        let page = if profile.name.contains("minikit") || profile.name.contains("b6") {
            [100.0, 150.0].into()
        } else {
            Page::A4
        };
        let drawing = Drawing { page, ..scribble(1, 12) };
        let job = job(&profile, &drawing);
        let rig = Rig::new(&job).unwrap();
        rig.plot(&job);
        assert!(rig.simulator.borrow().is_at_rest(), "{} was still moving", profile.name);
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
        let profile =
            Profile::from_toml(&format!("version = 1\nbase = '{base}'\n[bed]\n{mistake}")).unwrap();
        let drawing = scribble(2, 5);
        let job = job(&profile, &drawing);
        let rig = Rig::new(&job).unwrap();
        rig.plot(&job);
        assert!(farthest(&drawing, &rig.ink(&job)) > 0.2, "{base}");
    }
}

/// The time between the first ink and the start of the last stroke.
fn inking_seconds(simulator: &Simulator) -> f64 {
    (simulator.ink().last().unwrap().start - simulator.ink()[0].start).as_secs_f64()
}

/// Sends each line the moment that the buffer has room, with no thought for proof.
fn seconds_with_a_perfect_host(job: &Job) -> f64 {
    let chunks = Program::new(
        job,
        Place::default(),
        BedPoint::zero(),
        Abilities { accelerated_moves: job.profile().simulator != "ebb-2.4" },
    );
    let mut setup = setup(job.profile()).unwrap();
    setup.host_flow = if matches!(job.profile().language, Language::Hpgl(_)) {
        sim::Flow::Hardware
    } else {
        sim::Flow::None
    };
    let mut simulator = Simulator::new(setup);
    let mut unanswered = std::collections::VecDeque::new();
    for chunk in chunks {
        let (line, room) = match job.profile().language {
            Language::Hpgl(_) => (chunk.bytes, usize::MAX),
            Language::Ebb(_) => ([&chunk.bytes[..], b"\r"].concat(), usize::MAX),
            Language::Gcode(_) => ([&chunk.bytes[..], b"\n"].concat(), 127),
        };
        while unanswered.iter().sum::<usize>() + line.len() > room {
            simulator.advance_until_output(Duration::MAX);
            unanswered.drain(..simulator.read().iter().filter(|&&byte| byte == b'k').count());
        }
        unanswered.extend((room < usize::MAX).then_some(line.len()));
        simulator.write(&line);
    }
    simulator.run_until_rest();
    assert_eq!(simulator.complaints(), [], "{}", job.profile().name);
    inking_seconds(&simulator)
}

#[test]
fn the_sender_keeps_every_machine_fed() {
    let spiral =
        |turn: f64| point(100.0, 150.0) + vector(turn.cos(), turn.sin()) * (5.0 + turn / 4.0);
    let fine =
        Stroke::new((0..3000).map(|index| spiral(f64::from(index) / 40.0)).collect()).unwrap();
    let fine = Drawing::in_black(Page::A4, "", vec![fine, Stroke::dot(point(100.0, 150.0))]);
    let mut slow = Vec::new();
    for profile in machines().iter().filter(|profile| profile.name != "cutter") {
        for drawing in [&scribble(3, 40), &fine] {
            let job = job(profile, drawing);
            let rig = Rig::new(&job).unwrap();
            rig.plot(&job);
            let ratio = inking_seconds(&rig.simulator.borrow()) / seconds_with_a_perfect_host(&job);
            // A buffer of 60 bytes must be asked about so often that the questions slow a busy line.
            let allowed = if profile.name.starts_with("hp7440a") { 1.1 } else { 1.03 };
            slow.extend((ratio > allowed).then(|| {
                format!("{}, {} strokes: {ratio:.3}", profile.name, drawing.strokes().count())
            }));
        }
    }
    assert_eq!(slow, [""; 0]);
}

#[test]
fn the_estimate_is_within_two_percent_of_the_simulated_clock() {
    let overlapped = Profile::from_toml(
        "version = 1\nbase = 'axidraw'\nname = 'overlapped'\n[ebb]\noverlap_lifts = true",
    )
    .unwrap();
    for profile in machines()
        .iter()
        .filter(|profile| !matches!(profile.language, Language::Hpgl(_)))
        .chain([&overlapped])
    {
        let mut drawing = scribble(4, 60);
        drawing.layers[0].strokes.push(Stroke::dot(point(50.0, 50.0)));
        let job = job(profile, &drawing);
        let rig = Rig::new(&job).unwrap();
        rig.plot(&job);
        let ratio =
            drawing.totals(&profile.model()).seconds() / inking_seconds(&rig.simulator.borrow());
        assert!((ratio - 1.0).abs() < 0.02, "{}: {ratio}", profile.name);
    }
}

#[test]
fn an_axidraw_keeps_to_its_limits_with_and_without_overlapped_lifts() {
    let drawing = scribble(5, 60);
    for (base, simulator, overlap) in [
        ("axidraw", "ebb-2.4", false),
        ("axidraw", "ebb-2.8", false),
        ("axidraw", "ebb-2.8", true),
        ("axidraw", "ebb-2.4", true),
        ("nextdraw-8511", "ebb-3", true),
    ] {
        let profile = Profile::from_toml(&format!("version = 1\nbase = '{base}'\nsimulator = '{simulator}'\n[ebb]\noverlap_lifts = {overlap}")).unwrap();
        let job = job(&profile, &drawing);
        let rig = Rig::new(&job).unwrap();
        rig.plot(&job);
        rig.assert_drew(&job, &drawing, 0.05);
        let gauges = rig.simulator.borrow().gauges().unwrap();
        assert_eq!(gauges.steps, [0, 0]);
        // Steady slices last whole milliseconds, and one step in the shortest is 2.5 mm/s.
        let slack = if simulator == "ebb-2.4" { 2.5 } else { 0.01 };
        assert!(
            gauges.drawing.speed <= profile.motion.draw_speed + slack,
            "{simulator}: {gauges:?}"
        );
        assert!(
            gauges.traveling.speed <= profile.motion.travel_speed + slack,
            "{simulator}: {gauges:?}"
        );
        assert!(
            gauges.drawing.acceleration <= profile.motion.draw_acceleration * 1.001,
            "{simulator}: {gauges:?}"
        );
        assert!(
            gauges.traveling.acceleration <= profile.motion.travel_acceleration * 1.001,
            "{simulator}: {gauges:?}"
        );
    }
}

#[test]
fn after_a_million_segments_an_axidraw_is_back_at_step_zero() {
    let wobble = |index: u32| {
        point(100.0, 150.0)
            + vector((f64::from(index) / 97.3).cos(), (f64::from(index) / 61.7).sin()) * 7.31
    };
    let drawing = Drawing::in_black(
        Page::A4,
        "",
        vec![Stroke::new((0..=1_000_000).map(wobble).collect()).unwrap()],
    );
    let job = job(&Profile::built_in("axidraw").unwrap(), &drawing);
    let mut steps = [0_i64; 2];
    for chunk in Program::new(
        &job,
        Place::default(),
        BedPoint::zero(),
        Abilities { accelerated_moves: true },
    ) {
        let fields: Vec<_> = str::from_utf8(&chunk.bytes).unwrap().split(',').collect();
        if let ["LM", _, first, _, _, second, ..] | ["SM", _, first, second] = fields[..] {
            steps = [
                steps[0] + first.parse::<i64>().unwrap(),
                steps[1] + second.parse::<i64>().unwrap(),
            ];
        }
    }
    assert_eq!(steps, [0, 0]);
}

#[test]
fn a_pause_lifts_the_pen_and_loses_nothing() {
    let drawing = scribble(6, 30);
    for profile in machines() {
        let job = job(&profile, &drawing);
        let rig = Rig::new(&job).unwrap();
        let (mut pressed_at, mut rested) = (None, false);
        let mut script = Script::new(|| match pressed_at {
            None if rig.simulator.borrow().ink().len() > 3 => {
                pressed_at.replace(rig.seconds()).is_none().then_some(Request::Toggle)
            }
            Some(time) if !rested && rig.seconds() > time + 40.0 => {
                assert!(
                    !rig.simulator.borrow().pen_is_down()
                        && rig.simulator.borrow().ink().len() < 30,
                    "{}",
                    profile.name
                );
                rested = true;
                Some(Request::Toggle)
            }
            _ => None,
        });
        rig.connect(&job).unwrap().plot(&job, Place::default(), &mut script).unwrap();
        drop(script);
        assert!(rested, "{}", profile.name);
        rig.assert_drew(&job, &drawing, 0.05);
    }
}

#[test]
fn a_machine_s_own_button_pauses_and_goes_on() {
    let drawing = scribble(7, 20);
    for name in ["axidraw", "hp7475a"] {
        let (rig, job) = rig_with(name, &drawing, |_| {});
        let mut presses = vec![60.0, 4.0];
        let mut script = Script::new(|| {
            presses.pop_if(|time| rig.seconds() > *time)?;
            assert!(rig.simulator.borrow().ink().len() < 20);
            rig.simulator.borrow_mut().press_button();
            None
        });
        rig.connect(&job).unwrap().plot(&job, Place::default(), &mut script).unwrap();
        assert!(
            script.reasons[0].to_lowercase().contains("paused") && rig.seconds() > 60.0,
            "{name}"
        );
        rig.assert_drew(&job, &drawing, 0.05);
    }
}

#[test]
fn a_raised_paper_lever_stops_the_plot() {
    let (rig, job) = rig_with("hp7475a", &scribble(8, 40), |_| {});
    let mut script = Script::new(|| {
        let is_up = rig.seconds() > 5.0;
        rig.simulator.borrow_mut().set_lever_up(is_up);
        None
    });
    let stopped = rig.connect(&job).unwrap().plot(&job, Place::default(), &mut script).unwrap_err();
    assert!(stopped.fault.to_string().contains("lever"));
}

#[test]
fn a_wrong_device_or_baud_rate_is_named_within_seconds_and_nothing_moves() {
    let drawing = scribble(9, 3);
    let kinds = [
        ("hp7475a", "HP-GL"),
        ("grbl-servo", "GRBL"),
        ("marlin", "Marlin"),
        ("axidraw", "EiBotBoard"),
    ];
    for (expected, _) in kinds {
        let job = job(&Profile::built_in(expected).unwrap(), &drawing);
        for (present, name) in kinds {
            let (rig, _) = rig_with(present, &drawing, |setup| {
                setup.host_baud = (present == expected).then_some(38400)
            });
            if (expected, present) == ("axidraw", "axidraw") {
                continue;
            }
            let message = rig
                .connect(&job)
                .err()
                .unwrap_or_else(|| panic!("{present} passed for {expected}"))
                .to_string();
            // Marlin and the EBB say nothing until they get a line ending, and none is risked.
            let stays_silent =
                ["marlin", "axidraw"].contains(&present) && message.contains("--device");
            assert!(
                message.contains(if present == expected { "--baud" } else { name }) || stays_silent,
                "{expected} on {present}: {message}"
            );
            assert!(
                rig.seconds() < 10.0 && rig.simulator.borrow().position() == Point::zero(),
                "{expected} on {present}"
            );
        }
    }
}

#[test]
fn trouble_that_can_be_seen_beforehand_is_reported_beforehand() {
    let wide =
        Drawing::in_black(Page::A4, "", vec![Stroke::line(point(20.0, 20.0), point(100.0, 280.0))]);
    let (rig, job) = rig_with("axidraw", &wide, |setup| setup.motor_power = false);
    assert!(rig.connect(&job).err().unwrap().to_string().contains("no power"));

    let (rig, job) = rig_with("grbl-servo", &wide, |setup| {
        setup.settings = vec![(32, 1.0), (130, 200.0), (110, 500.0)]
    });
    let warnings = rig.connect(&job).unwrap().warnings().join("\n");
    assert!(["$32", "$130", "$110"].iter().all(|setting| warnings.contains(setting)), "{warnings}");

    let (mut rig, job) = rig_with("hp7475a", &wide, |_| {});
    let mut set_for_letter = setup(job.profile()).unwrap();
    set_for_letter.paper = sim::Paper::Letter;
    rig.simulator = std::rc::Rc::new(Simulator::new(set_for_letter).into());
    assert!(rig.connect(&job).err().unwrap().to_string().contains("--paper"));
}

#[test]
fn a_controller_that_is_busy_with_another_job_is_left_alone() {
    let (rig, job) = rig_with("grbl-servo", &scribble(10, 2), |_| {});
    InMemory(rig.simulator.clone()).write(b"G1X100F300\n").unwrap();
    assert!(rig.connect(&job).err().unwrap().to_string().contains("busy"));
    rig.simulator.borrow_mut().run_until_rest();
    assert_eq!(rig.simulator.borrow().position(), point(100.0, 0.0));
}

#[test]
fn quirks_of_a_controller_s_settings_do_not_move_the_ink() {
    let drawing = scribble(11, 8);
    let quirks: [(&str, fn(&mut Setup)); 5] = [
        ("nextdraw-8511", |setup| setup.newer_replies = true),
        ("grblhal", |setup| setup.settings = vec![(10, 0.0)]),
        ("grblhal", |setup| setup.settings = vec![(13, 1.0)]),
        ("grbl-servo", |setup| setup.settings = vec![(22, 1.0), (23, 3.0)]),
        ("grbl-z", |setup| setup.settings = vec![(1, 25.0), (10, 2.0)]),
    ];
    for (name, quirk) in quirks {
        let (rig, job) = rig_with(name, &drawing, quirk);
        rig.simulator.borrow_mut().inject(sim::Fault::Reboot);
        let mut machine =
            Machine::connect(Box::new(InMemory(rig.simulator.clone())), &job, Patience::Refuse)
                .unwrap();
        let homes = machine.whereabouts(None) == Whereabouts::ByHoming;
        assert_eq!(homes, name == "grbl-servo");
        machine.settle_origin(machine.whereabouts(None), None).unwrap();
        machine.plot(&job, Place::default(), &mut Script::default()).unwrap();
        assert!(farthest(&drawing, &rig.ink(&job)) < 0.05, "{name}");
    }
}

#[test]
fn stops_come_where_pens_ink_and_paper_run_out() {
    let line = |pen| {
        Layer::new("", pen, Color::BLACK, vec![Stroke::line(point(50.0, 50.0), point(50.0, 150.0))])
    };
    let drawing = Drawing { page: Page::A4, layers: vec![line(1), line(2), line(2), line(3)] };
    let stops = |name, sheets, reink| {
        let job = Job::new(
            &Profile::built_in(name).unwrap(),
            std::iter::repeat_n(&drawing, sheets),
            reink,
        )
        .unwrap();
        assert!(
            (job.remainder(Place::default())
                .iter()
                .flat_map(Drawing::strokes)
                .map(Stroke::length)
                .sum::<f64>()
                - 400.0 * sheets as f64)
                .abs()
                < 1e-6
        );
        job.steps().iter().filter(|step| matches!(step, Step::Stop(_))).count()
    };
    assert_eq!(
        [stops("hp7475a", 1, None), stops("hp7470a", 1, None), stops("axidraw", 1, None)],
        [0, 1, 2]
    );
    assert_eq!(
        [
            stops("hp7475a", 2, None),
            stops("hp7475a", 1, Some(90.0)),
            stops("hp7475a", 1, Some(100.0))
        ],
        [1, 4, 3]
    );
}
