//! A link whose clock is the simulator's, so that an hour's plot takes as long as computing it does.

use std::cell::RefCell;
use std::io;
use std::rc::Rc;
use std::time::Duration;

use penwalk_machine::driver::Link;
use penwalk_sim::SimulatedMachine;

pub(super) struct MemoryLink(pub(super) Rc<RefCell<SimulatedMachine>>);

impl Link for MemoryLink {
    fn now(&self) -> Duration {
        self.0.borrow().now()
    }

    fn write(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.0.borrow_mut().write(bytes);
        Ok(())
    }

    fn read(&mut self, deadline: Duration) -> io::Result<Vec<u8>> {
        let mut simulator = self.0.borrow_mut();
        let mut bytes = Vec::new();
        // The driver can do nothing with half a line, and each return may cost two system calls.
        loop {
            simulator.advance_until_output(deadline);
            bytes.extend(simulator.read());
            if simulator.now() >= deadline || bytes.iter().any(u8::is_ascii_control) {
                return Ok(bytes);
            }
        }
    }

    fn backlog(&self) -> usize {
        self.0.borrow().unsent()
    }

    fn is_network(&self) -> bool {
        self.0.borrow().is_networked()
    }

    fn set_baud(&mut self, baud: u32) -> io::Result<()> {
        self.0.borrow_mut().set_host(Some(baud), penwalk_sim::Flow::None);
        Ok(())
    }
}
