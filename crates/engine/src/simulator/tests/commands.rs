//! The commands that a profile adds, and the check that a machine went where it was sent.

use std::cell::RefCell;
use std::rc::Rc;

use penwalk_machine::encode::{Action, write_file};

use super::*;

/// Keeps what is sent, and leaves out the G-code moves if asked to.
fn tapped(rig: &VirtualPlotter, job: &Job, ignores_moves: bool) -> (Machine, Rc<RefCell<Vec<u8>>>) {
    let sent = Rc::new(RefCell::new(Vec::new()));
    let record = sent.clone();
    let tap = rig.tampered(move |bytes| {
        record.borrow_mut().extend_from_slice(bytes);
        if ignores_moves && (bytes.starts_with(b"G0X") || bytes.starts_with(b"G1X")) {
            *bytes = b"G4P0.1\n".into();
        }
    });
    let mut machine = Machine::connect(tap, job.profile(), IfBusy::Refuse).unwrap();
    machine.settle_origin(machine.origin_state(None), None).unwrap();
    machine.check(job).unwrap();
    (machine, sent)
}

#[test]
fn start_pen_change_and_end_commands_come_once_and_in_order_in_plots_and_files() {
    let layer = |pen, seed| Layer { pen, ..scribble(seed, 2).layers.remove(0) };
    let drawing = Sheet { page: Page::A4, layers: vec![layer(1, 40), layer(7, 41)] };
    for (base, [start, change, end], changed_to) in [
        // The modes are set again after them.
        ("grbl-servo", ["G4P6\\ng91", "G4P0.{pen}", "G0X9Y11"], "G4P0.7"),
        ("hp7475a", ["VS11;", "VS{pen}", "VS13;"], "VS7"),
        ("axidraw", ["SM,6000,0,0", "PO,B,{pen},1", "SR,1,0"], "PO,B,7,1"),
    ] {
        let table =
            format!("[commands]\nstart = \"{start}\"\npen_change = '{change}'\nend = '{end}'");
        let profile = changed(base, &table);
        assert_eq!(Profile::from_toml(&profile.to_toml().unwrap()).unwrap(), profile);
        let (rig, job) = rig_for(&profile, &drawing);
        let (mut machine, sent) = tapped(&rig, &job, false);
        machine.plot(&job, JobPosition::default(), &mut Script::default()).unwrap();
        rig.assert_drew(&job, &drawing, 0.05);
        let mut file = Vec::new();
        write_file(&job, [0.0; 3], &mut file).unwrap();
        for bytes in [sent.take(), file] {
            let text = String::from_utf8(bytes).unwrap();
            let places = [start.split('\\').next().unwrap(), changed_to, end].map(|command| {
                assert_eq!(text.matches(command).count(), 1, "{base}: {command}");
                text.find(command)
            });
            assert!(places.is_sorted(), "{base}");
        }
    }
}

#[test]
fn a_machine_that_acknowledges_moves_and_makes_none_is_found_out_along_the_way() {
    struct Progress(JobPosition);
    impl Operator for Progress {
        fn proved(&mut self, place: JobPosition, _seconds: f64) {
            self.0 = place;
        }
    }
    for strokes in [1, 400] {
        let (rig, job) = rig_with("grbl-servo", &scribble(42, strokes), |_| {});
        let (mut machine, _) = tapped(&rig, &job, true);
        let mut progress = Progress(JobPosition::default());
        let stopped = machine.plot(&job, JobPosition::default(), &mut progress).unwrap_err();
        assert!(matches!(stopped.fault, Fault::Astray { .. }), "{}", stopped.fault);
        assert!(progress.0 == JobPosition::default() && rig.seen().ink().len() < 40);

        let round_trip = [point(9.0, 9.0), BedPoint::zero()].map(Action::Travel);
        assert!(machine.perform(job.profile(), &round_trip, &mut Script::default()).is_err());
    }
}
