//! Reads HP-GL and G-code files.

mod evidence;
mod gcode;
mod glyph;
mod hpgl;
mod instructions;
mod klipper;
mod language;
mod options;
mod outputs;
mod pen_rule;
mod printer;
mod program;
mod survey;
mod tally;
#[cfg(test)]
mod tests;
mod text;
mod traced;
mod tracer;
mod variables;

use penwalk_core::problem::{Result, message};

use crate::refusal::{RIGHT_FILE, bad_drawing, nothing_to_draw};
pub use glyph::glyph;
pub use instructions::{PieceKind, instructions};
pub use klipper::{extended_in, origin_in};
pub use language::{PlotLanguage, detect};
pub use options::PlotOptions;
pub use pen_rule::PenRule;
pub use survey::pen_rule_of;
pub use text::{as_eight_bits, numbered_lines};
pub use traced::{PlotFile, Reach, Waypoint};
use tracer::Tracer;

/// Reads a picture. Errors do not name the file.
pub fn read(bytes: &[u8], language: PlotLanguage, options: &PlotOptions) -> Result<PlotFile> {
    let file = run(bytes, language, options, Tracer::default())?;
    if let Some(error) = file.cut_short {
        return Err(error);
    }
    if file.layers.is_empty() {
        let (cause, remedy) = match (language, &file.reach) {
            (_, None) => ("it never moves the pen", RIGHT_FILE.into()),
            (PlotLanguage::Hpgl, _) => {
                ("it never lowers the pen inside its window", RIGHT_FILE.into())
            }
            (PlotLanguage::Gcode, _) => {
                ("its pen never seems to go down", message!("say how it does with [pen_lift]"))
            }
        };
        return Err(nothing_to_draw(format!("it has nothing to draw: {cause}"), remedy));
    }
    Ok(file)
}

/// Follows a file as a machine that starts at its origin would, even one that draws nothing.
/// Here `options.pen` is the machine's own way to lift, which only settles a doubt.
pub fn trace(bytes: &[u8], language: PlotLanguage, options: &PlotOptions) -> Result<PlotFile> {
    run(bytes, language, options, Tracer::for_machine())
}

fn run(
    bytes: &[u8],
    language: PlotLanguage,
    options: &PlotOptions,
    tracer: Tracer,
) -> Result<PlotFile> {
    let bytes = as_eight_bits(bytes);
    if bytes.trim_ascii().is_empty() {
        return Err(bad_drawing("it is empty", "check that it was saved or copied in full"));
    }
    match language {
        PlotLanguage::Hpgl => hpgl::trace(&bytes, options, tracer),
        PlotLanguage::Gcode => gcode::trace(&bytes, options, tracer),
    }
}
