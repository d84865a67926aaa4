//! Arithmetic: give each cell a number, and sort the numbers into kinds.

use super::Path;
use crate::patterns::grid::Grid;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::patterns) enum Numbering {
    Along(Path),
    /// Row times column, both counted from this number.
    Product(usize),
    Sum,
}

impl Numbering {
    pub(super) fn numbers(self) -> Grid<usize> {
        match self {
            Self::Along(path) => path.steps().map(|step| step + 1),
            Self::Product(first) => {
                Grid::from_fn(|cell| (cell.row() + first) * (cell.column() + first))
            }
            Self::Sum => Grid::from_fn(|cell| cell.row() + cell.column() + 2),
        }
    }

    pub(super) fn words(self) -> String {
        match self {
            Self::Along(path) => format!("Number the cells from 1 to 36 {}", path.words()),
            Self::Product(first) => {
                format!("Multiply each cell's row and column, both counted from {first}")
            }
            Self::Sum => "Add each cell's row and column, both counted from 1".into(),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::patterns) enum Sorting {
    Multiples(usize),
    TwoMultiples(usize, usize),
    Remainders(usize),
    Primes,
    Squares,
    Triangular,
    Fibonacci,
    PowersOfTwo,
    PrimesAndSquares,
    PrimesAndParity,
    PrimeFactors,
    DigitSums(usize),
    BinaryOnes(usize),
}

impl Sorting {
    pub(super) fn class(self, number: usize) -> usize {
        let first_of = |tests: &[bool]| tests.iter().take_while(|&&passed| !passed).count();
        let is_square = |number: usize| number.isqrt().pow(2) == number;
        let is_prime = prime_factors(number) == 1;
        let divides = |divisor| number.is_multiple_of(divisor);
        match self {
            Self::Multiples(divisor) => first_of(&[divides(divisor)]),
            Self::TwoMultiples(one, other) => {
                first_of(&[divides(one) && divides(other), divides(one), divides(other)])
            }
            Self::Remainders(divisor) => number % divisor,
            Self::Primes => first_of(&[is_prime]),
            Self::Squares => first_of(&[is_square(number)]),
            Self::Triangular => first_of(&[is_square(8 * number + 1)]),
            Self::Fibonacci => first_of(&[[1, 2, 3, 5, 8, 13, 21, 34].contains(&number)]),
            Self::PowersOfTwo => first_of(&[number.is_power_of_two()]),
            Self::PrimesAndSquares => first_of(&[is_prime, is_square(number)]),
            Self::PrimesAndParity => first_of(&[is_prime, divides(2)]),
            Self::PrimeFactors => prime_factors(number).clamp(1, 4) - 1,
            Self::DigitSums(divisor) => (number / 10 + number % 10) % divisor,
            Self::BinaryOnes(divisor) => number.count_ones() as usize % divisor,
        }
    }

    /// What to call the numbers of a class.
    pub(super) fn words(self, class: usize) -> String {
        let listed = |kinds: &[&str]| kinds.get(class).unwrap_or(&"the rest").to_string();
        match self {
            Self::Multiples(divisor) => listed(&[&format!("multiples of {divisor}")]),
            Self::TwoMultiples(one, other) => listed(&[
                &format!("multiples of both {one} and {other}"),
                &format!("other multiples of {one}"),
                &format!("other multiples of {other}"),
            ]),
            Self::Remainders(divisor) if class == 0 => format!("multiples of {divisor}"),
            Self::Remainders(_) => format!("a remainder of {class}"),
            Self::Primes => listed(&["primes"]),
            Self::Squares => listed(&["square numbers"]),
            Self::Triangular => listed(&["triangular numbers (1, 3, 6, 10 and so on)"]),
            Self::Fibonacci => listed(&["Fibonacci numbers (1, 2, 3, 5, 8 and so on)"]),
            Self::PowersOfTwo => listed(&["powers of two (1, 2, 4 and so on)"]),
            Self::PrimesAndSquares => listed(&["primes", "square numbers"]),
            Self::PrimesAndParity => listed(&["primes", "other even numbers"]),
            Self::PrimeFactors => {
                listed(&["1 and the primes", "products of two primes", "products of three"])
            }
            Self::DigitSums(divisor) if class == 0 => format!("digit sums that {divisor} divides"),
            Self::BinaryOnes(divisor) if class == 0 => {
                format!("counts of binary ones that {divisor} divides")
            }
            Self::DigitSums(_) | Self::BinaryOnes(_) => format!("those that leave {class}"),
        }
    }
}

/// How many primes multiply to `number`, counting repeats.
fn prime_factors(number: usize) -> usize {
    let smallest = (2..=number).find(|&divisor| number.is_multiple_of(divisor));
    smallest.map_or(0, |prime| 1 + prime_factors(number / prime))
}
