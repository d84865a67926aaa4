//! A store in the file system, which all of a user's programs share.

use std::fs::{self, File, TryLockError};
use std::io::{self, BufReader, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, SyncSender};
use std::thread;
use std::time::{Duration, SystemTime};

use penwalk_core::files::{self, Staged};
use penwalk_core::problem::{Error, ErrorKind};

use super::backend::{Backend, LockedFile, OpenFile};

const LOCK_RETRY: Duration = Duration::from_millis(20);
/// A power cut loses at most this much progress. A killed process loses none.
const SYNC_INTERVAL: Duration = Duration::from_millis(200);

#[derive(Debug)]
pub(super) struct Disk;

impl Backend for Disk {
    fn list(&self, folder: &Path) -> Vec<PathBuf> {
        fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path()).collect()
    }

    fn is_file(&self, path: &Path) -> bool {
        path.is_file()
    }

    fn open(&self, path: &Path) -> io::Result<Box<dyn OpenFile>> {
        Ok(Box::new(BufReader::new(File::open(path)?)))
    }

    fn read_text(&self, path: &Path) -> Result<String, Error> {
        files::read_text(path)
    }

    fn write(&self, path: &Path, bytes: &[u8]) -> Result<(), Error> {
        if let Some(folder) = path.parent() {
            fs::create_dir_all(folder).map_err(|error| {
                let cause = format!("cannot make the folder {}: {error}", folder.display());
                Error::new(ErrorKind::Unwritable, cause)
            })?;
        }
        files::write(path, bytes)
    }

    fn create(&self, path: &Path, parts: &[String]) -> io::Result<()> {
        let folder = path.parent().unwrap_or(path);
        fs::create_dir_all(folder)?;
        Staged::write(path, |out| parts.iter().try_for_each(|part| out.write_all(part.as_bytes())))
            .and_then(Staged::commit)
            .map_err(io::Error::other)?;
        // Not every system can sync a folder.
        File::open(folder).and_then(|folder| folder.sync_all()).ok();
        Ok(())
    }

    fn copy(&self, from: &Path, to: &Path) -> io::Result<()> {
        fs::copy(from, to).map(drop)
    }

    fn remove(&self, path: &Path) -> io::Result<()> {
        fs::remove_file(path)
    }

    fn lock(&self, path: &Path) -> io::Result<Option<Box<dyn LockedFile>>> {
        let file = File::options().write(true).open(path)?;
        let lock = File::options().append(true).create(true).open(lock_path(path))?;
        if stays_locked(true, || lock.try_lock()) {
            return Ok(None);
        }
        // Syncing can take longer than the plotter's buffer lasts, so it has its own thread.
        let (ask_for_sync, asked) = mpsc::sync_channel(1);
        let for_sync = file.try_clone()?;
        thread::Builder::new().spawn(move || {
            for () in asked {
                for_sync.sync_data().ok();
                thread::sleep(SYNC_INTERVAL);
            }
        })?;
        Ok(Some(Box::new(DiskFile { file, _lock: lock, ask_for_sync })))
    }

    fn is_locked(&self, path: &Path, waits: bool) -> bool {
        File::open(lock_path(path)).is_ok_and(|file| stays_locked(waits, || file.try_lock_shared()))
    }

    fn now(&self) -> Duration {
        SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default()
    }

    fn exists(&self, path: &Path) -> bool {
        path.exists()
    }

    fn real_path(&self, path: &Path) -> Option<PathBuf> {
        path.canonicalize().ok()
    }

    fn has_port(&self, name: &str) -> bool {
        penwalk_machine::port::exists(name)
    }

    fn process_id(&self) -> u32 {
        std::process::id()
    }
}

/// On Windows nobody else could read a locked file, so another stands in for it.
pub(super) fn lock_path(path: &Path) -> PathBuf {
    if cfg!(windows) { path.with_extension("lock") } else { path.into() }
}

/// A lock that goes at once was that of a penwalk that only looked, or that had just been killed.
fn stays_locked(waits: bool, try_lock: impl Fn() -> Result<(), TryLockError>) -> bool {
    (0..if waits { 10 } else { 1 }).all(|_| {
        let is_taken = matches!(try_lock(), Err(TryLockError::WouldBlock));
        thread::sleep(if is_taken && waits { LOCK_RETRY } else { Duration::ZERO });
        is_taken
    })
}

struct DiskFile {
    file: File,
    _lock: File,
    ask_for_sync: SyncSender<()>,
}

impl LockedFile for DiskFile {
    fn write_at(&mut self, offset: u64, bytes: &[u8]) -> io::Result<()> {
        self.file.seek(SeekFrom::Start(offset))?;
        self.file.write_all(bytes)
    }

    fn set_len(&mut self, length: u64) -> io::Result<()> {
        self.file.set_len(length)
    }

    fn sync(&self) {
        self.file.sync_data().ok();
    }

    fn sync_soon(&self) {
        self.ask_for_sync.try_send(()).ok();
    }
}
