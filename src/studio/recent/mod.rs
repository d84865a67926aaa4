//! Recent drawings with their settings, and the files that they were made from.
//!
//! They lie in one folder: `index.json`, and a file for each upload and thumbnail, named by its id.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use penwalk_core::files;
use penwalk_core::problem::{Error, ErrorKind};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::token::random_digits;

const FORMAT_VERSION: u64 = 1;
const MAX_DRAWINGS: usize = 40;
const MAX_FILES: usize = 100;
const MAX_BYTES_OF_FILES: u64 = 512 << 20;
const MAX_NAME_CHARACTERS: usize = 200;
const ID_DIGITS: usize = 16;

/// A drawing that was plotted or lined up.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Recent {
    /// The list gives it one.
    pub(super) id: String,
    /// What it is called.
    pub(super) title: String,
    /// The settings that make it again.
    pub(super) request: Value,
    /// The id of the kept file that it is made from.
    pub(super) file_id: Option<String>,
    /// That file's name, which the list fills in.
    pub(super) file_name: Option<String>,
    /// How long it takes to plot.
    pub(super) seconds: f64,
    /// Whether it waits to be plotted. If so it is never forgotten to make room.
    pub(super) lined_up: bool,
}

impl Recent {
    /// A drawing that is not kept yet.
    pub(super) fn new(title: impl Into<String>, request: Value) -> Self {
        Self { title: title.into(), request, ..Self::default() }
    }

    /// Release 0.1 kept a doodle's seed only in its title, if the seed was left to chance.
    fn recover_seed(&mut self) {
        let seed = self.title.strip_prefix("Doodle ").and_then(|seed| seed.parse::<u64>().ok());
        if let (Some(seed), Some(Value::Object(doodle))) =
            (seed, self.request.pointer_mut("/source/doodle"))
        {
            doodle.retain(|name, _| !["search", "by", "from"].contains(&name.as_str()));
            doodle.insert("seed".into(), seed.into());
        }
    }
}

#[derive(Serialize, Deserialize)]
struct KeptFile {
    id: String,
    name: String,
    bytes: u64,
}

/// Both lists have the newest first.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct Index {
    version: u64,
    drawings: Vec<Recent>,
    files: Vec<KeptFile>,
}

impl Index {
    fn is_needed(&self, file: &KeptFile) -> bool {
        self.drawings.iter().any(|it| it.lined_up && it.file_id.as_ref() == Some(&file.id))
    }

    /// Forgets the oldest of what is not lined up, but never the newest, until the limits hold.
    fn make_room(&mut self) -> Result<(), Error> {
        let full = || {
            Error::new(ErrorKind::TooLarge, "too much is lined up to keep any more")
                .with_remedy("plot some of it, or take it out of the line")
        };
        let bytes = |index: &Self| index.files.iter().map(|file| file.bytes).sum::<u64>();
        while self.files.len() > MAX_FILES || bytes(self) > MAX_BYTES_OF_FILES {
            let oldest = self.files.iter().rposition(|file| !self.is_needed(file));
            let gone = self.files.remove(oldest.filter(|&at| at > 0).ok_or_else(full)?);
            self.drawings.retain(|drawing| drawing.file_id.as_ref() != Some(&gone.id));
        }
        while self.drawings.len() > MAX_DRAWINGS {
            let oldest = self.drawings.iter().rposition(|drawing| !drawing.lined_up);
            self.drawings.remove(oldest.filter(|&at| at > 0).ok_or_else(full)?);
        }
        Ok(())
    }

    fn ids(&self) -> Vec<String> {
        let drawings = self.drawings.iter().map(|drawing| drawing.id.clone());
        drawings.chain(self.files.iter().map(|file| file.id.clone())).collect()
    }
}

#[derive(Clone)]
pub(super) struct RecentList {
    folder: PathBuf,
}

impl RecentList {
    pub(super) fn new(state_folder: &Path) -> Self {
        Self { folder: state_folder.join("recent") }
    }

    /// The recent drawings, the newest first.
    pub(super) fn drawings(&self) -> Result<Vec<Recent>, Error> {
        Ok(self.index()?.drawings)
    }

    /// Puts `drawing` first, and gives its id. It takes the place of one with the same settings,
    /// or with those by which it was `asked` for.
    pub(super) fn keep(
        &self,
        mut drawing: Recent,
        asked: &Value,
        thumbnail: &[u8],
    ) -> Result<String, Error> {
        self.add_to_index(thumbnail, |index, id| {
            let file = index.files.iter().position(|it| Some(&it.id) == drawing.file_id.as_ref());
            if let Some(at) = file {
                index.files[..=at].rotate_right(1);
                drawing.file_name = Some(index.files[0].name.clone());
            }
            index.drawings.retain(|other| ![&drawing.request, asked].contains(&&other.request));
            index.drawings.insert(0, Recent { id, ..drawing });
        })
    }

    /// Puts a recent drawing at the end of the line, or takes it out.
    pub(super) fn line_up(&self, id: &str, lined_up: bool) -> Result<(), Error> {
        self.change_index(|index| {
            if let Some(at) = index.drawings.iter().position(|drawing| drawing.id == id) {
                index.drawings[at].lined_up = lined_up;
                index.drawings[..=at].rotate_right(usize::from(lined_up));
            }
            Ok(())
        })
    }

    /// Takes a drawing off the list.
    pub(super) fn forget(&self, id: &str) -> Result<(), Error> {
        self.change_index(|index| {
            index.drawings.retain(|drawing| drawing.id != id);
            Ok(())
        })
    }

    /// A recent drawing's small picture.
    pub(super) fn thumbnail(&self, id: &str) -> Result<Option<Vec<u8>>, Error> {
        let is_kept = self.index()?.drawings.iter().any(|drawing| drawing.id == id);
        Ok(is_kept.then(|| fs::read(self.kept_path(id)).ok()).flatten())
    }

    /// Keeps a copy of a file, and gives its id. The name is only a label, and never a path.
    pub(super) fn keep_file(&self, name: &str, content: &[u8]) -> Result<String, Error> {
        let name = name.rsplit(['/', '\\']).next().unwrap_or_default().trim();
        let name = if ["", "-", ".", ".."].contains(&name) { "drawing" } else { name };
        let characters = Vec::from_iter(name.chars().filter(|c| !c.is_control()));
        // The end holds the extension.
        let name =
            String::from_iter(&characters[characters.len().saturating_sub(MAX_NAME_CHARACTERS)..]);
        let bytes = content.len() as u64;
        self.add_to_index(content, |index, id| index.files.insert(0, KeptFile { id, name, bytes }))
    }

    /// A kept file's name and content.
    pub(super) fn kept_file(&self, id: &str) -> Result<Option<(String, Vec<u8>)>, Error> {
        let file = self.index()?.files.into_iter().find(|file| file.id == id);
        let read =
            |file: KeptFile| Ok((file.name, files::read(&self.kept_path(id), MAX_BYTES_OF_FILES)?));
        file.map(read).transpose()
    }

    fn kept_path(&self, name: &str) -> PathBuf {
        self.folder.join(name)
    }

    fn index(&self) -> Result<Index, Error> {
        let path = self.kept_path("index.json");
        if !path.exists() {
            return Ok(Index::default());
        }
        let refusal = |cause: String, remedy: &str| {
            Error::new(ErrorKind::Unreadable, cause).with_remedy(remedy).within(path.display())
        };
        let damaged =
            |error| refusal(format!("it is damaged ({error})"), "delete it, to start a new list");
        let json: Value = serde_json::from_str(&files::read_text(&path)?).map_err(damaged)?;
        if json["version"].as_u64() > Some(FORMAT_VERSION) {
            return Err(refusal("a newer penwalk wrote it".into(), "upgrade, or delete it"));
        }
        let mut index: Index = serde_json::from_value(json).map_err(damaged)?;
        // An id becomes part of a path.
        let is_id = |id: &str| !id.is_empty() && id.chars().all(|c| c.is_ascii_hexdigit());
        index.drawings.retain(|drawing| is_id(&drawing.id));
        index.files.retain(|file| is_id(&file.id));
        index.drawings.iter_mut().for_each(Recent::recover_seed);
        Ok(index)
    }

    /// Saves `content` under a new id, which `enter` puts in the index.
    fn add_to_index(
        &self,
        content: &[u8],
        enter: impl FnOnce(&mut Index, String),
    ) -> Result<String, Error> {
        let id = random_digits(ID_DIGITS).map_err(unwritable)?;
        self.change_index(|index| {
            enter(index, id.clone());
            index.make_room()?;
            files::write(&self.kept_path(&id), content)
        })?;
        Ok(id)
    }

    /// One change at a time, by any thread or process. What drops out of the index is deleted.
    fn change_index(
        &self,
        change: impl FnOnce(&mut Index) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let folder = &self.folder;
        let lock = fs::create_dir_all(folder).and_then(|()| File::create(self.kept_path("lock")));
        let _held = lock.and_then(|file| file.lock().map(|()| file)).map_err(|error| {
            Error::new(
                ErrorKind::Unwritable,
                format!("cannot write in {}: {error}", folder.display()),
            )
        })?;
        let mut index = self.index()?;
        let before = index.ids();
        change(&mut index)?;
        index.version = FORMAT_VERSION;
        let text = serde_json::to_vec_pretty(&index).map_err(unwritable)?;
        files::write(&self.kept_path("index.json"), &text)?;
        let after = index.ids();
        for id in before.iter().filter(|id| !after.contains(id)) {
            fs::remove_file(self.kept_path(id)).ok();
        }
        Ok(())
    }
}

fn unwritable(error: impl ToString) -> Error {
    Error::new(ErrorKind::Unwritable, error.to_string())
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn the_oldest_make_room_but_what_is_lined_up_stays_with_its_file() {
        let folder = tempfile::tempdir().unwrap();
        let list = RecentList::new(folder.path());
        let keep = |number: usize, lined_up| {
            let file_id = list.keep_file(&format!("../{number}.svg"), b"<svg/>").ok();
            list.keep(
                Recent { file_id, lined_up, ..Recent::new("", json!(number)) },
                &Value::Null,
                b"png",
            )
        };
        keep(0, true).unwrap();
        (1..=MAX_FILES + 5).for_each(|number| drop(keep(number, false).unwrap()));
        let recent = list.drawings().unwrap();
        assert_eq!(recent.len(), MAX_DRAWINGS);
        let first = list.kept_file(recent[MAX_DRAWINGS - 1].file_id.as_ref().unwrap());
        assert_eq!(first.unwrap(), Some(("0.svg".into(), b"<svg/>".to_vec())));
        assert_eq!(fs::read_dir(list.kept_path("")).unwrap().count(), MAX_DRAWINGS + MAX_FILES + 2);

        recent.iter().for_each(|drawing| list.line_up(&drawing.id, true).unwrap());
        assert_eq!(keep(1000, true).unwrap_err().kind(), ErrorKind::TooLarge);
    }
}
