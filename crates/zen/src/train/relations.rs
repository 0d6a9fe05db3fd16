//! A sample's relations, and which of them share what they learn.

use std::collections::HashMap;

use khagan_rules::engine::{Cpu, Form, Position, Square, Tables, Word};
use khagan_rules::{Game, Rules, Side};

use crate::eval::{Knowledge, TIERS, geometry};
use crate::net::relations::families::{Family, OF_A_PAWN, OF_A_SIDE, OF_AN_OFFICER};
use crate::net::relations::{Controls, Grade, Relations, kinds_among, rows_of_a_side};

pub(super) struct RelationInputs {
    start: Game,
    relations: Relations,
    /// By their indices.
    forms: Vec<Form>,
    squares: Vec<Square>,
    /// In the order of the forms, without the empty square's.
    pub grades: Vec<Grade>,
    /// Each row's weights are the sum of these factors'. Where the sides are alike, only White's
    /// rows have any.
    pub factors: Vec<Vec<u32>>,
    pub factor_count: usize,
    pub has_like_sides: bool,
}

/// Something that rows have in common.
#[derive(PartialEq, Eq, Hash)]
struct Factor {
    side: Side,
    /// `None` stands for every kind.
    kind: Option<u8>,
    /// Whether it is of a piece, and its first row.
    family: (bool, usize),
    /// For each of the family's numbers, the range that it lies in: its start and its width, or zeros for any.
    ranges: Vec<(usize, usize)>,
}

impl RelationInputs {
    pub fn new(rules: &Rules, knowledge: &Knowledge, has_like_sides: bool) -> RelationInputs {
        let start = Game::new(rules);
        with_board!(start, |tables, _positions| {
            RelationInputs::of(start.clone(), tables, knowledge, has_like_sides)
        })
    }

    fn of<W: Word>(
        start: Game,
        tables: &Tables<W>,
        knowledge: &Knowledge,
        has_like_sides: bool,
    ) -> RelationInputs {
        let grade =
            |form| Grade { kind: tables.kind_of(form) as u8, tier: knowledge.tier(form) as u8 };
        let grades: Vec<Grade> = tables.forms().map(grade).collect();
        let kinds = kinds_among(&grades);
        let (mut numbers, mut factors) =
            (HashMap::new(), vec![Vec::new(); 2 * rows_of_a_side(kinds)]);
        let mut give = |side: Side, kind: Option<u8>, families: &[Family]| {
            let first = side as usize * rows_of_a_side(kinds)
                + kind.map_or(0, |kind| rows_of_a_side(kind.into()));
            for &family in families.iter().filter(|_| side == Side::White || !has_like_sides) {
                for row in family.first..family.end() {
                    let mut own = Vec::new();
                    for ranges in groupings(family, row) {
                        for shared in std::iter::once(None).chain(kind.map(Some)) {
                            let family = (kind.is_some(), family.first);
                            let factor =
                                Factor { side, kind: shared, family, ranges: ranges.clone() };
                            let next = numbers.len() as u32;
                            own.push(*numbers.entry(factor).or_insert(next));
                        }
                    }
                    factors[first + row] = own;
                }
            }
        };
        Side::BOTH.into_iter().for_each(|side| give(side, None, OF_A_SIDE));
        let corner = tables.square(0, 0);
        for form in tables.forms() {
            let is_pawn = Position::sketch(tables, Side::White, [(corner, form)]).pawns().any();
            let families = if is_pawn { OF_A_PAWN } else { OF_AN_OFFICER };
            give(tables.side_of(form), Some(grade(form).kind), families);
        }
        let mut squares = vec![corner; W::SQUARES];
        geometry::squares(tables).for_each(|square| squares[square.index()] = square);
        RelationInputs {
            start,
            relations: Relations::new(tables, knowledge.kings.clone(), kinds, grade),
            forms: std::iter::once(Form::NONE).chain(tables.forms()).collect(),
            squares,
            grades,
            factors,
            factor_count: numbers.len(),
            has_like_sides,
        }
    }

    /// Takes the tiers that a run began with, as the derived evaluator's may since have changed.
    pub fn set_tiers(&mut self, tiers: &[u8]) {
        self.grades
            .iter_mut()
            .zip(tiers)
            .for_each(|(grade, &tier)| grade.tier = tier % TIERS as u8);
        self.relations.regrade(self.forms[1..].iter().copied().zip(self.grades.iter().copied()));
    }

    pub fn kinds(&self) -> usize {
        kinds_among(&self.grades)
    }

    /// Makes `rows` those of some pieces, each a form's index and a square's.
    pub fn find(
        &self,
        pieces: impl Iterator<Item = (usize, usize)>,
        controls: &mut Controls,
        rows: &mut Vec<u16>,
    ) {
        rows.clear();
        let (pieces, cpu) =
            (pieces.map(|(form, at)| (self.squares[at], self.forms[form])), Cpu::best());
        cpu.run(
            #[inline(always)]
            || {
                with_board!(self.start, |tables, _positions| {
                    let position = &Position::sketch(tables, Side::White, pieces);
                    self.relations.rows(tables, cpu, position, controls, rows);
                })
            },
        );
    }
}

/// The sets of rows that a row belongs to: those that agree with it in one number, roughly in one,
/// or in two.
fn groupings(family: Family, row: usize) -> Vec<Vec<(usize, usize)>> {
    let numbers = family.numbers(row);
    let agreeing = |chosen: &dyn Fn(usize) -> bool, width: usize| -> Vec<(usize, usize)> {
        let range = |(index, &number): (usize, &usize)| match chosen(index) {
            true => (number / width * width, width),
            false => (0, 0),
        };
        numbers.iter().enumerate().map(range).collect()
    };
    let mut groupings = Vec::new();
    for (one, &scale) in family.scales.iter().enumerate() {
        for width in [1, 2, 4].into_iter().filter(|width| *width == 1 || 2 * width <= scale) {
            groupings.push(agreeing(&|index| index == one, width));
        }
        for other in 0..one {
            groupings.push(agreeing(&|index| index == one || index == other, 1));
        }
    }
    groupings
}
