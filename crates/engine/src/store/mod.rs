//! What penwalk keeps between runs: the user's profiles and defaults, the journals of plots, and recent drawings.

mod defaults;
mod journal;
mod machines;
mod recent;
mod token;

use std::fs;
use std::path::{Path, PathBuf};

pub use defaults::Defaults;
pub use journal::Journal;
pub use journal::{Doubt, PlotState, SavedPlot};
pub use recent::Recent;

use penwalk_core::files;
use penwalk_core::problem::{Error, ErrorKind};
use penwalk_machine::device::{Profile, built_in_names, no_such_device};

/// The folders that hold them. Nothing else in the library reads the environment for a path.
#[derive(Clone, Debug)]
pub struct Store {
    settings: PathBuf,
    state: PathBuf,
}

impl Store {
    /// Keeps profiles and defaults in `settings`, and journals in `state`. Both are made as needed.
    pub fn new(settings: impl Into<PathBuf>, state: impl Into<PathBuf>) -> Self {
        Self { settings: settings.into(), state: state.into() }
    }

    /// The folders that the command line uses, so that both see the same profiles and plots.
    ///
    /// `XDG_CONFIG_HOME` and `XDG_STATE_HOME` are honored on every system.
    pub fn for_user() -> Self {
        let folder = |variable, usual: Option<PathBuf>| {
            let chosen = std::env::var_os(variable).map(PathBuf::from);
            let chosen = chosen.filter(|path| path.is_absolute());
            chosen.or(usual).unwrap_or_else(std::env::temp_dir).join("penwalk")
        };
        Self::new(
            folder("XDG_CONFIG_HOME", dirs::config_dir()),
            folder("XDG_STATE_HOME", dirs::state_dir().or_else(dirs::data_local_dir)),
        )
    }

    /// The names of the built-in profiles, and then of the user's own.
    pub fn profile_names(&self) -> Vec<String> {
        let entries = fs::read_dir(self.settings.join("devices")).into_iter().flatten().flatten();
        let mut own: Vec<_> = entries
            .filter_map(|entry| Some(entry.file_name().to_str()?.strip_suffix(".toml")?.to_owned()))
            .collect();
        own.sort();
        built_in_names().map(str::to_owned).chain(own).collect()
    }

    /// A built-in profile, one of the user's own, or the one in the file that `name` leads to.
    pub fn profile(&self, name: &str) -> Result<Profile, Error> {
        if built_in_names().any(|known| known.eq_ignore_ascii_case(name)) {
            return Profile::built_in(name);
        }
        let path = match Path::new(name) {
            path if path.is_file() || path.extension().is_some() => path.to_owned(),
            path if path.components().count() > 1 => path.to_owned(),
            _ => self.find_profile(name).ok_or_else(|| no_such_device(name))?,
        };
        let own =
            |base: &str| self.find_profile(base).map(|path| files::read_text(&path)).transpose();
        Profile::from_toml_with_bases(&files::read_text(&path)?, &own)
            .map_err(|error| error.within(format!("cannot use the profile {}", path.display())))
    }

    /// The file of one of the user's own profiles, whose name may be typed in any case.
    fn find_profile(&self, name: &str) -> Option<PathBuf> {
        let alike = self.profile_names().into_iter().filter(|it| it.eq_ignore_ascii_case(name));
        let names = [name.to_owned()].into_iter().chain(alike);
        names.map(|name| self.profile_path(&name)).find(|path| path.is_file())
    }

    pub fn profile_path(&self, name: &str) -> PathBuf {
        self.settings.join("devices").join(format!("{name}.toml"))
    }

    /// Saves `profile` as one of the user's own, under its name.
    pub fn save_profile(&self, profile: &Profile) -> Result<PathBuf, Error> {
        let path = self.profile_path(&profile.name);
        save(&path, profile.to_toml()?.as_bytes())?;
        Ok(path)
    }

    /// Where the end of the talk with a machine is kept when it belongs to no journal.
    pub fn last_wire_log(&self) -> PathBuf {
        self.state.join("last.log")
    }
}

/// Writes one of the store's files, and its folder if need be.
pub fn save(path: &Path, bytes: &[u8]) -> Result<(), Error> {
    if let Some(folder) = path.parent() {
        fs::create_dir_all(folder).map_err(|error| {
            let cause = format!("cannot make the folder {}: {error}", folder.display());
            Error::new(ErrorKind::Unwritable, cause)
        })?;
    }
    files::write(path, bytes)
}
