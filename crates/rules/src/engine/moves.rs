//! Moves, and lists of them.

use std::mem::MaybeUninit;
use std::ops::{Deref, DerefMut};

use crate::board::form::Form;
use crate::board::grid::Square;

/// What a move does besides taking a piece from one square to another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum MoveKind {
    Plain,
    DoubleStep,
    EnPassant,
    /// From the king's square to the rook's.
    Castle,
    /// The mechanism to which this was allotted makes it.
    Special(Special),
    /// A piece comes from the reserve onto the move's first square. If the two squares differ, it
    /// is carried by a move between them, and castling may then be written from the rook.
    Enter(Form),
}

/// A kind of move that belongs to one mechanism.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Special(pub(super) u8);

/// For mechanisms. One more is the engine's own.
pub(super) const MOST_SPECIALS: u8 = 3;
/// A move in which no piece does anything.
pub(crate) const IDLE: Special = Special(MOST_SPECIALS);
const FIRST_SPECIAL: u8 = 4;
const FIRST_ENTRY: u8 = FIRST_SPECIAL + MOST_SPECIALS + 1;
/// From here on, a move's last byte is the square of the wall that it places. Its own kind is then
/// in the top bits of its two squares.
const FIRST_WALL: u8 = 128;
/// A game with a reserve has no more forms than this.
pub(crate) const MOST_ENTERING_FORMS: u8 = FIRST_WALL - FIRST_ENTRY - 1;

impl MoveKind {
    #[inline(always)]
    const fn code(self) -> u8 {
        match self {
            MoveKind::Plain => 0,
            MoveKind::DoubleStep => 1,
            MoveKind::EnPassant => 2,
            MoveKind::Castle => 3,
            MoveKind::Special(special) => FIRST_SPECIAL + special.0,
            MoveKind::Enter(form) => FIRST_ENTRY + form.0,
        }
    }
}

bitflags::bitflags! {
    /// Sorts of move, of which a duty can ask for some.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub(crate) struct Classes: u8 {
        const CAPTURES = 1;
        /// Other moves of pieces on the board, castling too.
        const QUIET = 2;
        const PLACEMENTS = 4;
        const SPECIALS = 0xf0;
    }
}

impl Special {
    pub fn class(self) -> Classes {
        Classes::from_bits_retain(0x10 << self.0)
    }
}

/// A move. It has a meaning only in the position that it was generated for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Move(u32);

impl Move {
    /// An annotator's pass, which no rule allows.
    pub(crate) const NULL: Move = Move::new(Square(127), Square(127), MoveKind::Special(IDLE));

    #[inline(always)]
    pub(crate) const fn new(from: Square, to: Square, kind: MoveKind) -> Move {
        Move(from.0 as u32 | (to.0 as u32) << 8 | (kind.code() as u32) << 24)
    }

    /// Puts a piece from the reserve on an empty square.
    #[inline(always)]
    pub(crate) const fn place(form: Form, to: Square) -> Move {
        Move::new(to, to, MoveKind::Enter(form))
    }

    /// The piece that it takes from the reserve.
    #[inline(always)]
    pub const fn entering(self) -> Option<Form> {
        match (self.0 >> 24) as u8 {
            code @ FIRST_ENTRY..FIRST_WALL => Some(Form(code - FIRST_ENTRY)),
            _ => None,
        }
    }

    /// The piece that it puts on an empty square, if that is all that it does.
    #[inline(always)]
    pub const fn dropped(self) -> Option<Form> {
        match self.entering() {
            Some(form) if self.from().0 == self.to().0 => Some(form),
            _ => None,
        }
    }

    /// The piece that it leaves behind on its first square.
    #[inline(always)]
    pub(crate) fn carried(self) -> Option<Form> {
        self.entering().filter(|_| self.from() != self.to())
    }

    #[inline(always)]
    pub(crate) const fn promoting(self, form: Form) -> Move {
        Move(self.0 | (form.0 as u32) << 16)
    }

    /// The same step, castling or idle move, and then a wall on a square.
    #[inline(always)]
    pub const fn walling(self, at: Square) -> Move {
        let code = self.0 >> 24;
        let kind = (code & 1) << 7 | (code & 2) << 14;
        Move(self.0 & 0xff_ffff | kind | ((FIRST_WALL + at.0) as u32) << 24)
    }

    /// The square on which it places a wall.
    #[inline(always)]
    pub const fn wall(self) -> Option<Square> {
        match ((self.0 >> 24) as u8).checked_sub(FIRST_WALL) {
            Some(at) => Some(Square(at)),
            None => None,
        }
    }

    /// What the pieces do in it, which is no whole move in a game with walls.
    #[inline(always)]
    pub const fn without_wall(self) -> Move {
        let code = match self.wall() {
            None => return self,
            Some(_) if self.from().0 == self.to().0 => MoveKind::Special(IDLE).code() as u32,
            Some(_) => self.0 >> 7 & 1 | self.0 >> 14 & 2,
        };
        Move(self.0 & 0xff_7f7f | code << 24)
    }

    /// For a drop, the empty square that it fills.
    #[inline(always)]
    pub const fn from(self) -> Square {
        Square(self.0 as u8 & 127)
    }

    /// Where the piece goes; in castling, the rook's square.
    #[inline(always)]
    pub const fn to(self) -> Square {
        Square((self.0 >> 8) as u8 & 127)
    }

    /// The form that the piece becomes, if the move promotes it.
    #[inline(always)]
    pub const fn promotion(self) -> Option<Form> {
        let form = Form((self.0 >> 16) as u8);
        if form.is_some() { Some(form) } else { None }
    }

    #[inline(always)]
    pub(crate) const fn kind(self) -> MoveKind {
        match (self.without_wall().0 >> 24) as u8 {
            0 => MoveKind::Plain,
            1 => MoveKind::DoubleStep,
            2 => MoveKind::EnPassant,
            3 => MoveKind::Castle,
            code @ FIRST_SPECIAL..FIRST_ENTRY => MoveKind::Special(Special(code - FIRST_SPECIAL)),
            code => MoveKind::Enter(Form(code - FIRST_ENTRY)),
        }
    }

    /// Whether it touches no square but its own two, and only one piece moves.
    #[inline(always)]
    pub(crate) const fn is_simple(self) -> bool {
        self.0 >> 24 <= MoveKind::DoubleStep.code() as u32
    }

    #[inline(always)]
    pub(crate) const fn is(self, kind: MoveKind) -> bool {
        self.0 >> 24 == kind.code() as u32
    }

    #[inline(always)]
    pub(crate) const fn is_special(self, special: Special) -> bool {
        self.is(MoveKind::Special(special))
    }

    /// Whether it leaves the pieces as they are.
    #[inline(always)]
    pub(crate) fn is_pass(self) -> bool {
        self.from() == self.to() && self.entering().is_none() && self.promotion().is_none()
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
    /// An empty list, which has allocated nothing.
    #[inline(always)]
    pub const fn new() -> MoveList {
        MoveList {
            len: 0,
            inline: [const { MaybeUninit::uninit() }; INLINE_MOVES],
            spilled: Vec::new(),
        }
    }

    /// Empties the list for reuse.
    #[inline(always)]
    pub fn clear(&mut self) {
        self.len = 0;
    }

    /// Adds a move at the end. Only a very long list goes onto the heap.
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

/// Each of some moves once, without its wall. Those that differ only in that stand together.
pub(crate) fn without_walls(moves: &[Move]) -> Vec<Move> {
    let mut bare: Vec<Move> = moves.iter().map(|one| one.without_wall()).collect();
    bare.dedup();
    bare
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
