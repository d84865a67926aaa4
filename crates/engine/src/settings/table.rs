//! The request's schema, and the table of settings that is read from it.

use std::sync::LazyLock;

use schemars::JsonSchema;
use schemars::generate::SchemaSettings;
use serde::Deserialize;
use serde_json::Value;

use crate::declare::{Choice, KEY, Setting, SourceKind};
use crate::request::{Outputs, Request};

/// The files to write are settings too, but no request in JSON may name them.
pub(super) const OUTPUTS: &str = "outputs";

/// The JSON Schema of a request. Each setting's declaration is in its `x-setting`.
pub fn schema() -> Value {
    schema_of::<Request>()
}

fn schema_of<T: JsonSchema>() -> Value {
    let settings = SchemaSettings::draft2020_12().with(|it| it.inline_subschemas = true);
    settings.into_generator().into_root_schema_for::<T>().to_value()
}

/// Every setting, by topic and then as they are declared.
pub fn all() -> &'static [Setting] {
    static ALL: LazyLock<Vec<Setting>> = LazyLock::new(|| {
        let mut all = Vec::new();
        gather(&schema(), "", None, &mut all);
        gather(&schema_of::<Outputs>(), &format!("/{OUTPUTS}"), None, &mut all);
        all.sort_by_key(|setting| (!setting.is_positional, setting.topic, setting.order));
        all
    });
    &ALL
}

/// The setting of this name that `source` takes.
pub(super) fn find(name: &str, source: SourceKind) -> Option<&'static Setting> {
    all().iter().find(|setting| setting.name == name && setting.sources.contains(&source))
}

/// A setting within another is listed right after that, whose `order` is given.
fn gather(schema: &Value, pointer: &str, mut order: Option<usize>, all: &mut Vec<Setting>) {
    if let Some(Ok(mut setting)) = schema.get(KEY).map(Setting::deserialize) {
        setting.order = *order.get_or_insert(setting.order);
        if setting.name.is_empty() {
            setting.name = pointer.rsplit('/').next().unwrap_or_default().into();
        }
        // What a source holds is for it alone.
        let holds =
            |source: &SourceKind| source.place().is_some_and(|it| pointer.starts_with(it.0));
        setting.sources.retain(|source| !pointer.starts_with("/source") || holds(source));
        let setting = Setting {
            pointer: pointer.into(),
            help: schema["description"].as_str().unwrap_or_default().into(),
            choices: choices(schema),
            ..setting
        };
        all.extend((!setting.sources.is_empty()).then_some(setting));
    }
    for (name, field) in schema["properties"].as_object().into_iter().flatten() {
        gather(field, &format!("{pointer}/{name}"), order, all);
    }
    alternatives(schema).for_each(|variant| gather(variant, pointer, order, all));
}

fn alternatives(schema: &Value) -> impl Iterator<Item = &Value> {
    ["oneOf", "anyOf"].into_iter().filter_map(|key| schema[key].as_array()).flatten()
}

fn choices(schema: &Value) -> Vec<Choice> {
    if let Some(name) = schema["const"].as_str() {
        let help = schema["description"].as_str().unwrap_or_default();
        return vec![Choice { name: name.into(), help: help.into() }];
    }
    let mut within = alternatives(schema).chain(schema.get("items")).map(choices);
    match schema.get("oneOf") {
        Some(_) => within.flatten().collect(),
        // A value, or a list of such values, offers the same words.
        None => within.find(|found| !found.is_empty()).unwrap_or_default(),
    }
}
