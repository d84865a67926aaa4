//! The last steps of every command that has sheets: the plot, the files and the summary.

use anyhow::Result;

use super::Report;
use crate::cli::console::Console;
use crate::cli::options::device::{Socket, Target};
use crate::cli::options::files::Destinations;
use crate::cli::plotter::Plotted;
use crate::drawing::Drawing;
use crate::export::Export;

pub(in crate::cli) struct Delivery<'a> {
    pub(in crate::cli) export: Export<'a>,
    pub(in crate::cli) destinations: &'a Destinations,
    pub(in crate::cli) console: &'a Console,
}

impl Delivery<'_> {
    /// A simulator goes first, since it draws the previews. A real plot waits until the files are safe.
    pub(in crate::cli) fn carry_out(
        &self,
        target: Option<&Target>,
        mut report: Report,
        plot: impl FnOnce(&Target) -> Result<Plotted>,
    ) -> Result<()> {
        match target {
            Some(target) if target.socket == Socket::Simulator => {
                return self.after_plotting(plot(target)?, report);
            }
            Some(target) => {
                self.present(None, &mut report)?;
                report.take_in(plot(target)?);
            }
            None => self.present(None, &mut report)?,
        }
        report.conclude(self.console);
        Ok(())
    }

    pub(super) fn after_plotting(&self, plotted: Plotted, mut report: Report) -> Result<()> {
        let ink = report.take_in(plotted);
        self.present(ink.as_deref(), &mut report)?;
        report.conclude(self.console);
        Ok(())
    }

    fn present(&self, ink: Option<&[Drawing]>, report: &mut Report) -> Result<()> {
        let export = Export { title: &report.title, warnings: &report.warnings, ..self.export };
        let written = self.destinations.write(&export, ink)?;
        report.summarize(&self.export, written, self.console);
        Ok(())
    }
}
