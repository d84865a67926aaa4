//! All commands and their arguments, as the manual page and the reference both list them.

use clap::{Arg, Command};

/// What the help says of an argument.
#[derive(Clone, PartialEq)]
pub(super) struct Entry {
    /// Such as `-o, --output`. It is empty for an argument that is known by its place.
    pub(super) flags: String,
    /// Such as `FILE`.
    pub(super) value_name: Option<String>,
    pub(super) help: Option<String>,
    pub(super) long_help: Option<String>,
    /// The values that it takes, if they are few, each with any help of its own.
    pub(super) values: Vec<(String, Option<String>)>,
    /// Whether `help` names those already.
    pub(super) help_names_values: bool,
    pub(super) defaults: Vec<String>,
}

/// An option that several commands share is explained under the first.
pub(super) struct Section<'a> {
    pub(super) command: &'a Command,
    pub(super) own: Vec<Entry>,
    /// The names of earlier commands, each with the flags that are explained there.
    pub(super) shared: Vec<(&'a str, Vec<String>)>,
}

impl Entry {
    pub(super) fn of(arg: &Arg) -> Self {
        let takes_values = arg.get_action().takes_values();
        let short = arg.get_short().map(|short| format!("-{short}"));
        let flags = short.into_iter().chain(arg.get_long().map(|long| format!("--{long}")));
        let values = arg.get_possible_values().into_iter().filter(|it| !it.is_hide_set());
        let values =
            values.map(|it| (it.get_name().into(), it.get_help().map(ToString::to_string)));
        let defaults = arg.get_default_values().iter().filter(|_| takes_values);
        Self {
            flags: Vec::from_iter(flags).join(", "),
            value_name: arg.get_value_names().filter(|_| takes_values).map(|names| names.join(" ")),
            help: arg.get_help().map(ToString::to_string),
            long_help: arg.get_long_help().map(ToString::to_string),
            values: values.collect(),
            help_names_values: arg.is_hide_possible_values_set(),
            defaults: defaults.map(|default| default.to_string_lossy().into_owned()).collect(),
        }
    }

    pub(super) fn value_list(&self) -> String {
        Vec::from_iter(self.values.iter().map(|(name, _)| name.as_str())).join(", ")
    }
}

/// One for `root`, which must be built, and one for each command under it.
pub(super) fn sections(root: &Command) -> Vec<Section<'_>> {
    let mut sections: Vec<Section> = Vec::new();
    for command in family(root) {
        let mut section = Section { command, own: Vec::new(), shared: Vec::new() };
        for arg in shown(command).filter(|arg| !arg.is_global_set() || sections.is_empty()) {
            let entry = Entry::of(arg);
            let earlier = sections.iter().find(|earlier| earlier.own.contains(&entry));
            let Some((earlier, long)) = earlier.zip(arg.get_long()) else {
                section.own.push(entry);
                continue;
            };
            let (home, flag) = (full_name(earlier.command), format!("--{long}"));
            match section.shared.iter_mut().find(|(name, _)| *name == home) {
                Some((_, flags)) => flags.push(flag),
                None => section.shared.push((home, vec![flag])),
            }
        }
        sections.push(section);
    }
    sections
}

pub(super) fn shown(command: &Command) -> impl Iterator<Item = &Arg> {
    command.get_arguments().filter(|arg| !arg.is_hide_set() && arg.get_id() != "help")
}

/// A built command and all that lie under it, each before its own subcommands.
pub(super) fn family(command: &Command) -> Vec<&Command> {
    let subcommands =
        command.get_subcommands().filter(|sub| !sub.is_hide_set() && sub.get_name() != "help");
    std::iter::once(command).chain(subcommands.flat_map(family)).collect()
}

/// Such as `penwalk patterns sheets`.
pub(super) fn full_name(command: &Command) -> &str {
    command.get_bin_name().unwrap_or(command.get_name())
}
