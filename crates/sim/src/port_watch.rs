//! Tells when a sender opens or closes the port, which a pseudo-terminal does not show by itself.

use std::os::fd::OwnedFd;
use std::path::Path;

#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(not(target_os = "linux"), allow(dead_code))]
pub(super) enum PortEvent {
    Opened,
    Closed,
}

#[cfg_attr(not(target_os = "linux"), allow(dead_code))]
pub(super) struct PortWatch {
    events: OwnedFd,
    watch_id: i32,
}

#[cfg(target_os = "linux")]
impl PortWatch {
    pub(super) fn new(port: &Path) -> Option<Self> {
        use rustix::fs::inotify::{self, CreateFlags, WatchFlags};

        let events = inotify::init(CreateFlags::CLOEXEC | CreateFlags::NONBLOCK).ok()?;
        let watch =
            |path| inotify::add_watch(&events, path, WatchFlags::OPEN | WatchFlags::CLOSE).ok();
        // The kernel merges equal events that follow each other. The folder's own keep them apart.
        port.parent().and_then(watch);
        Some(Self { watch_id: watch(port)?, events })
    }

    pub(super) fn events(&self) -> Vec<PortEvent> {
        use rustix::fs::inotify::{ReadFlags, Reader};

        let mut buffer = [std::mem::MaybeUninit::uninit(); 1024];
        let (mut reader, mut events) = (Reader::new(&self.events, &mut buffer), Vec::new());
        while let Ok(event) = reader.next() {
            if event.wd() == self.watch_id {
                let is_opening = event.events().contains(ReadFlags::OPEN);
                events.push(if is_opening { PortEvent::Opened } else { PortEvent::Closed });
            }
        }
        events
    }
}

#[cfg(not(target_os = "linux"))]
impl PortWatch {
    pub(super) fn new(_port: &Path) -> Option<Self> {
        None
    }

    pub(super) fn events(&self) -> Vec<PortEvent> {
        Vec::new()
    }
}
