//! The machines that can be simulated, as plain facts about each.

pub(super) mod ebb;
pub(super) mod grbl;
pub(super) mod hp;

#[derive(Clone, Copy, Debug)]
pub(super) enum Model {
    Hp(&'static hp::Model),
    Grbl(&'static grbl::Flavor),
    Marlin(Dialect),
    Ebb(ebb::Version),
    NextDraw,
}

/// Which firmware a 3D printer runs.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) enum Dialect {
    #[default]
    Marlin,
    Klipper,
}

pub(super) const MODELS: [(&str, Model); 19] = [
    ("hp7475a", Model::Hp(&hp::HP7475A)),
    ("hp7470a", Model::Hp(&hp::HP7470A)),
    ("hp7440a", Model::Hp(&hp::HP7440A)),
    ("hp7550a", Model::Hp(&hp::HP7550A)),
    ("draftmaster", Model::Hp(&hp::DRAFTMASTER)),
    ("dxy", Model::Hp(&hp::DXY)),
    ("cutter", Model::Hp(&hp::CUTTER)),
    ("grbl", Model::Grbl(&grbl::GRBL_1_1)),
    ("grbl-0.9", Model::Grbl(&grbl::GRBL_0_9)),
    ("grblhal", Model::Grbl(&grbl::GRBL_HAL)),
    ("fluidnc", Model::Grbl(&grbl::FLUID_NC)),
    ("drawcore", Model::Grbl(&grbl::DRAW_CORE)),
    ("marlin", Model::Marlin(Dialect::Marlin)),
    ("ender3", Model::Marlin(Dialect::Marlin)),
    ("klipper", Model::Marlin(Dialect::Klipper)),
    ("ebb-2.4", Model::Ebb(ebb::Version::V2_4)),
    ("ebb-2.8", Model::Ebb(ebb::Version::V2_8)),
    ("ebb-3", Model::Ebb(ebb::Version::V3)),
    ("nextdraw", Model::NextDraw),
];
