//! Turns HP-GL and G-code into pen movements, a byte or a line at a time.
//!
//! The simulated machines and the reader of plot files share this; the encoders do not.

pub mod gcode;
pub mod hpgl;
