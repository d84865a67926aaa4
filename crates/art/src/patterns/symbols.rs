//! The sets of four symbols, and the ways people spell them.

use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::grid::Symbol;

/// Own symbols must fit in a cell.
const LONGEST_OWN_SYMBOL: usize = 12;

/// The name, the sign to print, and further spellings.
type Spellings = (&'static str, &'static str, &'static str);

const SACKSON: [Spellings; 4] = [
    ("circle", "o", "c 0 ○ ◯ ⚪ ⭕ ◦ ° ring round zero"),
    ("plus", "+", "p ＋ ✚ ➕ cross pluses crosses"),
    ("star", "*", "s ★ ☆ ✱ ✳ ✶ ∗ ⋆ ⭐ ＊ asterisk"),
    ("three spots", ":", "d t ∴ ∵ ⁂ . .. ... … .: :. .:. .·. · • % spot dot 3spot 3dot three"),
];
const SHAPES: [Spellings; 4] = [
    ("square", "□", "s ■ ◻ box"),
    ("triangle", "△", "t ▲ ^"),
    ("diamond", "◇", "d ◆ ◊"),
    ("moon", "☾", "m ☽ 🌙 crescent"),
];
const SUITS: [Spellings; 4] =
    [("heart", "♥", "h ♡ ❤"), ("spade", "♠", "s ♤"), ("diamond", "♦", "d ♢"), ("club", "♣", "c ♧")];

/// A set of four symbols. In JSON it is the text that it is parsed from.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
#[non_exhaustive]
pub enum Symbols {
    /// A circle, a plus, a star and three spots.
    #[default]
    Sackson,
    /// A square, a triangle, a diamond and a moon.
    Shapes,
    /// Those of playing cards.
    Suits,
    /// Any four letters, signs or short words.
    #[non_exhaustive]
    Own([String; 4]),
}

impl Symbols {
    /// The sets that a file may use without saying so, the likeliest first.
    pub(super) fn recognized() -> Vec<Self> {
        let own = [["A", "B", "C", "D"], ["1", "2", "3", "4"], ["0", "1", "2", "3"]];
        let own = own.map(|signs| Self::Own(signs.map(String::from)));
        [Self::Sackson, Self::Suits, Self::Shapes].into_iter().chain(own).collect()
    }

    fn spellings(&self, symbol: Symbol) -> (&str, &str, &str) {
        match self {
            Self::Sackson => SACKSON[symbol.index()],
            Self::Shapes => SHAPES[symbol.index()],
            Self::Suits => SUITS[symbol.index()],
            Self::Own(signs) => (&signs[symbol.index()], &signs[symbol.index()], ""),
        }
    }

    /// What it is called.
    pub fn name(&self, symbol: Symbol) -> &str {
        self.spellings(symbol).0
    }

    /// The short form, for a grid in a terminal or a file.
    pub fn sign(&self, symbol: Symbol) -> &str {
        self.spellings(symbol).1
    }

    /// Reads any spelling, in either case, singular or plural.
    pub fn read(&self, word: &str) -> Option<Symbol> {
        let word = word.to_lowercase();
        let spelled = |word: &str| {
            Symbol::ALL.into_iter().find(|&symbol| {
                let (name, sign, others) = self.spellings(symbol);
                name.to_lowercase() == word
                    || sign == word
                    || others.split_whitespace().any(|other| other == word)
            })
        };
        let singular = word.strip_suffix('s').filter(|stem| stem.chars().count() > 2);
        spelled(&word).or_else(|| spelled(singular?))
    }

    /// How to type each symbol, such as `o (circle), + (plus), …`.
    pub fn legend(&self) -> String {
        let entry = |symbol| match self.spellings(symbol) {
            (name, sign, _) if name == sign => name.to_owned(),
            (name, sign, _) if sign.is_ascii() => format!("{sign} ({name})"),
            (name, sign, _) => format!("{} ({name} {sign})", &name[..1]),
        };
        Symbol::ALL.map(entry).join(", ")
    }

    /// The text that reads back as this set.
    pub(super) fn label(&self) -> String {
        match self {
            Self::Sackson => "sackson".into(),
            Self::Shapes => "shapes".into(),
            Self::Suits => "suits".into(),
            Self::Own(signs) => signs.join(" "),
        }
    }
}

impl FromStr for Symbols {
    type Err = String;

    /// Reads the name of a set, or four symbols such as `A,B,C,D`.
    fn from_str(text: &str) -> Result<Self, String> {
        let sets = [Self::Sackson, Self::Shapes, Self::Suits];
        if let Some(set) = sets.iter().find(|set| set.label().eq_ignore_ascii_case(text.trim())) {
            return Ok(set.clone());
        }
        let words: Vec<_> = text.split([',', ';', ' ', '\t']).filter(|w| !w.is_empty()).collect();
        let signs = <[&str; 4]>::try_from(words).map_err(|_| {
            "write sackson, shapes, suits, or four symbols of your own such as A,B,C,D".to_owned()
        })?;
        for (index, sign) in signs.iter().enumerate() {
            if sign.contains(|c| "()[]{}?/|#-_\"".contains(c)) {
                return Err(format!("{sign:?} has another meaning in a game file; choose another"));
            }
            if sign.chars().count() > LONGEST_OWN_SYMBOL {
                return Err(format!("a symbol has at most {LONGEST_OWN_SYMBOL} characters"));
            }
            if signs[..index].iter().any(|other| other.to_lowercase() == sign.to_lowercase()) {
                return Err(format!("{sign:?} comes twice; the four symbols must differ"));
            }
        }
        Ok(Self::Own(signs.map(String::from)))
    }
}

impl TryFrom<String> for Symbols {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

impl From<Symbols> for String {
    fn from(symbols: Symbols) -> Self {
        symbols.label()
    }
}
