//! Legal moves. Masks play what they can express, and the filter generator all else. The plain
//! generator only checks those two.

pub(crate) mod attacks;
pub(crate) mod castling;
pub(crate) mod filter;
pub(crate) mod legality;
mod masks;
mod node;
pub(crate) mod offers;
mod perft;
#[cfg(test)]
pub(crate) mod plain;
pub(crate) mod routines;
mod sink;
pub(crate) mod walk;

use sink::{Collect, Output};

use super::moves::MoveList;
use super::position::Position;
use super::spec::Does;
use super::tables::Tables;
use crate::board::cpu::{Cpu, outline};
use crate::board::grid::Square;
use crate::board::side::Side;
use crate::board::word::Word;

#[inline(always)]
fn collect<W: Word, C: Cpu>(cpu: C, tables: &Tables<W>, position: &Position<W>, sink: Collect) {
    outline!(cpu, {
        let mut sink = sink;
        match position.turn {
            Side::White => masks::generate(cpu, tables, position, Side::White, &mut sink),
            Side::Black => masks::generate(cpu, tables, position, Side::Black, &mut sink),
        }
    })
}

impl<W: Word> Position<W> {
    /// Adds every legal move to `list`. A position that is won has none.
    pub fn legal_moves(&self, tables: &Tables<W>, list: &mut MoveList) {
        self.collect(tables, Collect { list, noisy: true, quiet: true });
    }

    /// The legal moves, draws by repetition, counter or material aside.
    #[inline]
    pub(crate) fn moves(&self, tables: &Tables<W>) -> MoveList {
        let mut list = MoveList::new();
        self.legal_moves(tables, &mut list);
        list
    }

    /// How many lines of `depth` legal moves begin here.
    pub fn perft(&self, tables: &Tables<W>, depth: u8) -> u64 {
        tables.routines.perft(tables, self, depth)
    }

    /// Whether there is a legal move. It stops at the first.
    pub fn has_legal_move(&self, tables: &Tables<W>) -> bool {
        self.has_legal_move_within(tables, &mut { usize::MAX }) == Some(true)
    }

    /// The same, or `None` once it has made and tested `tries` moves.
    pub(crate) fn has_legal_move_within(
        &self,
        tables: &Tables<W>,
        tries: &mut usize,
    ) -> Option<bool> {
        if self.decided(tables).is_some() {
            return Some(false);
        }
        let mut output = Output::first(*tries);
        tables.routines.filter(tables, self, &mut output);
        *tries = output.tries;
        (output.count > 0 || *tries > 0).then_some(output.count > 0)
    }

    /// The moves that are legal unless the game is over.
    pub(crate) fn playable_moves(&self, tables: &Tables<W>) -> MoveList {
        let mut list = MoveList::new();
        tables.routines.filter(tables, self, &mut Output::listing(&mut list));
        list
    }

    /// Every move that the pieces could make, whatever becomes of the royal piece and whatever a
    /// mechanism forbids or demands. None has its wall.
    pub(crate) fn candidates(&self, tables: &Tables<W>) -> MoveList {
        let mut list = MoveList::new();
        tables.routines.filter(tables, self, &mut Output::untested(&mut list));
        list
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
        if tables.does(Does::ROUTE) {
            attacks::routed_attackers(tables, self, target, by, occupied)
        } else {
            attacks::attackers(tables, self, target, by, occupied)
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
        if tables.does(Does::GUARD) {
            on_royal | self.guard_checkers(tables, side)
        } else {
            on_royal
        }
    }

    /// The pieces of a side that are in check although they are not royal.
    pub(crate) fn checked_guards(&self, tables: &Tables<W>, side: Side) -> W {
        tables
            .hooks
            .guard
            .iter()
            .fold(W::ZERO, |all, hooks| all | hooks.checked(tables, self, side))
    }

    #[inline(never)]
    fn guard_checkers(&self, tables: &Tables<W>, side: Side) -> W {
        let attackers = |at| self.attackers(tables, at, !side, self.occupied());
        self.checked_guards(tables, side).squares().fold(W::ZERO, |all, at| all | attackers(at))
    }

    /// Whether the side to move has a check to answer.
    #[inline]
    pub fn in_check(&self, tables: &Tables<W>) -> bool {
        self.checkers(tables, self.turn).any()
    }
}
