//! The HP-GL machines. Values that no manual confirms are marked as guesses.

use penwalk_core::geom::{Rect, point};
use penwalk_core::interpret::hpgl::PaperLimits;

/// The paper in an HP plotter. `PS` changes its size, but not between metric and US.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum LoadedPaper {
    #[default]
    A4,
    A3,
    Letter,
    Tabloid,
}

impl LoadedPaper {
    /// The paper whose longer side is about this long.
    pub fn for_length(mm: f64) -> Self {
        match mm.round() as u32 {
            279 => Self::Letter,
            432 => Self::Tabloid,
            ..=297 => Self::A4,
            _ => Self::A3,
        }
    }
}

#[derive(Debug)]
pub(crate) struct HpModel {
    /// The answer to `OI`. A machine without one answers nothing at all.
    pub(crate) identity: Option<&'static str>,
    pub(crate) pens: u32,
    pub(crate) buffer: usize,
    pub(crate) units_per_mm: f64,
    pub(crate) largest_number: f64,
    /// Millimeters and seconds.
    pub(crate) draw_speed: f64,
    pub(crate) travel_speed: f64,
    pub(crate) acceleration: f64,
    /// The limits on A4, A3, letter and tabloid paper, as `[x0, y0, x1, y1]`.
    limits: [[i32; 4]; 4],
    /// Instructions that others know and this one does not.
    pub(crate) lacks: &'static [&'static [u8; 2]],
    pub(crate) reports_last_error: bool,
}

pub(super) const HP7475A: HpModel = HpModel {
    identity: Some("7475A"),
    pens: 6,
    buffer: 1024,
    units_per_mm: 40.2,
    largest_number: 32_767.0,
    draw_speed: 381.0,
    travel_speed: 508.0,
    acceleration: 9800.0,
    limits: [[0, 0, 11040, 7721], [0, 0, 16158, 11040], [0, 0, 10365, 7962], [0, 0, 16640, 10365]],
    lacks: &[b"PG", b"AF", b"AH", b"FR", b"FS", b"AS", b"PE"],
    reports_last_error: false,
};

const SMALL_SHEETS: [[i32; 4]; 4] =
    [[0, 0, 10900, 7650], [0, 0, 10900, 7650], [0, 0, 10300, 7650], [0, 0, 10300, 7650]];

/// Its travel speed is a guess.
pub(super) const HP7470A: HpModel = HpModel {
    identity: Some("7470A"),
    pens: 2,
    buffer: 255,
    units_per_mm: 40.0,
    limits: SMALL_SHEETS,
    lacks: &[b"OH", b"PS", b"RO", b"PG", b"AF", b"AH", b"FR", b"FS", b"AS", b"PE"],
    reports_last_error: true,
    ..HP7475A
};

pub(super) const HP7440A: HpModel = HpModel {
    identity: Some("7440A"),
    pens: 8,
    buffer: 60,
    draw_speed: 400.0,
    travel_speed: 520.0,
    acceleration: 11_800.0,
    limits: SMALL_SHEETS,
    lacks: &[b"PS", b"PG", b"AF", b"AH", b"FR", b"FS", b"AS", b"PE"],
    ..HP7475A
};

/// It reaches 6 g. Its buffer and top speeds are guesses.
pub(super) const HP7550A: HpModel = HpModel {
    identity: Some("7550A"),
    pens: 8,
    largest_number: 8_388_607.0,
    draw_speed: 500.0,
    travel_speed: 800.0,
    acceleration: 58_800.0,
    limits: [[0, 0, 10870, 7600], [0, 0, 15970, 10870], [0, 0, 10170, 7840], [0, 0, 16440, 10170]],
    lacks: &[b"PS", b"PE"],
    ..HP7475A
};

/// Zero is the center of the sheet. Its pens, buffer, speeds and margins are guesses.
pub(super) const DRAFTMASTER: HpModel = HpModel {
    identity: Some("7595A"),
    draw_speed: 400.0,
    travel_speed: 600.0,
    acceleration: HP7475A.acceleration,
    units_per_mm: 40.0,
    limits: [
        [-5340, -3600, 5340, 3600],
        [-7800, -5340, 7800, 5340],
        [-4988, -3718, 4988, 3718],
        [-8036, -4988, 8036, 4988],
    ],
    ..HP7550A
};

/// Its answer to `OI` and its speeds are guesses.
pub(super) const DXY: HpModel = HpModel {
    identity: Some("DXY-1300"),
    draw_speed: 300.0,
    travel_speed: 420.0,
    acceleration: 3000.0,
    pens: 8,
    units_per_mm: 40.0,
    limits: [[0, 0, 11880, 8400], [0, 0, 16800, 11880], [0, 0, 10365, 7962], [0, 0, 16640, 10365]],
    ..HP7475A
};

/// No model in particular: a roll 600 mm wide, and XON/XOFF that is always on.
pub(super) const CUTTER: HpModel = HpModel {
    identity: None,
    pens: 1,
    largest_number: 8_388_607.0,
    limits: [[0, 0, 400_000, 24_000]; 4],
    lacks: &[],
    ..HP7475A
};

impl HpModel {
    /// A carousel's holder starts empty.
    pub(crate) fn first_pen(&self) -> u32 {
        u32::from(self.pens == 1)
    }

    pub(crate) fn sheet(&self, paper: LoadedPaper) -> PaperLimits {
        const SCALING_POINTS_7475A: [[i32; 4]; 4] = [
            [603, 521, 10603, 7721],
            [170, 602, 15370, 10602],
            [250, 596, 10250, 7796],
            [522, 259, 15722, 10259],
        ];
        let rect = |corners: [i32; 4]| {
            let [x0, y0, x1, y1] = corners.map(f64::from);
            Rect::new(point(x0, y0), point(x1, y1))
        };
        let limits = rect(self.limits[paper as usize]);
        let scaling_points = match self.limits == HP7475A.limits {
            true => rect(SCALING_POINTS_7475A[paper as usize]),
            // A guess.
            false => limits.inflate(-250.0, -250.0),
        };
        PaperLimits { limits, scaling_points }
    }
}
