//! Which machine is simulated, and how it is set up.

use penwalk_core::geom::{BedFrame, Rect, TableFrame, Transform, point};
use penwalk_core::interpret::hpgl::Font;

use super::build::Build;
use super::ebb;
use super::line::Flow;
use super::models::grbl::{FLUID_NC_SERVO, FLUID_NC_WALL};
use super::models::hp::LoadedPaper;
use super::models::{MODELS, Product};
use super::table::touching;
use super::wiring::PenWiring;

#[derive(Clone, Debug)]
pub struct Setup {
    pub(super) model: Product,
    /// The machine's baud rate. A USB machine ignores it.
    pub baud: u32,
    /// The host's baud rate, if it may be another.
    pub host_baud: Option<u32>,
    pub host_flow: Flow,
    /// Whether it is reached over TCP, and not by a cable.
    pub is_networked: bool,
    /// Splits replies at random places, and chooses what noise and corruption look like.
    pub seed: Option<u64>,
    /// Where the carriage can go from its place at power-on. HP plotters clip to the paper instead.
    pub travel: Rect<TableFrame>,
    /// Which way the machine's axes point, if not the usual way. An AxiDraw's belt is built in.
    pub axes: Transform<BedFrame, TableFrame>,
    pub pen: PenWiring,
    /// What Klipper's configuration calls the pen's servo.
    pub servo_name: String,
    pub build: Build,
    pub paper: LoadedPaper,
    /// What HP-GL labels are lettered in. Without one, each character is a box.
    pub font: Font,
    /// GRBL's `$` settings, where they differ from the usual. Marlin takes the mechanical ones
    /// and the travel.
    pub settings: Vec<(u16, f64)>,
    /// Whether an EBB's motors have their supply plugged in.
    pub motor_power: bool,
    /// What it then reads of that supply, of 1023. A good 9 V is 300, or 245 on old boards.
    pub supply: u16,
    /// Whether an EBB 3 was left in the newer reply mode.
    pub newer_replies: bool,
}

impl Setup {
    pub fn names() -> Vec<&'static str> {
        MODELS.map(|(name, _)| name).into()
    }

    /// The height at which the pen meets the paper, and 1 or -1 for the way that is up. That is
    /// percent on an AxiDraw, a servo's value, or Z from its place at power-on.
    pub fn paper_height(&self) -> Option<(f64, f64)> {
        match self.model {
            Product::Ebb(_) | Product::NextDraw => Some((ebb::PAPER_PERCENT, 1.0)),
            _ => self.pen.paper(),
        }
    }

    pub fn named(name: &str) -> Option<Self> {
        let (_, model) = MODELS.into_iter().find(|(known, _)| *known == name)?;
        Some(Self {
            model,
            baud: if matches!(model, Product::Hp(_)) { 9600 } else { 115_200 },
            host_baud: None,
            host_flow: Flow::None,
            is_networked: false,
            seed: None,
            travel: match model {
                Product::Grbl(_) if name == "drawcore" => {
                    Rect::new(point(0.0, -210.0), point(297.0, 0.0))
                }
                Product::Grbl(_) if name == "fluidnc-wall" => {
                    Rect::new(point(-200.0, -250.0), point(200.0, 250.0))
                }
                // An AxiDraw starts at the back.
                Product::Ebb(_) | Product::NextDraw => {
                    Rect::new(point(0.0, -218.0), point(300.0, 0.0))
                }
                _ => Rect::new(point(0.0, 0.0), point(300.0, 220.0)),
            },
            axes: match name {
                // X runs to the back, and Y to the left.
                "drawcore" => Transform::new(0.0, 1.0, -1.0, 0.0, 0.0, 0.0),
                _ => Transform::identity(),
            },
            build: Build {
                z_springs_back: name == "drawcore",
                forces_origin: name == "drawcore",
                z_is_servo: name == "fluidnc-servo",
                hangs: name == "fluidnc-wall",
                spindle_seconds: if name == "fluidnc-wall" { 2.0 } else { 0.0 },
                lacks_servo: name == "ender3",
                is_polargraph: name == "makelangelo",
                insists_on_homing: name == "makelangelo",
                ..Build::default()
            },
            pen: match name {
                "drawcore" => PenWiring::Z { paper: touching(5.0, 0.5), upward: -1.0 },
                "fluidnc-servo" => PenWiring::Z { paper: touching(0.0, 5.0), upward: 1.0 },
                _ => PenWiring::Usual,
            },
            servo_name: "pen".into(),
            paper: LoadedPaper::A4,
            font: |_| vec![vec![[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0], [0.0, 0.0]]],
            settings: match name {
                // A printer's Z is a slow screw.
                "ender3" | "klipper" => vec![(102, 400.0), (112, 300.0), (122, 100.0)],
                "makelangelo" => vec![(120, 100.0), (121, 100.0)],
                "fluidnc-servo" => FLUID_NC_SERVO.into(),
                "fluidnc-wall" => FLUID_NC_WALL.into(),
                _ => Vec::new(),
            },
            motor_power: true,
            supply: 300,
            newer_replies: false,
        })
    }
}
