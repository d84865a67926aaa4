//! Pauses, buttons, and stops for pens, ink and paper.

use super::*;

#[test]
fn a_pause_lifts_the_pen_and_loses_nothing() {
    let drawing = scribble(6, 30);
    for profile in machines() {
        let (rig, job) = rig_for(&profile, &drawing);
        let (mut pressed_at, mut rested) = (None, false);
        let mut script = Script::new(|| match pressed_at {
            None if rig.seen().ink().len() > 3 => {
                pressed_at.replace(rig.seconds()).is_none().then_some(Wanted::Pause)
            }
            Some(time) if !rested && rig.seconds() > time + 40.0 => {
                assert!(
                    !rig.seen().pen_is_down() && rig.seen().ink().len() < 30,
                    "{}",
                    profile.name
                );
                rested = true;
                Some(Wanted::Continue)
            }
            _ => None,
        });
        rig.plot_under(&job, &mut script).unwrap();
        drop(script);
        assert!(rested, "{}", profile.name);
        rig.assert_drew(&job, &drawing, 0.05);
    }
}

/// Repeats its request, and notes at which stop it was held.
struct Insistent {
    polls_until_pause: u32,
    request: Option<Wanted>,
    stops: u32,
    held_at_stop: Vec<u32>,
}

impl Operator for Insistent {
    fn request(&mut self) -> Option<Wanted> {
        self.polls_until_pause = self.polls_until_pause.saturating_sub(1);
        self.request.filter(|_| self.polls_until_pause == 0)
    }

    fn waiting(&mut self, hold: Option<Hold>) {
        if hold == Some(Hold::Paused) {
            self.held_at_stop.push(self.stops);
            self.request = Some(Wanted::Continue);
        }
    }

    fn attend(&mut self, _stop: &penwalk_machine::device::Stop) -> bool {
        self.stops += 1;
        assert!(self.polls_until_pause > 0 || !self.held_at_stop.is_empty(), "a pause was dropped");
        true
    }
}

#[test]
fn a_pause_holds_once_whenever_and_however_often_it_is_asked_for() {
    let line = |pen| {
        Layer::new("", pen, Color::BLACK, vec![Stroke::line(point(9.0, 9.0), point(9.0, 19.0))])
    };
    let drawing = Sheet { page: Page::A4, layers: vec![line(1), line(2)] };
    let mut before_the_stop = 0;
    for polls_until_pause in 1..60 {
        let (rig, job) = rig_with("grbl-servo", &drawing, |_| {});
        let request = Some(Wanted::Pause);
        let mut operator = Insistent { polls_until_pause, request, stops: 0, held_at_stop: vec![] };
        rig.plot_under(&job, &mut operator).unwrap();
        assert!(operator.held_at_stop.len() <= 1);
        before_the_stop += usize::from(operator.held_at_stop == [0]);
        rig.assert_drew(&job, &drawing, 0.05);
    }
    assert!(before_the_stop > 5);
}

#[test]
fn a_machine_s_own_button_pauses_and_goes_on() {
    let drawing = scribble(7, 20);
    for name in ["axidraw", "hp7475a"] {
        let (rig, job) = rig_with(name, &drawing, |_| {});
        let mut presses = vec![60.0, 4.0];
        let mut script = Script::new(|| {
            presses.pop_if(|time| rig.seconds() > *time)?;
            assert!(rig.seen().ink().len() < 20);
            rig.machine().press_button();
            None
        });
        rig.plot_under(&job, &mut script).unwrap();
        assert!(
            script.reasons[0].to_string().to_lowercase().contains("paused") && rig.seconds() > 60.0,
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
        rig.machine().set_lever_up(is_up);
        None
    });
    let stopped = rig.plot_under(&job, &mut script).unwrap_err();
    assert!(stopped.fault.to_string().contains("lever"));
}

#[test]
fn stops_come_where_pens_ink_and_paper_run_out() {
    let line = |pen| {
        Layer::new("", pen, Color::BLACK, vec![Stroke::line(point(50.0, 50.0), point(50.0, 150.0))])
    };
    let drawing = Sheet { page: Page::A4, layers: vec![line(1), line(2), line(2), line(3)] };
    let stops = |name, sheets, reink| {
        let job = Job::new(
            &named(name),
            std::iter::repeat_n(&drawing, sheets),
            Option::map(reink, |load_mm| penwalk_machine::device::Reinking { load_mm, well: None }),
        )
        .unwrap();
        let drawn = job.remainder(JobPosition::default());
        let mm: f64 = drawn.iter().flat_map(Sheet::strokes).map(Stroke::length).sum();
        assert!((mm - 400.0 * sheets as f64).abs() < 1e-6);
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

#[test]
fn an_instruction_that_an_hp_plotter_refused_is_drawn_on_resuming() {
    struct Saboteur<'a>(&'a VirtualPlotter, Option<JobPosition>);
    impl Operator for Saboteur<'_> {
        fn proved(&mut self, place: JobPosition, _seconds: f64) {
            if place.step >= 70 && self.1.is_some_and(|before| before.step < 70) {
                self.0.simulator.borrow_mut().write(b"QQ;");
            }
            self.1 = Some(place);
        }
    }
    let (rig, job) = rig_with("hp7475a", &scribble(12, 200), |_| {});
    let mut saboteur = Saboteur(&rig, None);
    let stopped = rig.plot_under(&job, &mut saboteur).unwrap_err();
    assert!(stopped.fault.to_string().contains("unknown instruction"));
    assert!((1..=70).contains(&saboteur.1.unwrap().step), "it goes back to the last good check");
    assert!(rig.seen().ink().len() < 200, "it stops well before the end");
}
