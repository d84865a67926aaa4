//! The theories that a player knows, and how likely each is thought to be.

use std::collections::BTreeMap;
use std::sync::OnceLock;

use super::skill::Skill;
use super::theory::Theory;
use crate::patterns::grid::{Cell, Grid, SIDE};
use crate::patterns::rule::repertoire::{
    self, Idea, bands, blocks, echoes, numbers, pairs, sequence, spirals, swapped, symmetries,
    tiles,
};
use crate::patterns::rule::{
    Bands, Difficulty, Family, GridCorner, Mapping, Numbering, Path, Role, RuleForm, Run, Shape,
    Sorting, Swap,
};

/// The weights of an easy, a medium and a hard idea, which its variations share equally.
const WEIGHTS: [f64; 3] = [4.0, 2.0, 1.0];
const HUNCH_WEIGHT: f64 = 1.0;

/// High, because among thousands of theories some will fit any few clues by chance.
const DISORDER_WEIGHT: f64 = 100.0;

pub(super) fn theories(skill: Skill) -> &'static [Theory] {
    static CATALOGS: [OnceLock<Vec<Theory>>; 3] = [const { OnceLock::new() }; 3];
    CATALOGS[skill as usize].get_or_init(|| {
        let mut ideas = vec![(vec![RuleForm::Scatter], DISORDER_WEIGHT)];
        ideas.extend(plain_hunches().into_iter().map(|idea| (idea, HUNCH_WEIGHT)));
        for (difficulty, weight) in Difficulty::ALL.into_iter().zip(WEIGHTS) {
            if difficulty <= skill.knows() {
                let known = Family::ALL.map(|family| repertoire::ideas(family, difficulty));
                ideas.extend(known.concat().into_iter().map(|idea| (idea, weight)));
            }
        }
        if skill == Skill::Expert {
            let hunches = [echo_hunches(), shape_hunches(), counting_hunches()].concat();
            ideas.extend(hunches.into_iter().map(|idea| (idea, HUNCH_WEIGHT)));
        }
        merged(ideas)
    })
}

/// Plans that group the cells alike are one theory, which goes by the first and simplest name.
fn merged(ideas: Vec<(Idea, f64)>) -> Vec<Theory> {
    let total: f64 = ideas.iter().map(|(_, weight)| weight).sum();
    let mut theories: Vec<Theory> = Vec::new();
    let mut places = BTreeMap::new();
    for (idea, weight) in ideas {
        let prior = weight / total / idea.len() as f64;
        for plan in idea {
            let theory = Theory::new(plan, prior);
            let place = *places.entry(renumbered(theory.roles())).or_insert(theories.len());
            match theories.get_mut(place) {
                Some(same) => same.prior += prior,
                None => theories.push(theory),
            }
        }
    }
    theories
}

/// The roles, with each class named for its first cell.
fn renumbered(roles: &Grid<Role>) -> Grid<Role> {
    roles.map(|role| {
        let class = roles.values().take_while(|other| other.class != role.class).count();
        Role { class, ..role }
    })
}

/// What anyone would think of, though it is too plain to set as a Master Pattern.
fn plain_hunches() -> Vec<Idea> {
    use Shape::*;
    vec![
        bands(&[Rows, Columns], 1, &[Bands::NEVER]),
        [2, 3].map(|width| bands(&[Rows, Columns], width, &[Bands::NEVER])).concat(),
        bands(&[Quarters], 1, &[2, 4]),
        blocks(&[(2, 2), (2, 3), (3, 2)], &[None]),
        tiles(&[(6, 3, 0), (3, 6, 0), (2, 6, 0), (6, 2, 0)]),
    ]
}

fn echo_hunches() -> Vec<Idea> {
    use Mapping::*;
    let exchanges = [Swap::those(2, 2), Swap::those(4, 2)].concat();
    let cycles = [Swap::those(3, 3), Swap::those(4, 4)].concat();
    let or_none = [&[Swap::NONE][..], &exchanges].concat();
    let twice = |first: Mapping, second: Mapping| {
        let mut plans = Vec::new();
        for &one in &or_none {
            // Otherwise the far corner would depend on the way round.
            for &other in or_none.iter().filter(|&&other| one.then(other) == other.then(one)) {
                plans.push(echoes([(first, one), (second, other)]));
            }
        }
        plans
    };
    let slides = [1, 2, 3, 4, 5].map(Slide);
    vec![
        symmetries(&[&[Slide(1)], &[Slide(5)]]),
        symmetries(&[&[Slide(2)], &[Slide(3)], &[Slide(4)]]),
        symmetries(&[
            &[MirrorAcross, Down(2)],
            &[MirrorAcross, Down(3)],
            &[MirrorDown, Right(2)],
            &[MirrorDown, Right(3)],
        ]),
        swapped(&[QuarterTurn, MirrorMainDiagonal, MirrorOtherDiagonal], &exchanges),
        swapped(&[Right(3), Down(3), GlideAcross, GlideDown], &exchanges),
        swapped(&[Right(1), Down(1), Right(2), Down(2)], &[&exchanges[..], &cycles].concat()),
        swapped(&slides, &[Swap::those(4, 2), Swap::those(4, 4)].concat()),
        twice(MirrorAcross, MirrorDown),
        [twice(Right(3), Down(3)), twice(Right(2), Down(2))].concat(),
    ]
}

fn shape_hunches() -> Vec<Idea> {
    use Shape::*;
    let top = [GridCorner::TopLeft, GridCorner::TopRight];
    let centered = [Rings, Diamonds, BesideBothDiagonals, BesideCross];
    let slanted = [top.map(Diagonals), top.map(BesideDiagonal)].concat();
    let bent = [GridCorner::ALL.map(Elbows), GridCorner::ALL.map(Chevrons)].concat();
    let off_center: Vec<_> =
        Cell::all().flat_map(|hub| [RingsAround(hub), DiamondsAround(hub)]).collect();
    let periods = [2, 3, 4, 5, Bands::NEVER];
    let all = [&centered[..], &slanted, &bent, &GridCorner::ALL.map(Diagonals)].concat();
    let sizes: Vec<_> = (1..=SIDE)
        .flat_map(|rows| (2..=SIDE).map(move |columns| (rows, columns)))
        .filter(|(rows, columns)| rows * columns <= 16)
        .flat_map(|(rows, columns)| (0..columns).map(move |slide| (rows, columns, slide)))
        .collect();
    let layer = |(shape, width, period)| Bands { shape, width, period };
    let regions =
        [Rings, Quarters, Wedges, BesideBothDiagonals, Triangles(top[0]), Triangles(top[1])];
    let regions = regions.map(|shape| (shape, 1, Bands::NEVER)).into_iter().chain([
        (Rows, 1, SIDE),
        (Rows, 2, SIDE),
        (Rows, 3, SIDE),
        (Rows, 1, 2),
        (Columns, 1, SIDE),
        (Columns, 2, SIDE),
        (Columns, 3, SIDE),
        (Columns, 1, 2),
        (Rings, 2, 2),
        (Elbows(top[0]), 1, SIDE),
    ]);
    let regions: Vec<_> = regions.map(layer).collect();
    let textures = [Rows, Columns, Diagonals(top[0]), Diagonals(top[1])]
        .map(|shape| [2, 3].map(|period| layer((shape, 1, period))));
    let overlay = |&under: &Bands, &over: &Bands| RuleForm::Overlay(under, over);
    vec![
        bands(&centered, 1, &periods),
        bands(&slanted, 1, &periods),
        bands(&bent, 1, &periods),
        [2, 3].map(|width| bands(&all, width, &[2, 3, Bands::NEVER])).concat(),
        bands(&off_center, 1, &[2, 3, 4, Bands::NEVER]),
        bands(&[Wedges, Triangles(top[0]), Triangles(top[1])], 1, &[Bands::NEVER]),
        tiles(&sizes),
        blocks(
            &[(1, 2), (2, 1), (1, 3), (3, 1), (2, 3), (3, 2), (3, 3)],
            &[Some(2), Some(3), None],
        ),
        pairs(&regions, textures.as_flattened(), overlay),
        pairs(&regions, &regions, overlay),
    ]
}

fn counting_hunches() -> Vec<Idea> {
    use {Numbering::*, Path::*, Sorting::*};
    let usual = [Rows, Columns, Snake, ColumnSnake, Path::SPIRAL];
    let unusual = [spirals(false), spirals(true), vec![Diagonals, Zigzag]].concat();
    let in_runs = |paths: &[Path]| {
        let runs = [Run::Growing, Run::Steady(2), Run::Steady(3), Run::Steady(4), Run::Steady(5)];
        runs.map(|run| sequence(paths, run, &[2, 3, 4])).concat()
    };
    let special = [Primes, Squares, Triangular, Fibonacci, PowersOfTwo];
    let mut sortings = vec![PrimesAndSquares, PrimesAndParity, PrimeFactors];
    sortings.extend((3..=9).map(Multiples));
    sortings.extend((2..=4).flat_map(|divisor| [DigitSums(divisor), BinaryOnes(divisor)]));
    sortings
        .extend((2..=5).flat_map(|one| (one + 1..=7).map(move |other| TwoMultiples(one, other))));
    let tables = [Product(1), Product(0), Sum];
    let unusual_numberings: Vec<_> = unusual.iter().copied().map(Along).collect();
    vec![
        sequence(&usual, Run::Steady(1), &[3, 4, 5, 6, 7, 8, 9, 10, 11]),
        sequence(&unusual, Run::Steady(1), &[2, 3, 4, 5, 7, 8]),
        in_runs(&usual),
        in_runs(&unusual),
        numbers(&[Along(Rows)], &special),
        numbers(&[Along(Rows)], &sortings),
        numbers(&usual.map(Along), &[&special[..], &sortings].concat()),
        numbers(&unusual_numberings, &special),
        numbers(&tables, &[&special[..], &[2, 3, 4, 5, 6, 7].map(Remainders)].concat()),
    ]
}
