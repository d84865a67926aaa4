//! The flags that change a profile for one plot.

use penwalk::DeviceSettings;
use penwalk::pipeline::values::{number, speed};

#[derive(clap::Args, Clone, Debug, Default)]
pub(in crate::cli) struct PenFlags {
    /// Draw at this many mm/s
    #[arg(long, value_name = "N", value_parser = speed, hide_short_help = true)]
    speed: Option<f64>,
    /// Travel at this many mm/s
    #[arg(long, value_name = "N", value_parser = speed, hide_short_help = true)]
    travel_speed: Option<f64>,
    /// Speed up and slow down by this many mm/s²
    #[arg(long, value_name = "N", value_parser = number, hide_short_help = true)]
    accel: Option<f64>,
    /// The raised pen's height, in the machine's terms: percent, a servo value or Z
    #[arg(long, value_name = "N", value_parser = number, allow_negative_numbers = true, hide_short_help = true)]
    pen_up: Option<f64>,
    /// The lowered pen's height, in the same terms
    #[arg(long, value_name = "N", value_parser = number, allow_negative_numbers = true, hide_short_help = true)]
    pen_down: Option<f64>,
    /// Change any key of the profile, as in pen.lower_seconds=0.2; repeatable
    #[arg(long, value_name = "KEY=VALUE", hide_short_help = true)]
    set: Vec<String>,
}

impl PenFlags {
    pub(in crate::cli) fn apply(self, settings: &mut DeviceSettings) {
        settings.speed = self.speed;
        settings.travel_speed = self.travel_speed;
        settings.accel = self.accel;
        settings.pen_up = self.pen_up;
        settings.pen_down = self.pen_down;
        settings.set = self.set;
    }
}
