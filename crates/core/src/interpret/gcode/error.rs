//! Why a line of G-code cannot be read or carried out.

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum GcodeError {
    #[error("a letter is missing before a number or sign")]
    NoLetter,
    #[error("a letter has no number after it")]
    NoNumber,
    #[error("a move has no feed rate")]
    NoFeed,
    #[error("a command has no coordinates")]
    NoAxes,
    #[error("an arc has neither a center nor a radius")]
    NoCenter,
    #[error("an arc's ends do not lie on its circle")]
    ImpossibleArc,
    #[error("an arc's radius is too small to join its ends")]
    ShortRadius,
    #[error("a spline has no control points, or is far too large")]
    BadSpline,
    #[error("G10 has no valid L and P")]
    BadOffset,
}
