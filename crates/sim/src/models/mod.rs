//! The machines that can be simulated, as plain facts about each.

pub(super) mod ebb;
pub(super) mod grbl;
pub(super) mod hp;

#[derive(Clone, Copy, Debug)]
pub(super) enum Product {
    Hp(&'static hp::HpModel),
    Grbl(&'static grbl::Flavor),
    Marlin(PrinterFirmware),
    Ebb(ebb::Version),
    NextDraw,
}

/// Which firmware a 3D printer runs.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) enum PrinterFirmware {
    #[default]
    Marlin,
    Klipper,
}

pub(super) const MODELS: [(&str, Product); 22] = [
    ("hp7475a", Product::Hp(&hp::HP7475A)),
    ("hp7470a", Product::Hp(&hp::HP7470A)),
    ("hp7440a", Product::Hp(&hp::HP7440A)),
    ("hp7550a", Product::Hp(&hp::HP7550A)),
    ("draftmaster", Product::Hp(&hp::DRAFTMASTER)),
    ("dxy", Product::Hp(&hp::DXY)),
    ("cutter", Product::Hp(&hp::CUTTER)),
    ("grbl", Product::Grbl(&grbl::GRBL_1_1)),
    ("grbl-0.9", Product::Grbl(&grbl::GRBL_0_9)),
    ("grblhal", Product::Grbl(&grbl::GRBL_HAL)),
    ("fluidnc", Product::Grbl(&grbl::FLUID_NC)),
    ("fluidnc-servo", Product::Grbl(&grbl::FLUID_NC)),
    ("fluidnc-wall", Product::Grbl(&grbl::FLUID_NC)),
    ("drawcore", Product::Grbl(&grbl::DRAW_CORE)),
    ("marlin", Product::Marlin(PrinterFirmware::Marlin)),
    ("ender3", Product::Marlin(PrinterFirmware::Marlin)),
    ("makelangelo", Product::Marlin(PrinterFirmware::Marlin)),
    ("klipper", Product::Marlin(PrinterFirmware::Klipper)),
    ("ebb-2.4", Product::Ebb(ebb::Version::V2_4)),
    ("ebb-2.8", Product::Ebb(ebb::Version::V2_8)),
    ("ebb-3", Product::Ebb(ebb::Version::V3)),
    ("nextdraw", Product::NextDraw),
];
