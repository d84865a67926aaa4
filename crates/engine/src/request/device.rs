//! The settings that name a plotter and the way to it.

use penwalk_machine::device::{BAUD_RATES, Handshake};

use crate::declare::*;

const AT_THE_PLOTTER: &str =
    "the page's plotter is chosen and set up under Plot, for every drawing";
const OF_THE_PROFILE: &str = "it belongs in a profile, which the server is started with";

/// Names a plotter and the way to it. What is left out comes from the defaults and the profile.
#[skip_serializing_none]
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[schemars(transform = group(Topic::Pen, SourceKind::all()))]
#[non_exhaustive]
pub struct DeviceSettings {
    /// A name from `penwalk devices`, or a profile file.
    ///
    /// With the word none, no plotter is assumed, whatever the defaults say.
    #[schemars(transform = text("Plotter", "NAME|FILE").under(Topic::Plotter).common()
        .on(SourceKind::DRAWN).on([SourceKind::Verbatim]).not_on_page(AT_THE_PLOTTER))]
    pub device: Option<String>,
    /// A port, tcp://HOST:PORT, auto or sim. Without it nothing moves.
    #[schemars(transform = text("Port", "PORT").under(Topic::Plotter).common()
        .not_on_page(AT_THE_PLOTTER))]
    pub port: Option<String>,
    /// The baud rate, if it is not the profile's.
    #[schemars(transform = whole("Baud rate").written("RATE").under(Topic::Plotter)
        .range(*BAUD_RATES.start(), *BAUD_RATES.end())
        .not_on_page(OF_THE_PROFILE))]
    pub baud: Option<u32>,
    /// HP-GL: how the buffer is guarded, if not as the profile says.
    #[schemars(transform = choice("Handshake", "KIND").under(Topic::Plotter)
        .not_on_page(OF_THE_PROFILE))]
    pub handshake: Option<Handshake>,
    /// The pen stands over the page's origin, whatever the controller believes.
    #[schemars(transform = switch("Set the origin here").under(Topic::Plotter)
        .not_on_page(AT_THE_PLOTTER))]
    pub at_origin: bool,
    /// Draw at this many mm/s.
    #[schemars(transform = number("Speed", Unit::Speed))]
    pub speed: Option<f64>,
    /// The lowered pen's height, in the machine's terms: percent, a servo value or Z.
    #[schemars(transform = number("Pen down at", Unit::Plain).hint("In the plotter’s own terms"))]
    pub pen_down: Option<f64>,
    /// The raised pen's height, in the same terms.
    #[schemars(transform = number("Pen up at", Unit::Plain))]
    pub pen_up: Option<f64>,
    /// Travel at this many mm/s.
    #[schemars(transform = number("Travel speed", Unit::Speed).rare())]
    pub travel_speed: Option<f64>,
    /// Speed up and slow down by this many mm/s².
    #[schemars(transform = number("Acceleration", Unit::Acceleration).rare())]
    pub accel: Option<f64>,
    /// Travel while the pen is still rising or already falling.
    #[schemars(transform = switch("Travel while lifting").rare())]
    pub overlap_lifts: bool,
    /// For a short hop, lift the pen only until it is clear of the paper.
    #[schemars(transform = switch("Lift low for short hops").rare())]
    pub low_lifts: bool,
    /// Change any key of the profile, as in pen.lower_seconds=0.2.
    #[schemars(transform = text("Changes to the profile", "KEY=VALUE").repeated()
        .not_on_page(OF_THE_PROFILE))]
    pub set: Vec<String>,
}

impl DeviceSettings {
    /// The port, unless it is left to be found.
    pub(crate) fn named_port(&self) -> Option<&str> {
        self.port.as_deref().filter(|_| !self.port_is("sim") && !self.port_is("auto"))
    }

    pub(crate) fn port_is(&self, word: &str) -> bool {
        self.port.as_deref().is_some_and(|port| port.eq_ignore_ascii_case(word))
    }
}
