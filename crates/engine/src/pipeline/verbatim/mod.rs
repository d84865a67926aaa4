//! An HP-GL or G-code file that is sent as it is, after it has been checked against the bed.

mod gcode;
mod hpgl;
mod language;
mod script;

use penwalk_core::problem::{Error, ErrorKind, Result, Warning, WarningKind, message};
use penwalk_core::sheet::Page;
use penwalk_import::plot_file::{self, PlotLanguage, PlotOptions, Reach};
use penwalk_machine::device::{BedPoint, Job, Language, Placement, Profile, SLACK_MM};
use penwalk_machine::encode::{Action, Extras, Program, page_of_file};

use super::frame::Frame;
use super::report::Reporter;
use super::{Input, papers};
use crate::plot::TapePart;
use crate::request::usage;
pub(super) use language::load;
use language::{cannot_send, language_of};
use script::Script;

/// The plot's title, the job that a journal can resume, and the chunks to send.
pub(super) fn prepare(
    input: &Input,
    frame: &Frame,
    report: &Reporter,
) -> Result<(String, Job, Vec<TapePart>)> {
    let (Input::Bytes { bytes, .. }, Some(profile)) = (input, frame.profile.cloned()) else {
        let cause = "it is not known which plotter the file is for";
        return Err(usage(cause, message!("say so with [device]")));
    };
    let language = language_of(bytes, input)?;
    let (job, parts) =
        translate(&plot_file::as_eight_bits(bytes), language, profile, frame.layout.paper, report)
            .map_err(|error| cannot_send(error, input))?;
    Ok((input.name(), job, parts))
}

fn translate(
    bytes: &[u8],
    language: PlotLanguage,
    profile: Profile,
    paper: Option<Page>,
    report: &Reporter,
) -> Result<(Job, Vec<TapePart>)> {
    let pen = profile.gcode().and_then(|it| plot_file::pen_rule_of(&it.pen_down, &it.pen_up));
    let options = PlotOptions { hpgl_units_per_mm: profile.bed.units_per_mm, pen };
    let mut file = plot_file::trace(bytes, language, &options)?;
    if let Some(error) = file.cut_short.take() {
        return Err(error);
    }
    // The script makes strokes of its own.
    file.layers.iter_mut().for_each(|layer| layer.strokes = Vec::new());
    let mut script = Script::new(profile.model());
    match (&profile.language, language) {
        (Language::Hpgl(_), PlotLanguage::Hpgl) => {
            file.waypoints = Vec::new();
            hpgl::write(bytes, &options, &mut script, report)?;
        }
        (Language::Gcode(gcode), PlotLanguage::Gcode) => {
            gcode::write(bytes, &file, gcode, &mut script, report)?;
        }
        (Language::Hpgl(_) | Language::Gcode(_) | Language::Ebb(_), _) => {
            return Err(usage(
                format!(
                    "it is {}, and the {} speaks {}",
                    language.name(),
                    profile.name,
                    profile.language()
                ),
                message!("<plot> translates it"),
            ));
        }
    }
    if file.has_unknown_instructions {
        let cause = format!(
            "some instructions are unknown to penwalk, so the check against the bed leaves them \
             out; they are sent all the same, and the {} may refuse them",
            profile.name
        );
        report.warn(Warning::new(WarningKind::Unread, cause));
    }
    let page = page_for(bytes, file.reach, &profile, paper)?;
    drop(file);
    let lift = Program::by_hand(&profile, &[Action::Begin], BedPoint::zero(), Extras::default());
    let (steps, parts) = script.finish(&lift);
    Ok((Job::from_steps(profile, page, steps)?, parts))
}

/// The first likely sheet on which the carriage stays within its reach.
fn page_for(
    bytes: &[u8],
    reach: Option<Reach>,
    profile: &Profile,
    paper: Option<Page>,
) -> Result<Page> {
    let pages = papers::for_sending(&page_of_file(bytes, profile.bed.units_per_mm), paper, profile);
    let Some(Reach { bounds, lines }) = reach else { return Ok(pages[0]) };
    let placements = pages.iter().map(|&page| Placement::new(profile, page));
    // How far each side is overstepped, in the order of `lines`.
    let worst = |placement: &Placement| {
        let (low, high) = (placement.reach.min - bounds.min, bounds.max - placement.reach.max);
        let sides = [low.x, low.y, high.x, high.y].into_iter().enumerate();
        sides.fold((0, 0.0), |worst, side| if side.1 > worst.1 { side } else { worst })
    };
    let mut reaching = placements.clone().filter(|placement| worst(placement).1 <= SLACK_MM);
    let holds = |placement: &Placement| {
        papers::holds(placement.page, &placement.bed_to_page(), bounds, 0.1)
    };
    if let Some(placement) = reaching.clone().find(holds).or_else(|| reaching.next()) {
        return Ok(placement.page);
    }
    let (side, mm) = placements
        .map(|placement| worst(&placement))
        .min_by(|a, b| a.1.total_cmp(&b.1))
        .unwrap_or_default();
    let cause = format!(
        "line {} takes the pen {:.1} mm beyond the {} {} that the {} can reach",
        lines[side],
        (mm * 10.0 - 1e-6).ceil() / 10.0,
        if side < 2 { "least" } else { "greatest" },
        if side % 2 == 0 { "X" } else { "Y" },
        profile.name
    );
    let error = Error::new(ErrorKind::OutOfReach, cause).with_number("excess_mm", mm);
    Err(error.with_remedy(message!("<plot> with [fit] scales it into reach")))
}
