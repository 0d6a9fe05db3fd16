//! Moves, lists of them, and the forms that pieces take.

use std::mem::MaybeUninit;
use std::ops::{Deref, DerefMut};

use crate::grid::Square;

/// A piece with its side and its state: a copier's power and lock, or a Super that it holds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[repr(transparent)]
pub struct Form(pub(crate) u8);

impl Form {
    /// What an empty square holds.
    pub const NONE: Form = Form(0);

    #[inline(always)]
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    #[inline(always)]
    pub const fn is_some(self) -> bool {
        self.0 != 0
    }
}

/// What a move does besides taking a piece from one square to another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Manner {
    Plain = 0,
    DoubleStep = 1,
    EnPassant = 2,
    /// From the king's square to the rook's.
    Castle = 3,
    Swap = 4,
    /// From a square to itself.
    Pass = 5,
    /// From a square to itself. The dropped form is added to this number.
    Drop = 6,
}

/// A move. It has a meaning only in the position that it was generated for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Move(u32);

impl Move {
    #[inline(always)]
    pub(crate) const fn new(from: Square, to: Square, manner: Manner) -> Move {
        Move(from.0 as u32 | (to.0 as u32) << 8 | (manner as u32) << 24)
    }

    #[inline(always)]
    pub(crate) const fn drop(form: Form, to: Square) -> Move {
        Move(Move::new(to, to, Manner::Drop).0 + ((form.0 as u32) << 24))
    }

    /// The piece that it takes from the hand.
    #[inline(always)]
    pub const fn dropped(self) -> Option<Form> {
        match ((self.0 >> 24) as u8).checked_sub(Manner::Drop as u8) {
            Some(form) => Some(Form(form)),
            None => None,
        }
    }

    #[inline(always)]
    pub(crate) const fn promoting(self, form: Form) -> Move {
        Move(self.0 | (form.0 as u32) << 16)
    }

    /// For a drop, the empty square that it fills.
    #[inline(always)]
    pub const fn from(self) -> Square {
        Square(self.0 as u8)
    }

    /// Where the piece goes; in castling, the rook's square.
    #[inline(always)]
    pub const fn to(self) -> Square {
        Square((self.0 >> 8) as u8)
    }

    #[inline(always)]
    pub const fn promotion(self) -> Option<Form> {
        let form = Form((self.0 >> 16) as u8);
        if form.is_some() { Some(form) } else { None }
    }

    #[inline(always)]
    pub(crate) const fn manner(self) -> Manner {
        match self.0 >> 24 {
            0 => Manner::Plain,
            1 => Manner::DoubleStep,
            2 => Manner::EnPassant,
            3 => Manner::Castle,
            4 => Manner::Swap,
            5 => Manner::Pass,
            _ => Manner::Drop,
        }
    }

    /// Whether it touches no square but its own two, and only one piece moves.
    #[inline(always)]
    pub(crate) const fn is_simple(self) -> bool {
        self.0 >> 24 <= Manner::DoubleStep as u32
    }

    #[inline(always)]
    pub(crate) const fn is(self, manner: Manner) -> bool {
        match manner {
            Manner::Drop => self.dropped().is_some(),
            _ => self.0 >> 24 == manner as u32,
        }
    }

    /// For a transposition table. No move's bits are zero.
    #[inline(always)]
    pub const fn to_bits(self) -> u32 {
        self.0
    }

    /// The inverse of [`Move::to_bits`]. Find it among the legal moves before playing it.
    #[inline(always)]
    pub const fn from_bits(bits: u32) -> Move {
        Move(bits)
    }
}

const INLINE_MOVES: usize = 256;

/// A list of moves that stays on the stack until a position has more than 256.
#[derive(Clone)]
pub struct MoveList {
    len: usize,
    inline: [MaybeUninit<Move>; INLINE_MOVES],
    spilled: Vec<Move>,
}

impl MoveList {
    #[inline(always)]
    pub const fn new() -> MoveList {
        MoveList {
            len: 0,
            inline: [const { MaybeUninit::uninit() }; INLINE_MOVES],
            spilled: Vec::new(),
        }
    }

    #[inline(always)]
    pub fn clear(&mut self) {
        self.len = 0;
    }

    #[inline(always)]
    pub fn push(&mut self, new: Move) {
        let len = self.len;
        match self.inline.get_mut(len) {
            Some(slot) => *slot = MaybeUninit::new(new),
            None => self.spill(new),
        }
        self.len = len + 1;
    }

    #[cold]
    fn spill(&mut self, new: Move) {
        if self.len == INLINE_MOVES {
            self.spilled = self.to_vec();
        }
        self.spilled.push(new);
    }
}

impl Default for MoveList {
    fn default() -> MoveList {
        MoveList::new()
    }
}

impl Deref for MoveList {
    type Target = [Move];

    #[inline(always)]
    fn deref(&self) -> &[Move] {
        match self.inline.get(..self.len) {
            // SAFETY: `len` only grows in `push`, which has written the slot that it passes.
            Some(written) => unsafe { written.assume_init_ref() },
            None => &self.spilled,
        }
    }
}

impl DerefMut for MoveList {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [Move] {
        match self.inline.get_mut(..self.len) {
            // SAFETY: as in `deref`.
            Some(written) => unsafe { written.assume_init_mut() },
            None => &mut self.spilled,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_list_keeps_every_move_when_it_spills_and_when_it_is_used_again() {
        let mut list = MoveList::new();
        for count in [700, 3, 256, 257] {
            list.clear();
            let moves: Vec<Move> = (count..2 * count).map(Move::from_bits).collect();
            moves.iter().for_each(|&new| list.push(new));
            assert_eq!(*list, *moves);
        }
    }
}
