//! A store that needs no disk, thread or clock.

use std::collections::BTreeMap;
use std::io::{self, Cursor, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use penwalk_core::files;
use penwalk_core::problem::{Error, ErrorKind};

use super::backend::{Backend, LockedFile, OpenFile};

/// A file is locked while anyone but the store holds it.
type SharedBytes = Arc<Mutex<Vec<u8>>>;

#[derive(Debug, Default)]
pub(super) struct InMemory {
    files: Mutex<BTreeMap<PathBuf, SharedBytes>>,
    ticks: AtomicU64,
}

fn held<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl InMemory {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        Ok(held(held(&self.files).get(path).ok_or(io::ErrorKind::NotFound)?).clone())
    }

    fn put(&self, path: &Path, bytes: Vec<u8>) {
        held(&self.files).insert(path.into(), Arc::new(bytes.into()));
    }
}

impl Backend for InMemory {
    fn list(&self, folder: &Path) -> Vec<PathBuf> {
        held(&self.files).keys().filter(|path| path.parent() == Some(folder)).cloned().collect()
    }

    fn is_file(&self, path: &Path) -> bool {
        held(&self.files).contains_key(path)
    }

    fn open(&self, path: &Path) -> io::Result<Box<dyn OpenFile>> {
        Ok(Box::new(Cursor::new(self.read(path)?)))
    }

    fn read_text(&self, path: &Path) -> Result<String, Error> {
        let cause = format!("there is no {} in a store that is in memory", path.display());
        files::decode_text(&self.read(path).map_err(|_| Error::new(ErrorKind::Unreadable, cause))?)
    }

    fn write(&self, path: &Path, bytes: &[u8]) -> Result<(), Error> {
        self.put(path, bytes.into());
        Ok(())
    }

    fn create(&self, path: &Path, parts: &[String]) -> io::Result<()> {
        self.put(path, parts.concat().into());
        Ok(())
    }

    fn copy(&self, from: &Path, to: &Path) -> io::Result<()> {
        self.read(from).map(|bytes| self.put(to, bytes))
    }

    fn remove(&self, path: &Path) -> io::Result<()> {
        held(&self.files).remove(path).map(drop).ok_or(io::ErrorKind::NotFound.into())
    }

    fn lock(&self, path: &Path) -> io::Result<Option<Box<dyn LockedFile>>> {
        let files = held(&self.files);
        let file = files.get(path).ok_or(io::ErrorKind::NotFound)?;
        Ok((Arc::strong_count(file) == 1).then(|| Box::new(file.clone()) as _))
    }

    fn is_locked(&self, path: &Path, _waits: bool) -> bool {
        held(&self.files).get(path).is_some_and(|file| Arc::strong_count(file) > 1)
    }

    /// A tick for each reading is enough to tell which plot came first.
    fn now(&self) -> Duration {
        Duration::from_millis(self.ticks.fetch_add(1, Ordering::Relaxed))
    }
}

impl LockedFile for SharedBytes {
    fn write_at(&mut self, offset: u64, bytes: &[u8]) -> io::Result<()> {
        let mut file = held(self);
        let mut cursor = Cursor::new(&mut *file);
        cursor.set_position(offset);
        cursor.write_all(bytes)
    }

    fn set_len(&mut self, length: u64) -> io::Result<()> {
        held(self).resize(length as usize, 0);
        Ok(())
    }
}
