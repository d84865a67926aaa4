//! The program that an Arduino runs first, in case a new firmware is on its way.

use std::time::Duration;

use super::build::Build;
use super::world::World;

#[derive(Clone, Copy)]
pub(super) struct BootLoader {
    is_mega: bool,
    pub(super) ends_at: Duration,
}

impl BootLoader {
    const WAIT: Duration = Duration::from_secs(1);
    /// No source gives this figure, only that each byte starts the wait afresh.
    const WAIT_FOR_MORE: Duration = Duration::from_millis(2500);

    pub(super) fn new(build: &Build) -> Self {
        Self { is_mega: build.is_mega, ends_at: Duration::ZERO }
    }

    pub(super) fn start(&mut self, world: &World) {
        self.ends_at = world.now + Self::WAIT;
    }

    /// Says whether the byte was lost in the boot loader.
    pub(super) fn swallows_byte(&mut self, world: &World) -> bool {
        let is_running = world.now < self.ends_at;
        if is_running && self.is_mega {
            self.ends_at = world.now + Self::WAIT_FOR_MORE;
        }
        is_running
    }
}
