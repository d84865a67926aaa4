//! Single key presses at a terminal.

use std::io::{self, IsTerminal};
use std::time::Duration;

use crossterm::event::{self, Event, KeyCode, KeyEventKind, KeyModifiers};
use crossterm::terminal;

/// While this lives, keys arrive one by one and are not echoed.
pub(super) struct Keys(());

#[derive(PartialEq)]
pub(super) enum Key {
    ControlC,
    Plain(KeyCode),
}

/// Whether a person is there to press keys.
pub(in crate::cli) fn are_available() -> bool {
    // A background job that touched the terminal would be stopped, and its plot with it.
    #[cfg(unix)]
    if rustix::termios::tcgetpgrp(io::stdin())
        .is_ok_and(|group| group != rustix::process::getpgrp())
    {
        return false;
    }
    io::stdin().is_terminal()
}

impl Keys {
    pub(super) fn listen() -> Option<Self> {
        (are_available() && terminal::enable_raw_mode().is_ok()).then(|| Self(()))
    }

    pub(super) fn next(&self, wait: Duration) -> io::Result<Option<Key>> {
        Ok(match event::poll(wait)?.then(event::read).transpose()? {
            Some(Event::Key(key)) if key.kind == KeyEventKind::Release => None,
            Some(Event::Key(key))
                if key.code == KeyCode::Char('c') && key.modifiers == KeyModifiers::CONTROL =>
            {
                Some(Key::ControlC)
            }
            Some(Event::Key(key))
                if key.code == KeyCode::Char('j') && key.modifiers == KeyModifiers::CONTROL =>
            {
                Some(Key::Plain(KeyCode::Enter))
            }
            Some(Event::Key(key)) => Some(Key::Plain(key.code)),
            _ => None,
        })
    }

    /// Gives the terminal its usual manners while `action` prints or asks.
    pub(super) fn aside<T>(keys: Option<&Self>, action: impl FnOnce() -> T) -> T {
        keys.inspect(|_| drop(terminal::disable_raw_mode()));
        let result = action();
        keys.inspect(|_| drop(terminal::enable_raw_mode()));
        result
    }
}

impl Drop for Keys {
    fn drop(&mut self) {
        terminal::disable_raw_mode().ok();
    }
}
