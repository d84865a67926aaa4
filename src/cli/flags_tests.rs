//! Every setting goes from a request to its command, through clap, and back.

use clap::CommandFactory;
use penwalk::pipeline::Request;
use penwalk_engine::settings::{self, Count, Form, Setting, SourceKind, Values};
use serde_json::{Value, json};

use super::Cli;
use super::flags::add_given;

/// Values that a shell, a list or clap could mistake.
fn samples(setting: &Setting) -> Vec<Value> {
    let within = |share: f64| {
        let least = setting.least.unwrap_or(-7.0).max(-7.0);
        least + share * (setting.most.unwrap_or(90.0).min(90.0) - least)
    };
    let ones = match (&setting.form, &*setting.name) {
        (_, "format") => vec![json!("gcode")],
        (_, "symbols") => vec![json!("suits"), json!("$ ' é <")],
        (Form::Switch, _) => vec![json!(true)],
        (Form::Whole, "seed" | "from") => vec![json!(0), json!(u64::MAX)],
        (Form::Whole, _) => vec![json!(within(0.0).max(0.0) as u64), json!(within(1.0) as u64)],
        (Form::Number(_), _) => vec![json!(within(0.0)), json!(within(1.0 / 3.0))],
        (Form::Length, _) => vec![json!(within(0.7)), json!("0.3in")],
        (Form::Lengths(parts), _) => vec![json!([-1.0 / 3.0, 1e-7, 20.0, 30.5][..parts.len()])],
        (Form::Shares(_), _) => vec![json!([0.07, 0.0, 0.29, 0.123456789])],
        (Form::Paper, _) => vec![json!("letter"), json!("1000x700px"), json!([297, 210])],
        (Form::Color, _) => vec![json!("#c03020"), json!("rgb(1, 2, 3)")],
        (Form::Choice, _) => setting.choices.iter().map(|choice| json!(choice.name)).collect(),
        (Form::Shape, _) => vec![json!("heart"), json!({ "shape": "it's a.svg" })],
        (Form::File, _) => vec![json!("a b/$(c).svg"), json!("-")],
        (Form::Text, _) if setting.is_positional => vec![json!("0a1b")],
        (Form::Text, _) => vec![json!("--a=b"), json!("Zoë, \"Z\"; \\ 'x'"), json!("7")],
    };
    let by_layer = |one: &Value| json!(["-sky=blue, 2", one]);
    match setting.count {
        Count::One => ones,
        _ if setting.name == "layer_speed" => vec![ones.iter().map(by_layer).collect()],
        _ if setting.is_by_layer => vec![ones.iter().map(by_layer).collect(), ones.into()],
        _ => vec![ones.into()],
    }
}

/// Gives `setting` a value, and whatever it has no effect without.
fn give(values: &mut Values, source: SourceKind, setting: &'static Setting, value: Value) {
    let wanted = |other: &&Setting| {
        let is_its_file = other.is_positional
            && other.form == Form::File
            && other.count == Count::One
            && other.name != setting.name;
        let is_needed =
            setting.needs.as_ref().or(setting.idle_without.first()) == Some(&other.name);
        other.sources.contains(&source) && (is_its_file || is_needed)
    };
    for other in settings::all().iter().filter(wanted) {
        give(values, source, other, samples(other).remove(0));
    }
    values.add(setting, value);
}

fn typed(line: &str, source: SourceKind) -> Request {
    let matches = Cli::command().try_get_matches_from(shlex::split(line).unwrap());
    let mut matches = &matches.unwrap_or_else(|error| panic!("{line}: {error}"));
    while let Some((_, inner)) = matches.subcommand() {
        matches = inner;
    }
    let mut values = Values::new(source);
    add_given(
        &mut values,
        settings::all().iter().filter(|it| it.sources.contains(&source)),
        matches,
    );
    values.to_request().unwrap_or_else(|error| panic!("{line}: {error}"))
}

#[test]
fn every_setting_comes_back_from_its_command_unchanged() {
    for setting in settings::all() {
        let mut trips = 0;
        for &source in &setting.sources {
            for value in samples(setting) {
                let mut values = Values::new(source);
                give(&mut values, source, setting, value.clone());
                // A program's own sheets have no command.
                if values.command().is_none() {
                    continue;
                }
                let request = values.to_request().unwrap_or_else(|it| panic!("{value}: {it}"));
                let line = request.command_line().unwrap();
                assert_eq!(format!("{:?}", typed(&line, source)), format!("{request:?}"), "{line}");
                trips += usize::from(Values::of(&request).has(&setting.name));
            }
        }
        assert!(trips > 0, "{} was never in a command", setting.pointer);
    }
}
