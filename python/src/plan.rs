//! A finished plan: its figures, its lines and its files.

use std::path::PathBuf;

use penwalk::pipeline::{self, Format, Input, Outputs};
use penwalk::store::Store;
use penwalk::{Error, Warning};
use pyo3::prelude::*;
use serde_json::{Value, json};

use crate::cores;
use crate::plotting::Plotting;
use crate::problems::{described, parsed, raised, worded};
use crate::sheets::{self, TakenSheet};

#[pyclass(frozen, module = "penwalk._native")]
pub(crate) struct Plan(pub(crate) pipeline::Plan);

#[pymethods]
impl Plan {
    fn title(&self) -> &str {
        self.0.title()
    }

    fn summary(&self) -> String {
        json!(self.0.summary()).to_string()
    }

    fn source_fields(&self, py: Python) -> String {
        py.detach(|| serde_json::to_string(&self.0.source_fields())).unwrap_or_default()
    }

    fn warnings(&self) -> String {
        listed(self.0.warnings())
    }

    fn command(&self) -> Option<String> {
        let is_in_memory =
            matches!(self.0.request().clone().inputs_mut().0, Some(Input::Bytes { .. }));
        self.0.request().command_line().filter(|_| !is_in_memory)
    }

    fn sheets(&self, py: Python) -> Vec<TakenSheet> {
        py.detach(|| self.0.sheets().iter().map(sheets::to_python).collect())
    }

    fn points_on_first_sheet(&self) -> usize {
        self.0.sheets().iter().take(1).flat_map(|it| it.strokes()).map(|it| it.points().len()).sum()
    }

    fn thumbnail(&self, py: Python, pixels: u16) -> PyResult<Vec<u8>> {
        cores::run(py, || self.0.thumbnail(pixels))
    }

    /// Gives the content, and warnings.
    fn to_bytes(
        &self,
        py: Python,
        format: &str,
        sheet: Option<usize>,
    ) -> PyResult<(Vec<u8>, String)> {
        let format = format_named(format)?;
        cores::run(py, || {
            let content = match sheet {
                Some(number) => self.0.sheet_to_bytes(number, format),
                None => self.0.to_bytes(format),
            }?;
            Ok((content, listed(self.0.loss_in(format).as_slice())))
        })
    }

    /// Gives the files that were written, and warnings. Pictures show the ink of `plotted`, if any.
    fn save(
        &self,
        py: Python,
        path: PathBuf,
        format: Option<&str>,
        settings: &str,
        plotted: Option<PyRef<Plotting>>,
    ) -> PyResult<(Vec<PathBuf>, String)> {
        let mut outputs: Outputs = parsed(settings)?;
        (outputs.output, outputs.format) = (vec![path], format.map(format_named).transpose()?);
        if outputs.has_standard_output() {
            let error = Error::usage("- is no file's name").with_remedy("call `to_bytes`");
            return Err(raised(error));
        }
        let ink = plotted.as_ref().and_then(|it| it.simulated_ink());
        let write = || self.0.with_outputs(&Store::for_user(), &outputs)?.write(ink, worded);
        cores::run(py, write).map(|written| (written.files, listed(&written.warnings)))
    }

    fn plot(
        &self,
        py: Python,
        port: Option<String>,
        at_origin: bool,
        asks_nothing: bool,
        log: Option<PathBuf>,
    ) -> PyResult<Plotting> {
        let store = Store::for_user();
        let (plot, connection) = cores::run(py, || self.0.plot_at(&store, port, at_origin))?;
        log.iter().try_for_each(|log| self.0.refuse_overwrite(log, "log")).map_err(raised)?;
        Plotting::open(&store, plot, &connection, asks_nothing, log).map_err(raised)
    }
}

fn format_named(name: &str) -> PyResult<Format> {
    let unknown =
        |remedy: String| Error::usage(format!("{name:?} is no format")).with_remedy(remedy);
    name.parse().map_err(unknown).map_err(raised)
}

fn listed(warnings: &[Warning]) -> String {
    Value::from_iter(warnings.iter().map(described)).to_string()
}
