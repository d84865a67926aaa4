//! Joins the driver to a simulated machine, and turns the machine's ink back into drawings.

mod cable;
#[cfg(unix)]
mod terminal;

#[cfg(test)]
mod tests;

use std::cell::RefCell;
use std::rc::Rc;

use anyhow::{Result, anyhow};
use penwalk_core::geom::{Rect, point};
use penwalk_core::problem::{Warning, WarningKind};
use penwalk_core::sheet::{Page, Sheet, Stroke};
use penwalk_import::plot_file;
use penwalk_machine::device::{Firmware, Handshake, Job, JobPosition, Language, Profile, ZLift};
use penwalk_machine::driver::Link;
use penwalk_sim::{Complaint, Flow, Paper, PenWiring, Setup, Simulator};

/// The machine that `profile` describes. Only what an owner builds is taken over: the frame's size,
/// the pen's wiring and the baud rate. Units and axes stay the simulator's, so that errors show.
pub fn setup(profile: &Profile) -> Result<Setup> {
    let mut setup = Setup::named(&profile.simulator).ok_or_else(|| {
        anyhow!(
            "no simulator is called {:?}; set `simulator` to one of {}",
            profile.simulator,
            Setup::names().join(", ")
        )
    })?;
    setup.baud = profile.serial.baud;
    setup.font = plot_file::glyph;
    if let (Some([x0, y0, x1, y1]), Some(to_table)) =
        (profile.bed.reach, profile.bed.wiring().inverse())
    {
        setup.travel = to_table.outer_transformed_box(&Rect::new(point(x0, y0), point(x1, y1)));
    }
    if let Language::Gcode(gcode) = &profile.language {
        setup.pen = PenWiring::from_commands(&gcode.pen_down, &gcode.pen_up);
        let has_switches = gcode.homing && gcode.firmware == Firmware::Grbl;
        setup.settings.extend([(22, 1.0), (23, 3.0)].into_iter().filter(|_| has_switches));
        setup.build.z_springs_back = matches!(gcode.z_lift, Some(ZLift::Spring | ZLift::Fixed));
        setup.build.homes_z = has_switches && gcode.z_lift == Some(ZLift::Screw);
        // A pen on the near side of a nozzle comes over the bed only some way from the switches.
        setup.travel = setup.travel.translate(gcode.pen_offset.map(|mm| mm.min(0.0)).into());
    }
    Ok(setup)
}

pub struct Rig {
    simulator: Rc<RefCell<Simulator>>,
    /// The last is the sheet on the table.
    sheets: Vec<Sheet>,
    warnings_given: usize,
}

pub fn warning(complaint: &Complaint) -> Warning {
    Warning::new(WarningKind::Simulator, complaint.to_string())
}

impl Rig {
    /// A machine that is loaded with the paper that `job` needs.
    pub fn new(job: &Job) -> Result<Self> {
        Ok(Self::with_setup(setup(job.profile())?, job))
    }

    fn with_setup(mut setup: Setup, job: &Job) -> Self {
        let sheet = job.placement().sheet();
        setup.paper = sheet.map_or(Paper::A4, |sheet| Paper::for_length(sheet.landscape().width));
        if job.profile().serial.handshake == Handshake::Hardware {
            setup.host_flow = Flow::Hardware;
        }
        let blank = Sheet { page: job.placement().page, layers: Vec::new() };
        Self {
            simulator: Rc::new(RefCell::new(Simulator::new(setup))),
            sheets: vec![blank],
            warnings_given: 0,
        }
    }

    /// A line to the machine: through a pseudo-terminal where there is one, else in memory.
    #[cfg_attr(not(unix), allow(unused_variables))]
    pub fn link(&self, profile: &Profile) -> Box<dyn Link> {
        let in_memory = || cable::InMemory(self.simulator.clone());
        #[cfg(unix)]
        if let Some(link) = terminal::link(in_memory(), profile) {
            return link;
        }
        Box::new(in_memory())
    }

    /// How far a pen on the Z axis is above the paper, which a person would judge by eye.
    pub fn pen_height(&self) -> f64 {
        self.simulator.borrow().pen_height()
    }

    pub fn seconds(&self) -> f64 {
        self.simulator.borrow().now().as_secs_f64()
    }

    /// What the machine has newly been made to do that a real one should not.
    pub fn take_warnings(&mut self) -> Vec<Warning> {
        let simulator = self.simulator.borrow();
        let given = std::mem::replace(&mut self.warnings_given, simulator.complaints().len());
        simulator
            .complaints()
            .iter()
            .skip(given)
            .map(|it| warning(it).within("in the simulator"))
            .collect()
    }

    pub fn page(&self) -> Page {
        self.sheets.last().map_or(Page::A4, |sheet| sheet.page)
    }

    /// Takes all sheets off, and puts a clean one on.
    pub fn start_afresh(&mut self, page: Page) {
        self.simulator.borrow_mut().take_ink();
        self.sheets = vec![Sheet { page, layers: Vec::new() }];
    }

    /// Takes over the ink that was drawn between `from` and the job's next stop.
    pub fn collect_ink(&mut self, job: &Job, from: JobPosition) {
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
            let stroke = Stroke::new(
                ink.points.iter().map(|&point| to_page.transform_point(point)).collect(),
            );
            if let Some(layer) = sheet.layers.last_mut() {
                layer.strokes.extend(stroke);
            }
        }
    }

    pub fn change_paper(&mut self) {
        self.sheets
            .extend(self.sheets.last().map(|sheet| Sheet { page: sheet.page, layers: Vec::new() }));
    }

    pub fn sheets(&self) -> &[Sheet] {
        &self.sheets
    }
}
