//! The command that gives the same drawing. A request's fields are named as the flags are.

use penwalk::pipeline::values::quoted;
use serde_json::{Map, Value};

use super::admit::{Admitted, THE_UPLOAD};

/// These flags are repeated, since a value may hold a comma. Other lists have commas between.
const REPEATED: [&str; 6] = ["fill", "hatch_angle", "layer", "layer_speed", "set", "skip_layer"];

pub(super) fn command_for(admitted: &Admitted) -> String {
    let file = admitted.file_name.as_deref().unwrap_or_default();
    let mut command = Command { words: vec!["penwalk".into()], file };
    let mut settings = admitted.settings.clone();
    settings.remove("drawing");
    match settings.remove("source") {
        Some(source) => command.source(&source),
        None => command.words.push("doodle".into()),
    }
    command.flags(&settings);
    command.flag("device", &admitted.choice.device.as_str().into());
    let is_printed = admitted.settings.get("source").is_some_and(|it| it.get("patterns").is_some());
    command
        .words
        .extend(["-o", if is_printed { "sheets.pdf" } else { "result.svg" }].map(String::from));
    Vec::from_iter(command.words.iter().map(|word| quoted(word))).join(" ")
}

struct Command<'a> {
    words: Vec<String>,
    file: &'a str,
}

impl Command<'_> {
    fn source(&mut self, source: &Value) {
        for (kind, settings) in source.as_object().into_iter().flatten() {
            self.words.push(match kind.as_str() {
                "file" => "plot".into(),
                "verbatim" => "send".into(),
                "set" => "sheets".into(),
                other => other.into(),
            });
            match settings {
                _ if kind == "patterns" => self.source(settings),
                Value::Object(settings) => self.flags(settings),
                _ => self.file(),
            }
        }
    }

    fn file(&mut self) {
        let folder = if self.file.starts_with('-') { "./" } else { "" };
        self.words.push(format!("{folder}{}", self.file));
    }

    fn flags(&mut self, settings: &Map<String, Value>) {
        let people =
            if self.words.get(1).is_some_and(|it| it == "doodle") { "pupils" } else { "players" };
        let has_names = settings.get("names").is_some_and(|names| names.get(0).is_some());
        for (name, value) in settings {
            match (name.as_str(), value) {
                ("file", _) => self.file(),
                ("subject", Value::String(_)) => self.flag("shape", value),
                ("subject", Value::Object(subject)) => self.flags(subject),
                ("shape" | "image", Value::String(path)) if path == THE_UPLOAD => {
                    self.flag(name, &self.file.into());
                }
                ("within", Value::Number(seconds)) => {
                    self.flag(name, &format!("{seconds}s").into())
                }
                ("trim", Value::Array(shares)) => {
                    let percent =
                        |share: &Value| (share.as_f64().unwrap_or(0.0) * 1e8).round() / 1e6;
                    self.flag(name, &shares.iter().map(percent).collect());
                }
                ("names", _) => self.flag(people, value),
                // Names count for more than a number.
                _ if name == people && has_names => {}
                ("recipe", Value::Object(recipe)) => self.flags(recipe),
                ("paper" | "tile", Value::Array(_)) => self.flag(name, &joined(value, "x").into()),
                (_, Value::Array(items)) if REPEATED.contains(&name.as_str()) => {
                    items.iter().for_each(|item| self.flag(name, &joined(item, "=").into()));
                }
                _ => self.flag(name, value),
            }
        }
    }

    fn flag(&mut self, name: &str, value: &Value) {
        let (flag, text) = (format!("--{}", name.replace('_', "-")), joined(value, ","));
        match value {
            Value::Null | Value::Bool(false) => {}
            Value::Bool(true) => self.words.push(flag),
            Value::Array(items) if items.is_empty() => {}
            _ if text.starts_with('-') => self.words.push(format!("{flag}={text}")),
            _ => self.words.extend([flag, text]),
        }
    }
}

fn joined(value: &Value, between: &str) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Array(items) => Vec::from_iter(items.iter().map(|it| joined(it, ","))).join(between),
        other => other.to_string(),
    }
}
