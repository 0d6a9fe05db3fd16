//! A net, matched to the forms of one set of rules and run on its positions.

use std::sync::Arc;

use fearless_simd::Level;
use khagan_rules::Side;
use khagan_rules::engine::{Position, Square, Tables, Word};

use super::kernel::{self, ACTIVE, Lanes, OUTPUT_UNIT, Step, WIDTH};
use super::{Input, Net, NetError, Weights};
use crate::analysis::ODDS_SCALE;

/// The kernel's sum for one centipawn.
const PER_CENTIPAWN: i32 = ACTIVE as i32 * ACTIVE as i32 * OUTPUT_UNIT as i32 / ODDS_SCALE as i32;
/// A move that changes more squares than this has its sums made afresh.
const FEW_SQUARES: usize = 8;

/// The sums of a position's rows.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Accumulator {
    hidden: Lanes,
    direct: i32,
}

impl Accumulator {
    pub const ZERO: Accumulator = Accumulator { hidden: Lanes([0; WIDTH]), direct: 0 };
}

pub(crate) struct FittedNet {
    weights: Arc<Weights>,
    /// Where each form's rows begin.
    first_row: [u16; 256],
    level: Level,
}

impl FittedNet {
    /// Unless the rules are the `exact` ones that the net was learned for, the moves are compared.
    pub(super) fn new<W: Word>(
        net: &Net,
        tables: &Tables<W>,
        exact: bool,
    ) -> Result<Self, NetError> {
        let mut first_row = [0; 256];
        for form in tables.forms() {
            let wanted = Input::of(tables, form);
            let serves = |input: &Input| *input == wanted || exact && input.label == wanted.label;
            let found =
                net.0.inputs.iter().position(serves).filter(|_| net.0.squares == W::SQUARES);
            first_row[form.index()] =
                (found.ok_or(NetError::OtherPieces(wanted.label))? * W::SQUARES) as u16;
        }
        Ok(FittedNet { weights: Arc::clone(&net.0), first_row, level: Level::new() })
    }

    #[inline(always)]
    fn row<W: Word>(&self, position: &Position<W>, square: Square) -> u16 {
        self.first_row[position.form_at(square).index()] + square.index() as u16
    }

    /// The value for the side to move, from nothing.
    #[cold]
    pub fn refresh<W: Word>(&self, position: &Position<W>, after: &mut Accumulator) -> i32 {
        let added: Vec<u16> =
            position.occupied().squares().map(|at| self.row(position, at)).collect();
        let empty = Accumulator { hidden: self.weights.bias.clone(), direct: 0 };
        self.step(&empty, &[], &added, position.turn(), after)
    }

    /// The value for the side to move, from the squares that differ from the parent's.
    #[inline(always)]
    pub fn advance<W: Word>(
        &self,
        parent: &Position<W>,
        child: &Position<W>,
        before: &Accumulator,
        after: &mut Accumulator,
    ) -> i32 {
        let changed = child.changed_squares(parent);
        let (mut removed, mut added) = ([0; FEW_SQUARES], [0; FEW_SQUARES]);
        let rows =
            (self.rows(parent, changed, &mut removed), self.rows(child, changed, &mut added));
        match rows {
            (Some(removed), Some(added)) => self.step(before, removed, added, child.turn(), after),
            _ => self.refresh(child, after),
        }
    }

    #[inline(always)]
    fn rows<'r, W: Word>(
        &self,
        position: &Position<W>,
        squares: W,
        rows: &'r mut [u16; FEW_SQUARES],
    ) -> Option<&'r [u16]> {
        let mut count = 0;
        for square in (squares & position.occupied()).squares() {
            *rows.get_mut(count)? = self.row(position, square);
            count += 1;
        }
        Some(&rows[..count])
    }

    #[inline(always)]
    fn step(
        &self,
        before: &Accumulator,
        removed: &[u16],
        added: &[u16],
        turn: Side,
        after: &mut Accumulator,
    ) -> i32 {
        let weights = &*self.weights;
        let direct = |rows: &[u16]| -> i32 {
            rows.iter().map(|&row| i32::from(weights.direct[usize::from(row)])).sum()
        };
        after.direct = before.direct + direct(added) - direct(removed);
        let (rows, output) = (&weights.rows[..], &weights.output[turn]);
        let step = Step { before: &before.hidden, rows, removed, added, output };
        let hidden = kernel::run(self.level, &step, &mut after.hidden) / PER_CENTIPAWN;
        let direct = if turn == Side::White { after.direct } else { -after.direct };
        hidden + direct + i32::from(weights.output_bias[turn])
    }
}
