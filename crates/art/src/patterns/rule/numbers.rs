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
                format!(
                    "Number the rows and the columns from {first}, and multiply each cell's two numbers"
                )
            }
            Self::Sum => {
                "Number the rows and the columns from 1, and add each cell's two numbers".into()
            }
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

    /// Tells apart numbers that share a class only by convention: 1 is neither prime nor a product
    /// of primes, 2 is both prime and even, and 32 alone has five prime factors.
    pub(super) fn oddity(self, number: usize) -> Option<usize> {
        match (self, number) {
            (Self::Primes | Self::PrimesAndParity | Self::PrimeFactors, 1)
            | (Self::PrimesAndParity, 2)
            | (Self::PrimeFactors, 32) => Some(number),
            _ => None,
        }
    }

    /// What is done to a cell's number before it is sorted, as a sentence and a space.
    pub(super) fn step(self) -> String {
        match self {
            Self::Remainders(divisor) => format!("Divide by {divisor}. "),
            Self::DigitSums(divisor) => {
                format!("Add up each number's digits, and divide by {divisor}. ")
            }
            Self::BinaryOnes(divisor) => format!(
                "Count how many of 1, 2, 4, 8, 16 and 32 add up to each number, and divide that count by {divisor}. "
            ),
            Self::PrimeFactors => "Split each into primes, as 12 is 2 × 2 × 3. ".into(),
            _ => String::new(),
        }
    }

    /// What to call the numbers of a class.
    pub(super) fn words(self, class: usize) -> String {
        const PRIMES: &str = "primes (2, 3, 5, 7 and so on)";
        const SQUARES: &str = "square numbers (1, 4, 9 and so on)";
        let listed = |kinds: &[&str]| kinds.get(class).unwrap_or(&"the rest").to_string();
        match self {
            Self::Multiples(divisor) => listed(&[&format!("multiples of {divisor}")]),
            Self::TwoMultiples(one, other) => listed(&[
                &format!("multiples of both {one} and {other}"),
                &format!("other multiples of {one}"),
                &format!("other multiples of {other}"),
            ]),
            Self::Remainders(_) | Self::DigitSums(_) | Self::BinaryOnes(_) => match class {
                0 => "nothing left over".into(),
                _ => format!("{class} left over"),
            },
            Self::Primes => listed(&[PRIMES]),
            Self::Squares => listed(&[SQUARES]),
            Self::Triangular => {
                listed(&["1, 3, 6, 10 and so on, where each jump is one longer than the last"])
            }
            Self::Fibonacci => {
                listed(&["1, 2, 3, 5, 8 and so on, where each is the sum of the two before"])
            }
            Self::PowersOfTwo => listed(&["1, 2, 4, 8 and so on, doubling each time"]),
            Self::PrimesAndSquares => listed(&[PRIMES, SQUARES]),
            Self::PrimesAndParity => listed(&[PRIMES, "other even numbers"]),
            Self::PrimeFactors => {
                listed(&["1 and the primes", "numbers made of two primes", "those made of three"])
            }
        }
    }
}

/// How many primes multiply to `number`, counting repeats.
fn prime_factors(number: usize) -> usize {
    let smallest = (2..=number).find(|&divisor| number.is_multiple_of(divisor));
    smallest.map_or(0, |prime| 1 + prime_factors(number / prime))
}
