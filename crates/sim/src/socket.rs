//! A TCP port that a sender opens to reach a simulator. It takes one sender at a time.

use std::io::{self, ErrorKind, Read, Write};
use std::net::{SocketAddr, TcpListener, TcpStream};

use super::Visit;

pub(super) struct Socket {
    listener: TcpListener,
    pub(super) address: SocketAddr,
    sender: Option<TcpStream>,
    /// It stays open, and is neither read nor written, so its sender learns nothing.
    forgotten: Option<TcpStream>,
}

impl Socket {
    pub(super) fn open(address: SocketAddr) -> io::Result<Self> {
        let listener = TcpListener::bind(address)?;
        listener.set_nonblocking(true)?;
        Ok(Self { address: listener.local_addr()?, listener, sender: None, forgotten: None })
    }

    /// Takes what the sender has written, without waiting, and tells if one came or went.
    pub(super) fn read(&mut self, buffer: &mut [u8]) -> io::Result<(usize, Option<Visit>)> {
        match self.sender.as_mut().map(|sender| sender.read(buffer)) {
            _ if buffer.is_empty() => return Ok((0, None)),
            Some(Ok(length @ 1..)) => return Ok((length, None)),
            Some(Err(error))
                if matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::Interrupted) => {}
            Some(_) => {
                self.sender = None;
                return Ok((0, Some(Visit::Ended)));
            }
            None => {}
        }
        // A second sender is hung up on, as grblHAL does.
        let Some((sender, _)) = self.listener.accept().ok().filter(|_| self.sender.is_none())
        else {
            return Ok((0, None));
        };
        sender.set_nonblocking(true)?;
        // This fails only if the sender has left already, which the next read shows.
        sender.set_nodelay(true).ok();
        self.sender = Some(sender);
        Ok((0, Some(Visit::Began)))
    }

    /// What a sender has no room for, or is not there for, is lost.
    pub(super) fn write(&mut self, bytes: &[u8]) {
        if let Some(sender) = &mut self.sender {
            sender.write_all(bytes).ok();
        }
    }

    pub(super) fn hang_up(&mut self) {
        self.sender = None;
    }

    pub(super) fn fall_silent(&mut self) {
        self.forgotten = self.sender.take().or(self.forgotten.take());
    }
}
