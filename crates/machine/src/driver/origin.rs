//! Ties a job to the machine: by what is known of the origin, or by homing.

use super::axes::{Axes, across, difference, is_near};
use super::operator::Unattended;
use super::saved_origin::PaperHeight;
use super::{Fault, Machine, OriginState, Result, SavedOrigin};

impl Machine {
    /// Ties the job to the machine by what is known. Where nothing is, the pen counts as at zero.
    ///
    /// Gives the state that holds now, which is another if homing has left out X or Y.
    pub fn settle_origin(
        &mut self,
        state: OriginState,
        earlier: Option<&SavedOrigin>,
    ) -> Result<OriginState> {
        let Some(position) = self.greeting.position else { return Ok(state) };
        let earlier = earlier.map(|earlier| self.adopt(earlier));
        let before = earlier.or(self.unbroken());
        self.anchor = SavedOrigin {
            paper: Some(self.recall_paper(position[2], earlier, state)),
            stored: self.greeting.stored,
            travel: self.greeting.travel,
            ..SavedOrigin::default()
        };
        let [x, y] = match state {
            OriginState::Fixed => return Ok(state),
            OriginState::ByHoming => return self.home(position, earlier),
            _ => state.pen_at(),
        };
        let keeps_count = matches!(state, OriginState::Counted(_) | OriginState::Given);
        if let Some(before) = before.filter(|before| before.has_homed_axes() && keeps_count)
            && !self.greeting.restarted
        {
            (self.anchor.homed, self.anchor.travel) = (before.homed, before.travel);
            self.anchor.is_partly_homed = before.is_partly_homed;
        }
        self.anchor.start = self.recall_start(state, [x, y], before);
        self.anchor.is_lost = state == OriginState::Unknown;
        self.declare_with_height([x, y], position[2]).map(|()| state)
    }

    /// Gets ready to move only the pen. The origin stays as it is, known or not.
    pub fn stay_put(&mut self, state: OriginState) -> Result<()> {
        let Some(position) = self.greeting.position else { return Ok(()) };
        if !matches!(state, OriginState::ByHoming | OriginState::Unknown) {
            return self.settle_origin(state, None).map(drop);
        }
        let paper = self.recall_paper(position[2], None, state);
        let needs_switch = self.profile.abilities().pen_is_on_an_axis
            && !matches!(paper, PaperHeight::Counted(_))
            && !self.is_a_printer();
        if state == OriginState::ByHoming && needs_switch {
            return self.settle_origin(state, None).map(drop);
        }
        self.unlock(position, paper)
    }

    /// Lets the machine move, with no claim to know where its carriage is.
    fn unlock(&mut self, position: Axes, paper: PaperHeight) -> Result<()> {
        let homed = self.memory.last.filter(|last| last.homed && !self.is_foreign(0..2));
        self.anchor = SavedOrigin {
            homed: homed.is_some(),
            is_lost: true,
            is_only_unhomed: self.state_by_count(position, None) != OriginState::Unknown,
            paper: Some(paper),
            stored: self.greeting.stored,
            ..SavedOrigin::default()
        };
        let zero = homed.and_then(|last| last.zero).unwrap_or(self.greeting.zero);
        self.declare_with_height(across(difference(position, zero)), position[2])
    }

    fn home(&mut self, position: Axes, earlier: Option<SavedOrigin>) -> Result<OriginState> {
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
        let last = self.memory.last.filter(|last| last.has_homed_axes() && !self.is_foreign(0..2));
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
        let (state, pen_at) = match self.protocol.homed_axes() {
            [true, true] => (OriginState::ByHoming, pen_at),
            is_homed => self.count_unhomed_axes(is_homed, pen_at, position, earlier),
        };
        self.declare_with_height(pen_at, homed_at[2]).map(|()| state)
    }

    /// An axis that homing left out is settled as on a machine without switches. The controller
    /// counted `position` before. Gives the state, and where the pen is.
    fn count_unhomed_axes(
        &mut self,
        is_homed: [bool; 2],
        by_switches: [f64; 2],
        position: Axes,
        earlier: Option<SavedOrigin>,
    ) -> (OriginState, [f64; 2]) {
        let state = self.state_by_count(position, earlier);
        let merged = |by_count: [f64; 2]| {
            [0, 1].map(|axis| if is_homed[axis] { by_switches } else { by_count }[axis])
        };
        let pen_at = merged(state.pen_at());
        self.anchor = SavedOrigin {
            homed: false,
            is_partly_homed: true,
            is_lost: state == OriginState::Unknown,
            start: merged(self.recall_start(state, state.pen_at(), earlier.or(self.unbroken()))),
            ..self.anchor
        };
        let has_moved = is_homed.contains(&true) && !self.anchor.is_lost;
        (if has_moved { OriginState::Counted(pen_at) } else { state }, pen_at)
    }
}
