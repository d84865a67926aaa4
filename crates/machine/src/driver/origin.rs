//! Ties a job to the machine: by what is known of the origin, or by homing.

use super::axes::{Axes, across, difference, is_near};
use super::operator::Unattended;
use super::saved_origin::PaperHeight;
use super::{Fault, Machine, OriginState, Result, SavedOrigin};

impl Machine {
    /// Ties the job to the machine by what is known. Where nothing is, the pen counts as at zero.
    pub fn settle_origin(
        &mut self,
        state: OriginState,
        earlier: Option<&SavedOrigin>,
    ) -> Result<()> {
        let Some(position) = self.greeting.position else { return Ok(()) };
        let earlier = earlier.map(|earlier| self.adopt(earlier));
        let before = earlier.or(self.unbroken());
        self.anchor = SavedOrigin {
            paper: Some(self.recall_paper(position[2], earlier, state)),
            stored: self.greeting.stored,
            travel: self.greeting.travel,
            ..SavedOrigin::default()
        };
        let [x, y] = match state {
            OriginState::Fixed => return Ok(()),
            OriginState::ByHoming => return self.home(position, earlier),
            OriginState::Counted(pen_at) | OriginState::AsLeft(pen_at) => pen_at,
            OriginState::Given | OriginState::Unknown => [0.0; 2],
        };
        let keeps_count = matches!(state, OriginState::Counted(_) | OriginState::Given);
        if let Some(before) = before.filter(|before| before.homed && keeps_count)
            && !self.greeting.restarted
        {
            (self.anchor.homed, self.anchor.travel) = (true, before.travel);
        }
        self.anchor.start = self.recall_start(state, [x, y], before);
        self.anchor.is_lost = state == OriginState::Unknown;
        self.declare_with_height([x, y], position[2])
    }

    /// Gets ready to move only the pen. The origin stays as it is, known or not.
    pub fn stay_put(&mut self, state: OriginState) -> Result<()> {
        let Some(position) = self.greeting.position else { return Ok(()) };
        if !matches!(state, OriginState::ByHoming | OriginState::Unknown) {
            return self.settle_origin(state, None);
        }
        let paper = self.recall_paper(position[2], None, state);
        let needs_switch = self.profile.abilities().pen_is_on_an_axis
            && !matches!(paper, PaperHeight::Counted(_))
            && !self.is_a_printer();
        if state == OriginState::ByHoming && needs_switch {
            return self.settle_origin(state, None);
        }
        self.unlock(position, paper)
    }

    /// Lets the machine move, with no claim to know where its carriage is.
    fn unlock(&mut self, position: Axes, paper: PaperHeight) -> Result<()> {
        let homed = self.memory.last.filter(|last| last.homed && !self.is_foreign(0..2));
        self.anchor = SavedOrigin {
            homed: homed.is_some(),
            is_lost: true,
            paper: Some(paper),
            stored: self.greeting.stored,
            ..SavedOrigin::default()
        };
        let zero = homed.and_then(|last| last.zero).unwrap_or(self.greeting.zero);
        self.declare_with_height(across(difference(position, zero)), position[2])
    }

    fn home(&mut self, position: Axes, earlier: Option<SavedOrigin>) -> Result<()> {
        let paper = self.anchor.paper.unwrap_or(PaperHeight::Unknown);
        if let Some(lift) = self.lift_before_homing(paper, position[2]) {
            match self.unlock(position, paper) {
                // Some controllers allow nothing before they are homed.
                Err(Fault::Refused { .. }) => {}
                unlocked => {
                    unlocked?;
                    let profile = self.profile.clone();
                    self.perform(&profile, &lift, &mut Unattended).map_err(|it| it.fault)?;
                }
            }
        }
        let (homed_at, usual) = self.protocol.home(&mut self.wire)?;
        let greeting = &self.greeting;
        let is_set = !is_near(&greeting.zero[..2], &greeting.stored) && self.is_foreign(0..2);
        let last = self.memory.last.filter(|last| last.homed && !self.is_foreign(0..2));
        let stores_origin = self.profile.abilities().stores_origin;
        let zero = match earlier.or(last.filter(|_| stores_origin)) {
            Some(SavedOrigin { zero: Some(zero), .. }) => zero,
            _ if is_set && stores_origin => greeting.zero,
            _ => usual,
        };
        let (travel, pen_at) = (self.protocol.travel(), across(difference(homed_at, zero)));
        self.anchor = SavedOrigin {
            homed: true,
            paper: Some(self.paper_after_homing(paper, travel, position[2])),
            travel,
            start: pen_at,
            stored: greeting.stored,
            ..SavedOrigin::default()
        };
        self.declare_with_height(pen_at, homed_at[2])
    }
}
