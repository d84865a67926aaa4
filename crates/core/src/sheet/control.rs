//! What a layer asks of the machine, and the way that AxiDraw's users write it in its name.
//!
//! The maker's "AxiDraw Layer Control" page gives the form: `%` for notes, or else an optional `!`,
//! an optional number, and any of `+S`, `+H` and `+D`, each with a whole number.

/// The maker's speeds are percentages, of which 110 are 8.6979 inches a second.
const MM_A_SECOND_IN_A_PERCENT: f64 = 8.6979 * 25.4 / 110.0;
const LONGEST_WAIT_MS: u32 = 24 * 3600 * 1000;
const HIGHEST_NUMBER: u32 = 1000;

/// What happens before a layer is drawn, and how the pen is set for it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Control {
    /// The plot stops until the user says to go on.
    pub stops: bool,
    /// How long the pen waits, if the machine can.
    pub wait_seconds: f64,
    /// The pen's height on the paper, in the machine's own terms, if not the profile's.
    pub pen_down: Option<f64>,
}

/// What a layer's name says.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct LayerName {
    /// It holds notes or guides, and is drawn only on request.
    pub is_notes: bool,
    /// Layers with the same number share a pen.
    pub number: Option<u32>,
    pub speed: Option<f64>,
    pub control: Control,
    /// Whether it has a code whose value is missing or out of range.
    pub has_bad_code: bool,
}

impl LayerName {
    pub fn parse(name: &str) -> Self {
        let name = name.trim_start();
        let mut parsed = Self { is_notes: name.starts_with('%'), ..Self::default() };
        parsed.control.stops = name.starts_with('!');
        let (number, mut rest) = leading_number(name.strip_prefix('!').unwrap_or(name));
        parsed.number = number.filter(|&number| number <= HIGHEST_NUMBER);
        while let [b'+', letter @ (b's' | b'S' | b'h' | b'H' | b'd' | b'D'), ..] = rest.as_bytes() {
            let value;
            (value, rest) = leading_number(&rest[2..]);
            match (letter.to_ascii_lowercase(), value) {
                (b's', Some(percent @ 1..=110)) => {
                    parsed.speed = Some(f64::from(percent) * MM_A_SECOND_IN_A_PERCENT);
                }
                (b'h', Some(percent @ ..=100)) => parsed.control.pen_down = Some(percent.into()),
                (b'd', Some(ms @ ..=LONGEST_WAIT_MS)) => {
                    parsed.control.wait_seconds = f64::from(ms) / 1000.0;
                }
                // A word such as "+shadow" is no code.
                (_, None) if rest.starts_with(char::is_alphabetic) => {}
                _ => parsed.has_bad_code = true,
            }
        }
        parsed
    }

    /// Whether the layer's lines must be kept apart from others of their color.
    pub fn sets_it_apart(&self) -> bool {
        self.is_notes || self.speed.is_some() || self.control != Control::default()
    }
}

impl Control {
    /// Takes over the stop and the wait of a layer before it that draws nothing.
    #[doc(hidden)]
    pub fn follow(&mut self, empty: Self) {
        self.stops |= empty.stops;
        self.wait_seconds += empty.wait_seconds;
    }
}

fn leading_number(text: &str) -> (Option<u32>, &str) {
    let rest = text.trim_start_matches(|c: char| c.is_ascii_digit());
    (text[..text.len() - rest.len()].parse().ok(), rest)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn codes_count_only_at_the_start_of_a_name() {
        let name = LayerName::parse("!12+s55+H40+D1500 red +S10");
        assert_eq!(name.control, Control { stops: true, wait_seconds: 1.5, pen_down: Some(40.0) });
        assert_eq!((name.number, name.speed.map(f64::round)), (Some(12), Some(110.0)));
        for plain in ["red+S10", "5 +S10", "1+shadow", "2024 poster!", "é%", "+", ""] {
            let name = LayerName::parse(plain);
            assert!(!name.sets_it_apart() && !name.has_bad_code, "{plain}");
        }
        for bad in ["+S0", "1+H101", "+D", "+D99999999999"] {
            let name = LayerName::parse(bad);
            assert!(!name.sets_it_apart() && name.has_bad_code, "{bad}");
        }
    }
}
