//! How a G-code machine was put together, beyond what its `$` settings say.

#[derive(Clone, Copy, Debug, Default)]
pub struct Build {
    /// Whether a spring returns Z to its rest when the power fails. A screw stays where it is.
    pub z_springs_back: bool,
    /// Whether GRBL's homing cycle includes Z, whose switch is above the paper.
    pub homes_z: bool,
    /// Whether that cycle leaves out X, and Y.
    pub unhomed: [bool; 2],
    /// Older versions of FluidNC and grblHAL do not say which axes they have homed.
    pub hides_homed_axes: bool,
    /// GRBL's `HOMING_FORCE_SET_ORIGIN`. grblHAL has it as a bit of `$22`.
    pub forces_origin: bool,
    /// What FluidNC calls the place where X and Y are homed (`mpos_mm`).
    pub homed_mm: f64,
    /// An Arduino Mega's boot loader, which any byte keeps waiting for more.
    pub is_mega: bool,
    /// How long FluidNC takes to join its network.
    pub wifi_seconds: f64,
    /// Whether Z is FluidNC's `rc_servo`, which follows the machine's own Z within its travel.
    pub z_is_servo: bool,
    /// FluidNC's `spinup_ms` and `spindown_ms`, for the whole range of the output.
    pub spindle_seconds: f64,
    /// FluidNC's wall plotter, which cannot home.
    pub hangs: bool,
    pub flaw: Option<Flaw>,
    /// A board with USB of its own, such as a Pico, takes 1200 baud as a call for its boot loader.
    pub has_native_usb: bool,
    pub door_is_open: bool,
    /// grblHAL then stays locked.
    pub limit_is_engaged: bool,
    /// Marlin as it comes has no `M280`.
    pub lacks_servo: bool,
    /// Marlin's `NO_MOTION_BEFORE_HOMING`.
    pub insists_on_homing: bool,
    /// Marlin's `POLARGRAPH`, in the frame of a Makelangelo 5.
    pub is_polargraph: bool,
}

impl Build {
    /// Which of X, Y and Z are in GRBL's homing cycle.
    pub(super) fn homed_axes(&self) -> [bool; 3] {
        [!self.unhomed[0], !self.unhomed[1], self.homes_z || self.z_is_servo]
    }
}

/// Something wrong with a FluidNC machine, of which it tells in a message.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Flaw {
    InvalidConfiguration,
    /// A switch that serves both ends of an axis is pressed.
    AmbiguousSwitch,
    /// An axis has a homing cycle and no switch.
    MissingSwitch,
    MissingSpindlePin,
}
