//! A printer has other clients: its web page, its menu and its own files.

use std::cell::Cell;

use super::super::doctor::examine;
use super::*;

const PRINTERS: [&str; 2] = ["klipper", "ender3"];

pub(super) fn wait(machine: &mut SimulatedMachine, seconds: u64) {
    machine.advance_to(machine.now() + Duration::from_secs(seconds));
}

impl Owner {
    /// One who has shown penwalk the paper, where that is needed.
    pub(super) fn of_printer(name: &str, changes: &str) -> Self {
        let owner = Self::new(name, changes, |_| {});
        if owner.profile.steers_z() {
            owner.show_paper();
        }
        owner
    }

    fn show_paper(&self) {
        let above = self.machine().pen_height();
        self.run([rise(-above), Command::SetPaper]).unwrap();
        self.machine().take_ink();
    }

    /// The lines that a plot sends to a machine that is left running.
    fn plot_at_once(&self) -> (Result<Outcome, Failure>, String) {
        let sent = Rc::new(RefCell::new(String::new()));
        let record = sent.clone();
        let link =
            self.rig.tampered(move |bytes| *record.borrow_mut() += &String::from_utf8_lossy(bytes));
        self.machine().read();
        (self.session(Asking::Never, link).run(self.task(PlotKind::New)), sent.take())
    }

    /// All that another client could find changed, but for the position.
    fn settings(&self) -> String {
        let is_klipper = self.profile.simulator == "klipper";
        let questions = match is_klipper {
            true => "GET_POSITION\nSET_VELOCITY_LIMIT\nSET_IDLE_TIMEOUT\n",
            false => "M211\nM503\n",
        };
        self.send(questions).lines().filter(|line| !line.starts_with("// gcode:")).collect()
    }

    pub(super) fn pause_with(&self, mishap: Mishap, meanwhile: fn(&mut SimulatedMachine)) {
        let presence = &mut self.presence.borrow_mut();
        (presence.mishap, presence.meanwhile) = (Some(mishap), Some(meanwhile));
    }
}

pub(super) fn other(machine: &mut SimulatedMachine, script: &str) -> Option<Command> {
    machine.serve_other(sim::OtherClient::Sends(script));
    None
}

#[test]
fn a_printer_that_is_in_use_is_called_busy_and_is_neither_moved_nor_held_up() {
    for name in PRINTERS {
        for (script, then) in [
            ("M23 cube\nM24", ""),
            ("M23 cube\nM24", "PAUSE"),
            ("M23 heat\nM24", ""),
            ("M23 dwell\nM24", ""),
            ("M104 S200", ""),
            ("M109 S200", ""),
        ] {
            for is_doctor in [false, true] {
                let owner = Owner::of_printer(name, "");
                owner.machine().serve_other(sim::OtherClient::Sends(script));
                wait(&mut owner.machine(), 3);
                owner.machine().serve_other(sim::OtherClient::Sends(then));
                wait(&mut owner.machine(), 3);
                if is_doctor {
                    let checkup = examine(&owner.rig, Some(&owner.profile)).unwrap();
                    assert!(checkup.state[0] == "busy" && !checkup.suits, "{script}: {checkup:?}");
                    continue;
                }
                let (outcome, sent) = owner.plot_at_once();
                let error = outcome.unwrap_err().to_string();
                assert!(error.contains("busy") && !error.contains("cable"), "{script}: {error}");
                assert!(![" G", "M400", "M84"].iter().any(|it| sent.contains(it)), "{sent}");
            }
        }
    }
}

#[test]
fn the_doctor_costs_a_print_no_time() {
    for name in PRINTERS {
        let [alone, examined] = [false, true].map(|is_examined| {
            let owner = Owner::new(name, "", |_| {});
            owner.machine().serve_other(sim::OtherClient::Sends("M23 cube\nM24"));
            if is_examined {
                assert_eq!(examine(&owner.rig, None).unwrap().state[0], "busy");
            }
            owner.machine().run_until_rest();
            owner.rig.seconds()
        });
        assert!((alone - examined).abs() < 0.01, "{name}: {alone} and {examined}");
    }
}

#[test]
fn a_print_that_starts_during_a_plot_is_sent_no_more_moves() {
    for name in PRINTERS {
        for script in ["M23 cube\nM24", "M23 heat\nM24", "M109 S200"] {
            let owner = Owner::of_printer(name, "");
            let (simulator, moves) = (owner.rig.simulator.clone(), Rc::new(Cell::new(0)));
            let count = moves.clone();
            let link = owner.rig.tampered(move |bytes| {
                let is_move = String::from_utf8_lossy(bytes).contains(" G1 ");
                count.set(count.get() + usize::from(is_move));
                if is_move && count.get() == 100 {
                    simulator.borrow_mut().serve_other(sim::OtherClient::Sends(script));
                }
            });
            let failure = owner.session(Asking::Never, link).run(owner.task(PlotKind::New));
            let failure = failure.unwrap_err();
            assert!(failure.to_string().contains("busy"), "{name}, {script}: {failure}");
            assert!(moves.get() <= 101 && failure.saved_as.is_some(), "{name}, {script}");
        }
    }
}

#[test]
fn the_printer_s_own_pause_lifts_the_pen_and_loses_no_ink() {
    let resume: fn(&mut SimulatedMachine) = |machine| {
        // Longer than any idle timeout.
        wait(machine, 1000);
        assert!(!machine.pen_is_down());
        machine.knock();
        machine.serve_other(sim::OtherClient::Sends("RESUME"));
    };
    for name in ["klipper", "ender3", "marlin", "makelangelo"] {
        let owner = Owner::of_printer(name, "");
        owner.pause_with(|it| other(it, "PAUSE"), resume);
        owner.assert_plots();
        assert!(owner.was_told("Paused") && owner.presence.borrow().meanwhile.is_none(), "{name}");

        // The plot may be continued here too, and the printer then takes another pause.
        owner.pause_with(|it| other(it, "PAUSE"), |_| {});
        owner.presence.borrow_mut().in_pause = [Command::Continue].into();
        owner.assert_plots();
        owner.pause_with(|it| other(it, "PAUSE"), resume);
        owner.assert_plots();
    }
    let owner = Owner::of_printer("ender3", "");
    owner
        .pause_with(|it| other(it, "M125"), |it| it.serve_other(sim::OtherClient::Sends("RESUME")));
    owner.assert_plots();
    assert!(owner.presence.borrow().meanwhile.is_none());
}

#[test]
fn a_pause_that_was_left_over_does_not_hide_the_next() {
    for mishap in [(|it| other(it, "PAUSE")) as Mishap, |it| other(it, "RESUME")] {
        let owner = Owner::of_printer("klipper", "");
        owner.machine().serve_other(sim::OtherClient::Sends("PAUSE"));
        owner.pause_with(mishap, |it| it.serve_other(sim::OtherClient::Sends("RESUME")));
        owner.plot().unwrap();
        assert!(farthest(&owner.drawing, &owner.rig.ink()) < 0.05);
    }
}

#[test]
fn a_plot_that_is_canceled_at_the_printer_stops_and_can_be_resumed() {
    for name in PRINTERS {
        for is_paused_first in [false, true] {
            let owner = Owner::of_printer(name, "");
            match is_paused_first {
                true => owner.pause_with(
                    |it| other(it, "PAUSE"),
                    |it| it.serve_other(sim::OtherClient::Sends("CANCEL_PRINT")),
                ),
                false => owner.pause_with(|it| other(it, "CANCEL_PRINT"), |_| {}),
            }
            let failure = owner.plot().unwrap_err();
            assert!(failure.to_string().contains("canceled"), "{name}: {failure}");
            assert_eq!(failure.pen_is_up, Some(true));
            owner.resume().unwrap();
            owner.assert_drew_at([0.0; 2]);
        }
    }
}

#[test]
fn what_others_are_told_is_not_taken_for_an_answer() {
    let klipper = "QUERY_ENDSTOP\nG1 X9999\nM114\nM105\nSTATUS\nGET_POSITION\nSHUTDOWN";
    for (name, script) in [("klipper", klipper), ("ender3", "M9999\nM114\nM105")] {
        let drawing = Sheet { page: Page { width: 100.0, height: 110.0 }, ..scribble(3, 8) };
        let (rig, job) = rig_with(name, &drawing, |_| {});
        let mut last = 0.0;
        let mut now_and_then = Script::new(|| {
            (rig.seconds() > last + 0.2).then(|| last = rig.seconds())?;
            rig.machine().serve_other(sim::OtherClient::Sends(script));
            None
        });
        rig.plot_under(&job, &mut now_and_then).unwrap();
        rig.assert_drew(&job, &drawing, 0.05);
    }
}

#[test]
fn a_shutdown_is_named_with_its_cure() {
    let owner = Owner::of_printer("klipper", "");
    let during = owner.plot_until(|it| other(it, "M112"));
    assert_eq!((during.error.kind(), during.pen_is_up), (ErrorKind::Halted, Some(false)));
    let before = owner.plot().unwrap_err();
    assert_eq!(before.error.kind(), ErrorKind::NotReady);
    assert!([during, before].iter().all(|it| it.to_string().contains("FIRMWARE_RESTART")));
    assert_eq!(examine(&owner.rig, None).unwrap().state[0], "not ready");
}

#[test]
fn a_printer_is_left_as_it_was_found() {
    let endings: [Option<Mishap>; 4] =
        [None, Some(stop), Some(|it| other(it, "CANCEL_PRINT")), Some(|_| Some(Command::Pause))];
    for name in PRINTERS {
        for ending in endings {
            let changes = "[gcode]\npen_offset = [-20, 0]\n[commands]\nstart = 'M204 S123'";
            let owner = Owner::new(name, changes, |_| {});
            owner.send(if name == "klipper" { "G92 X7 Z3\nG91\n" } else { "G28 X Y\nG92 Z3\n" });
            let found = owner.settings();
            owner.show_paper();
            owner.presence.borrow_mut().mishap = ending;
            owner.presence.borrow_mut().in_pause = [Command::Stop].into();
            assert_eq!(owner.plot().is_ok(), ending.is_none());
            examine(&owner.rig, None).unwrap();
            assert_eq!(owner.settings(), found, "{name}");
            let before = owner.machine().position();
            if name == "klipper" {
                owner.send("G1 Y-0.0\nG1 X0\n");
            } else {
                wait(&mut owner.machine(), 200);
                owner.machine().knock();
            }
            let has_moved = owner.machine().position() != before;
            assert_eq!(has_moved, name == "ender3", "modes and motors are as before");
        }
    }
}

#[test]
fn a_kill_leaves_no_offset_and_the_next_command_puts_the_rest_back() {
    for name in PRINTERS {
        let owner = Owner::of_printer(name, "[commands]\nstart = 'M204 S123'");
        let found = owner.settings();
        owner.pause_with(|_| Some(Command::Pause), |_| std::panic::resume_unwind(Box::new(())));
        let plot = || owner.plot();
        assert!(std::panic::catch_unwind(std::panic::AssertUnwindSafe(plot)).is_err());
        let left = owner.settings();
        assert!(
            left.contains("base: X:0.000000 Y:0.000000 Z:0.000000")
                || left.contains("Min:  X0.00 Y0.00 Z0.00")
        );
        assert!(left.contains("123"), "{left}");
        owner.resume().unwrap();
        owner.assert_drew_at([0.0; 2]);
        assert_eq!(owner.settings(), found);
    }
}

#[test]
fn a_long_pause_does_not_unhome_klipper() {
    let owner = Owner::of_printer("klipper", "");
    owner.pause_with(|_| Some(Command::Pause), |machine| wait(machine, 7200));
    owner.presence.borrow_mut().in_pause = [Command::Continue].into();
    owner.assert_plots();
}

#[test]
fn the_paper_s_height_ends_when_z_is_homed_again() {
    // The owner even brings Z back to where the plot left it.
    for is_resumed in [false, true] {
        let owner = Owner::of_printer("klipper", "");
        owner.send("G91\nG1 Z20\nG90\n");
        owner.assert_plots();
        if is_resumed {
            owner.plot_until(stop);
        }
        owner.machine().push_to_origin();
        owner.send("G1 Z6.5\n");
        owner.machine().take_ink();
        let failure = if is_resumed { owner.resume() } else { owner.plot() }.unwrap_err();
        assert!(failure.to_string().contains("paper's height"), "{failure}");
        assert_eq!(owner.machine().ink(), []);
    }
    let owner = Owner::of_printer("klipper", "");
    owner.pause_with(|_| Some(Command::Pause), SimulatedMachine::push_to_origin);
    owner.presence.borrow_mut().in_pause = [Command::Continue].into();
    assert!(owner.plot().unwrap_err().to_string().contains("paper's height"));
    assert!(owner.resume().unwrap_err().to_string().contains("paper's height"));

    let owner = Owner::of_printer("ender3", "");
    owner.plot_until(stop);
    owner.send("G1 Z30\n");
    assert!(owner.resume().unwrap_err().to_string().contains("paper's height"));
}

#[test]
fn only_the_axes_that_klipper_has_homed_are_trusted() {
    let owner = Owner::of_printer("klipper", "");
    owner.send("M84\nG28 X Y\n");
    let (outcome, sent) = owner.plot_at_once();
    assert!(outcome.unwrap_err().to_string().contains("pen out") && !sent.contains("G28"));
    assert_eq!(owner.machine().ink(), []);
}
