//! A cutter never answers, so nothing may flood it.

use super::*;

fn circles() -> Sheet {
    let circle = |place: u32| {
        let middle = point(40.0 + 12.0 * f64::from(place % 6), 60.0 + 12.0 * f64::from(place / 6));
        let at = |step: u32| {
            let (sin, cos) = (f64::from(step) * std::f64::consts::TAU / 24.0).sin_cos();
            middle + vector(cos, sin) * 5.0
        };
        Stroke::new((0..=24).map(at).collect()).unwrap()
    };
    Sheet::in_black(Page::A4, "", (0..36).map(circle).collect())
}

/// Cuts the circles, and does `disturb` once after two seconds.
fn cut(profile: &Profile, hides_stalls: bool, disturb: impl Fn(&mut SimulatedMachine)) {
    let drawing = circles();
    let (rig, job) = rig_for(profile, &drawing);
    let link = if hides_stalls { rig.tampered(|_| {}) } else { rig.link() };
    let mut is_due = true;
    let mut script = Script::new(|| {
        if rig.seconds() > 2.0 && std::mem::take(&mut is_due) {
            disturb(&mut rig.machine());
        }
        None
    });
    let mut machine = Machine::connect(link, profile, IfBusy::Refuse).unwrap();
    machine.plot(&job, JobPosition::default(), &mut script).unwrap();
    rig.machine().run_until_rest();
    rig.assert_drew(&job, &drawing, 0.025);
}

fn with_each_handshake() -> [Profile; 4] {
    ["", "handshake = 'poll'", "handshake = 'xonxoff'", "handshake = 'hardware'"]
        .map(|key| changed("cutter", &format!("[serial]\n{key}")))
}

#[test]
fn a_line_that_stands_still_does_no_harm_whether_or_not_that_shows() {
    for profile in with_each_handshake() {
        for (hides_stalls, seconds) in [(false, 40), (true, 10), (true, 40)] {
            let stall = sim::Glitch::Stall(Duration::from_secs(seconds));
            cut(&profile, hides_stalls, |machine| machine.inject(stall));
        }
    }
}

#[test]
fn a_computer_that_slept_does_not_make_up_for_it() {
    // As a cutter that has no flow control at all.
    cut(&named("cutter"), false, |machine| {
        machine.set_host(None, sim::Flow::None);
        machine.advance_to(machine.now() + Duration::from_secs(60));
        (0..100).for_each(|_| machine.inject(sim::Glitch::LoseReply));
    });
}

#[test]
fn a_lost_byte_spoils_one_point_and_no_more() {
    let drawing = circles();
    for index in 0..12 {
        let (rig, job) = rig_for(&named("cutter"), &drawing);
        let mut lines = 0;
        let link = rig.tampered(move |bytes| {
            lines += 1;
            if lines == 40 {
                bytes.remove(index);
            }
        });
        let mut machine = Machine::connect(link, job.profile(), IfBusy::Refuse).unwrap();
        machine.plot(&job, JobPosition::default(), &mut Script::default()).unwrap();
        let is_astray = |at: &&Point| farthest(&one_stroke([**at]), &drawing) > 0.05;
        let astray = rig.ink().strokes().flat_map(Stroke::points).filter(is_astray).count();
        assert!(astray <= 1, "byte {index}: {astray}");
    }
}

#[test]
#[cfg(all(target_os = "linux", feature = "serial"))]
fn a_cutter_that_says_xoff_is_sent_nothing_until_it_says_xon() {
    let wait_until = |is_so: &mut dyn FnMut() -> bool| {
        let nap = |_: &u32| std::thread::sleep(Duration::from_millis(5));
        assert!((0..6000).inspect(nap).any(|_| is_so()));
    };
    let mut pty = sim::Pty::open(9600).unwrap();
    let profile = named("cutter");
    let mut link = penwalk_machine::port::open(pty.path().to_str().unwrap(), &profile).unwrap();
    let mut buffer = [0; 4096];
    pty.write(b"\x13").unwrap();
    // The system acts on it a moment later.
    wait_until(&mut || link.write(b"PU;").is_ok() && link.backlog() > 0);
    while pty.read(&mut buffer).unwrap() > 0 {}
    link.write(b"PD1,2;").unwrap();
    assert_eq!(pty.read(&mut buffer).unwrap(), 0);

    pty.write(b"\x11").unwrap();
    let mut arrived = Vec::<u8>::new();
    wait_until(&mut || {
        link.read(link.now()).unwrap();
        let length = pty.read(&mut buffer).unwrap();
        arrived.extend(&buffer[..length]);
        arrived == b"PU;PD1,2;"
    });
    assert_eq!(link.backlog(), 0);
}
