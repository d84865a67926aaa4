//! One manual page for all commands, made from their help.

use clap::{Arg, Command};
use roff::{Inline, Roff, bold, italic, roman};

use super::{family, full_name};

const EXIT_STATUS: [(&str, &str); 4] =
    [("0", "Done."), ("1", "Failed."), ("2", "Bad usage."), ("130", "Interrupted.")];

const ENVIRONMENT: [(&str, &str); 3] = [
    ("NO_COLOR", "If set and not empty, messages have no color."),
    ("XDG_CONFIG_HOME", "On Linux, holds the folder of personal defaults; ~/.config if unset."),
    ("XDG_STATE_HOME", "On Linux, holds the journals of plots; ~/.local/state if unset."),
];

pub(super) fn render(mut root: Command) -> String {
    root.build();
    let mut page = Page::default();
    let source = format!("penwalk {}", root.get_version().unwrap_or_default());
    // roff drops an empty argument unless it is quoted. This one is the date.
    page.roff.control("TH", ["PENWALK", "1", "\"\"", &source, "User Commands"]);
    page.roff.control("nh", []).control("ad", ["l"]);
    page.roff.control("SH", ["NAME"]).text([roman(format!("penwalk - {}", summary(&root)))]);
    page.roff.control("SH", ["SYNOPSIS"]);
    page.usage(&root);
    page.roff.control("SH", ["DESCRIPTION"]);
    page.paragraphs(&description(&root));
    page.paragraphs(
        "Without --port, nothing moves. With neither -o nor --port, a command that makes a drawing \
         only prints its summary. Lengths take a unit, as in 15mm or 0.5in; a bare number is \
         millimeters.",
    );
    let commands = &family(&root)[1..];
    for command in commands {
        page.item(vec![bold(full_name(command))], &summary(command));
    }
    page.examples(&root);
    page.roff
        .control("SH", ["OPTIONS"])
        .text([roman("Every command takes these, but for --version.")]);
    root.get_arguments().for_each(|arg| page.argument(arg));
    page.roff.control("SH", ["COMMANDS"]);
    commands.iter().for_each(|command| page.command(command));
    for (heading, items) in [("EXIT STATUS", &EXIT_STATUS[..]), ("ENVIRONMENT", &ENVIRONMENT)] {
        page.roff.control("SH", [heading]);
        items.iter().for_each(|&(term, meaning)| page.item(vec![bold(term)], meaning));
    }
    page.roff.render()
}

#[derive(Default)]
struct Page<'a> {
    roff: Roff,
    /// The options that have been explained, and under which command.
    explained: Vec<(&'a Arg, &'a str)>,
}

impl<'a> Page<'a> {
    /// An option that several commands share is explained under the first.
    fn command(&mut self, command: &'a Command) {
        self.roff.control("SS", [full_name(command)]);
        self.usage(command);
        self.paragraphs(&description(command));
        let mut shared: Vec<(&str, Vec<String>)> = Vec::new();
        let is_own =
            |arg: &&Arg| !arg.is_hide_set() && !arg.is_global_set() && arg.get_id() != "help";
        for arg in command.get_arguments().filter(is_own) {
            let earlier = self
                .explained
                .iter()
                .find(|(known, _)| term(known) == term(arg) && meaning(known) == meaning(arg));
            if let (Some(long), Some(&(_, home))) = (arg.get_long(), earlier) {
                match shared.iter_mut().find(|(name, _)| *name == home) {
                    Some((_, flags)) => flags.push(format!("--{long}")),
                    None => shared.push((home, vec![format!("--{long}")])),
                }
            } else {
                self.argument(arg);
                self.explained.push((arg, full_name(command)));
            }
        }
        for (home, flags) in shared {
            self.item(vec![roman("As for "), bold(home), roman(":")], &flags.join(", "));
        }
        self.examples(command);
    }

    fn usage(&mut self, command: &Command) {
        let usage = command.clone().render_usage().to_string();
        for form in usage.trim_start_matches("Usage:").lines() {
            let arguments = form.trim().trim_start_matches(full_name(command));
            self.roff.text([bold(full_name(command)), roman(arguments)]).control("br", []);
        }
    }

    fn argument(&mut self, arg: &Arg) {
        self.item(term(arg), &meaning(arg));
    }

    fn item(&mut self, term: Vec<Inline>, meaning: &str) {
        self.roff.control("TP", []).text(term);
        for (index, line) in meaning.lines().filter(|line| !line.is_empty()).enumerate() {
            if index > 0 {
                self.roff.control("br", []);
            }
            self.roff.text([roman(line)]);
        }
    }

    fn paragraphs(&mut self, text: &str) {
        for paragraph in text.split("\n\n") {
            self.roff.control("PP", []).text([roman(paragraph)]);
        }
    }

    fn examples(&mut self, command: &Command) {
        if let Some(text) = command.get_after_long_help().or(command.get_after_help()) {
            self.roff.control("PP", []).control("nf", []);
            self.roff.text([roman(text.to_string())]).control("fi", []);
        }
    }
}

fn summary(command: &Command) -> String {
    command.get_about().map(ToString::to_string).unwrap_or_default()
}

fn description(command: &Command) -> String {
    command.get_long_about().map_or_else(|| summary(command), ToString::to_string)
}

/// Such as `-o, --output FILE`.
fn term(arg: &Arg) -> Vec<Inline> {
    let short = arg.get_short().map(|short| format!("-{short}"));
    let flags: Vec<_> =
        short.into_iter().chain(arg.get_long().map(|long| format!("--{long}"))).collect();
    let mut term = vec![bold(flags.join(", "))];
    if let (true, Some(names)) = (arg.get_action().takes_values(), arg.get_value_names()) {
        term.extend([roman(if flags.is_empty() { "" } else { " " }), italic(names.join(" "))]);
    }
    term
}

fn meaning(arg: &Arg) -> String {
    let mut lines = Vec::from_iter(arg.get_long_help().or(arg.get_help()).map(ToString::to_string));
    if !arg.get_action().takes_values() {
        return lines.concat();
    }
    let mut values = arg.get_possible_values();
    values.retain(|value| !value.is_hide_set());
    if values.iter().all(|value| value.get_help().is_some()) {
        let explained =
            values.iter().filter_map(|value| Some((value.get_name(), value.get_help()?)));
        lines.extend(explained.map(|(name, help)| format!("{name}: {help}")));
    } else {
        let names: Vec<_> = values.iter().map(|value| value.get_name()).collect();
        lines.push(format!("One of: {}", names.join(", ")));
    }
    let defaults = arg.get_default_values().iter();
    lines.extend(defaults.map(|default| format!("Default: {}", default.to_string_lossy())));
    lines.join("\n")
}
