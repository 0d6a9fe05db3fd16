//! Where the evaluator has been wrong during the search, so that like positions are judged better.

use khagan_rules::Side;
use khagan_rules::engine::{Position, Word};

use super::history::{Context, filled};
use super::value::{MAX_ESTIMATE, is_win};
use crate::eval::LARGEST_DETAIL;

const SLOT_BITS: u32 = 13;
const SLOTS: usize = 1 << SLOT_BITS;
/// An entry's unit is this part of a centipawn.
const GRAIN: i32 = 18;
const LIMIT: i32 = 1024;
const _: () = assert!(!is_win(MAX_ESTIMATE + LARGEST_DETAIL + 9 * LIMIT / 2 / GRAIN));

/// Positions are alike if the same squares are filled by one side, by pawns or by the other pieces,
/// or if the same two moves led to them.
pub(super) struct Corrections(Box<[[i16; SLOTS]; 5]>);

impl Corrections {
    pub fn new() -> Corrections {
        Corrections(filled([0; SLOTS]))
    }

    pub fn clear(&mut self) {
        self.0.as_flattened_mut().fill(0);
    }

    /// In centipawns, for the side to move.
    #[inline(always)]
    pub fn of<W: Word>(&self, position: &Position<W>, context: Context) -> i32 {
        let ([white, black, moves, pawns, others], tables) = (slots(position, context), &*self.0);
        let of = |table: usize, slot: usize| i32::from(tables[table][slot]);
        (of(0, white) + of(1, black) + of(2, moves) + of(3, pawns) + of(4, others) / 2) / GRAIN
    }

    /// Notes that a search of `depth` plies came out `error` above the corrected estimate.
    #[inline(always)]
    pub fn learn<W: Word>(
        &mut self,
        position: &Position<W>,
        context: Context,
        error: i32,
        depth: i32,
    ) {
        let bonus = (error * depth / 5).clamp(-LIMIT / 4, LIMIT / 4);
        for (table, slot) in self.0.iter_mut().zip(slots(position, context)) {
            let old = i32::from(table[slot]);
            table[slot] = (old + bonus - old * bonus.abs() / LIMIT) as i16;
        }
    }
}

#[inline(always)]
fn slots<W: Word>(position: &Position<W>, context: Context) -> [usize; 5] {
    let slot = |key: u128| {
        let folded = (key as u64 ^ (key >> 64) as u64).wrapping_mul(0x9E37_79B9_7F4A_7C15);
        (folded >> (u64::BITS - SLOT_BITS)) as usize ^ position.turn() as usize
    };
    [
        slot(position.side(Side::White).widen()),
        slot(position.side(Side::Black).widen()),
        slot((context[0].index() << 16 | context[1].index()) as u128),
        slot(position.pawns().widen()),
        slot((position.occupied() & !position.pawns()).widen()),
    ]
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::search::history::Arrival;
    use crate::testing::start_of;

    #[test]
    fn an_error_is_learned_within_bounds_and_for_the_side_to_move_only() {
        let (game, context) = (start_of("chess"), [Arrival::NONE; 3]);
        with_board!(game, |tables, positions| {
            let (position, mut corrections) = (&positions[0], Corrections::new());
            (0..1000).for_each(|_| corrections.learn(position, context, 20_000, 100));
            assert!((100..=9 * LIMIT / 2 / GRAIN).contains(&corrections.of(position, context)));
            assert_eq!(corrections.of(&position.pass(tables), context), 0);
        });
    }
}
