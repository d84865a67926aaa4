//! The device, port and paper that are assumed where a request names none.

use std::path::{Path, PathBuf};

use anyhow::{anyhow, ensure};
use penwalk_core::files;
use penwalk_core::problem::{Error, ErrorKind, OrKind, message};
use penwalk_core::sheet::Page;
use serde::{Deserialize, Serialize};

use super::Store;

const FORMAT_VERSION: i64 = 1;

/// What is assumed where a request does not say.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Defaults {
    /// A profile's name or file.
    pub device: Option<String>,
    /// What the port `auto` tries first. It is never used without being asked for.
    pub port: Option<String>,
    /// A paper's name or size.
    pub paper: Option<String>,
}

impl Defaults {
    pub fn page(&self) -> Option<Page> {
        self.paper.as_ref()?.parse().ok()
    }

    fn check_paper(&self) -> anyhow::Result<()> {
        let page = self.paper.as_deref().map(str::parse::<Page>).transpose();
        page.map(drop).map_err(|remedy| anyhow!("`paper` is no paper: {remedy}"))
    }

    fn parse(text: &str) -> anyhow::Result<Self> {
        let table: toml::Table = text.parse()?;
        let mut table: toml::Table =
            table.into_iter().map(|(key, value)| (key.to_lowercase(), value)).collect();
        ensure!(
            table.remove("version").is_none_or(|it| it.as_integer() == Some(FORMAT_VERSION)),
            "this penwalk reads only version {FORMAT_VERSION}"
        );
        let defaults: Self = table.try_into()?;
        defaults.check_paper().map(|()| defaults)
    }
}

impl Store {
    /// The file that holds the defaults.
    pub fn defaults_path(&self) -> PathBuf {
        self.settings.join("defaults.toml")
    }

    /// The saved defaults, or none if there is no file.
    pub fn defaults(&self) -> Result<Defaults, Error> {
        let path = self.defaults_path();
        if !path.exists() {
            return Ok(Defaults::default());
        }
        Defaults::parse(&files::read_text(&path)?).map_err(|error| {
            let cause = format!("cannot use {}: {}", path.display(), error.to_string().trim());
            Error::new(ErrorKind::BadDefaults, cause)
                .with_remedy(message!("correct it, or run <defaults> with [clear]"))
        })
    }

    /// Checks and saves `defaults`. Gives them as saved, with paths that hold in any folder.
    pub fn save_defaults(&self, mut defaults: Defaults) -> Result<Defaults, Error> {
        defaults.check_paper().or_kind(ErrorKind::Usage)?;
        if let Some(name) = &mut defaults.device {
            self.profile(name)?;
            if let Some(file) = Path::new(name).canonicalize().ok().filter(|path| path.is_file()) {
                *name = file.display().to_string();
            }
        }
        defaults.port = defaults.port.as_deref().map(super::journal::full_port_name);
        let keys = toml::to_string(&defaults).or_kind(ErrorKind::BadDefaults)?;
        let text = format!("version = {FORMAT_VERSION}\n{keys}");
        super::save(&self.defaults_path(), text.as_bytes()).map(|()| defaults)
    }
}
