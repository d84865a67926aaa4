//! Rates a pattern by having a panel of simulated players try it.

use penwalk_core::parallel;

use super::grid::Pattern;
use super::player::{Player, Skill};
use super::rule::Difficulty;
use super::score::{DesignerScore, Outcome};
use crate::rng::Rng;

const PLAYERS_OF_EACH_SKILL: u64 = 8;
/// Scores that lie this far apart reward a Designer well.
const WIDE_SPREAD: f64 = 10.0;
const TABLES: usize = 2000;

/// Players have found a pattern if they average this share of what the best group does.
const FOUND: f64 = 0.75;

/// If no group averages this many points, there is nothing to find.
const WORTH_FINDING: f64 = 6.0;

/// How a panel of simulated players did with a pattern.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Rating {
    /// `None` if the pattern is too hard for everyone.
    pub difficulty: Option<Difficulty>,
    /// Novices, regulars and experts.
    pub groups: [Group; 3],
    /// The mean gap between the best and the worst score at a table.
    pub spread: f64,
    /// The Designer's mean score.
    pub designer: f64,
}

/// How the players of one skill did.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Group {
    /// How good they are.
    pub skill: Skill,
    /// One for each of them.
    pub outcomes: Vec<Outcome>,
}

impl Group {
    /// Their mean score.
    pub fn mean(&self) -> f64 {
        let total: i32 = self.outcomes.iter().map(|outcome| outcome.points()).sum();
        f64::from(total) / self.outcomes.len() as f64
    }
}

/// `seats` is the number of players at a table, without the Designer.
pub fn rate(pattern: &Pattern, seats: u8) -> Rating {
    let groups = Skill::ALL.map(|skill| {
        let play = |seed| Player::fallible(skill, seed).play(|cell| pattern[cell]).outcome(pattern);
        Group { skill, outcomes: parallel::map(0..PLAYERS_OF_EACH_SKILL, play) }
    });
    let best = groups.iter().map(Group::mean).fold(0.0, f64::max);
    let finders = groups.iter().find(|group| group.mean() >= FOUND * best && best >= WORTH_FINDING);
    let panel: Vec<Outcome> = groups.iter().flat_map(|group| group.outcomes.clone()).collect();
    let mut rng = Rng::new(0);
    let tables: Vec<_> =
        (0..TABLES).map(|_| DesignerScore::of((0..seats).map(|_| *rng.pick(&panel)))).collect();
    let mean = |of: fn(DesignerScore) -> i32| {
        f64::from(tables.iter().copied().map(of).sum::<i32>()) / TABLES as f64
    };
    Rating {
        difficulty: finders.map(|group| group.skill.knows()),
        spread: mean(DesignerScore::gap),
        designer: mean(DesignerScore::points),
        groups,
    }
}

impl Rating {
    /// What the Designer might do about it, in a sentence or two.
    pub fn advice(&self) -> &'static str {
        match self.difficulty {
            None => "Hardly anyone will find it, and dropouts cost you points. Give it more order.",
            _ if self.spread >= WIDE_SPREAD => {
                "Some will see it and some will not, which is what pays."
            }
            Some(Difficulty::Easy) => {
                "Nearly everyone will find it. A subtler rule would part them more."
            }
            Some(_) => {
                "The scores will lie close. A rule that fewer cells give away would part them more."
            }
        }
    }
}
