//! One manual page for all commands, made from their help.

use clap::Command;
use roff::{Inline, Roff, bold, italic, roman};

use super::outline::{Entry, Section, full_name, sections};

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
    let commands = &sections(&root)[1..];
    for Section { command, .. } in commands {
        page.item(vec![bold(full_name(command))], &summary(command));
    }
    page.examples(&root);
    page.roff
        .control("SH", ["OPTIONS"])
        .text([roman("Every command takes these, but for --version.")]);
    root.get_arguments().for_each(|arg| page.argument(&Entry::of(arg)));
    page.roff.control("SH", ["COMMANDS"]);
    commands.iter().for_each(|section| page.command(section));
    for (heading, items) in [("EXIT STATUS", &EXIT_STATUS[..]), ("ENVIRONMENT", &ENVIRONMENT)] {
        page.roff.control("SH", [heading]);
        items.iter().for_each(|&(term, meaning)| page.item(vec![bold(term)], meaning));
    }
    page.roff.render()
}

#[derive(Default)]
struct Page {
    roff: Roff,
}

impl Page {
    fn command(&mut self, Section { command, own, shared }: &Section) {
        self.roff.control("SS", [full_name(command)]);
        self.usage(command);
        self.paragraphs(&description(command));
        own.iter().for_each(|entry| self.argument(entry));
        for (home, flags) in shared {
            self.item(vec![roman("As for "), bold(*home), roman(":")], &flags.join(", "));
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

    fn argument(&mut self, entry: &Entry) {
        let mut term = vec![bold(&entry.flags)];
        if let Some(name) = &entry.value_name {
            term.extend([roman(if entry.flags.is_empty() { "" } else { " " }), italic(name)]);
        }
        self.item(term, &meaning(entry));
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

fn meaning(entry: &Entry) -> String {
    let mut lines = Vec::from_iter(entry.long_help.as_ref().or(entry.help.as_ref()).cloned());
    let explained =
        entry.values.iter().map(|(name, help)| Some(format!("{name}: {}", help.as_ref()?)));
    let explained: Option<Vec<_>> = explained.collect();
    lines.extend(explained.unwrap_or_else(|| vec![format!("One of: {}", entry.value_list())]));
    lines.extend(entry.defaults.iter().map(|default| format!("Default: {default}")));
    lines.join("\n")
}
