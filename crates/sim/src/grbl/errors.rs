//! The numbers with which GRBL refuses a line.

use penwalk_core::interpret::gcode::GcodeError;

const NO_LETTER: u8 = 1;
const NO_NUMBER: u8 = 2;
pub(super) const INVALID_STATEMENT: u8 = 3;
pub(super) const NEGATIVE: u8 = 4;
pub(super) const SETTING_DISABLED: u8 = 5;
pub(super) const NOT_IDLE: u8 = 8;
pub(super) const LOCKED: u8 = 9;
pub(super) const HOMING_DISABLED: u8 = 10;
pub(super) const LINE_TOO_LONG: u8 = 11;
pub(super) const JOG_EXCEEDS_TRAVEL: u8 = 15;
pub(super) const INVALID_JOG: u8 = 16;
pub(super) const UNSUPPORTED: u8 = 20;
pub(super) const MODAL_CONFLICT: u8 = 21;
pub(super) const NO_FEED: u8 = 22;
pub(super) const NOT_AN_INTEGER: u8 = 23;
pub(super) const AXIS_CONFLICT: u8 = 24;
pub(super) const REPEATED_WORD: u8 = 25;
pub(super) const NO_AXES: u8 = 26;
pub(super) const BAD_LINE_NUMBER: u8 = 27;
pub(super) const MISSING_WORD: u8 = 28;
pub(super) const UNWANTED_AXES: u8 = 31;
const IMPOSSIBLE_ARC: u8 = 33;
const SHORT_RADIUS: u8 = 34;
const NO_CENTER: u8 = 35;
pub(super) const UNUSED_WORD: u8 = 36;
pub(super) const LIMIT_ENGAGED: u8 = 45;
pub(super) const INVALID_CONFIGURATION: u8 = 152;

pub(super) fn number_of(error: GcodeError) -> u8 {
    match error {
        GcodeError::NoLetter => NO_LETTER,
        GcodeError::NoNumber => NO_NUMBER,
        GcodeError::NoFeed => NO_FEED,
        GcodeError::NoAxes => NO_AXES,
        GcodeError::BadOffset | GcodeError::BadSpline => MISSING_WORD,
        GcodeError::ImpossibleArc => IMPOSSIBLE_ARC,
        GcodeError::ShortRadius => SHORT_RADIUS,
        GcodeError::NoCenter => NO_CENTER,
    }
}
