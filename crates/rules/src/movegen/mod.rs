//! Legal moves: a tuned generator, and the plain one that it must equal.

pub(crate) mod attacks;
pub(crate) mod castling;
pub(crate) mod drops;
mod perft;
pub(crate) mod plain;
pub(crate) mod restrictions;
pub(crate) mod routines;
mod sink;
mod tuned;
pub(crate) mod walk;

use sink::Collect;

use crate::Side;
use crate::cpu::{Cpu, outline};
use crate::grid::Square;
use crate::moves::MoveList;
use crate::position::Position;
use crate::tables::Tables;
use crate::word::Word;

#[inline(always)]
fn collect<W: Word, C: Cpu>(cpu: C, tables: &Tables<W>, position: &Position<W>, sink: Collect) {
    outline!(cpu, {
        let mut sink = sink;
        match position.turn {
            Side::White => tuned::generate::<W, C, true>(cpu, tables, position, &mut sink),
            Side::Black => tuned::generate::<W, C, false>(cpu, tables, position, &mut sink),
        }
    })
}

impl<W: Word> Position<W> {
    /// Adds every legal move to `list`. A position that is won has none.
    pub fn legal_moves(&self, tables: &Tables<W>, list: &mut MoveList) {
        self.collect(tables, Collect { list, noisy: true, quiet: true });
    }

    /// Whether there is a legal move. It stops at the first, where moves are tested one by one.
    pub fn has_legal_move(&self, tables: &Tables<W>) -> bool {
        self.has_legal_move_within(tables, &mut { usize::MAX }) == Some(true)
    }

    /// The same, or `None` once it has used up `tries` on such tests.
    pub(crate) fn has_legal_move_within(
        &self,
        tables: &Tables<W>,
        tries: &mut usize,
    ) -> Option<bool> {
        if tables.tuned {
            let mut moves = MoveList::new();
            self.legal_moves(tables, &mut moves);
            return Some(!moves.is_empty());
        }
        Some(self.decided(tables).is_none() && plain::has_playable(tables, self, tries)?)
    }

    /// Adds the legal captures and promotions.
    pub fn noisy_moves(&self, tables: &Tables<W>, list: &mut MoveList) {
        self.collect(tables, Collect { list, noisy: true, quiet: false });
    }

    /// Adds the legal moves that [`Position::noisy_moves`] leaves out.
    pub fn quiet_moves(&self, tables: &Tables<W>, list: &mut MoveList) {
        self.collect(tables, Collect { list, noisy: false, quiet: true });
    }

    #[inline]
    fn collect(&self, tables: &Tables<W>, sink: Collect) {
        tables.routines.collect(tables, self, sink);
    }

    /// The pieces of `by` among `occupied` that could capture on `target`, pins aside.
    #[inline(always)]
    pub fn attackers(&self, tables: &Tables<W>, target: Square, by: Side, occupied: W) -> W {
        if tables.tabled {
            attacks::attackers(tables, self, target, by, occupied)
        } else {
            plain::attackers(tables, self, target, by, occupied)
        }
    }

    /// The pieces that give check to `side`.
    #[inline]
    pub fn checkers(&self, tables: &Tables<W>, side: Side) -> W {
        let on_royal = match self.royal(side) {
            Some(royal) if tables.has_check(side) => {
                self.attackers(tables, royal, !side, self.occupied())
            }
            _ => W::ZERO,
        };
        if tables.has_guards { on_royal | self.guard_checkers(tables, side) } else { on_royal }
    }

    #[inline]
    pub fn in_check(&self, tables: &Tables<W>) -> bool {
        self.checkers(tables, self.turn).any()
    }
}
