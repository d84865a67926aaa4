//! Reads one row of a grid.

use crate::patterns::grid::{CELLS, Cell, Grid, SIDE, Symbol};
use crate::patterns::score::Entry;
use crate::patterns::symbols::Symbols;

/// What someone typed for one cell.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct TypedCell {
    content: Meaning,
    pub(super) in_parentheses: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Meaning {
    Symbol(Symbol),
    /// Typed as `s`, with which both "star" and "spots" begin.
    LetterS(Symbol),
    /// `?`: asked about, with the answer left out.
    Question,
    Blank,
}

impl TypedCell {
    pub(super) const BLANK: Self = Self { content: Meaning::Blank, in_parentheses: false };

    pub(super) fn symbol(self) -> Option<Symbol> {
        match self.content {
            Meaning::Symbol(symbol) | Meaning::LetterS(symbol) => Some(symbol),
            Meaning::Question | Meaning::Blank => None,
        }
    }

    /// What this means on a player's sheet, where the Master Pattern has `truth`.
    /// `listed` says whether the cell is in the player's list of questions, if there is one.
    pub(super) fn entry(
        self,
        listed: Option<bool>,
        truth: Symbol,
        symbols: &Symbols,
    ) -> Result<Option<Entry>, String> {
        let asked = listed.unwrap_or(self.symbol().is_some() && !self.in_parentheses)
            || self.content == Meaning::Question;
        match self.symbol() {
            _ if asked && self.in_parentheses => {
                Err("this cell is both asked about and guessed; make it one or the other".into())
            }
            Some(symbol) if asked && symbol != truth => Err(format!(
                "the answer here is {}, but the Master Pattern has {}; correct one, or put a guess \
                 in parentheses",
                symbols.name(symbol),
                symbols.name(truth)
            )),
            _ if asked => Ok(Some(Entry::Asked(truth))),
            guess => Ok(guess.map(Entry::Guessed)),
        }
    }
}

struct CellWord {
    text: String,
    in_parentheses: bool,
}

fn content(word: &str, symbols: &Symbols) -> Option<Meaning> {
    match (word, symbols.read(word)) {
        ("s" | "S", Some(symbol)) if *symbols == Symbols::Sackson => Some(Meaning::LetterS(symbol)),
        (_, Some(symbol)) => Some(Meaning::Symbol(symbol)),
        ("?", None) => Some(Meaning::Question),
        ("-" | "_" | "–" | "—", None) => Some(Meaning::Blank),
        (_, None) => symbols.read(&word.replace(['-', '_'], "")).map(Meaning::Symbol),
    }
}

pub(super) fn is_separator(character: char) -> bool {
    character.is_whitespace() || ",;|/\"“”".contains(character) || ('─'..='╿').contains(&character)
}

/// Splits a line into words. The second result is where a parenthesis lacks its partner, if one does.
fn words(line: &str, symbols: &Symbols) -> (Vec<CellWord>, Option<usize>) {
    let mut words: Vec<CellWord> = Vec::new();
    let (mut opened_at, mut unmatched, mut in_word) = (None, None, false);
    for character in line.chars().filter(|c| !matches!(c, '\u{fe0e}' | '\u{fe0f}' | '\u{200b}')) {
        let continues = std::mem::take(&mut in_word);
        match character {
            '(' | '[' | '{' | '（' => unmatched = unmatched.or(opened_at.replace(words.len())),
            ')' | ']' | '}' | '）' => {
                if opened_at.take().is_none() {
                    unmatched = unmatched.or(Some(words.len().saturating_sub(1)));
                }
            }
            _ if is_separator(character) => {}
            _ => {
                match words.last_mut().filter(|_| continues) {
                    Some(word) => word.text.push(character),
                    None => words.push(CellWord {
                        text: character.into(),
                        in_parentheses: opened_at.is_some(),
                    }),
                }
                in_word = true;
            }
        }
    }
    words.dedup_by(|second, first| {
        let is_noun = ["spot", "spots", "dot", "dots"].contains(&&*second.text.to_lowercase());
        is_noun && first.text.eq_ignore_ascii_case("three")
    });
    if words.len() < SIDE || words.iter().any(|word| word.text.chars().count() == SIDE) {
        words = words.into_iter().flat_map(|word| spread(word, symbols)).collect();
    }
    (words, unmatched.or(opened_at))
}

/// Splits symbols that were typed without spaces, but not a misspelled word.
fn spread(word: CellWord, symbols: &Symbols) -> Vec<CellWord> {
    let is_known = |character: char| content(&character.to_string(), symbols).is_some();
    let unknown = word.text.chars().filter(|&character| !is_known(character)).count();
    let is_misspelled = word.text.chars().all(char::is_alphabetic)
        && unknown > usize::from(word.text.chars().count() == SIDE);
    if is_misspelled || content(&word.text, symbols).is_some() {
        return vec![word];
    }
    let CellWord { text, in_parentheses } = word;
    text.chars().map(|character| CellWord { text: character.into(), in_parentheses }).collect()
}

/// How many of a line's words can be read as cells, and how many words it has.
pub(super) fn readable(line: &str, symbols: &Symbols) -> (usize, usize) {
    let (words, _) = words(line, symbols);
    (words.iter().filter(|word| content(&word.text, symbols).is_some()).count(), words.len())
}

/// The line without a leading `3`, `3:` or `row 3`, if `row` is the third.
fn unlabeled<'a>(line: &'a str, row: usize, symbols: &Symbols) -> Option<&'a str> {
    let label = (row + 1).to_string();
    let line = line.trim_start_matches(is_separator);
    let named = line.get(..3).is_some_and(|start| start.eq_ignore_ascii_case("row"));
    let rest = line[if named { 3 } else { 0 }..].trim_start().strip_prefix(&label)?;
    let punctuated =
        rest.strip_prefix([':', '.', ')']).or_else(|| rest.trim_start().strip_prefix('|'));
    punctuated.or((named || symbols.read(&label).is_none()).then_some(rest))
}

/// Reads the six cells of `row`, or all 36 if the first row has them. An error names its cell.
pub(super) fn read(
    line: &str,
    row: usize,
    symbols: &Symbols,
) -> Result<Vec<TypedCell>, (Cell, String)> {
    let (words, unmatched) = words(unlabeled(line, row, symbols).unwrap_or(line), symbols);
    let is_whole_grid = row == 0 && words.len() == CELLS;
    let cell = |place: usize| match is_whole_grid {
        true => Cell::at(place / SIDE, place),
        false => Cell::at(row, place.min(SIDE - 1)),
    };
    if let Some(place) = unmatched {
        return Err((cell(place), "a parenthesis lacks its partner; write a guess as (o)".into()));
    }
    let written = words.iter().enumerate().map(|(place, word)| {
        let content = content(&word.text, symbols).ok_or_else(|| {
            let shown: String = word.text.chars().take(20).collect();
            (cell(place), format!("{shown:?} is no symbol; write {}", symbols.legend()))
        })?;
        Ok(TypedCell { content, in_parentheses: word.in_parentheses })
    });
    let written = written.collect::<Result<Vec<_>, _>>()?;
    if written.len() != SIDE && !is_whole_grid {
        let problem = format!("row {} needs six cells, but has {}", row + 1, written.len());
        return Err((cell(written.len()), problem));
    }
    Ok(written)
}

/// An `s` is a star, unless the same grid spells its stars another way: it may then mean spots.
pub(super) fn doubtful_s(grid: &Grid<TypedCell>, symbols: &Symbols) -> Option<(Cell, String)> {
    Cell::all().find_map(|cell| {
        let Meaning::LetterS(star) = grid[cell].content else { return None };
        let is_spelled =
            |symbol| grid.values().any(|other| other.content == Meaning::Symbol(symbol));
        let problem = format!("\"s\" could be a star or spots here; write {}", symbols.legend());
        (is_spelled(star) && !is_spelled(Symbol::ALL[3])).then_some((cell, problem))
    })
}
