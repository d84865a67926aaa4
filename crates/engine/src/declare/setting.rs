//! What is declared about a setting, and the words in which to declare it.

use std::cell::Cell;

use schemars::Schema;
use schemars::transform::Transform;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

use super::form::{Form, Unit};
use super::kinds::{SourceKind, Topic};

/// Where a field's schema holds its declaration.
pub(crate) const KEY: &str = "x-setting";

thread_local! {
    /// A schema sorts its fields by name, so each declaration takes a number.
    static DECLARED: Cell<usize> = const { Cell::new(0) };
}

/// One setting. Its name, place, help and choices come from its field.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Setting {
    pub name: String,
    /// Its place in a request, as a JSON pointer.
    pub pointer: String,
    /// The field's doc comment. Other settings are named between backticks.
    pub help: String,
    pub choices: Vec<Choice>,
    /// What the field holds while it is not set, if that is not blank.
    pub unset: Value,
    pub order: usize,

    pub form: Form,
    pub count: Count,
    /// Whether a value may be for one layer alone, as in `sky=hatch`.
    pub is_by_layer: bool,
    /// What holds while it is not set: a value, or words.
    pub usual: Option<Value>,
    pub topic: Option<Topic>,
    pub sources: Vec<SourceKind>,

    pub least: Option<f64>,
    pub most: Option<f64>,
    /// The fewest and the most values, if there are any.
    pub items: Option<[usize; 2]>,
    pub(crate) most_characters: Option<usize>,
    /// It is an error to give it with any of these.
    pub(crate) excludes: Vec<String>,
    /// It is an error to give it without this.
    pub needs: Option<String>,
    /// Why it excludes or needs others.
    pub reason: String,
    /// It has no effect with any of these.
    pub(crate) idle_with: Vec<String>,
    /// It has no effect unless one of these is given.
    pub idle_without: Vec<String>,

    /// How the help writes its value, such as `X,Y`.
    pub written: Option<String>,
    pub short: Option<char>,
    pub alias: Option<String>,
    /// The setting that takes what is typed, if that is no number.
    pub or_else: Option<String>,
    pub is_positional: bool,
    /// Whether `-h` shows it.
    pub is_common: bool,

    pub label: String,
    pub hint: Option<String>,
    /// Whether the page folds it away.
    pub(crate) is_rare: bool,
    /// Why the page has no control for it.
    pub(crate) not_on_page: Option<String>,
}

/// One of the words that a setting takes.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Choice {
    pub name: String,
    pub help: String,
}

/// How many values a setting takes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Count {
    #[default]
    One,
    /// With commas between.
    List,
    /// With a flag for each.
    Repeated,
}

/// `label` is what the page calls it.
pub(crate) fn setting(label: &str, form: Form) -> Setting {
    Setting { label: label.into(), form, ..Setting::default() }
}

pub(crate) fn switch(label: &str) -> Setting {
    setting(label, Form::Switch)
}

pub(crate) fn whole(label: &str) -> Setting {
    setting(label, Form::Whole)
}

pub(crate) fn number(label: &str, unit: Unit) -> Setting {
    setting(label, Form::Number(unit))
}

pub(crate) fn length(label: &str) -> Setting {
    setting(label, Form::Length)
}

pub(crate) fn choice(label: &str, written: &str) -> Setting {
    setting(label, Form::Choice).written(written)
}

pub(crate) fn text(label: &str, written: &str) -> Setting {
    setting(label, Form::Text).written(written)
}

pub(crate) fn file(label: &str) -> Setting {
    setting(label, Form::File)
}

/// Gives its topic to the fields of a struct that name none, and likewise its sources.
pub(crate) fn group(
    topic: Topic,
    sources: impl IntoIterator<Item = SourceKind>,
) -> impl FnMut(&mut Schema) {
    let shared = [("topic", json!(topic)), ("sources", json!(Vec::from_iter(sources)))];
    move |schema| {
        let fields = schema.get_mut("properties").and_then(Value::as_object_mut);
        for field in fields.into_iter().flat_map(|fields| fields.values_mut()) {
            if let Some(Value::Object(declared)) = field.get_mut(KEY) {
                for (key, value) in &shared {
                    declared.entry(*key).or_insert_with(|| value.clone());
                }
            }
        }
    }
}

fn owned(names: &[&str]) -> Vec<String> {
    names.iter().map(|&name| name.into()).collect()
}

impl Setting {
    /// For a flag that is not called as its field is.
    pub(crate) fn named(self, name: &str) -> Self {
        Self { name: name.into(), ..self }
    }

    pub(crate) fn list(self) -> Self {
        Self { count: Count::List, ..self }
    }

    pub(crate) fn repeated(self) -> Self {
        Self { count: Count::Repeated, ..self }
    }

    pub(crate) fn by_layer(self) -> Self {
        Self { is_by_layer: true, ..self.repeated() }
    }

    pub(crate) fn usual(self, usual: impl Serialize) -> Self {
        Self { usual: Some(json!(usual)), ..self }
    }

    pub(crate) fn under(self, topic: Topic) -> Self {
        Self { topic: Some(topic), ..self }
    }

    /// Adds to the sources that take it, which are otherwise those of its group.
    pub(crate) fn on(mut self, sources: impl IntoIterator<Item = SourceKind>) -> Self {
        self.sources.extend(sources);
        self
    }

    pub(crate) fn at_least(self, least: impl Into<f64>) -> Self {
        Self { least: Some(least.into()), ..self }
    }

    pub(crate) fn range(self, least: impl Into<f64>, most: impl Into<f64>) -> Self {
        Self { most: Some(most.into()), ..self.at_least(least) }
    }

    pub(crate) fn items(self, fewest: usize, most: usize) -> Self {
        Self { items: Some([fewest, most]), ..self }
    }

    pub(crate) fn longest(self, characters: usize) -> Self {
        Self { most_characters: Some(characters), ..self }
    }

    /// `reason` follows both names, as in "both set the size".
    pub(crate) fn excludes(self, others: &[&str], reason: &str) -> Self {
        Self { excludes: owned(others), reason: reason.into(), ..self }
    }

    /// `reason` follows its own name, as in "needs the pen's width".
    pub(crate) fn needs(self, other: &str, reason: &str) -> Self {
        Self { needs: Some(other.into()), reason: reason.into(), ..self }
    }

    pub(crate) fn idle_with(self, others: &[&str]) -> Self {
        Self { idle_with: owned(others), ..self }
    }

    pub(crate) fn idle_without(self, others: &[&str]) -> Self {
        Self { idle_without: owned(others), ..self }
    }

    pub(crate) fn written(self, written: &str) -> Self {
        Self { written: Some(written.into()), ..self }
    }

    pub(crate) fn short(self, letter: char) -> Self {
        Self { short: Some(letter), ..self }
    }

    pub(crate) fn alias(self, flag: &str) -> Self {
        Self { alias: Some(flag.into()), ..self }
    }

    pub(crate) fn or_else(self, other: &str) -> Self {
        Self { or_else: Some(other.into()), ..self }
    }

    pub(crate) fn positional(self) -> Self {
        Self { is_positional: true, ..self.common() }
    }

    pub(crate) fn common(self) -> Self {
        Self { is_common: true, ..self }
    }

    pub(crate) fn hint(self, hint: &str) -> Self {
        Self { hint: Some(hint.into()), ..self }
    }

    pub(crate) fn rare(self) -> Self {
        Self { is_rare: true, ..self }
    }

    pub(crate) fn not_on_page(self, reason: &str) -> Self {
        Self { not_on_page: Some(reason.into()), ..self }
    }
}

/// Enters the declaration in its field's schema, and says there what JSON Schema has words for.
impl Transform for Setting {
    fn transform(&mut self, field: &mut Schema) {
        self.order = DECLARED.replace(DECLARED.get() + 1);
        self.unset = field.get("default").cloned().unwrap_or_default();
        let most_items = self.items.map(|[_, most]| most);
        let bounds = json!({ "minimum": self.least, "maximum": self.most, "maxItems": most_items });
        field.ensure_object().extend(without_blanks(bounds));
        field.insert(KEY.into(), without_blanks(json!(self)).into());
    }
}

fn without_blanks(object: Value) -> Map<String, Value> {
    let Value::Object(mut fields) = object else { return Map::new() };
    fields.retain(|_, value| !is_blank(value));
    fields
}

pub(crate) fn is_blank(value: &Value) -> bool {
    value.is_null() || value == false || value == "" || value.as_array().is_some_and(Vec::is_empty)
}
