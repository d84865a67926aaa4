//! The flags that the commands for Patterns share, and the delivery of the sheets that they ask for.

use penwalk::patterns::Symbols;
use penwalk::pipeline::{PatternsSheets, Source};
use serde_json::{Map, Value};

use crate::cli::delivery::{Delivery, Report};
use crate::cli::options::OutputArgs;
use crate::cli::{Context, Result};

#[derive(clap::Args)]
pub(super) struct SymbolArgs {
    /// sackson (the default), shapes, suits, or your own four: A,B,C,D
    #[arg(long, value_name = "SET")]
    symbols: Option<Symbols>,
}

impl SymbolArgs {
    pub(super) fn or(&self, usual: &Symbols) -> Symbols {
        self.symbols.as_ref().unwrap_or(usual).clone()
    }

    pub(super) fn or_default(&self) -> Symbols {
        self.or(&Symbols::default())
    }
}

/// Where sheets go, and in which colors.
#[derive(clap::Args)]
pub(super) struct SheetArgs {
    /// Your pens in order, as in blue,red; each color gets the nearest
    #[arg(long, value_name = "COLORS", value_delimiter = ',', hide_short_help = true)]
    pens: Vec<String>,
    #[command(flatten)]
    output: OutputArgs,
}

impl SheetArgs {
    pub(super) fn has_destination(&self) -> bool {
        self.output.has_destination()
    }
}

pub(super) fn delivery<'a>(
    sheets: PatternsSheets,
    flags: &SheetArgs,
    context: &'a Context,
) -> Result<Delivery<'a>> {
    let mut request = flags.output.request(Source::Patterns(sheets));
    request.layers.pens.clone_from(&flags.pens);
    Delivery::new(request, context)
}

/// Ends a command whose result is in words, and which draws only for `-o` or `--port`.
pub(super) fn deliver_if_asked(
    delivery: &Delivery,
    output: &SheetArgs,
    json: Map<String, Value>,
    context: &Context,
) -> Result {
    if !output.has_destination() {
        context.console.json(json);
        return Ok(());
    }
    context.console.say("");
    delivery.deliver(|_| Report { json, ..Report::default() })
}
