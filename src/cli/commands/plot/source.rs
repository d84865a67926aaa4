//! Reads the file, whichever kind it is.

use std::path::Path;

use anyhow::{Context, Result, bail};

use super::layout::{LayoutArgs, Sheet};
use crate::cli::output::{Output, Report};
use crate::cli::summary::count;
use crate::drawing::DEFAULT_PEN_WIDTH_MM;
use crate::geom::Length;
use crate::import::svg::{Hatching, Svg, Traced, Tracing};
use crate::{files, import};

const HATCH_DEGREES: f64 = 45.0;

#[derive(clap::Args)]
pub(super) struct SourceArgs {
    /// Shade filled shapes with lines a pen's width apart
    #[arg(long)]
    hatch: bool,
    /// Hatch at this angle, counterclockwise from level [default: 45]
    #[arg(long, value_name = "DEGREES", value_parser = super::degrees, allow_negative_numbers = true, hide_short_help = true)]
    hatch_angle: Option<f64>,
    /// Hatch with lines this far apart [default: the pen's width]
    #[arg(long, value_name = "LENGTH", value_parser = spacing, hide_short_help = true)]
    hatch_spacing: Option<f64>,
    /// Leave out lines that are hidden behind filled shapes
    #[arg(long)]
    remove_hidden: bool,
    /// Pixels to the inch in an SVG file that gives no real size [default: 96]
    #[arg(long, value_name = "N", value_parser = |text: &str| super::number_within(text, 1.0, 100_000.0))]
    dpi: Option<f64>,
}

fn spacing(text: &str) -> Result<f64, String> {
    let spacing = Some(text.parse::<Length>()?.mm()).filter(|&mm| mm > 0.0);
    spacing.ok_or_else(|| "the spacing must be more than 0".into())
}

impl SourceArgs {
    pub(super) fn read(
        &self,
        path: &Path,
        layout: &LayoutArgs,
        by_color: bool,
        output: &Output,
        report: &mut Report,
    ) -> Result<Sheet> {
        let bytes = files::read(path, import::MOST_BYTES)?;
        let sheet = import::unpack(bytes).and_then(|bytes| {
            if import::is_markup(&bytes) {
                return self.trace(&Svg::parse(bytes, self.dpi)?, layout, by_color, output, report);
            }
            bail!("it is not SVG, HP-GL or G-code")
        });
        sheet.with_context(|| format!("cannot plot {}", files::name(path)))
    }

    fn hatching(&self, output: &Output) -> Option<Hatching> {
        let pen_width = output.optimize_args().pen_width().map_or(DEFAULT_PEN_WIDTH_MM, Length::mm);
        (self.hatch || self.hatch_angle.is_some() || self.hatch_spacing.is_some()).then(|| {
            Hatching {
                spacing_mm: self.hatch_spacing.unwrap_or(pen_width),
                degrees: self.hatch_angle.unwrap_or(HATCH_DEGREES),
            }
        })
    }

    fn trace(
        &self,
        svg: &Svg,
        layout: &LayoutArgs,
        by_color: bool,
        output: &Output,
        report: &mut Report,
    ) -> Result<Sheet> {
        // The angle is meant on the paper, and the drawing is yet to be turned.
        let hatching = self
            .hatching(output)
            .map(|it| Hatching { degrees: it.degrees + layout.degrees(), ..it });
        let trace = |scale, hatching| -> Result<_> {
            let Traced { layers, fills, warnings } =
                svg.trace(&Tracing { scale, hatching, hides: self.remove_hidden, by_color })?;
            Ok((Sheet { page: svg.page(), scale, layers, names_pens: false }, fills, warnings))
        };
        let mut scale = layout.least_scale(svg.page(), output)?;
        // How much a fit enlarges depends on where the ink is, which takes a trial to learn.
        if output.page_args().fit && (svg.has_curves() || hatching.is_some()) {
            scale = layout.final_scale(&trace(scale, None)?.0, output)?;
        }
        let (mut sheet, fills, warnings) = trace(scale, hatching)?;
        if hatching.is_some() {
            // Previews should show what the hatching will look like.
            let width = output.optimize_args().pen_width().map_or(DEFAULT_PEN_WIDTH_MM, Length::mm);
            sheet.layers.iter_mut().for_each(|tinted| tinted.layer.width_mm = width);
        }
        report.warnings.extend(warnings);
        report.rows.extend((fills > 0).then(|| ("Fills", self.describe_fills(fills, hatching))));
        Ok(sheet)
    }

    fn describe_fills(&self, fills: usize, hatching: Option<Hatching>) -> String {
        let shapes = count(fills, "shape");
        match (hatching, self.remove_hidden) {
            (Some(hatching), _) => format!("{shapes} hatched, {} mm apart", hatching.spacing_mm),
            (None, true) => format!("{shapes} in outline only; see --hatch"),
            (None, false) => format!("{shapes} in outline only; see --hatch and --remove-hidden"),
        }
    }
}
