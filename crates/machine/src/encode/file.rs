//! A whole program as a file, for other senders. Its header lets penwalk read back the same page.

use std::io::{self, Write};

use penwalk_core::geom::rounded;
use penwalk_core::interpret::gcode::Shifter;

use super::{Action, Extras, Program, klipper_file};
use crate::device::{BedPoint, FileKind, Firmware, Job, JobPen, JobPosition, Stop};

const GCODE_TITLE: &str = "; penwalk page ";
const GCODE_TURNED: &str = ", turned";
/// HP-GL has no comments. This one, "labels run up the sheet", says that the page is turned.
const HPGL_TURNED: &str = "DI0,1;";

/// `origin` is where the job's zero lies in the machine's coordinates.
pub fn write_file(job: &Job, origin: [f64; 3], out: &mut dyn Write) -> io::Result<()> {
    let is_gcode = job.profile().abilities().file_kind == Some(FileKind::Gcode);
    let page = job.placement().page;
    let is_klipper = job.profile().firmware() == Some(Firmware::Klipper);
    let (mut place, mut shifter) = (JobPosition::default(), Shifter::default());
    if is_gcode {
        let turned = if job.placement().turned { GCODE_TURNED } else { "" };
        writeln!(out, "{GCODE_TITLE}{}x{} mm{turned}", rounded(page.width), rounded(page.height))?;
        klipper_file::write_header(job.profile(), origin, out)?;
        job.pen_at(place).map_or(Ok(()), |pen| name_pen(pen, out))?;
    } else {
        writeln!(out, "{}", hpgl_header(job))?;
    }
    let mut start = Program::start(job.profile());
    if !is_gcode && !start.is_empty() {
        // By these first instructions the header is known for penwalk's.
        let begin = [Action::Begin];
        start.splice(
            ..0,
            Program::by_hand(job.profile(), &begin, BedPoint::zero(), Extras::default()),
        );
    }
    loop {
        let program = Program::new(job, place, BedPoint::zero(), Extras::default());
        for chunk in start.drain(..).chain(program) {
            match origin == [0.0; 3] {
                true => out.write_all(&chunk.bytes)?,
                false => out.write_all(
                    shifter.shift(&String::from_utf8_lossy(&chunk.bytes), origin).as_bytes(),
                )?,
            }
            out.write_all(b"\n")?;
        }
        let Some((stop, after)) = job.next_stop(place) else { return Ok(()) };
        if is_gcode {
            if let Stop::ChangePen(pen) = stop {
                name_pen(pen, out)?;
            }
            writeln!(out, "{}", if is_klipper { "PAUSE" } else { "M0" })?;
        }
        place = after;
    }
}

fn name_pen(pen: &JobPen, out: &mut dyn Write) -> io::Result<()> {
    // GRBL obeys `!`, `?`, `~` and bytes above 127 even in a comment.
    let harmless =
        |c: char| if c.is_ascii_alphanumeric() || " .,-_#".contains(c) { c } else { '_' };
    writeln!(
        out,
        "; pen {}: {}",
        pen.number,
        pen.layer.chars().take(50).map(harmless).collect::<String>()
    )
}

fn hpgl_header(job: &Job) -> String {
    let placement = job.placement();
    let mut header = format!("IN;{}", placement.setup());
    let page = placement.to_bed().outer_transformed_box(&placement.page.rect());
    if placement.reach.contains_box(&page) {
        // The scaling points mark the page's corners; without `SC` they change nothing.
        let [min, max] = [page.min, page.max]
            .map(|corner| (corner * job.profile().bed.units_per_mm).round().to_i64());
        header += &format!("IP{},{},{},{};", min.x, min.y, max.x, max.y);
    }
    header + if placement.turned { HPGL_TURNED } else { "" }
}

/// What the header of a file says about its page.
#[derive(Debug, Default)]
pub struct PageHint {
    /// Width and height in millimeters, as the page is read.
    pub size: Option<[f64; 2]>,
    /// Whether the top of the page lies to the left.
    pub turned: bool,
}

pub fn page_of_file(bytes: &[u8], hpgl_units_per_mm: f64) -> PageHint {
    let head = String::from_utf8_lossy(&bytes[..bytes.len().min(200)]);
    let mut lines = head.trim_start_matches('\u{feff}').lines();
    let first = lines.next().unwrap_or("").trim();
    let numbers = |text: &str, separator| {
        text.split(separator).map(|number| number.parse().ok()).collect::<Option<Vec<f64>>>()
    };
    let is_size = |size: &[f64; 2]| size.iter().all(|side| (1.0..=100_000.0).contains(side));
    if let Some(size) = first.strip_prefix(GCODE_TITLE) {
        let size = numbers(size.split(' ').next().unwrap_or(""), 'x')
            .and_then(|size| size.try_into().ok())
            .filter(is_size);
        return PageHint { size, turned: first.ends_with(GCODE_TURNED) };
    }
    if !first.starts_with("IN;") || !lines.take(2).eq(["PU;", "PA;"]) {
        return PageHint::default();
    }
    let turned = first.ends_with(HPGL_TURNED);
    let size = match first
        .split(';')
        .find_map(|instruction| numbers(instruction.strip_prefix("IP")?, ','))
        .as_deref()
    {
        Some([x0, y0, x1, y1]) if turned => Some([y1 - y0, x1 - x0]),
        Some([x0, y0, x1, y1]) => Some([x1 - x0, y1 - y0]),
        _ => None,
    };
    PageHint {
        size: size.map(|size| size.map(|units| units / hpgl_units_per_mm)).filter(is_size),
        turned,
    }
}
