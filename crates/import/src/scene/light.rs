//! How much shows of what lies behind translucent fills and groups.

use super::Scene;

/// The way from the eye into a scene, which meets its figures from the front.
#[derive(Clone)]
pub(super) struct Sight {
    /// How much of what lies further back still shows, outside of all groups.
    left: f64,
    /// The same within each group that it has entered, from the outermost.
    open: Vec<(usize, f64)>,
}

impl Sight {
    pub(super) const CLEAR: Self = Self { left: 1.0, open: Vec::new() };

    pub(super) fn is_blocked(&self) -> bool {
        self.left <= 0.0
    }

    /// Goes on to a figure in `group`, and gives the share of it that shows.
    pub(super) fn reach(&mut self, group: Option<usize>, scene: &Scene) -> f64 {
        let mut chain = Vec::from_iter(scene.groups_from(group));
        chain.reverse();
        let shared = self.open.iter().zip(&chain).take_while(|(open, it)| open.0 == **it).count();
        while self.open.len() > shared
            && let Some((closed, left)) = self.open.pop()
        {
            let group = scene.groups[closed];
            self.dim(if group.is_blended { 0.0 } else { group.opacity * (1.0 - left) });
        }
        self.open.extend(chain[shared..].iter().map(|&group| (group, 1.0)));
        let groups = self.open.iter().map(|&(group, left)| scene.groups[group].opacity * left);
        self.left * groups.product::<f64>()
    }

    /// Passes through the figure that it has reached.
    pub(super) fn dim(&mut self, opacity: f64) {
        *self.open.last_mut().map_or(&mut self.left, |open| &mut open.1) *= 1.0 - opacity;
    }
}
