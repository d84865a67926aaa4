//! How fills are to be drawn, and which of the user's choices holds for a shape.

use penwalk_art::fill::FillKind;
use penwalk_core::problem::{Error, ErrorKind, Message, Result};
use penwalk_core::sheet::{Color, pens};

use super::{Item, Scene};

pub const USUAL_DEGREES: f64 = 45.0;
const MAX_NAMES_IN_A_MESSAGE: usize = 12;

/// A value for the layer or color that is named, or with no name for all the rest.
pub(super) type Targeted<T> = Vec<(Option<String>, T)>;

#[derive(Clone, Debug)]
pub struct Filling {
    /// With none, every fill is outlined and hatched at the closest spacing, whatever its tone.
    pub kinds: Targeted<FillKind>,
    /// Counterclockwise from level, on the paper. A shape gets a set of lines for each.
    pub angles: Targeted<f64>,
    /// How far the drawing is yet to be turned clockwise.
    pub turn_degrees: f64,
    pub pen_width_mm: f64,
    /// Between the lines of the darkest tone.
    pub spacing_mm: f64,
    /// The colors of the user's pens, if they are known.
    pub pens: Vec<Color>,
}

impl Filling {
    pub(crate) fn goes_by_tone(&self) -> bool {
        !self.kinds.is_empty()
    }

    /// The same with widely spaced hatching, which is quick and has nearly the same extent.
    pub fn rough(&self) -> Self {
        let mut rough = Self { spacing_mm: self.spacing_mm.max(1.0), ..self.clone() };
        rough.kinds.iter_mut().for_each(|(_, kind)| *kind = FillKind::Outline);
        rough
    }
}

/// The shapes that a name stands for.
#[derive(Clone, PartialEq)]
enum Target {
    Layers(Vec<usize>),
    /// Those filled with this color, or shaded with a pen of it.
    Color(Color),
}

/// A [`Filling`] whose names have been looked up in a scene.
pub(super) struct FillChoices<'a> {
    pub(super) filling: &'a Filling,
    kinds: Vec<(Option<Target>, FillKind)>,
    angles: Vec<(Option<Target>, f64)>,
}

impl<'a> FillChoices<'a> {
    pub(super) fn new(filling: &'a Filling, scene: &Scene) -> Result<Self> {
        let mut choices = Self { filling, kinds: Vec::new(), angles: Vec::new() };
        choices.kinds = choices.look_up("fill", &filling.kinds, scene)?;
        choices.angles = choices.look_up("hatch_angle", &filling.angles, scene)?;
        Ok(choices)
    }

    pub(super) fn kind(&self, item: &Item) -> FillKind {
        self.chosen(&self.kinds, item).pop().unwrap_or(FillKind::Outline)
    }

    /// Whether some fills may get no shading, in which to leave white letters bare.
    pub(super) fn outlines_some(&self) -> bool {
        self.kinds.iter().all(|(target, _)| target.is_some())
            || self.kinds.iter().any(|&(_, kind)| kind == FillKind::Outline)
    }

    /// In the scene's own frame.
    pub(super) fn angles(&self, item: &Item) -> Vec<f64> {
        let mut angles: Vec<f64> = Vec::new();
        for degrees in self.chosen(&self.angles, item) {
            if angles.iter().all(|known| (known - degrees) % 180.0 != 0.0) {
                angles.push(degrees);
            }
        }
        if angles.is_empty() {
            angles.push(USUAL_DEGREES);
        }
        angles.into_iter().map(|degrees| degrees + self.filling.turn_degrees).collect()
    }

    /// The user's pen that draws a color, or else the color itself.
    pub(super) fn pen_for(&self, color: Color) -> Color {
        let pens = &self.filling.pens;
        pens.get(pens::nearest(pens.iter().copied(), color)).copied().unwrap_or(color)
    }

    /// The values that name the item, or else those for all the rest.
    fn chosen<T: Copy>(&self, values: &[(Option<Target>, T)], item: &Item) -> Vec<T> {
        let is_named =
            |target: &Option<Target>| target.as_ref().is_some_and(|it| self.holds(it, item));
        let has_own = values.iter().any(|(target, _)| is_named(target));
        let applies = |target| if has_own { is_named(target) } else { target.is_none() };
        values.iter().filter(|(target, _)| applies(target)).map(|&(_, value)| value).collect()
    }

    fn holds(&self, target: &Target, item: &Item) -> bool {
        match target {
            Target::Layers(layers) => item.layer.is_some_and(|layer| layers.contains(&layer)),
            &Target::Color(color) => item
                .fill
                .is_some_and(|fill| [fill.color, self.pen_for(fill.color)].contains(&color)),
        }
    }

    fn look_up<T: Copy>(
        &self,
        setting: &'static str,
        values: &Targeted<T>,
        scene: &Scene,
    ) -> Result<Vec<(Option<Target>, T)>> {
        let target =
            |name: &String| self.target(name, scene).ok_or_else(|| unknown(setting, name, scene));
        values
            .iter()
            .map(|(name, value)| Ok((name.as_ref().map(target).transpose()?, *value)))
            .collect()
    }

    fn target(&self, name: &str, scene: &Scene) -> Option<Target> {
        let name = name.trim().to_lowercase();
        let is_called = |layer: &usize| scene.layer_names[*layer].to_lowercase() == name;
        let layers = Vec::from_iter((0..scene.layer_names.len()).filter(is_called));
        if !layers.is_empty() {
            return Some(Target::Layers(layers));
        }
        let color = Target::Color(name.parse().ok()?);
        scene.items.iter().any(|item| self.holds(&color, item)).then_some(color)
    }
}

fn unknown(setting: &'static str, name: &str, scene: &Scene) -> Error {
    let layers = scene.layer_names.iter().map(|name| format!("{name:?}"));
    let colors = scene.items.iter().filter_map(|item| Some(item.fill?.color.to_string()));
    let mut known: Vec<String> = Vec::new();
    for name in layers.chain(colors) {
        if known.len() == MAX_NAMES_IN_A_MESSAGE {
            known.push("…".into());
            break;
        }
        if !known.contains(&name) {
            known.push(name);
        }
    }
    let cause = Message::setting(setting).then(format!(": no layer or fill is called {name:?}"));
    let error = Error::new(ErrorKind::UnknownLayer, cause);
    match known.is_empty() {
        true => error.with_remedy("the file has neither"),
        false => error.with_remedy(format!("the file has {}", known.join(", "))),
    }
}
