//! The secret that lets a browser or a script into the studio.

use std::io::{self, Write};
use std::path::PathBuf;
use std::{fs, iter};

use penwalk_core::problem::{Error, ErrorKind};
use rand::TryRng;

use super::Store;

const TOKEN_DIGITS: usize = 32;

impl Store {
    /// The kept token. It is made anew if there is none, or if others could have read it.
    pub fn token(&self) -> Result<String, Error> {
        let kept = fs::read_to_string(self.token_path()).unwrap_or_default();
        let token = kept.trim_start_matches('\u{feff}').trim();
        let is_whole =
            token.len() >= TOKEN_DIGITS && token.chars().all(|c| c.is_ascii_alphanumeric());
        if is_whole && self.token_is_private() { Ok(token.into()) } else { self.replace_token() }
    }

    /// Makes a new token, in a file that only its owner can read.
    pub fn replace_token(&self) -> Result<String, Error> {
        let write = || -> io::Result<String> {
            let token = random_digits(TOKEN_DIGITS)?;
            fs::create_dir_all(&self.state)?;
            // Such a file is private from its first moment.
            let mut file = tempfile::NamedTempFile::new_in(&self.state)?;
            writeln!(file, "{token}")?;
            file.as_file().sync_all()?;
            file.persist(self.token_path())?;
            Ok(token)
        };
        write().map_err(|error| {
            let cause = format!("cannot write {}: {error}", self.token_path().display());
            Error::new(ErrorKind::Unwritable, cause)
                .with_remedy("check that its folder may be written")
        })
    }

    fn token_path(&self) -> PathBuf {
        self.state.join("token")
    }

    #[cfg(unix)]
    fn token_is_private(&self) -> bool {
        use std::os::unix::fs::PermissionsExt;
        fs::metadata(self.token_path()).is_ok_and(|file| file.permissions().mode() & 0o077 == 0)
    }

    /// The user's folder is private on other systems.
    #[cfg(not(unix))]
    fn token_is_private(&self) -> bool {
        true
    }
}

/// So many hexadecimal digits from the system's generator, in eights.
pub(super) fn random_digits(count: usize) -> io::Result<String> {
    let eight = || rand::rngs::SysRng.try_next_u32().map(|bits| format!("{bits:08x}"));
    let digits: Result<String, _> = iter::repeat_with(eight).take(count / 8).collect();
    digits.map_err(|error| io::Error::other(error.to_string()))
}
