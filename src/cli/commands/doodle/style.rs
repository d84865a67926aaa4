//! The flags that say how the line is drawn.

use anyhow::{Result, bail};

use crate::cli::Usage;
use crate::drawing::Color;
use crate::walker::style::{Style, Touch};

const MAX_PENS: u32 = 32;

#[derive(clap::Args)]
pub(super) struct StyleArgs {
    /// Any of rounded, weave, ribbon and checker, with commas between
    #[arg(long, value_delimiter = ',', ignore_case = true, hide_possible_values = true)]
    style: Vec<Touch>,
    /// Share the line's length among N pens
    #[arg(long, value_name = "N", hide_short_help = true)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=i64::from(MAX_PENS)))]
    pens: Option<u32>,
    /// The pens' colors, such as navy,teal,#c03020; the checker style takes the last
    #[arg(long, value_delimiter = ',', hide_short_help = true)]
    colors: Vec<Color>,
}

impl StyleArgs {
    pub(super) fn style(&self, pen_width_mm: f64) -> Result<Style> {
        let for_hatching = u32::from(self.style.contains(&Touch::Checker));
        let colors = self.colors.len() as u32;
        let pens = self.pens.unwrap_or(colors.saturating_sub(for_hatching).clamp(1, MAX_PENS));
        if colors > pens + for_hatching {
            bail!(Usage(format!(
                "--colors names {colors} colors for only {} pens",
                pens + for_hatching
            )));
        }
        Ok(Style { touches: self.style.clone(), pens, colors: self.colors.clone(), pen_width_mm })
    }
}
