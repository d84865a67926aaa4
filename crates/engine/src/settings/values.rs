//! The settings that a request gives, as a list that can be checked and shown whatever they are.

use serde::Deserialize;
use serde_json::{Value, json};

use super::table::{OUTPUTS, all};
use crate::declare::{Form, Setting, SourceKind, is_blank};
use crate::request::{Outputs, Request};

/// A kind of source, and the settings that are given, each with its value as JSON.
#[derive(Clone, Debug)]
pub struct Values {
    pub(super) source: SourceKind,
    pub(super) given: Vec<(&'static Setting, Value)>,
}

impl Values {
    pub fn new(source: SourceKind) -> Self {
        Self { source, given: Vec::new() }
    }

    pub fn of(request: &Request) -> Self {
        let mut json = json!(request);
        json[OUTPUTS] = json!(request.outputs);
        Self::found_in(&json, request.source.kind())
    }

    pub(super) fn found_in(json: &Value, source: SourceKind) -> Self {
        let given = all().iter().filter_map(|setting| {
            let value = json.pointer(&setting.pointer)?;
            let is_unset = match value {
                Value::Null | Value::String(_) => !value.is_null() && *value == setting.unset,
                // Each other subject is a setting of its own.
                Value::Object(subject) => {
                    setting.form == Form::Shape && !subject.contains_key("shape")
                }
                _ => is_blank(value),
            };
            (!is_unset).then(|| (setting, value.clone()))
        });
        Self { source, given: given.collect() }
    }

    pub fn has(&self, name: &str) -> bool {
        self.given.iter().any(|(setting, _)| setting.name == name)
    }

    /// Gives a setting a value. A list grows by it.
    pub fn add(&mut self, setting: &'static Setting, value: Value) {
        let known = self.given.iter_mut().find(|(known, _)| known.pointer == setting.pointer);
        match (known, value) {
            (Some((_, Value::Array(known))), Value::Array(more)) => known.extend(more),
            (Some((_, known)), value) => *known = value,
            (None, value) => self.given.push((setting, value)),
        }
    }

    /// A request in JSON that gives no more than these.
    pub fn to_json(&self) -> Value {
        let mut json = json!({});
        if let Some((pointer, _)) = self.source.place() {
            put(&mut json, pointer, json!({}));
        }
        self.given
            .iter()
            .for_each(|(setting, value)| put(&mut json, &setting.pointer, value.clone()));
        json
    }

    pub(super) fn deserialize(&self) -> serde_json::Result<Request> {
        let mut json = self.to_json();
        let outputs = json.as_object_mut().and_then(|fields| fields.remove(OUTPUTS));
        let outputs = outputs.map(Outputs::deserialize).transpose()?.unwrap_or_default();
        Ok(Request { outputs, ..Request::deserialize(json)? })
    }
}

fn put(json: &mut Value, pointer: &str, value: Value) {
    let place = pointer.split('/').skip(1).fold(json, |holder, name| {
        if !holder.is_object() {
            *holder = json!({});
        }
        &mut holder[name]
    });
    *place = value;
}
