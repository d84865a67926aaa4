//! `PE`, the compressed polylines of HP-GL/2.

/// What a stretch of encoded bytes asks for.
pub(super) enum Decoded {
    Pen(f64),
    Move { x: f64, y: f64, is_down: bool, is_relative: bool },
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Expecting {
    #[default]
    X,
    Y(f64),
    Pen,
    FractionBits,
}

#[derive(Default)]
pub(super) struct Decoder {
    expecting: Expecting,
    has_seven_bits: bool,
    fraction_bits: i32,
    is_up: bool,
    is_absolute: bool,
    /// The digits so far, which come lowest first, and how many bits they fill.
    value: u64,
    bits: u32,
}

impl Decoder {
    pub(super) fn push(&mut self, byte: u8) -> Option<Decoded> {
        let (width, last_digits) = if self.has_seven_bits { (5, 95..=126) } else { (6, 191..=254) };
        let byte = if self.has_seven_bits { byte & 0x7f } else { byte };
        match byte {
            b':' => self.expecting = Expecting::Pen,
            b'>' => self.expecting = Expecting::FractionBits,
            b'<' => self.is_up = true,
            b'=' => self.is_absolute = true,
            b'7' => self.has_seven_bits = true,
            _ if last_digits.contains(&byte) => {
                self.push_digit(byte - last_digits.start(), width);
                return self.end_number();
            }
            63..=126 => self.push_digit(byte - 63, width),
            _ => {}
        }
        None
    }

    fn push_digit(&mut self, digit: u8, width: u32) {
        self.value |= u64::from(digit) << self.bits;
        self.bits = (self.bits + width).min(36);
    }

    fn end_number(&mut self) -> Option<Decoded> {
        // The lowest bit is the sign.
        let size = (self.value >> 1) as f64;
        let number = if self.value & 1 == 1 { -size } else { size };
        (self.value, self.bits) = (0, 0);
        let scaled = number / 2_f64.powi(self.fraction_bits);
        match std::mem::take(&mut self.expecting) {
            Expecting::X => self.expecting = Expecting::Y(scaled),
            Expecting::FractionBits => self.fraction_bits = number.clamp(-26.0, 26.0) as i32,
            Expecting::Pen => return Some(Decoded::Pen(number)),
            Expecting::Y(x) => {
                let is_down = !std::mem::take(&mut self.is_up);
                let is_relative = !std::mem::take(&mut self.is_absolute);
                return Some(Decoded::Move { x, y: scaled, is_down, is_relative });
            }
        }
        None
    }
}
