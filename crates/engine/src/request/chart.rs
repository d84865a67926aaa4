//! Which speeds and heights a chart tries.

use crate::declare::*;

const MAX_VALUES: usize = 12;

/// What a chart tries.
#[skip_serializing_none]
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(transform = group(Topic::Chart, [SourceKind::Chart]))]
#[non_exhaustive]
pub struct ChartSettings {
    /// A column for each, in mm/s.
    #[schemars(transform = number("Speeds", Unit::Speed).list().written("LIST").range(0.5, 5000)
        .items(1, MAX_VALUES).usual("four around the profile's").common())]
    pub speeds: Vec<f64>,
    /// A row for each height of the lowered pen.
    #[schemars(transform = number("Heights", Unit::Plain).list().written("LIST")
        .items(1, MAX_VALUES).usual("four usual ones").common())]
    pub heights: Vec<f64>,
}
