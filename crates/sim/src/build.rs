//! How a G-code machine was put together, beyond what its `$` settings say.

#[derive(Clone, Copy, Debug, Default)]
pub struct Build {
    /// Whether a spring returns Z to its rest when the power fails. A screw stays where it is.
    pub z_springs_back: bool,
    /// Whether GRBL's homing cycle includes Z, whose switch is above the paper.
    pub homes_z: bool,
    /// GRBL's `HOMING_FORCE_SET_ORIGIN`. grblHAL has it as a bit of `$22`.
    pub forces_origin: bool,
    /// What FluidNC calls the place where X and Y are homed (`mpos_mm`).
    pub homed_mm: f64,
    /// An Arduino Mega's boot loader, which any byte keeps waiting for more.
    pub is_mega: bool,
    /// How long FluidNC takes to join its network.
    pub wifi_seconds: f64,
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
