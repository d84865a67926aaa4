//! Joins the driver to a simulated machine, and turns the machine's ink back into drawings.

use std::cell::RefCell;
use std::rc::Rc;

use penwalk_core::geom::{PageFrame, Rect, TableFrame, Transform, point, rounded};
use penwalk_core::problem::{Error, ErrorKind, Warning, WarningKind};
use penwalk_core::sheet::{Page, Sheet, Stroke};
use penwalk_import::plot_file;
use penwalk_machine::device::{
    Firmware, Gcode, Handshake, Job, JobPosition, Placement, Profile, ZLift,
};
use penwalk_machine::driver::Link;
use penwalk_sim::{Complaint, Flow, InkStroke, LoadedPaper, PenWiring, Setup, SimulatedMachine};

use super::memory_link::MemoryLink;

/// The machine that `profile` describes. Only what an owner builds is taken over: the frame's size,
/// the pen's wiring and the baud rate. Units and axes stay the simulator's, so that errors show.
pub(crate) fn setup(profile: &Profile) -> Result<Setup, Error> {
    let mut setup = Setup::named(&profile.simulator).ok_or_else(|| {
        let (name, known) = (&profile.simulator, Setup::names().join(", "));
        let cause = format!("no simulator is called {name:?}; set `simulator` to one of {known}");
        Error::new(ErrorKind::BadProfile, cause)
    })?;
    setup.baud = profile.serial.baud;
    setup.font = plot_file::glyph;
    if let (Some([x0, y0, x1, y1]), Some(to_table)) =
        (profile.bed.reach, profile.bed.wiring().inverse())
    {
        setup.travel = to_table.outer_transformed_box(&Rect::new(point(x0, y0), point(x1, y1)));
    }
    if let Some(gcode) = profile.gcode() {
        setup.pen = pen_wiring(profile, gcode, setup.pen);
        setup.servo_name =
            penwalk_sim::servo_name(&gcode.pen_down).map_or(setup.servo_name, Into::into);
        let has_switches = gcode.homing && gcode.firmware == Firmware::Grbl;
        setup.settings.extend([(22, 1.0), (23, 3.0)].into_iter().filter(|_| has_switches));
        setup.build.z_springs_back = matches!(gcode.z_lift, Some(ZLift::Spring | ZLift::Fixed));
        setup.build.homes_z = has_switches && gcode.z_lift == Some(ZLift::Screw);
        // A pen on the near side of a nozzle comes over the bed only some way from the switches.
        setup.travel = setup.travel.translate(gcode.pen_offset.map(|mm| mm.min(0.0)).into());
    }
    Ok(setup)
}

/// The paper stays where it is, whatever heights are asked for. Only where their numbers have no
/// meaning but the owner's, as with a servo, does the stored profile say how the lift was built.
fn pen_wiring(profile: &Profile, gcode: &Gcode, as_sold: PenWiring) -> PenWiring {
    let wiring = PenWiring::from_commands(&gcode.pen_down, &gcode.pen_up);
    match (wiring, as_sold, profile.heights_as_built()) {
        (PenWiring::Z { .. }, PenWiring::Z { .. }, _) => as_sold,
        (PenWiring::Z { .. }, _, Some(built)) if profile.steers_z() || built.paper() == 0.0 => {
            wiring
        }
        (.., Some(built)) => wiring.built_for(built.down, built.up),
        (.., None) => wiring,
    }
}

/// A blank or scribbled sheet would otherwise be a riddle.
fn doubt_about_heights(setup: &Setup, profile: &Profile) -> Option<Warning> {
    let (paper, upward) = setup.paper_height().filter(|_| !profile.steers_z())?;
    let heights = profile.pen_heights()?;
    let (height, outcome) = match [heights.up, heights.down].map(|it| (it - paper) * upward > 0.0) {
        [false, _] => (heights.up, "drags when it is raised to"),
        [_, true] => (heights.down, "draws nothing when it is lowered to"),
        _ => return None,
    };
    let cause = format!(
        "the simulated pen meets its paper at {}, so it {outcome} {height}; a real one depends on how it is clamped",
        rounded(paper)
    );
    Some(Warning::new(WarningKind::Simulator, cause))
}

/// A simulated machine whose clock moves only as it is waited for, so an hour's plot takes moments.
pub struct VirtualPlotter {
    pub(super) simulator: Rc<RefCell<SimulatedMachine>>,
    to_page: Transform<TableFrame, PageFrame>,
    /// The last is the sheet on the table.
    sheets: Vec<Sheet>,
    warnings_given: usize,
    setup: Setup,
    doubt: Option<Warning>,
    has_doubted: bool,
}

pub(crate) fn warning(complaint: &Complaint) -> Warning {
    Warning::new(WarningKind::Simulator, complaint.to_string())
}

pub(super) fn on_page(
    ink: &InkStroke,
    to_page: &Transform<TableFrame, PageFrame>,
) -> Option<Stroke> {
    Stroke::new(ink.points.iter().map(|&point| to_page.transform_point(point)).collect())
}

impl VirtualPlotter {
    /// A machine that is loaded with paper for `page`.
    pub fn new(profile: &Profile, page: Page) -> Result<Self, Error> {
        Ok(Self::with_setup(setup(profile)?, profile, page))
    }

    pub(super) fn with_setup(mut setup: Setup, profile: &Profile, page: Page) -> Self {
        let placement = Placement::new(profile, page);
        let sheet = placement.sheet();
        setup.paper =
            sheet.map_or(LoadedPaper::A4, |sheet| LoadedPaper::for_length(sheet.landscape().width));
        if profile.serial.handshake == Handshake::Hardware {
            setup.host_flow = Flow::Hardware;
        } else if profile.has_flow_control_in_port() {
            setup.host_flow = Flow::Software;
        }
        Self {
            simulator: Rc::new(RefCell::new(SimulatedMachine::new(setup.clone()))),
            to_page: placement.table_to_page(),
            sheets: vec![Sheet { page, layers: Vec::new() }],
            warnings_given: 0,
            setup,
            doubt: None,
            has_doubted: false,
        }
    }

    /// The way to it, for a [`DirectSession`](crate::session::DirectSession).
    pub fn link(&self) -> Box<dyn Link> {
        Box::new(MemoryLink(self.simulator.clone()))
    }

    /// The same through a pseudo-terminal, if the system has them.
    #[cfg_attr(not(unix), allow(unused_variables))]
    pub(crate) fn terminal_link(&self, profile: &Profile) -> Option<Box<dyn Link>> {
        cfg_select! {
            unix => super::terminal_link::open(self.link(), profile),
            _ => None,
        }
    }

    /// All that its pens have drawn, as one black layer.
    pub fn ink(&self) -> Sheet {
        let simulator = self.simulator.borrow();
        let strokes = simulator.ink().iter().filter_map(|ink| on_page(ink, &self.to_page));
        Sheet::in_black(self.page(), "Ink", strokes.collect())
    }

    /// How far a pen on the Z axis is above the paper, which a person would judge by eye.
    pub(crate) fn pen_height(&self) -> f64 {
        self.simulator.borrow().pen_height()
    }

    /// What the machine has newly been made to do that a real one should not.
    pub(crate) fn take_warnings(&mut self) -> Vec<Warning> {
        let simulator = self.simulator.borrow();
        let given = std::mem::replace(&mut self.warnings_given, simulator.complaints().len());
        simulator
            .complaints()
            .iter()
            .skip(given)
            .map(|it| warning(it).within("in the simulator"))
            .chain(self.doubt.take())
            .collect()
    }

    pub(crate) fn page(&self) -> Page {
        self.sheets.last().map_or(Page::A4, |sheet| sheet.page)
    }

    /// Takes all sheets off, and puts a clean one on.
    pub(crate) fn start_afresh(&mut self, page: Page) {
        self.simulator.borrow_mut().take_ink();
        self.has_doubted = false;
        self.sheets = vec![Sheet { page, layers: Vec::new() }];
    }

    /// Takes over the ink that was drawn between `from` and the job's next stop.
    pub(crate) fn collect_ink(&mut self, job: &Job, from: JobPosition) {
        if !std::mem::replace(&mut self.has_doubted, true) {
            self.doubt =
                job.profiles().find_map(|profile| doubt_about_heights(&self.setup, profile));
        }
        let pens = job.pens_until_next_stop(from);
        let to_page = job.placement().table_to_page();
        let Some(sheet) = self.sheets.last_mut() else { return };
        for ink in self.simulator.borrow_mut().take_ink() {
            let Some(pen) = pens.iter().find(|pen| pen.stall == ink.pen).or(pens.first()) else {
                continue;
            };
            if sheet.layers.last().is_none_or(|layer| layer.pen != pen.number) {
                sheet.layers.push(pen.empty_layer());
            }
            if let Some(layer) = sheet.layers.last_mut() {
                layer.strokes.extend(on_page(&ink, &to_page));
            }
        }
    }

    pub(crate) fn change_paper(&mut self) {
        self.sheets
            .extend(self.sheets.last().map(|sheet| Sheet { page: sheet.page, layers: Vec::new() }));
    }

    pub(crate) fn sheets(&self) -> &[Sheet] {
        &self.sheets
    }
}
