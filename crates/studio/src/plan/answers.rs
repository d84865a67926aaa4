//! All that is made from a plan: its picture, its files, its commands and its plot.

use std::io::{self, Cursor, Write};
use std::path::Path;

use penwalk_core::problem::{Error, ErrorKind};
use penwalk_engine::export::numbered_names;
use penwalk_engine::pipeline::{Details, Format, Plan};
use serde_json::{Value, json};
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::{Ask, Download, Facts, Task, task};
use crate::refusal::{Refusal, Result, described, phrases};

const THUMBNAIL_PIXELS: u16 = 200;
const FORMATS: [Format; 6] =
    [Format::Svg, Format::Pdf, Format::Png, Format::Html, Format::Hpgl, Format::Gcode];

pub(super) fn of(plan: &Plan, ask: &Ask, task: &Task) -> Result<Vec<u8>> {
    Ok(match ask {
        Ask::Layers => return Err(Refusal::broken()),
        Ask::Facts => json!(facts(plan, task)).to_string().into(),
        Ask::Preview => format!("{}\n", describe(plan, task)).into(),
        Ask::Thumbnail => plan.thumbnail(THUMBNAIL_PIXELS)?,
        Ask::File(download) => file(plan, download)?,
        Ask::Plot => {
            let mut bytes = Vec::new();
            plan.plot()?.write_to(&mut bytes).map_err(unwritable)?;
            bytes
        }
    })
}

fn facts(plan: &Plan, task: &Task) -> Facts {
    let strokes = plan.sheets().iter().flat_map(|sheet| sheet.strokes());
    Facts {
        title: plan.title().into(),
        seconds: plan.summary().totals.seconds,
        settings: task::settings(plan.request(), task),
        warnings: plan.warnings().iter().map(described).collect(),
        points: strokes.map(|stroke| stroke.points().len()).sum(),
    }
}

/// `Preview` in the page's `api.js` is the type of this object.
fn describe(plan: &Plan, task: &Task) -> Value {
    let (walks, lesson) = match plan.details() {
        Details::Walked(walk, _) => {
            let lesson =
                json!({ "moves": walk.trace, "arms": walk.arms, "taken_back": walk.taken_back });
            (json!([walk]), lesson)
        }
        Details::ContactSheet(walks, _) => (json!(walks), Value::Null),
        _ => (json!([]), Value::Null),
    };
    let tips = plan.summary().tips.iter();
    let tips = tips.map(
        |tip| json!({ "setting": phrases(&tip.setting), "seconds": tip.seconds, "by": tip.by }),
    );
    let unwritable = |format| {
        Some(json!({ "format": format, "problem": described(&plan.check_writable(format).err()?) }))
    };
    json!({
        "title": plan.title(),
        "summary": plan.summary(),
        "plot": plan.playback(),
        "refusal": plan.refusal().map(described),
        "warnings": Value::from_iter(plan.warnings().iter().map(described)),
        "tips": Value::from_iter(tips),
        "request": task::settings(plan.request(), task),
        "command": command(plan, if plan.request().source.is_handout() { Format::Pdf } else { Format::Svg }),
        "commands": Value::from_iter(FORMATS.map(|format| (extension(format), command(plan, format)))),
        "extent": plan.extent(),
        "fitted_scale": if let Details::File(file) = plan.details() { file.fitted_scale } else { None },
        "unwritable": Value::from_iter([Format::Hpgl, Format::Gcode].into_iter().filter_map(unwritable)),
        "hpgl_loss": plan.loss_in(Format::Hpgl).as_ref().map(described),
        "walks": walks,
        "lesson": lesson,
    })
}

/// The command that writes what a download of this format holds.
fn command(plan: &Plan, format: Format) -> Option<String> {
    let mut request = plan.request().clone();
    request.device.port = None;
    let name = if request.source.is_handout() { "sheets" } else { "result" };
    let input = request.inputs_mut().0.map(|input| json!(input).to_string().to_lowercase());
    // The drawing itself may be an earlier result, which the command would refuse to replace.
    let name = if input.is_some_and(|it| it.starts_with("\"result")) { "new-result" } else { name };
    request.outputs.output.push(format!("{name}.{}", extension(format)).into());
    request.outputs.write_for = plan.stand_in(format).ok()?.map(|profile| profile.name().into());
    request.command_line()
}

fn extension(format: Format) -> String {
    json!(format).as_str().unwrap_or_default().into()
}

fn file(plan: &Plan, Download { format, sheet, zipped_as }: &Download) -> Result<Vec<u8>> {
    let Some(name) = zipped_as.as_ref().filter(|_| !format.holds_many_sheets()) else {
        return Ok(match sheet {
            Some(number) => plan.sheet_to_bytes(*number, *format)?,
            None => plan.to_bytes(*format)?,
        });
    };
    // A name must not lead out of the folder that the files are unpacked in.
    let name = format!("{}.{}", name.replace(['/', '\\', ':'], "_"), extension(*format));
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (number, name) in (1..).zip(numbered_names(Path::new(&name), plan.sheets().len())) {
        let started = zip.start_file(name.to_string_lossy(), SimpleFileOptions::default());
        started.map_err(|error| unwritable(error.into()))?;
        zip.write_all(&plan.sheet_to_bytes(number, *format)?).map_err(unwritable)?;
    }
    Ok(zip.finish().map_err(|error| unwritable(error.into()))?.into_inner())
}

fn unwritable(error: io::Error) -> Refusal {
    Error::new(ErrorKind::Unwritable, error.to_string()).into()
}
