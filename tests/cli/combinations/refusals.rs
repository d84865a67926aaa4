//! A refusal names the settings at fault, and no remedy offers a value that is then refused.

use penwalk::pipeline::Plan;
use penwalk::{Error, Message, Phrase};
use penwalk_engine::settings::{Form, Setting};

use super::bench::Bench;
use super::combination::{Combination, setting};
use super::samples::{self, MACHINES};

fn mentions(message: &Message) -> impl Iterator<Item = &'static str> {
    message.phrases().iter().filter_map(|phrase| match phrase {
        Phrase::Setting { name, .. } => Some(*name),
        _ => None,
    })
}

/// For each setting that a refusal names, the combination without it, or else with it.
pub(super) fn ways_out(combination: &Combination, refusal: &Error) -> Vec<Combination> {
    let (message, source) = (refusal.message(), combination.source);
    let named = Vec::from_iter(mentions(&message).filter_map(|name| setting(name, source)));
    let (given, absent): (Vec<&Setting>, Vec<_>) =
        named.iter().partition(|it| combination.has(&it.name));
    let mut ways = Vec::from_iter(given.iter().map(|it| combination.without(&it.name)));
    for &setting in &absent {
        let values = samples::of(setting, source).into_iter().take(2);
        ways.extend(values.map(|value| combination.with(setting, value)));
    }
    let names_machine = message.to_string().contains(&format!("the {}", combination.machine));
    if names_machine || named.iter().any(|setting| setting.name == "device") {
        let others = MACHINES.iter().map(|kind| kind[0].into());
        ways.extend(others.map(|machine| Combination { machine, ..combination.clone() }));
    }
    ways
}

pub(super) fn is_lifted(refusal: &Error, outcome: &Result<Plan, Error>) -> bool {
    outcome.as_ref().err().is_none_or(|next| next.cause() != refusal.cause())
}

/// Takes each of a remedy's alternatives that holds a value.
pub(super) fn check_offers(
    bench: &Bench,
    combination: &Combination,
    remedy: &Message,
) -> Result<(), String> {
    let says =
        |phrase: &Phrase, words: &str| matches!(phrase, Phrase::Text(it) if it.contains(words));
    for alternative in remedy.phrases().split(|phrase| says(phrase, " or ")) {
        let (mut taken, mut offered) = (combination.clone(), Vec::new());
        for (index, phrase) in alternative.iter().enumerate() {
            let Phrase::Setting { name, value } = phrase else { continue };
            let setting = setting(name, combination.source).ok_or(format!("it takes no {name}"))?;
            match value {
                _ if index > 0 && says(&alternative[index - 1], "in place of") => {
                    taken = taken.without(name)
                }
                Some(machine) if *name == "device" => taken.machine = machine.clone(),
                Some(value) => taken = taken.with(setting, value),
                None if setting.form == Form::Switch => taken = taken.with(setting, ""),
                None => {}
            }
            offered.push((*name, value.is_some()));
        }
        if offered.iter().any(|&(_, has_value)| has_value)
            && let Err(error) = bench.plan(&taken)
            && mentions(&error.message()).any(|name| offered.iter().any(|it| it.0 == name))
        {
            return Err(format!("what it offers is refused: {error}"));
        }
    }
    Ok(())
}
