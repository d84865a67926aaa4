//! Records the talk with a machine: all of it on request, and always its end.
//!
//! Other threads do the writing, so that a slow disk or a full pipe never holds up a plot.

use std::collections::VecDeque;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};
use std::thread;
use std::time::Duration;

use penwalk_core::problem::{Error, ErrorKind, Warning, WarningKind};
use penwalk_machine::device::Profile;

use crate::store;

const TAIL_BYTES: usize = 64 << 10;
/// A killed process loses this much of the tail.
const TAIL_INTERVAL: Duration = Duration::from_secs(1);
/// A file that is this far behind is given up.
const MAX_BACKLOG_BYTES: usize = 256 << 20;
const LONGEST_FLUSH: Duration = Duration::from_secs(2);

#[derive(Clone, Copy)]
pub(super) enum Traffic {
    Sent,
    Received,
    Remark,
}

#[derive(Clone, Default)]
pub(super) struct WireLog(Arc<Shared>);

#[derive(Default)]
struct Shared {
    state: Mutex<LogState>,
    /// Held while the tail is written, so that an older one cannot replace a newer.
    saving: Mutex<()>,
}

#[derive(Default)]
struct LogState {
    tail: VecDeque<u8>,
    tail_path: Option<PathBuf>,
    is_saved: bool,
    /// The way to the thread that writes the whole log, and how much it has yet to write.
    whole: Option<Sender<LogOrder>>,
    backlog_bytes: usize,
    trouble: Option<String>,
}

enum LogOrder {
    Write(String),
    /// Answer once all before this is written.
    Flush(Sender<()>),
}

impl WireLog {
    /// `whole` is the file that gets everything. It is added to, so that no evidence is lost.
    pub(super) fn new(whole: Option<&Path>) -> Result<Self, Error> {
        let log = Self::default();
        if let Some(path) = whole {
            let unwritable = |error| {
                Error::new(
                    ErrorKind::Unwritable,
                    format!("cannot write {}: {error}", path.display()),
                )
                .with_remedy("check that the folder exists and may be written")
            };
            let file = File::options().append(true).create(true).open(path).map_err(unwritable)?;
            let (sender, orders) = mpsc::channel();
            let shared = Arc::downgrade(&log.0);
            thread::Builder::new()
                .spawn(move || write_whole(file, orders, &shared))
                .map_err(unwritable)?;
            log.state().whole = Some(sender);
        }
        let shared = Arc::downgrade(&log.0);
        let keep_saving = move || {
            while let Some(shared) = shared.upgrade() {
                Self(shared).save_tail();
                thread::sleep(TAIL_INTERVAL);
            }
        };
        // Without this thread the tail is still saved at the end of each task.
        thread::Builder::new().spawn(keep_saving).ok();
        Ok(log)
    }

    fn state(&self) -> MutexGuard<'_, LogState> {
        self.0.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// What an earlier run of the same plot left there comes first.
    pub(super) fn continue_tail_at(&self, path: PathBuf) {
        let earlier = fs::read(&path).unwrap_or_default();
        let mut state = self.state();
        earlier.iter().rev().take(TAIL_BYTES).for_each(|&byte| state.tail.push_front(byte));
        state.tail_path = Some(path);
    }

    pub(super) fn keep_tail_at(&self, path: PathBuf) {
        self.state().tail_path = Some(path);
    }

    pub(super) fn note_opening(&self, port: &str, profile: &Profile) {
        let (version, name) = (env!("CARGO_PKG_VERSION"), &profile.name);
        let remark = format!("penwalk {version} opens {port}, for {name}");
        self.record(Duration::ZERO, Traffic::Remark, remark.as_bytes());
    }

    pub(super) fn record_error(&self, time: Duration, error: &io::Error) {
        self.record(time, Traffic::Remark, error.to_string().as_bytes());
    }

    pub(super) fn record(&self, time: Duration, direction: Traffic, bytes: &[u8]) {
        let mut state = self.state();
        if bytes.is_empty() || (state.whole.is_none() && state.tail_path.is_none()) {
            return;
        }
        let sign = ['>', '<', '#'][direction as usize];
        let line = format!("{:9.3} {sign} {}\n", time.as_secs_f64(), bytes.escape_ascii());
        state.tail.extend(line.as_bytes());
        state.is_saved = false;
        while state.tail.len() > TAIL_BYTES {
            while state.tail.pop_front().is_some_and(|byte| byte != b'\n') {}
        }
        if let Some(whole) = &state.whole {
            let length = line.len();
            whole.send(LogOrder::Write(line)).ok();
            state.backlog_bytes += length;
            if state.backlog_bytes > MAX_BACKLOG_BYTES {
                state.give_up("it cannot keep up");
            }
        }
    }

    /// Brings both files up to date. Gives the one that holds the tail, if there is any.
    pub(super) fn save(&self) -> Option<PathBuf> {
        let (done, flushed) = mpsc::channel();
        let is_asked =
            self.state().whole.as_ref().is_some_and(|it| it.send(LogOrder::Flush(done)).is_ok());
        if is_asked && flushed.recv_timeout(LONGEST_FLUSH).is_err() {
            self.state().give_up("it cannot keep up");
        }
        self.save_tail()
    }

    fn save_tail(&self) -> Option<PathBuf> {
        let _saving = self.0.saving.lock().unwrap_or_else(PoisonError::into_inner);
        let (path, unsaved) = {
            let mut state = self.state();
            let path = state.tail_path.clone().filter(|_| !state.tail.is_empty())?;
            let was_saved = std::mem::replace(&mut state.is_saved, true);
            (path, (!was_saved).then(|| Vec::from(state.tail.clone())))
        };
        if unsaved.is_some_and(|tail| store::save(&path, &tail).is_err()) {
            self.state().is_saved = false;
            return None;
        }
        Some(path)
    }

    pub(super) fn take_warning(&self) -> Option<Warning> {
        let cause = format!("the log has been given up: {}", self.state().trouble.take()?);
        Some(Warning::new(WarningKind::Log, cause))
    }
}

impl LogState {
    fn give_up(&mut self, reason: impl ToString) {
        if self.whole.take().is_some() {
            self.trouble = Some(reason.to_string());
        }
    }
}

fn write_whole(file: File, orders: Receiver<LogOrder>, shared: &Weak<Shared>) {
    let mut file = io::BufWriter::new(file);
    let mut write = |order| match order {
        Some(LogOrder::Write(line)) => file.write_all(line.as_bytes()).map(|()| line.len()),
        Some(LogOrder::Flush(done)) => file.flush().map(|()| done.send(())).map(|_| 0),
        None => file.flush().map(|()| 0),
    };
    // The file is flushed whenever the line falls quiet, so that it can be watched.
    while let Ok(first) = orders.recv() {
        let batch = [first].into_iter().chain(orders.try_iter().take(1000)).map(Some).chain([None]);
        let written = batch.map(&mut write).sum::<io::Result<usize>>();
        let Some(log) = shared.upgrade().map(WireLog) else { return };
        let mut state = log.state();
        match written {
            Ok(length) => state.backlog_bytes -= length,
            Err(error) => return state.give_up(error),
        }
    }
}
