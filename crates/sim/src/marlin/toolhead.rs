//! Klipper's queue, which is measured in time. Waits and a servo's orders stand in it too, so their
//! `ok` comes long before they are carried out.

use std::collections::VecDeque;
use std::time::Duration;

use penwalk_core::interpret::gcode::Position;

use super::board::MarlinStep;
use crate::clock::seconds;
use crate::planner::MotionQueue;
use crate::world::World;

const QUEUED_SECONDS: f64 = 2.0;

#[derive(Default)]
pub(super) struct Toolhead {
    /// What waits behind a dwell or a servo, each with the time that it takes.
    waiting: VecDeque<(MarlinStep, f64)>,
    dwells_until: Duration,
}

impl Toolhead {
    pub(super) fn push(&mut self, step: MarlinStep, seconds: f64) {
        self.waiting.push_back((step, seconds));
    }

    /// Where the last of the waiting moves ends.
    pub(super) fn last_target(&self) -> Option<Position> {
        self.waiting.iter().rev().find_map(|(step, _)| match step {
            MarlinStep::Move(to, _) => Some(*to),
            _ => None,
        })
    }

    pub(super) fn run(&mut self, planner: &mut MotionQueue, world: &mut World) {
        while let Some(&(step, _)) = self.waiting.front().filter(|_| world.now >= self.dwells_until)
        {
            match step {
                MarlinStep::Move(to, speed) => {
                    planner.push(to, Some(speed));
                    planner.run(world);
                }
                _ if !planner.is_done() => return,
                MarlinStep::Servo(position) => planner.lift.servo(position, world),
                MarlinStep::Wait(span) => self.dwells_until = world.now + span,
                _ => {}
            }
            self.waiting.pop_front();
        }
    }

    pub(super) fn is_done(&self, now: Duration) -> bool {
        self.waiting.is_empty() && now >= self.dwells_until
    }

    pub(super) fn is_full(&self, planner: &MotionQueue, now: Duration) -> bool {
        let waiting: f64 = self.waiting.iter().map(|(_, seconds)| seconds).sum();
        let dwelling = self.dwells_until.saturating_sub(now).as_secs_f64();
        planner.seconds_queued() + waiting + dwelling > QUEUED_SECONDS
    }

    /// A long dwell leaves room before it ends.
    pub(super) fn next_event(&self, now: Duration) -> Option<Duration> {
        let has_room = self.dwells_until.saturating_sub(seconds(QUEUED_SECONDS));
        [has_room, self.dwells_until].into_iter().find(|&time| time > now)
    }
}
