//! Changes of one symbol into another.

use crate::patterns::grid::Symbol;
use crate::patterns::symbols::Symbols;

/// What each of the four symbols turns into.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::patterns) struct Swap([Symbol; 4]);

impl Swap {
    pub(in crate::patterns) const NONE: Self = Self(Symbol::ALL);

    /// All 24, starting with the one that changes nothing.
    pub(in crate::patterns) fn all() -> impl Iterator<Item = Self> {
        (0..256_usize)
            .map(|code| Self([6, 4, 2, 0].map(|shift| Symbol::ALL[code >> shift & 3])))
            .filter(|swap| Symbol::ALL.iter().all(|symbol| swap.0.contains(symbol)))
    }

    /// Those that change `changed` symbols and bring them back after `order` steps.
    pub(in crate::patterns) fn those(changed: usize, order: usize) -> Vec<Self> {
        let fits = |swap: &Self| {
            let powers = std::iter::successors(Some(*swap), |power| Some(power.then(*swap)));
            swap.changed().count() == changed
                && powers.take_while(|&power| power != Self::NONE).count() + 1 == order
        };
        Self::all().filter(fits).collect()
    }

    pub(in crate::patterns) fn apply(self, symbol: Symbol) -> Symbol {
        self.0[symbol.index()]
    }

    pub(in crate::patterns) fn inverse(self) -> Self {
        let mut inverse = Self::NONE;
        for symbol in Symbol::ALL {
            inverse.0[self.apply(symbol).index()] = symbol;
        }
        inverse
    }

    pub(in crate::patterns) fn then(self, next: Self) -> Self {
        Self(self.0.map(|symbol| next.apply(symbol)))
    }

    fn changed(self) -> impl Iterator<Item = Symbol> {
        Symbol::ALL.into_iter().filter(move |&symbol| self.apply(symbol) != symbol)
    }

    pub(super) fn words(self, symbols: &Symbols) -> String {
        let names = |symbol| (symbols.name(symbol), symbols.name(self.apply(symbol)));
        if self == Self::NONE {
            String::new()
        } else if self == self.inverse() {
            let pairs = self.changed().filter(|&symbol| symbol < self.apply(symbol)).map(names);
            let pairs: Vec<_> = pairs.map(|(one, other)| format!("{one} and {other}")).collect();
            let more = pairs.get(1).map(|pair| format!(", and so do {pair}")).unwrap_or_default();
            format!(", but {} trade places{more}", pairs[0])
        } else {
            let steps = self.changed().map(names).map(|(from, to)| format!("{from} becomes {to}"));
            format!(", but {}", steps.collect::<Vec<_>>().join(", "))
        }
    }
}
