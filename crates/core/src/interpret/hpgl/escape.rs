//! Device control: the `ESC . x` sequences that a plotter takes out of the stream as they arrive.

pub const ESC: u8 = 0x1b;

/// The sequences that take parameters and end with a colon.
const WITH_PARAMETERS: &[u8] = b"@HIMNPQST";

const MAX_PARAMETERS: usize = 12;

#[derive(Clone, Debug, PartialEq)]
pub struct Escape {
    pub letter: u8,
    /// `None` where a parameter was left empty.
    pub parameters: Vec<Option<u32>>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Filtered {
    /// A byte of HP-GL.
    Data(u8),
    /// Part of a sequence that has not ended.
    Pending,
    Escape(Escape),
    /// A byte that cannot stand among parameters. It ends the sequence.
    BadParameter,
}

#[derive(Default)]
pub enum EscapeFilter {
    #[default]
    Outside,
    AfterEscape,
    AfterPeriod,
    Parameters(Escape),
}

impl EscapeFilter {
    pub fn push(&mut self, byte: u8) -> Filtered {
        let (next, filtered) = match (std::mem::take(self), byte) {
            (_, ESC) => (Self::AfterEscape, Filtered::Pending),
            (Self::AfterEscape, b'.') => (Self::AfterPeriod, Filtered::Pending),
            (Self::Outside | Self::AfterEscape, _) => (Self::Outside, Filtered::Data(byte)),
            (Self::AfterPeriod, letter) if WITH_PARAMETERS.contains(&letter) => {
                (Self::Parameters(Escape { letter, parameters: vec![None] }), Filtered::Pending)
            }
            (Self::AfterPeriod, letter) => {
                (Self::Outside, Filtered::Escape(Escape { letter, parameters: Vec::new() }))
            }
            (Self::Parameters(escape), b':') => (Self::Outside, Filtered::Escape(escape)),
            (Self::Parameters(mut escape), _) => match escape.extend(byte) {
                true => (Self::Parameters(escape), Filtered::Pending),
                false => (Self::Outside, Filtered::BadParameter),
            },
        };
        *self = next;
        filtered
    }
}

impl Escape {
    pub fn parameter(&self, index: usize) -> Option<u32> {
        self.parameters.get(index).copied().flatten()
    }

    fn extend(&mut self, byte: u8) -> bool {
        let has_room = self.parameters.len() < MAX_PARAMETERS;
        match (byte, self.parameters.last_mut()) {
            (b'0'..=b'9', Some(last)) => {
                let digit = u32::from(byte - b'0');
                *last = Some(last.unwrap_or(0).saturating_mul(10).saturating_add(digit));
            }
            (b';', _) if has_room => self.parameters.push(None),
            (b' ', _) => {}
            _ => return false,
        }
        true
    }
}
