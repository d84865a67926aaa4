//! How the EiBotBoard's firmwares differ.

#[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd)]
pub(crate) enum Version {
    V2_4,
    V2_8,
    #[default]
    V3,
}

impl Version {
    pub(crate) fn number(self) -> &'static str {
        match self {
            Self::V2_4 => "2.4.6",
            Self::V2_8 => "2.8.1",
            Self::V3 => "3.0.2",
        }
    }

    pub(crate) fn knows(self, command: &str) -> bool {
        self >= match command {
            "LM" | "QG" | "HM" | "SR" | "QE" | "QT" | "ST" | "RB" => Self::V2_8,
            "QU" => Self::V3,
            _ => Self::V2_4,
        }
    }

    pub(crate) fn longest_command(self) -> usize {
        if self == Self::V3 { 255 } else { 63 }
    }
}
