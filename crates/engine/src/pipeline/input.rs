//! The content of a file that a request names or holds.

use std::borrow::Cow;
use std::path::{Path, PathBuf};

use penwalk_art::raster;
use penwalk_core::files;
use penwalk_core::limits;
use penwalk_core::problem::Error;
use serde::{Deserialize, Serialize};

/// A file's content. In JSON it is a path.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(untagged)]
#[non_exhaustive]
pub enum Input {
    /// A file, or `-` for standard input.
    Path(PathBuf),
    /// A file that is in memory already.
    #[serde(skip)]
    Bytes {
        /// What to call it. Its extension may help to tell its kind.
        name: String,
        /// All of it.
        bytes: Vec<u8>,
    },
}

impl Input {
    /// Whether a file that begins so is a photograph rather than a drawing.
    pub fn is_picture(bytes: &[u8]) -> bool {
        raster::format_name(bytes).is_some()
    }

    pub(super) fn read(&self) -> Result<Vec<u8>, Error> {
        match self {
            Self::Path(path) => files::read(path, limits::MAX_BYTES),
            Self::Bytes { name, bytes } => {
                files::check_size(name, bytes.len() as u64, limits::MAX_BYTES)?;
                Ok(bytes.clone())
            }
        }
    }

    /// How to speak of it in a message.
    pub(super) fn name(&self) -> String {
        files::name(self.as_path())
    }

    /// Its name without the folder.
    pub(super) fn title(&self) -> String {
        files::name(self.as_path().file_name().map_or(self.as_path(), Path::new))
    }

    pub(super) fn extension(&self) -> Cow<'_, str> {
        self.as_path().extension().unwrap_or_default().to_string_lossy()
    }

    fn as_path(&self) -> &Path {
        match self {
            Self::Path(path) => path,
            Self::Bytes { name, .. } => Path::new(name),
        }
    }
}
