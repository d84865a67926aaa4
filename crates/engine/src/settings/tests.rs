//! What must hold of every declaration.

use serde_json::{Value, json};

use super::table::find;
use super::*;
use crate::request::Request;

#[test]
fn every_field_of_a_request_is_declared() {
    fn undeclared(schema: &Value, pointer: &str, found: &mut Vec<String>) {
        let variants = ["oneOf", "anyOf"].into_iter().filter_map(|key| schema[key].as_array());
        let fields = schema["properties"].as_object().into_iter().flatten();
        let within = variants.flatten().map(|variant| (pointer.to_owned(), variant));
        let within =
            Vec::from_iter(within.chain(fields.map(|it| (format!("{pointer}/{}", it.0), it.1))));
        match all().iter().any(|setting| setting.pointer == pointer) {
            true => {}
            false if within.is_empty() => found.push(pointer.into()),
            false => within.iter().for_each(|(pointer, part)| undeclared(part, pointer, found)),
        }
    }
    let (mut schema, mut found) = (schema(), Vec::new());
    schema["properties"]["forgotten"] = json!({ "type": "boolean" });
    undeclared(&schema, "", &mut found);
    assert_eq!(found, ["/forgotten"]);
}

#[test]
fn each_has_its_words_and_names_only_settings_that_go_with_it() {
    for setting in all() {
        let Setting { pointer, excludes, needs, idle_with, idle_without, or_else, .. } = setting;
        assert!(!setting.help.is_empty() && !setting.label.is_empty(), "{pointer}");
        // A field with no words of its own would get those of its type.
        assert!(!setting.help.contains("In JSON"), "{pointer}");
        assert!(setting.topic.is_some() || setting.is_positional, "{pointer}");
        assert!(setting.form != Form::Choice || setting.choices.len() > 1, "{pointer}");
        let related =
            [excludes, idle_with, idle_without].into_iter().flatten().chain(needs).chain(or_else);
        let in_help = setting.help.split('`').skip(1).step_by(2).filter(|it| !it.contains(' '));
        for name in related.map(String::as_str).chain(in_help) {
            assert!(find(name, setting.sources[0]).is_some(), "{pointer} names {name}");
        }
        for &source in &setting.sources {
            assert_eq!(&find(&setting.name, source).unwrap().pointer, pointer, "two share a flag");
        }
    }
}

#[test]
fn a_mistake_in_json_is_told_by_the_name_of_its_setting() {
    for (request, told) in [
        (json!({ "copies": 2.5 }), "`copies` is 2.5; write a whole number"),
        (json!({ "copies": 70_000 }), "`copies` is 70000; it must be from 1 to 500"),
        (json!({ "fit": "yes" }), "`fit` cannot be \"yes\"; write true or false"),
        (json!({ "optimize": "max" }), "write one of off, fast, default, best"),
        (json!({ "margin": "1,5" }), "`margin` cannot be \"1,5\"; write a length"),
        (
            json!({ "source": { "doodle": { "lookahead": -1 } } }),
            "`lookahead` is -1; it must be from 0",
        ),
        (json!({ "fitt": true }), "unknown key `fitt`"),
        (json!({ "source": { "doodle": 3 } }), "write a group of keys, not 3"),
        (json!({ "skip_layer": [3] }), "write text in quotes, not 3"),
    ] {
        let error = Request::from_json(&request).unwrap_err().to_string();
        assert!(error.contains(told), "{error}");
    }
}

#[test]
fn a_number_that_is_not_finite_is_refused() {
    for number in [f64::NAN, f64::INFINITY] {
        let mut request = Request::default();
        request.device.pen_up = Some(number);
        let error = Values::of(&request).check().unwrap_err().to_string();
        assert!(error.starts_with("`pen_up` is not a number"), "{error}");
    }
}
