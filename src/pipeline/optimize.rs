//! Runs the optimizer on each sheet, and reports what it did and what more it could do.

use serde::{Deserialize, Serialize};

use super::limits::usage;
use super::work::{Stage, Work};
use super::{Effort, Summary};
use crate::device::{BedPoint, Placement, Profile};
use crate::drawing::Drawing;
use crate::geom::{Length, rounded};
use crate::motion::Totals;
use crate::optimizer::{self, Options, Outcome, SUGGESTED_BRIDGE_MM};
use crate::problem::{Error, Message, Warning, WarningKind, message};

/// A setting is suggested if it would save this share of the plot, and this many seconds.
const TIP_SHARE: f64 = 0.1;
const TIP_SECONDS: f64 = 10.0;

/// How to shorten a plot. By default no ink moves by more than 0.05 mm.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Optimizing {
    /// All that shortens a plot without changing how it looks at the pen's width: `retrace`,
    /// `ink_aware`, and low and overlapped lifts where the machine has them.
    pub quickest: bool,
    /// How hard to try.
    pub optimize: Effort,
    /// Goes over a line again where that is quicker than lifting the pen.
    pub retrace: bool,
    /// Draws across gaps up to this long where that is quicker than lifting.
    pub bridge: Option<Length>,
    /// Draws every line in its own direction, as a brush needs.
    pub keep_directions: bool,
    /// Draws every line as often as the drawing has it.
    pub keep_doubles: bool,
    /// Starts closed strokes at scattered places, so that the pen's marks do not line up.
    pub scatter_seams: bool,
    /// The width of the pen's line, for pictures, fills, `quickest` and `ink_aware`.
    pub pen_width: Option<Length>,
    /// Skips what other lines cover, crosses gaps that ink hides, and eases corners.
    pub ink_aware: bool,
}

/// How the optimizer changed the length of the ink.
#[derive(Clone, Copy, Debug, Serialize)]
#[non_exhaustive]
pub struct InkChanges {
    /// Lines that are left out because others cover them.
    pub removed_mm: f64,
    /// Lines that are drawn more often than in the input.
    pub retraced_mm: f64,
    /// Gaps that are drawn across.
    pub bridged_mm: f64,
}

/// A setting that would shorten the plot much.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Tip {
    /// The setting, with its value if it takes one.
    pub setting: Message,
    /// About how much it would save, if that is known.
    pub seconds: Option<f64>,
    /// How it saves that, such as "drawing some lines twice".
    pub by: &'static str,
}

impl Optimizing {
    pub(super) fn check(&self) -> Result<(), Error> {
        match self.pen_width {
            Some(width) if !(0.01..=100.0).contains(&width.mm()) => Err(usage(
                message!("[pen_width] is {}", width),
                "a pen is from 0.01 mm to 100 mm wide, and a common fineliner is 0.3mm",
            )),
            None if self.ink_aware => Err(usage(
                message!("[ink_aware] needs the pen's width"),
                message!("add [pen_width]"),
            )),
            _ => Ok(()),
        }
    }

    /// The first setting that needs the optimizer to run.
    fn idle_setting(&self, has_quick_lifts: bool) -> Option<&'static str> {
        let settings = [
            ("retrace", self.retrace),
            ("bridge", self.bridge.is_some()),
            ("scatter_seams", self.scatter_seams),
            ("ink_aware", self.ink_aware),
            ("quickest", self.quickest && !has_quick_lifts),
        ];
        settings.into_iter().find_map(|(name, is_set)| is_set.then_some(name))
    }
}

pub(super) fn apply(
    mut sheets: Vec<Drawing>,
    work: &Work,
) -> Result<(Vec<Drawing>, Outcome), Error> {
    let settings = &work.request.optimizing;
    if let Some(width) = settings.pen_width {
        let layers = sheets.iter_mut().flat_map(|sheet| &mut sheet.layers);
        layers.for_each(|layer| layer.width_mm = width.mm());
    }
    let has_quick_lifts = work.profile.as_ref().is_some_and(Profile::has_quick_lifts);
    if let Some(name) =
        settings.idle_setting(has_quick_lifts).filter(|_| settings.optimize == Effort::Off)
    {
        let cause = Message::setting(name).then(message!(" does nothing with [optimize off]"));
        work.warn(
            Warning::new(WarningKind::IdleSetting, cause).with_remedy("leave one of them out"),
        );
    }
    let home = work.profile.as_ref().zip(sheets.first()).map(|(profile, sheet)| {
        Placement::new(profile, sheet.page).bed_to_page().transform_point(BedPoint::zero())
    });
    let options = Options {
        effort: settings.optimize,
        retrace: settings.retrace || settings.quickest,
        bridge_mm: settings.bridge.map_or(0.0, Length::mm),
        keep_directions: settings.keep_directions,
        keep_doubles: settings.keep_doubles,
        scatter_seams: settings.scatter_seams,
        ink_aware: settings.ink_aware || settings.quickest,
        // A file's own stroke widths say nothing of the pen that will draw it.
        widest_pen_mm: Some(work.pen_width_mm()),
        home,
        cancel: work.cancel.clone(),
    };
    let (model, progress, count) = (work.model(), work.progress(Stage::Optimizing), sheets.len());
    let (mut optimized, mut total) = (Vec::new(), Outcome::default());
    for (index, sheet) in sheets.into_iter().enumerate() {
        let (sheet, outcome) = optimizer::optimize(sheet, &options, &model, &|done| {
            progress((index as f64 + done) / count as f64);
        });
        work.cancel.check()?;
        optimized.push(sheet);
        total += outcome;
    }
    Ok((optimized, total))
}

/// Adds the optimizer's part to `summary`.
pub(super) fn report(
    outcome: &Outcome,
    before: Totals,
    sheets: &[Drawing],
    work: &Work,
    summary: &mut Summary,
) {
    summary.seconds_before_optimizing =
        rounded(before.seconds() + summary.totals.seconds - summary.motion.seconds());
    summary.ink_changes = Some(InkChanges {
        removed_mm: rounded(outcome.removed_mm),
        retraced_mm: rounded(outcome.retraced_mm),
        bridged_mm: rounded(outcome.bridged_mm),
    });
    let settings = &work.request.optimizing;
    if settings.optimize == Effort::Off {
        return;
    }
    let much = TIP_SHARE * summary.totals.seconds;
    let lifting = quick_lifts_would_save(sheets, summary.motion, work);
    let quickest = lifting
        + outcome.retracing_would_save * (1.0 - lifting / summary.motion.lift_seconds.max(1e-9));
    let suggests_quickest =
        !settings.quickest && lifting > 0.0 && quickest >= TIP_SECONDS.max(much);
    if suggests_quickest {
        let (setting, by) = (message!("[quickest]"), "lifting the pen lower and less often");
        summary.tips.push(Tip { setting, seconds: Some(quickest), by });
    }
    let bridge = message!("[bridge {}mm]", SUGGESTED_BRIDGE_MM);
    for (seconds, setting, by) in [
        (outcome.retracing_would_save, message!("[retrace]"), "drawing some lines twice"),
        (outcome.bridging_would_save, bridge, "drawing across small gaps"),
    ] {
        if seconds >= TIP_SECONDS.max(much) {
            summary.tips.push(Tip { setting, seconds: Some(seconds), by });
        }
    }
    let uses_width = settings.ink_aware || settings.quickest || suggests_quickest;
    if settings.pen_width.is_some() && !uses_width && much >= TIP_SECONDS {
        let (setting, by) = (message!("[ink_aware]"), "using the pen's width");
        summary.tips.push(Tip { setting, seconds: None, by });
    }
}

fn quick_lifts_would_save(sheets: &[Drawing], as_it_is: Totals, work: &Work) -> f64 {
    let Some(mut profile) = work.profile.clone().filter(Profile::has_quick_lifts) else {
        return 0.0;
    };
    profile.quicken_lifts(true, true);
    let model = profile.model();
    let seconds: f64 = sheets.iter().map(|sheet| sheet.totals(&model).seconds()).sum();
    (as_it_is.seconds() - seconds).max(0.0)
}
