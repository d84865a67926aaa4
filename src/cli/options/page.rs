//! The flags that describe the paper.

use crate::drawing::Page;
use crate::geom::Length;

#[derive(clap::Args, Clone, Debug, Default)]
pub(in crate::cli) struct PageArgs {
    /// a0 to a6, letter, legal, tabloid, or a size such as 200x150mm
    #[arg(long, value_name = "PAPER")]
    pub(in crate::cli) paper: Option<Page>,
    /// Turn the paper so that it is wider than tall
    #[arg(long)]
    pub(in crate::cli) landscape: bool,
    /// Space to leave on every side of a fitted drawing
    #[arg(long, value_name = "LENGTH")]
    pub(in crate::cli) margin: Option<Length>,
    /// Scale the drawing to fill the page
    #[arg(long)]
    pub(in crate::cli) fit: bool,
}
