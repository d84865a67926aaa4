//! The built-in faces.

use super::glyph::{Glyph, Proportions};
use super::{alphabets, extras, hershey, plain};

/// The letters of the Greek files stand in the places of A to X.
const GREEK: &str = "αβγδεζηθικλμνξοπρστυφχψω";

/// The letters of the Cyrillic file, and the ASCII characters in whose places they stand.
const CYRILLIC: [&str; 2] = [
    "АБВГДЕЖЗИКЛМНОПРСТУФХЦЧШЩЪЫЬЭЮЯабвгдежзиклмнопрстуфхцчшщъыьюя",
    "ABVGD[HZIKLMNOPRSTYFX`JQW]$_CU^abvgd{hziklmnoprstyfx%jqw|&~u}",
];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Generic {
    Sans,
    Serif,
    Script,
    Gothic,
}

#[derive(Debug, PartialEq)]
pub struct Face {
    pub name: &'static str,
    pub family: Generic,
    pub is_bold: bool,
    pub(super) proportions: Proportions,
    /// Hershey's letters are wide. Narrowed so, a line is about as long as in a common font of its kind.
    pub(super) narrowing: f64,
    latin: &'static str,
}

const UPRIGHT: Proportions = Proportions::PLAIN;
const ITALIC: Proportions = Proportions { x_height: 14.0, slant: 0.29 };
const CURSIVE: Proportions = Proportions { x_height: 9.0, slant: 0.33 };

pub(super) static FACES: [Face; 9] = {
    use Generic::{Gothic, Sans, Script, Serif};
    [
        Face::new("sans", Sans, false, UPRIGHT, 0.86, hershey::PLAIN_LATIN),
        Face::new("sans-bold", Sans, true, UPRIGHT, 0.88, hershey::BOLD_LATIN),
        Face::new("serif", Serif, false, UPRIGHT, 0.73, hershey::SERIF_LATIN),
        Face::new("serif-italic", Serif, false, ITALIC, 0.73, hershey::SERIF_ITALIC),
        Face::new("serif-bold", Serif, true, UPRIGHT, 0.76, hershey::SERIF_BOLD),
        Face::new("serif-bold-italic", Serif, true, ITALIC, 0.76, hershey::SERIF_BOLD_ITALIC),
        Face::new("script", Script, false, CURSIVE, 0.95, hershey::SCRIPT),
        Face::new("script-bold", Script, true, CURSIVE, 0.95, hershey::SCRIPT_BOLD),
        Face::new("gothic", Gothic, false, UPRIGHT, 0.85, hershey::GOTHIC),
    ]
};

impl Face {
    const fn new(
        name: &'static str,
        family: Generic,
        is_bold: bool,
        proportions: Proportions,
        narrowing: f64,
        latin: &'static str,
    ) -> Self {
        Self { name, family, is_bold, proportions, narrowing, latin }
    }

    /// The face of a family that comes nearest to a weight and a slope.
    pub fn of(family: Generic, is_bold: bool, is_italic: bool) -> &'static Self {
        let misfit = |face: &&Self| {
            (face.family != family, face.is_bold != is_bold, face.is_slanted() != is_italic)
        };
        FACES.iter().min_by_key(misfit).unwrap_or(&FACES[0])
    }

    pub fn is_slanted(&self) -> bool {
        self.proportions.slant > 0.0
    }

    /// A character that is not put together from others.
    pub(super) fn simple(&self, character: char) -> Option<Glyph> {
        if let Some(twin) = alphabets::latin_twin(character, self.has_serifs()) {
            return match self.family {
                // Their Latin letters would stand out among the Cyrillic ones.
                Generic::Script => self.borrowed(twin),
                Generic::Gothic => Self::of(Generic::Serif, false, false).simple(twin),
                _ => self.simple(twin),
            };
        }
        self.greek(character)
            .or_else(|| self.serif_cyrillic(character))
            .or_else(|| self.latin(character))
            .or_else(|| self.borrowed(character))
    }

    /// A character of the sans serif, made to suit this face.
    fn borrowed(&self, character: char) -> Option<Glyph> {
        let mut plain = alphabets::glyph(character).or_else(|| plain::simple(character))?;
        if character.is_alphabetic() && (self.is_bold || self.has_serifs()) {
            plain = plain.thickened();
        }
        Some(self.proportions.adapt(plain, character))
    }

    fn has_serifs(&self) -> bool {
        matches!(self.family, Generic::Serif | Generic::Gothic)
    }

    fn latin(&self, character: char) -> Option<Glyph> {
        let own = |character| hershey::glyph(self.latin, character);
        match character {
            _ if self.family == Generic::Sans && !self.is_bold => None,
            // The file has double lines for these.
            _ if self.family == Generic::Script && !self.is_bold && !character.is_alphabetic() => {
                None
            }
            // Some of the files have these above the baseline.
            '.' | ':' => Some(own(character)?.standing_at(0.0)),
            ',' | ';' | '‚' => {
                Some(own(if character == ';' { ';' } else { ',' })?.standing_at(-4.0))
            }
            '’' | 'ʼ' | '\'' => Some(self.quote()?),
            '‘' | 'ʻ' => Some(self.quote()?.turned()),
            '”' => Some(self.quote()?.doubled()),
            '“' => Some(self.quote()?.turned().doubled()),
            '„' => Some(self.latin(',')?.doubled()),
            '¡' => Some(own('!')?.turned().standing_at(-7.0)),
            '¿' => Some(own('?')?.turned().standing_at(-7.0)),
            'æ' => Some(own('a')?.fused(&own('e')?, self.overlap())),
            'œ' => Some(own('o')?.fused(&own('e')?, self.overlap())),
            'Æ' | 'Œ' if self.family == Generic::Script => {
                Some(own(if character == 'Æ' { 'A' } else { 'O' })?.fused(&own('E')?, 4.0))
            }
            'ı' => Some(own('i')?.dotless(self.proportions)),
            'ß' if self.family == Generic::Script => Some(Glyph::from_path(15.0, SCRIPT_SHARP_S)),
            'ß' if self.has_serifs() => {
                Some(self.proportions.adapt(Glyph::from_path(22.0, SERIF_SHARP_S), 'ß'))
            }
            _ if character.is_ascii_alphanumeric() || "!?&@$%*()\"".contains(character) => {
                own(character)
            }
            _ => {
                let (base, path) =
                    extras::marked(character).filter(|_| character.is_alphabetic())?;
                let mut glyph = own(base)?;
                let plain = hershey::glyph(hershey::PLAIN_LATIN, base)?;
                glyph.overlay(&Glyph::from_path(0.0, path).refitted(&plain, &glyph), [0.0, 0.0]);
                Some(glyph)
            }
        }
    }

    /// How far the second letter of a ligature reaches into the first.
    fn overlap(&self) -> f64 {
        if self.family == Generic::Script { 2.0 } else { 7.0 }
    }

    /// A raised comma.
    fn quote(&self) -> Option<Glyph> {
        let mut quote = hershey::glyph(self.latin, ',')?.standing_at(15.0);
        quote = quote.mapped(|[x, y]| [x - 1.0 + 12.0 * self.proportions.slant, y]);
        quote.advance -= 2.0;
        Some(quote)
    }

    fn greek(&self, character: char) -> Option<Glyph> {
        let small = character.to_lowercase().next().filter(|_| ('Α'..='ω').contains(&character))?;
        let place = GREEK.chars().position(|letter| letter == small)? as u8;
        let file = if self.has_serifs() { hershey::SERIF_GREEK } else { hershey::PLAIN_GREEK };
        let mut glyph =
            hershey::glyph(file, char::from(place + if small == character { b'a' } else { b'A' }))?;
        if self.is_bold {
            glyph = glyph.thickened();
        }
        // The small letters lean already.
        let slant = if small == character { 0.0 } else { self.proportions.slant };
        Some(Proportions { slant, ..self.proportions }.adapt(glyph, character))
    }

    fn serif_cyrillic(&self, character: char) -> Option<Glyph> {
        let upright = |character| {
            let mut places = CYRILLIC[0].chars().zip(CYRILLIC[1].chars());
            hershey::glyph(hershey::SERIF_CYRILLIC, places.find(|place| place.0 == character)?.1)
        };
        let glyph = match character {
            _ if !self.has_serifs() => return None,
            'э' => upright('Э')?.small_capital(),
            'Є' => upright('Э')?.mirrored(),
            'є' => upright('Э')?.mirrored().small_capital(),
            _ => upright(character)?,
        };
        Some(
            self.proportions.adapt(if self.is_bold { glyph.thickened() } else { glyph }, character),
        )
    }
}

const SCRIPT_SHARP_S: &str = "0,5 2,8 5,14 7,19 9,21 11,21 12,19 12,17 10,14 7,12 9,11 10,9 10,5 9,2 \
    7,0 5,0 4,1; 5,14 2,5 -2,-8; 7,0 10,0 12,1 13,2 15,5";
const SERIF_SHARP_S: &str = "2,0 6,0 6,16 7,19 9,21 13,21 15,20 16,18 16,16 14,13 11,12 15,11 18,9 19,6 \
    18,3 16,1 14,0 12,0 10,1 10,2; 5,0 5,16 6,19 9,21; 13,21 15,18 15,16 14,13; 15,11 17,9 18,6 17,3 16,1";
