//! `penwalk completions`, `penwalk man` and `penwalk schema`.

#[cfg(test)]
mod help_tests;
mod man_page;
mod outline;
#[cfg(test)]
mod reference_tests;

use clap_complete::Shell;
use penwalk_engine::settings;
use serde_json::json;

use crate::cli::console::Console;

#[derive(clap::Subcommand)]
pub(in crate::cli) enum Command {
    /// Print a script that completes commands and flags in a shell
    #[command(after_help = COMPLETIONS_EXAMPLES)]
    Completions {
        /// Your shell
        #[arg(ignore_case = true)]
        shell: Shell,
    },
    /// Print the manual page, which covers every command
    #[command(after_help = MAN_EXAMPLES)]
    Man,
    /// Print the JSON Schema of a request, which declares every setting
    #[command(after_help = "Examples:\n  penwalk schema > request.schema.json")]
    Schema,
}

const COMPLETIONS_EXAMPLES: &str = "Examples:
  penwalk completions bash > ~/.local/share/bash-completion/completions/penwalk
  penwalk completions zsh > ~/.zfunc/_penwalk
  penwalk completions fish > ~/.config/fish/completions/penwalk.fish";

const MAN_EXAMPLES: &str = "Examples:
  penwalk man | man -l -
  penwalk man > ~/.local/share/man/man1/penwalk.1";

pub(super) fn run(command: Command, mut root: clap::Command, console: &Console) {
    let text = match command {
        Command::Completions { shell } => {
            // The generator panics if a write fails, so it must not see a pipe.
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut root, "penwalk", &mut script);
            String::from_utf8_lossy(&script).into_owned()
        }
        Command::Schema if console.wants_json() => return console.json(settings::schema()),
        Command::Schema => format!("{:#}\n", settings::schema()),
        Command::Man => man_page::render(root),
    };
    if console.wants_json() { console.json(json!({ "text": text })) } else { console.pipe(text) }
}
