//! A file for Klipper is written in the printer's own coordinates. An offset would outlast a
//! canceled file, and shift the next print.

use std::io::{self, Write};

use penwalk_core::geom::rounded;
use penwalk_core::interpret::gcode::{Extended, in_capitals};
use penwalk_core::problem::{Error, ErrorKind, message};

use crate::device::{Firmware, Job, Profile, SLACK_MM};

/// What was last set on a printer, in its own coordinates.
#[derive(Clone, Copy, Debug, Default)]
pub struct SetOnPrinter {
    pub origin: Option<[f64; 2]>,
    /// Where Z0 of the pen's commands lies.
    pub z_zero: Option<f64>,
}

/// Where the zero of `job` must lie in a file. Only Klipper's has another than the machine's.
pub fn file_origin(job: &Job, set: SetOnPrinter) -> Result<[f64; 3], Error> {
    let profile = job.profile();
    let Some(gcode) = profile.gcode().filter(|it| it.firmware == Firmware::Klipper) else {
        return Ok([0.0; 3]);
    };
    let [x, y] = set.origin.unwrap_or(gcode.pen_offset.map(|mm| (-mm).max(0.0)));
    if let Some((ink, [x0, y0, x1, y1])) = job.bounds().zip(profile.bed.reach) {
        let excess =
            [x0 - x - ink.min.x, y0 - y - ink.min.y, x + ink.max.x - x1, y + ink.max.y - y1];
        if excess.iter().any(|&mm| mm > SLACK_MM) {
            let cause =
                format!("from the origin that is set, X{x} Y{y}, the drawing would leave the bed");
            return Err(Error::new(ErrorKind::OutOfReach, cause)
                .with_remedy(message!("make it smaller, or move the origin with <jog>")));
        }
    }
    let Some(heights) = profile.z_heights() else { return Ok([x, y, 0.0].map(rounded)) };
    // Heights that are both above zero can only be the printer's own.
    let as_given = (heights.paper() > 0.0).then_some(0.0);
    let z = gcode.paper_z.map(|paper| paper - heights.paper()).or(set.z_zero).or(as_given);
    let z = z.ok_or_else(|| {
        let cause = "a file for Klipper needs the paper's height, and none was set in the last hour";
        Error::new(ErrorKind::Usage, cause).with_remedy(message!(
            "set it with <jog> on the printer itself, or give [pen_down] and [pen_up] as the Z that the printer shows, or set `gcode.paper_z` in its profile"
        ))
    })?;
    let all_heights = job.profiles().filter_map(Profile::z_heights);
    let lowest = all_heights.map(|it| z + it.down.min(it.up)).fold(f64::INFINITY, f64::min);
    if rounded(lowest) < 0.0 {
        let cause = format!(
            "the pen would draw at Z{}, and Klipper refuses to go below Z0",
            rounded(lowest)
        );
        return Err(Error::new(ErrorKind::OutOfReach, cause).with_remedy(
            "clamp the pen so that its tip is some millimeters below the nozzle, and find the paper's height again",
        ));
    }
    Ok([x, y, z].map(rounded))
}

/// What penwalk needs to read the file back: its origin, and what its macros do.
pub(super) fn write_header(
    profile: &Profile,
    origin: [f64; 3],
    out: &mut dyn Write,
) -> io::Result<()> {
    if origin != [0.0; 3] {
        writeln!(out, "; penwalk origin {} {} {}", origin[0], origin[1], origin[2])?;
    }
    let Some(gcode) = profile.gcode().filter(|it| !it.pen_is_on_an_axis()) else { return Ok(()) };
    let [up, down] =
        [&gcode.pen_up, &gcode.pen_down].map(|it| Vec::from_iter(it.lines().map(in_capitals)));
    for (way, own, other) in [("up", &up, &down), ("down", &down, &up)] {
        let is_macro = |line: &&String| Extended::parse(line).is_some_and(|it| !it.is("SET_SERVO"));
        if let Some(line) = own.iter().filter(is_macro).find(|line| !other.contains(line)) {
            writeln!(out, "; penwalk {way} {line}")?;
        }
    }
    Ok(())
}
