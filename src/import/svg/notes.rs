//! Keeps count of what a pen cannot draw as a browser shows it.

use std::collections::BTreeMap;

use usvg::roxmltree::Node;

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
    Script,
    Background,
    WhiteBackground,
    WhiteFill,
    WhiteCover,
    WhiteText,
    WhiteLine,
    WideLine,
    OffPage,
}

impl Loss {
    fn message(self) -> &'static str {
        match self {
            Self::BadPath => "path data with a mistake is drawn only up to the mistake",
            Self::BadValue => "colors, lengths and transforms that cannot be read are ignored",
            Self::BrokenReference => "references that lead nowhere, or in a circle, are ignored",
            Self::OtherFile => "references to other files are not followed",
            Self::Selector => "style rules with selectors that penwalk does not know are ignored",
            Self::Image => "images are not drawn; trace them to paths first",
            Self::Foreign => "embedded HTML and flowed text are not drawn; convert them to text",
            Self::Filter => "filters are ignored",
            Self::Mask => "masks are ignored, so what they hide is drawn; use clip paths instead",
            Self::Pattern => "patterns are not drawn, only the shapes that they fill",
            Self::Gradient => "gradients are drawn in their average color",
            Self::ClipShape => "clips given as CSS shapes are ignored; use a <clipPath>",
            Self::TextClip => "text that clips is taken as its box; convert it to paths",
            Self::Script => "scripts and animations are not run",
            Self::Background => "the background is skipped",
            Self::WhiteBackground => "the white background is skipped",
            Self::WhiteFill => "white fills are skipped",
            Self::WhiteCover => "white fills are skipped, and hide nothing without --remove-hidden",
            Self::WhiteText => "white text is skipped",
            Self::WhiteLine => "white lines are drawn; leave them out with --skip-layer white",
            Self::WideLine => "wide lines and dots are drawn only as wide as the pen",
            Self::OffPage => "what lies beyond the edge of the file's page is cut off",
        }
    }
}

/// For each loss: how often it was met, and the line where it first was.
#[derive(Default)]
pub(super) struct Notes(BTreeMap<Loss, (usize, Option<u32>)>);

impl Notes {
    pub(super) fn add(&mut self, loss: Loss) {
        self.0.entry(loss).or_default().0 += 1;
    }

    pub(super) fn add_at(&mut self, loss: Loss, node: Node) {
        let line = || node.document().text_pos_at(node.range().start).row;
        self.0.entry(loss).or_insert_with(|| (0, Some(line()))).0 += 1;
    }

    pub(super) fn warnings(&self) -> impl Iterator<Item = String> {
        self.0.iter().map(|(loss, &place)| match (loss.message(), place) {
            (message, (1, None)) => message.to_owned(),
            (message, (1, Some(line))) => format!("{message} (line {line})"),
            (message, (count, None)) => format!("{message} ({count} places)"),
            (message, (count, Some(line))) => {
                format!("{message} ({count} places, from line {line})")
            }
        })
    }
}
