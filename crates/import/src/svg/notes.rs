//! Keeps count of what a pen cannot draw as a browser shows it.

use std::collections::BTreeMap;

use penwalk_core::problem::{Message, Warning, WarningKind};
use usvg::roxmltree::Node;

use super::xml;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Loss {
    BadPath,
    BadValue,
    BrokenReference,
    OtherFile,
    Selector,
    Image,
    Foreign,
    Filter,
    Mask,
    Pattern,
    Gradient,
    ClipShape,
    TextClip,
    PastPath,
    Script,
    Background,
}

impl Loss {
    fn kind(self) -> WarningKind {
        match self {
            Self::BadPath
            | Self::BadValue
            | Self::BrokenReference
            | Self::OtherFile
            | Self::Selector => WarningKind::Unread,
            Self::Image | Self::Foreign | Self::Pattern | Self::PastPath | Self::Background => {
                WarningKind::NotDrawn
            }
            Self::Filter
            | Self::Mask
            | Self::Gradient
            | Self::ClipShape
            | Self::TextClip
            | Self::Script => WarningKind::DrawnDifferently,
        }
    }

    fn cause(self) -> &'static str {
        match self {
            Self::BadPath => "path data with a mistake is drawn only up to the mistake",
            Self::BadValue => "lengths that cannot be read are ignored",
            Self::BrokenReference => "references that lead nowhere, or in a circle, are ignored",
            Self::OtherFile => "references to other files are not followed",
            Self::Selector => "style rules with selectors that penwalk does not know are ignored",
            Self::Image => "images are not drawn",
            Self::Foreign => {
                "pictures in embedded HTML, and text that flows into a shape, are not drawn"
            }
            Self::Filter => "filters are ignored",
            Self::Mask => "masks are ignored, so what they hide is drawn",
            Self::Pattern => {
                "patterns are not drawn, only the shapes that they fill, in their average color"
            }
            Self::Gradient => "gradients are drawn in their average color",
            Self::ClipShape => "clips given as CSS shapes are ignored",
            Self::TextClip => "text that clips is taken as its box",
            Self::PastPath => "letters that run past the end of their path are left out",
            Self::Script => "scripts and animations are not run",
            Self::Background => "the background is skipped",
        }
    }

    fn remedy(self) -> Option<Message> {
        Some(match self {
            Self::Image => "trace them to paths first".into(),
            Self::Foreign => "convert them to paths".into(),
            Self::Mask => "use clip paths instead".into(),
            Self::ClipShape => "use a <clipPath>".into(),
            Self::TextClip => "convert it to paths".into(),
            Self::PastPath => "lengthen the path, or make the text smaller".into(),
            _ => return None,
        })
    }
}

/// Why a part of the styles is passed over.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Passed {
    Unreadable,
    Unapplied,
}

/// A warning names no more than this, each in no more characters.
const MAX_NAMES: usize = 12;
const LONGEST_NAME: usize = 60;

/// For each loss: how often it was met, and the line where it first was.
#[derive(Default)]
pub(super) struct Losses {
    losses: BTreeMap<Loss, (usize, Option<u32>)>,
    /// What was passed over, each with its first line. One more than is named shows that there are more.
    passed: BTreeMap<Passed, Vec<(String, u32)>>,
}

impl Losses {
    pub(super) fn add(&mut self, loss: Loss) {
        self.losses.entry(loss).or_default().0 += 1;
    }

    pub(super) fn add_at(&mut self, loss: Loss, node: Node) {
        self.losses.entry(loss).or_insert_with(|| (0, Some(xml::line(node)))).0 += 1;
    }

    pub(super) fn pass(&mut self, why: Passed, name: &str, node: Node) {
        let names = self.passed.entry(why).or_default();
        let shown =
            name.chars().take(LONGEST_NAME).map(|it| if it.is_control() { ' ' } else { it });
        let name = String::from_iter(shown);
        if names.len() <= MAX_NAMES && names.iter().all(|known| known.0 != name) {
            names.push((name, xml::line(node)));
        }
    }

    pub(super) fn warnings(&self) -> impl Iterator<Item = Warning> {
        let passed = self.passed.iter().map(|(why, names)| {
            let listed =
                names.iter().take(MAX_NAMES).map(|(name, line)| format!("{name} (line {line})"));
            let more = if names.len() > MAX_NAMES { " and more" } else { "" };
            let (kind, cause) = match why {
                Passed::Unreadable => {
                    (WarningKind::Unread, "styles that cannot be read are ignored")
                }
                Passed::Unapplied => (
                    WarningKind::DrawnDifferently,
                    "styles that may change the picture are not applied",
                ),
            };
            Warning::new(kind, format!("{cause}: {}{more}", Vec::from_iter(listed).join(", ")))
        });
        passed.chain(self.loss_warnings())
    }

    fn loss_warnings(&self) -> impl Iterator<Item = Warning> {
        self.losses.iter().map(|(loss, &(count, line))| {
            let place = match (count, line) {
                (1, None) => String::new(),
                (1, Some(line)) => format!(" (line {line})"),
                (count, None) => format!(" ({count} places)"),
                (count, Some(line)) => format!(" ({count} places, from line {line})"),
            };
            let cause = Message::from(loss.cause()).then(place);
            let mut warning = Warning::new(loss.kind(), cause).with_number("count", count as f64);
            if let Some(line) = line {
                warning = warning.with_number("line", line.into());
            }
            match loss.remedy() {
                Some(remedy) => warning.with_remedy(remedy),
                None => warning,
            }
        })
    }
}
