//! Tells when a sender opens or closes the port, which a pseudo-terminal does not show by itself.

use std::os::fd::OwnedFd;
use std::path::Path;

#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(not(target_os = "linux"), allow(dead_code))]
pub(super) enum Ring {
    Opened,
    Closed,
}

#[cfg_attr(not(target_os = "linux"), allow(dead_code))]
pub(super) struct Doorbell {
    events: OwnedFd,
    port_watch: i32,
}

#[cfg(target_os = "linux")]
impl Doorbell {
    pub(super) fn new(port: &Path) -> Option<Self> {
        use rustix::fs::inotify::{self, CreateFlags, WatchFlags};

        let events = inotify::init(CreateFlags::CLOEXEC | CreateFlags::NONBLOCK).ok()?;
        let watch =
            |path| inotify::add_watch(&events, path, WatchFlags::OPEN | WatchFlags::CLOSE).ok();
        // The kernel merges equal events that follow each other. The folder's own keep them apart.
        port.parent().and_then(watch);
        Some(Self { port_watch: watch(port)?, events })
    }

    pub(super) fn rings(&self) -> Vec<Ring> {
        use rustix::fs::inotify::{ReadFlags, Reader};

        let mut buffer = [std::mem::MaybeUninit::uninit(); 1024];
        let (mut reader, mut rings) = (Reader::new(&self.events, &mut buffer), Vec::new());
        while let Ok(event) = reader.next() {
            if event.wd() == self.port_watch {
                let is_opening = event.events().contains(ReadFlags::OPEN);
                rings.push(if is_opening { Ring::Opened } else { Ring::Closed });
            }
        }
        rings
    }
}

#[cfg(not(target_os = "linux"))]
impl Doorbell {
    pub(super) fn new(_port: &Path) -> Option<Self> {
        None
    }

    pub(super) fn rings(&self) -> Vec<Ring> {
        Vec::new()
    }
}
