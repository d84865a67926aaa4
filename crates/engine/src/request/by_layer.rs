//! Values that hold for some of a file's filled shapes.

use schemars::JsonSchema;
use serde::{Deserialize, Deserializer, Serialize};

/// A setting for some of a file's filled shapes. In JSON it is `"hatch"`, or `["sky", "hatch"]`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(untagged)]
pub enum ByLayer<T> {
    /// For all that no other value names.
    Rest(T),
    /// For those in the layer of this name, or filled with this color, or shaded by a pen of it.
    Only(String, T),
}

#[derive(Deserialize, JsonSchema)]
#[serde(untagged, expecting = "a value, or a list of values and [layer, value] pairs")]
pub(crate) enum OneOrMany<T> {
    One(Option<T>),
    Many(Vec<ByLayer<T>>),
}

/// Reads a list, or one value for all the shapes.
pub(crate) fn one_or_many<'de, From: Deserializer<'de>, T: Deserialize<'de>>(
    json: From,
) -> Result<Vec<ByLayer<T>>, From::Error> {
    Ok(match OneOrMany::deserialize(json)? {
        OneOrMany::One(value) => Vec::from_iter(value.map(ByLayer::Rest)),
        OneOrMany::Many(values) => values,
    })
}

pub(crate) fn pairs<T: Copy>(values: &[ByLayer<T>]) -> Vec<(Option<String>, T)> {
    let pair = |value: &ByLayer<T>| match value {
        ByLayer::Rest(value) => (None, *value),
        ByLayer::Only(layer, value) => (Some(layer.clone()), *value),
    };
    values.iter().map(pair).collect()
}

#[cfg(test)]
mod tests {
    use penwalk_art::fill::FillKind::{Cross, Hatch};

    use super::*;
    use crate::request::Reading;

    #[test]
    fn json_may_give_one_value_or_a_list() {
        let json = r#"{"fill": ["hatch", ["sky", "cross"]], "hatch_angle": 30}"#;
        let reading: Reading = serde_json::from_str(json).unwrap();
        assert_eq!(reading.fill, [ByLayer::Rest(Hatch), ByLayer::Only("sky".into(), Cross)]);
        assert_eq!(reading.hatch_angle, [ByLayer::Rest(30.0)]);
        let again: Reading = serde_json::from_value(serde_json::json!(reading)).unwrap();
        assert_eq!(again.fill, reading.fill);
    }
}
