//! Which language a file to be sent is in, and so which plotter it is for.

use penwalk_core::problem::{Error, ErrorKind, Result, message};
use penwalk_import::{self as import, plot_file};

use crate::export::{USUAL_FOR_GCODE, USUAL_FOR_HPGL};
use crate::pipeline::Input;

/// Takes the file into memory, since its language decides the device. Gives the usual one for it.
pub(in crate::pipeline) fn load(input: &mut Input) -> Result<&'static str> {
    let name = input.name();
    let bytes = import::unpack(input.read()?).map_err(|error| cannot_send(error, input))?;
    let language = language_of(&bytes, input)?;
    *input = Input::Bytes { name, bytes: bytes.into() };
    Ok(if language == plot_file::PlotLanguage::Hpgl { USUAL_FOR_HPGL } else { USUAL_FOR_GCODE })
}

pub(super) fn cannot_send(error: Error, input: &Input) -> Error {
    error.within(format!("cannot send {}", input.name()))
}

pub(super) fn language_of(bytes: &[u8], input: &Input) -> Result<plot_file::PlotLanguage> {
    plot_file::detect(bytes, &input.extension()).ok_or_else(|| {
        let error = Error::new(ErrorKind::BadDrawing, "it is neither HP-GL nor G-code");
        cannot_send(error.with_remedy(message!("<plot> takes drawings")), input)
    })
}
