//! The plans from which Master Patterns are made.
//!
//! A seed picks from these lists by position, so changing one changes published patterns.
//! Plans that only the computer player needs belong in its own catalog.

use std::fmt;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{
    Bands, Echo, GridCorner, Mapping, Numbering, Path, RuleForm, Run, Shape, Sorting, Swap,
};
use crate::patterns::grid::Cell;

/// How hard a pattern is to find.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema,
)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Difficulty {
    /// Most novices find it
    Easy,
    /// It takes some practice
    Medium,
    /// It takes an expert
    Hard,
}

/// The kind of idea behind a pattern.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Family {
    /// One part mirrors another
    Mirror,
    /// One part is another, turned
    Rotation,
    /// A symmetry that also swaps symbols
    Swap,
    /// Stripes, rings or borders
    #[serde(alias = "rings")]
    Bands,
    /// A small tile, repeated
    Tiling,
    /// A series along a path
    Sequence,
    /// By the cells' numbers
    Arithmetic,
}

impl Difficulty {
    /// From easy to hard.
    pub const ALL: [Self; 3] = [Self::Easy, Self::Medium, Self::Hard];
}

impl Family {
    pub(crate) const ALL: [Self; 7] = [
        Self::Mirror,
        Self::Rotation,
        Self::Swap,
        Self::Bands,
        Self::Tiling,
        Self::Sequence,
        Self::Arithmetic,
    ];
}

impl fmt::Display for Difficulty {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&format!("{self:?}").to_lowercase())
    }
}

impl fmt::Display for Family {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&format!("{self:?}").to_lowercase())
    }
}

/// Variations on one idea.
pub(in crate::patterns) type Idea = Vec<RuleForm>;

pub(in crate::patterns) fn ideas(family: Family, difficulty: Difficulty) -> Vec<Idea> {
    let levels = match family {
        Family::Mirror => mirrors(),
        Family::Rotation => rotations(),
        Family::Swap => swaps(),
        Family::Bands => bands_and_rings(),
        Family::Tiling => tilings(),
        Family::Sequence => sequences(),
        Family::Arithmetic => arithmetic(),
    };
    levels.into_iter().nth(difficulty as usize).unwrap_or_default()
}

fn mirrors() -> [Vec<Idea>; 3] {
    use Mapping::*;
    [
        vec![
            symmetries(&[&[MirrorAcross, MirrorDown]]),
            symmetries(&[&[MirrorAcross, MirrorDown, MirrorMainDiagonal]]),
            symmetries(&[&[MirrorAcross], &[MirrorDown]]),
        ],
        vec![
            symmetries(&[&[MirrorMainDiagonal, MirrorOtherDiagonal]]),
            symmetries(&[&[MirrorMainDiagonal], &[MirrorOtherDiagonal]]),
        ],
        vec![symmetries(&[&[GlideAcross], &[GlideDown]])],
    ]
}

fn rotations() -> [Vec<Idea>; 3] {
    use Mapping::*;
    [
        vec![symmetries(&[&[QuarterTurn]])],
        vec![symmetries(&[&[HalfTurn]])],
        vec![swapped(&[QuarterTurn], &Swap::those(4, 4))],
    ]
}

fn swaps() -> [Vec<Idea>; 3] {
    use Mapping::*;
    let (one_pair, two_pairs) = (Swap::those(2, 2), Swap::those(4, 2));
    let both_mirrors =
        |&across: &Swap, &down: &Swap| echoes([(MirrorAcross, across), (MirrorDown, down)]);
    [
        vec![pairs(&two_pairs, &[Swap::NONE], both_mirrors)],
        vec![
            swapped(&[MirrorAcross, MirrorDown], &two_pairs),
            swapped(&[QuarterTurn], &two_pairs),
            pairs(&two_pairs, &two_pairs, both_mirrors),
        ],
        vec![
            swapped(&[HalfTurn], &two_pairs),
            swapped(&[MirrorAcross, MirrorDown, HalfTurn], &one_pair),
            swapped(&[MirrorMainDiagonal, MirrorOtherDiagonal], &two_pairs),
        ],
    ]
}

fn bands_and_rings() -> [Vec<Idea>; 3] {
    use Shape::*;
    let diagonals = [Diagonals(GridCorner::TopLeft), Diagonals(GridCorner::TopRight)];
    let hubs = [(1, 1), (1, 4), (4, 1), (4, 4), (2, 2), (2, 3), (3, 2), (3, 3)];
    let hubs = hubs.map(|(row, column)| Cell::at(row, column));
    [
        vec![
            bands(&[Rows, Columns], 1, &[2, 3, 4]),
            bands(&[Rings], 1, &[2, 3]),
            bands(&diagonals, 1, &[3, 4]),
        ],
        vec![
            bands(&GridCorner::ALL.map(Elbows), 1, &[2, 3, 4]),
            bands(&[Diamonds], 1, &[2, 3, 4]),
            bands(&diagonals, 2, &[2, 3, 4]),
        ],
        vec![
            bands(&GridCorner::ALL.map(Chevrons), 1, &[3, 4]),
            bands(
                &[BesideDiagonal(GridCorner::TopLeft), BesideDiagonal(GridCorner::TopRight)],
                1,
                &[3, 4],
            ),
            bands(&[hubs.map(RingsAround), hubs.map(DiamondsAround)].concat(), 1, &[3, 4]),
        ],
    ]
}

fn tilings() -> [Vec<Idea>; 3] {
    [
        vec![
            tiles(&[(2, 2, 0)]),
            tiles(&[(3, 3, 0), (2, 3, 0), (3, 2, 0)]),
            blocks(&[(1, 1), (2, 2)], &[Some(2)]),
        ],
        vec![
            blocks(&[(2, 2), (1, 2), (2, 1)], &[Some(3), Some(4)]),
            tiles(&[(2, 2, 1), (1, 4, 2), (1, 6, 3)]),
            tiles(&[(2, 4, 0), (4, 2, 0)]),
        ],
        vec![
            tiles(&[(2, 3, 1), (2, 3, 2), (3, 2, 1), (2, 4, 2)]),
            tiles(&[(1, 5, 2), (1, 5, 3), (1, 6, 2)]),
        ],
    ]
}

fn sequences() -> [Vec<Idea>; 3] {
    use {Path::*, Run::*};
    [
        vec![sequence(&[Rows], Steady(1), &[4, 5]), sequence(&[Rows], Steady(2), &[2, 4])],
        vec![
            sequence(&[Snake, ColumnSnake], Steady(1), &[4, 5]),
            sequence(&[Path::SPIRAL], Steady(1), &[3, 4]),
            sequence(&[Rows], Growing, &[2, 3, 4]),
        ],
        vec![
            sequence(&spirals(false), Steady(1), &[5, 6]),
            sequence(&spirals(false), Steady(2), &[3, 4]),
            sequence(&[Snake, Path::SPIRAL], Growing, &[3, 4]),
        ],
    ]
}

fn arithmetic() -> [Vec<Idea>; 3] {
    use {Numbering::*, Sorting::*};
    let reading = [Along(Path::Rows)];
    [
        vec![numbers(&reading, &[Multiples(4), Multiples(5), Multiples(7), Remainders(4)])],
        vec![
            numbers(&reading, &[Primes]),
            numbers(&reading, &[TwoMultiples(3, 4), TwoMultiples(3, 5), TwoMultiples(2, 5)]),
            numbers(&[Product(1)], &[Remainders(3), Remainders(4)]),
        ],
        vec![
            numbers(&reading, &[PrimesAndSquares, PrimesAndParity, PrimeFactors]),
            numbers(&[Along(Path::Snake), Along(Path::SPIRAL), Along(Path::Columns)], &[Primes]),
            numbers(&reading, &[Fibonacci, Triangular, DigitSums(4)]),
        ],
    ]
}

pub(in crate::patterns) fn pairs<A, B>(
    ones: &[A],
    others: &[B],
    plan: impl Fn(&A, &B) -> RuleForm,
) -> Idea {
    ones.iter().flat_map(|one| others.iter().map(|other| plan(one, other))).collect()
}

pub(in crate::patterns) fn echoes(echoes: impl IntoIterator<Item = (Mapping, Swap)>) -> RuleForm {
    RuleForm::Echoes(echoes.into_iter().map(|(motion, swap)| Echo { motion, swap }).collect())
}

pub(in crate::patterns) fn symmetries(groups: &[&[Mapping]]) -> Idea {
    let plain = |&motion: &Mapping| (motion, Swap::NONE);
    groups.iter().map(|motions| echoes(motions.iter().map(plain))).collect()
}

pub(in crate::patterns) fn swapped(motions: &[Mapping], swaps: &[Swap]) -> Idea {
    pairs(motions, swaps, |&motion, &swap| echoes([(motion, swap)]))
}

pub(in crate::patterns) fn bands(shapes: &[Shape], width: usize, periods: &[usize]) -> Idea {
    pairs(shapes, periods, |&shape, &period| RuleForm::Bands(Bands { shape, width, period }))
}

/// Each is rows, columns and slide.
pub(in crate::patterns) fn tiles(sizes: &[(usize, usize, usize)]) -> Idea {
    sizes.iter().map(|&(rows, columns, slide)| RuleForm::Tiles { rows, columns, slide }).collect()
}

pub(in crate::patterns) fn blocks(sizes: &[(usize, usize)], periods: &[Option<usize>]) -> Idea {
    pairs(sizes, periods, |&(rows, columns), &period| RuleForm::Blocks { rows, columns, period })
}

pub(in crate::patterns) fn sequence(paths: &[Path], run: Run, periods: &[usize]) -> Idea {
    pairs(paths, periods, |&path, &period| RuleForm::Sequence { path, run, period })
}

pub(in crate::patterns) fn numbers(numberings: &[Numbering], sortings: &[Sorting]) -> Idea {
    pairs(numberings, sortings, |&numbering, &sorting| RuleForm::Numbers(numbering, sorting))
}

pub(in crate::patterns) fn spirals(outward: bool) -> Vec<Path> {
    let both_ways =
        |corner| [true, false].map(|clockwise| Path::Spiral { corner, clockwise, outward });
    GridCorner::ALL.map(both_ways).concat()
}
