//! Questions to an HP-GL plotter that are asked and answered before anything else is sent.

use penwalk_core::problem::{Warning, message};

use crate::device::{BedPoint, Hpgl, Job, Profile};
use crate::driver::findings::{Inspection, counted_at, printable, warning};
use crate::driver::link::Wire;
use crate::driver::protocol::LONGEST_SILENCE_SECONDS;
use crate::driver::{Fault, Result};
use crate::encode::Chunk;

/// Abandons a half-received escape sequence, then everything in the buffer.
pub(super) const ABORT: &str = "\x1b.J\x1b.K";
pub(super) const VIEW_PRESSED: usize = 16;
pub(super) const LEVER_UP: usize = 32;
const BUFFER_EMPTY: usize = 8;
const INITIALIZED: usize = 8;

/// Replies carry no label, so only one question is ever open.
pub(super) fn ask(wire: &mut Wire, question: &str, seconds: f64) -> Result<String> {
    wire.write(question)?;
    wire.line(wire.after(seconds))?.ok_or(Fault::Silent)
}

pub(super) fn number(reply: &str) -> Result<usize> {
    reply.parse().map_err(|_| Fault::Line("the plotter's answer was garbled"))
}

pub(super) fn ask_number(wire: &mut Wire, question: &str) -> Result<usize> {
    number(&ask(wire, question, LONGEST_SILENCE_SECONDS)?)
}

/// Asks until any number comes back, and leaves the line quiet. Says whether one came.
pub(super) fn rouse(wire: &mut Wire, question: &str, tries: u32) -> Result<bool> {
    for _ in 0..tries {
        wire.write(question)?;
        if wire.wait_for(1.0, |line| number(line).ok())?.is_some() {
            return wire.discard(0.1).map(|()| true);
        }
    }
    Ok(false)
}

/// Whether the plotter was switched on or initialized since this was last asked.
pub(super) fn was_initialized(wire: &mut Wire) -> Result<bool> {
    Ok(ask_number(wire, "OS;")? & INITIALIZED != 0)
}

/// Reading a flag clears it.
pub(super) fn clear_flags(wire: &mut Wire) -> Result<()> {
    was_initialized(wire)?;
    ask_number(wire, "OE;").map(drop)
}

pub(super) fn check_panel(wire: &mut Wire) -> Result<()> {
    match ask_number(wire, "\x1b.O")? {
        panel if panel & LEVER_UP != 0 => {
            Err(Fault::not_ready("the plotter's paper lever is up", "load a sheet and lower it"))
        }
        panel if panel & VIEW_PRESSED != 0 => {
            Err(Fault::not_ready("the plotter is paused", "press its VIEW or PAUSE button"))
        }
        _ => Ok(()),
    }
}

pub(super) fn check_line(error: usize) -> Result<()> {
    match error {
        15 => Err(Fault::Line("the plotter received a damaged byte")),
        16 => Err(Fault::Line("the plotter's buffer overflowed")),
        _ => Ok(()),
    }
}

pub(super) fn check_instructions(wire: &mut Wire, suspect: Option<&Chunk>) -> Result<()> {
    let reason = match ask_number(wire, "OE;")? {
        0 => return Ok(()),
        1 => "error 1 (an unknown instruction)".into(),
        2 => "error 2 (the wrong number of parameters)".into(),
        3 => "error 3 (a value out of range)".into(),
        5 => "error 5 (an unknown character set)".into(),
        6 => "error 6 (a position out of range)".into(),
        8 => "error 8 (a move with the paper lever up)".into(),
        other => format!("error {other}"),
    };
    Err(Fault::refused(suspect, reason))
}

pub(super) fn lever_raised() -> Fault {
    Fault::halted(
        "the paper lever was raised",
        "lower it, and go on only if the sheet has not shifted",
    )
}

/// With its lever up or VIEW pressed, a plotter answers nothing that goes through its buffer.
pub(super) fn check_panel_in_plot(wire: &mut Wire) -> Result<()> {
    match ask_number(wire, "\x1b.O")? {
        panel if panel & LEVER_UP != 0 => Err(lever_raised()),
        panel if panel & VIEW_PRESSED != 0 => {
            Err(Fault::halted("the plotter is paused", "press its VIEW or PAUSE button"))
        }
        _ => Ok(()),
    }
}

/// Reads an answer to `OC`: X, Y and the pen's state.
pub(super) fn position(reply: &str) -> Option<[i64; 2]> {
    let numbers: Option<Vec<f64>> =
        reply.split(',').map(|field| field.trim().parse().ok()).collect();
    let [x, y, _] = numbers?[..] else { return None };
    Some([x, y].map(|units| units.round() as i64))
}

/// Unlike `OA`, this is exact, and does not depend on how far the pen has got.
pub(super) fn commanded_position(wire: &mut Wire, seconds: f64) -> Result<Option<[i64; 2]>> {
    wire.write("OC;")?;
    wire.wait_for(seconds, position)
}

pub(super) fn model(wire: &mut Wire) -> Result<String> {
    Ok(printable(&ask(wire, "OI;", LONGEST_SILENCE_SECONDS)?))
}

pub(super) fn check_model(model: &str, hpgl: &Hpgl) -> Option<Warning> {
    let differs = !model.to_uppercase().contains(&hpgl.model.to_uppercase());
    differs.then(|| {
        warning(
            format!("the plotter calls itself {model}, and the profile is for the {}", hpgl.model),
            message!("if sizes come out wrong, choose another [device]"),
        )
    })
}

fn ask_numbers(wire: &mut Wire, query: &str) -> Result<Vec<f64>> {
    let reply = ask(wire, &format!("{query};"), LONGEST_SILENCE_SECONDS)?;
    Ok(reply
        .split(',')
        .filter_map(|units| units.trim().parse::<i32>().ok())
        .map(f64::from)
        .collect())
}

pub(super) fn pen_position(wire: &mut Wire, profile: &Profile) -> Result<BedPoint> {
    Ok(match ask_numbers(wire, "OA")?[..] {
        [x, y, ..] => BedPoint::new(x, y) / profile.bed.units_per_mm,
        _ => BedPoint::zero(),
    })
}

/// The plotter cannot sense its paper, but it knows for which size its switches are set.
pub(super) fn check_limits(wire: &mut Wire, query: &str, job: &Job) -> Result<()> {
    let limits = ask_numbers(wire, query)?;
    let units_per_mm = job.profile().bed.units_per_mm;
    let (&[x0, y0, x1, y1], Some(ink)) = (&limits[..], job.bounds()) else { return Ok(()) };
    let ink = ink * units_per_mm;
    let over = [x0 - ink.min.x, y0 - ink.min.y, ink.max.x - x1, ink.max.y - y1]
        .into_iter()
        .fold(0.0, f64::max);
    if over < 0.5 {
        return Ok(());
    }
    Err(Fault::not_ready(
        format!(
            "the plotter reaches only {:.0} × {:.0} mm as it is set, and the drawing for {} goes {:.1} mm beyond that",
            (x1 - x0) / units_per_mm,
            (y1 - y0) / units_per_mm,
            job.placement().page,
            over / units_per_mm,
        ),
        message!("set its paper switches to match, or give the [paper] that it is set for"),
    ))
}

/// Instructions wait behind whatever is being drawn, so a busy plotter is asked none.
pub(super) fn inspect(wire: &mut Wire, profile: &Profile, hpgl: &Hpgl) -> Result<Inspection> {
    let mut found = Inspection::default();
    if let Err(fault) = check_panel(wire) {
        return Ok(Inspection::not_ready(fault));
    } else if ask_number(wire, "\x1b.O")? & BUFFER_EMPTY == 0 {
        return Ok(Inspection { state: vec!["drawing".into()], ..found });
    }
    // Half of an instruction would be ended, and run, by the next.
    wire.write(ABORT)?;
    found.identity = model(wire)?;
    let buffer = format!("has a buffer of {} bytes", ask_number(wire, "\x1b.B")?);
    found.state = vec!["idle".into(), counted_at(pen_position(wire, profile)?.to_array()), buffer];
    found.warnings.extend(check_model(&found.identity, hpgl));
    if let Some(query) = hpgl.limits_query.as_ref().filter(|_| found.warnings.is_empty())
        && let limits @ [x0, y0, x1, y1] = &ask_numbers(wire, query)?[..]
    {
        let is_it = |units: [f64; 4]| units.iter().zip(limits).all(|(a, b)| (a - b).abs() < 2.0);
        let paper = profile.bed.papers.iter().find(|paper| is_it(paper.reach_units));
        let [width, height] = [x1 - x0, y1 - y0].map(|units| units / profile.bed.units_per_mm);
        let size = paper.map(|paper| format!(", as on {} paper", paper.paper)).unwrap_or_default();
        found.state.push(format!("reaches {width:.0} × {height:.0} mm{size}"));
    }
    Ok(found)
}
