//! The headings under which `--help` groups its flags. `-h` has none, so that it fits a screen.

use clap::Command;

/// A heading, and the flags under it.
type Group = (&'static str, &'static str);

/// For every command that takes `--port`.
const PLOTTING: &[Group] = &[
    ("Files to write", "output format show-travel show-reach"),
    ("Plotter", "device port baud handshake at-origin"),
    ("Pen", "speed travel-speed accel pen-up pen-down set overlap-lifts low-lifts"),
    (
        "Paper and position",
        "paper landscape margin fit area mirror offset crop tile overlap marks scale rotate center",
    ),
    (
        "Optimizing",
        "quickest optimize retrace bridge keep-directions keep-doubles scatter-seams pen-width \
         ink-aware",
    ),
    ("The run", "only-pen copies reink well frame"),
];

const DOODLE: &[Group] = &[
    ("Which doodle", "seed digits sheet search by from min-moves ending"),
    ("Rules", "rules lookahead list-rules print-rules"),
    ("Shapes, words and pictures", "shape word image pitch true-size contrast detail invert"),
    ("Style", "style pens colors"),
    ("Teaching", "worksheet answer pupils trace"),
];

const DRAWING: &[Group] = &[
    ("Layers and pens", "list-layers layer skip-layer layer-speed pens by-color"),
    ("Fills and text", "fill hatch hatch-angle hatch-spacing font remove-hidden"),
    ("Reading the file", "dpi pen-lift"),
];

const EVERYWHERE: &[Group] = &[("Scripts and logs", "json yes events log")];

/// A flag that is in no group stays at the top, under "Options".
pub(super) fn with_headings(command: Command) -> Command {
    let has = |flag| command.get_arguments().any(|arg| arg.get_long() == Some(flag));
    let kinds =
        [("digits", DOODLE), ("list-layers", DRAWING), ("port", PLOTTING), ("json", EVERYWHERE)];
    let groups =
        Vec::from_iter(kinds.into_iter().filter(|kind| has(kind.0)).flat_map(|kind| kind.1));
    command.mut_subcommands(with_headings).mut_args(|arg| {
        let holds = |flags: &str| flags.split(' ').any(|flag| arg.get_long() == Some(flag));
        match groups.iter().find(|(_, flags)| holds(flags)) {
            Some(&&(heading, _)) => arg.help_heading(heading),
            None => arg,
        }
    })
}
