//! From the words of a command to values, and back.

use std::ffi::OsStr;

use penwalk_core::problem::{Message, Phrase};
use serde_json::{Value, json};

use super::table::find;
use super::values::Values;
use crate::declare::{Count, Form, Setting, Topic};
use crate::request::Request;

/// A backslash before one of these makes it part of a list's item.
const SEPARATORS: [char; 3] = [',', ';', '\n'];

impl Setting {
    /// Without the dashes before it.
    pub fn flag(&self) -> String {
        self.name.replace('_', "-")
    }

    pub fn value_name(&self) -> &str {
        self.written.as_deref().unwrap_or(self.form.written())
    }

    /// Reads what follows the flag. Gives the setting that it is for, and its value.
    pub fn read(&'static self, typed: &OsStr) -> Result<(&'static Self, Value), String> {
        let other = self.or_else.as_ref().and_then(|name| find(name, *self.sources.first()?));
        let value = match (self.count, other) {
            (_, Some(other)) if self.form.read(typed).is_err() => return other.read(typed),
            (Count::One, _) => self.read_one(typed)?,
            (Count::Repeated, _) => json!([self.read_one(typed)?]),
            (Count::List, _) => {
                let mut items = items(&typed.to_string_lossy());
                // A name may end in a comma or a line break, but a gap among pens would shift them.
                items.retain(|item| !item.is_empty() || self.form != Form::Text);
                items.iter().map(|item| self.read_one(item.as_ref())).collect::<Result<_, _>>()?
            }
        };
        self.misfit(&value).map_or(Ok((self, value)), Err)
    }

    pub(super) fn read_one(&self, typed: &OsStr) -> Result<Value, String> {
        let text = typed.to_string_lossy();
        if let Some((layer, value)) = text.rsplit_once('=').filter(|_| self.is_by_layer) {
            return Ok(json!([layer, self.form.read(value.as_ref())?]));
        }
        match (&self.form, self.choices.iter().find(|it| it.name.eq_ignore_ascii_case(&text))) {
            (Form::Shape, Some(choice)) => Ok(json!(choice.name)),
            (Form::Shape, None) => Ok(json!({ "shape": Form::File.read(typed)? })),
            (form, _) => form.read(typed),
        }
    }

    /// The words of a command that give it this value.
    fn words(&self, value: &Value) -> Vec<String> {
        let items = value.as_array().into_iter().flatten().map(|item| self.write_one(item));
        let texts = match self.count {
            Count::One => vec![self.write_one(value)],
            Count::Repeated => items.collect(),
            Count::List => vec![Vec::from_iter(items.map(escaped)).join(",")],
        };
        let flag = self.short.map_or(format!("--{}", self.flag()), |short| format!("-{short}"));
        let words = texts.into_iter().flat_map(|text| {
            let looks_like_a_flag = text.starts_with('-') && text != "-";
            match (self.is_positional, looks_like_a_flag) {
                _ if self.form == Form::Switch => vec![flag.clone()],
                (true, true) => vec![format!("./{text}")],
                (true, false) => vec![text],
                (false, true) => vec![format!("{flag}={text}")],
                (false, false) => vec![flag.clone(), text],
            }
        });
        words.collect()
    }

    fn write_one(&self, value: &Value) -> String {
        let is_choice =
            |path: &str| self.choices.iter().any(|it| it.name.eq_ignore_ascii_case(path));
        match (value[0].as_str().filter(|_| self.is_by_layer), value["shape"].as_str()) {
            (Some(layer), _) => format!("{layer}={}", self.form.write(&value[1])),
            (_, Some(path)) if is_choice(path) => format!("./{path}"),
            (_, Some(path)) => path.into(),
            _ => self.form.write(value),
        }
    }
}

impl Request {
    /// The command that gives the same, word by word. A program's own sheets have none.
    ///
    /// A file that is in memory is called by its name.
    pub fn command(&self) -> Option<Vec<String>> {
        Values::of(self).command()
    }

    /// The same as a line that may be pasted into a shell.
    #[doc(hidden)]
    pub fn command_line(&self) -> Option<String> {
        Some(Vec::from_iter(self.command()?.iter().map(|word| quoted(word))).join(" "))
    }
}

impl Values {
    /// The command that gives the same, word by word. A program's own sheets have none.
    pub fn command(&self) -> Option<Vec<String>> {
        let (_, command) = self.source.place()?;
        let mut words =
            Vec::from_iter(["penwalk"].into_iter().chain(command.split(' ')).map(String::from));
        let mut given = self.in_force().given;
        // People change the plotter and the files most, so those come last.
        given.sort_by_key(|(it, _)| {
            (it.topic == Some(Topic::Files), it.topic == Some(Topic::Plotter))
        });
        words.extend(given.iter().flat_map(|(setting, value)| setting.words(value)));
        Some(words)
    }
}

fn items(list: &str) -> Vec<String> {
    let (mut items, mut item, mut rest) = (Vec::new(), String::new(), list.chars().peekable());
    while let Some(next) = rest.next() {
        match rest.next_if(|after| next == '\\' && (SEPARATORS.contains(after) || *after == '\\')) {
            None if SEPARATORS.contains(&next) => items.push(std::mem::take(&mut item)),
            escaped => item.push(escaped.unwrap_or(next)),
        }
    }
    items.iter().chain([&item]).map(|item| item.trim().to_owned()).collect()
}

fn escaped(item: String) -> String {
    let special = ['\\'].into_iter().chain(SEPARATORS);
    special.fold(item, |item, special| item.replace(special, &format!("\\{special}")))
}

/// A message that calls each setting by its flag.
pub fn with_flags(message: &Message) -> String {
    let word = |phrase: &Phrase| match phrase {
        Phrase::Setting { name, value } => {
            let value = value.as_ref().map(|value| format!(" {}", quoted(value)));
            format!("--{}{}", name.replace('_', "-"), value.unwrap_or_default())
        }
        other => other.to_string(),
    };
    message.phrases().iter().map(word).collect()
}

/// A value as one word of a command that may be pasted into a shell. Control characters, which
/// could act as keys there, become spaces.
pub fn quoted(value: &str) -> String {
    let word = value.replace(char::is_control, " ");
    let is_plain = |c: char| c.is_ascii_alphanumeric() || "-_./:,=+@%".contains(c);
    match !word.is_empty() && word.chars().all(is_plain) {
        true => word,
        false => shlex::try_quote(&word).map(String::from).unwrap_or_default(),
    }
}
