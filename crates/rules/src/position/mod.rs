//! A position: everything in a FEN but the move number.

pub(crate) mod aftermath;
mod ends;
mod guarded;
mod hands;
mod kingless;
mod material;
mod play;
mod rare_ends;

use crate::Side;
use crate::grid::Square;
use crate::moves::{Form, Manner, Move};
use crate::tables::Tables;
use crate::tables::lanes::{LANES, ROYAL, UNMOVED};
use crate::word::Word;

/// On no board: its entry in every table is empty.
const NOWHERE: Square = Square(127);

/// Small enough to copy for each move. Use it only with the [`Tables`] that made it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C, align(32))]
pub struct Position<W: Word> {
    pub(crate) lanes: [W; LANES],
    mailbox: W::Mailbox,
    /// For each side, the squares that it has left in a duel, or else the counts of its hand: no
    /// game has both, and sharing keeps a position within three cache lines.
    pub(crate) spare: [W; 2],
    hash: u64,
    pub(crate) idle_plies: u16,
    /// The square that the last move's double step passed, or [`NOWHERE`].
    pub(crate) skipped: Square,
    /// Where that double step ended.
    stepper: Square,
    pub(crate) turn: Side,
    /// The checks that each side still has to give, in a game that counts them.
    pub(crate) checks_left: [u8; 2],
    pub(crate) recent: Recent,
}

const _: () = assert!(size_of::<Position<u64>>() == 192);

/// The last move, where an end depends on it. It is no part of a FEN, a hash or a repetition.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Recent {
    Other,
    /// Of a piece that may not give mate so.
    Drop,
    Pass,
    SecondPass,
}

/// The square that a double step passes.
#[inline(always)]
pub(crate) fn midway(from: Square, to: Square) -> Square {
    Square(from.0.midpoint(to.0))
}

impl<W: Word> Position<W> {
    pub(crate) fn empty(turn: Side) -> Self {
        Position {
            lanes: [W::ZERO; LANES],
            mailbox: W::EMPTY_MAILBOX,
            spare: [W::ZERO; 2],
            hash: 0,
            idle_plies: 0,
            skipped: NOWHERE,
            stepper: NOWHERE,
            turn,
            checks_left: [0; 2],
            recent: Recent::Other,
        }
    }

    #[inline(always)]
    pub fn turn(&self) -> Side {
        self.turn
    }

    /// Equal for positions that count as a repetition.
    #[inline(always)]
    pub fn hash(&self) -> u64 {
        self.hash
    }

    /// Plies since the last move that the game counts as progress.
    #[inline(always)]
    pub fn idle_plies(&self) -> u16 {
        self.idle_plies
    }

    #[inline(always)]
    pub fn side(&self, side: Side) -> W {
        self.lanes[side as usize]
    }

    #[inline(always)]
    pub fn occupied(&self) -> W {
        self.side(Side::White) | self.side(Side::Black)
    }

    #[inline(always)]
    pub fn form_at(&self, square: Square) -> Form {
        self.mailbox.as_ref()[usize::from(square.0) % W::SQUARES]
    }

    #[inline(always)]
    pub fn royal(&self, side: Side) -> Option<Square> {
        (self.lanes[ROYAL] & self.side(side)).squares().next()
    }

    /// The piece that a legal move moves or drops.
    #[inline(always)]
    pub fn mover(&self, legal: Move) -> Form {
        legal.dropped().unwrap_or(self.form_at(legal.from()))
    }

    /// The squares that a side may not go back to in a duel.
    #[inline(always)]
    pub(crate) fn visited(&self, tables: &Tables<W>, side: Side) -> W {
        if tables.has_duel { self.spare[side] } else { W::ZERO }
    }

    /// What a legal move captures, or [`Form::NONE`].
    #[inline(always)]
    pub fn victim(&self, legal: Move) -> Form {
        match legal.manner() {
            Manner::Plain | Manner::DoubleStep => self.form_at(legal.to()),
            Manner::EnPassant => self.form_at(self.stepper),
            Manner::Castle | Manner::Swap | Manner::Pass | Manner::Drop => Form::NONE,
        }
    }

    /// The squares that hold another form than in `earlier`.
    #[inline(always)]
    pub fn changed_squares(&self, earlier: &Self) -> W {
        const LOW_SEVEN: u64 = 0x7f7f_7f7f_7f7f_7f7f;
        const GATHER_TOP_BITS: u64 = 0x0002_0408_1020_4081;
        // Written out, as `map` on an array is not inlined.
        let word = |&[a, b, c, d, e, f, g, h]: &[Form; 8]| {
            u64::from_le_bytes([a.0, b.0, c.0, d.0, e.0, f.0, g.0, h.0])
        };
        let (now, then) =
            (self.mailbox.as_ref().as_chunks().0, earlier.mailbox.as_ref().as_chunks().0);
        let mut changed = W::ZERO;
        for (shift, (now, then)) in (0..).step_by(8).zip(now.iter().zip(then)) {
            let difference = word(now) ^ word(then);
            let top_bits = (((difference & LOW_SEVEN) + LOW_SEVEN) | difference) & !LOW_SEVEN;
            changed |= W::narrow((top_bits.wrapping_mul(GATHER_TOP_BITS) >> 56).into()) << shift;
        }
        changed
    }

    /// The skipped square and the piece that skipped it.
    #[inline(always)]
    pub(crate) fn en_passant(&self) -> Option<(Square, Square)> {
        (self.skipped != NOWHERE).then_some((self.skipped, self.stepper))
    }

    pub(crate) fn set_en_passant(&mut self, squares: Option<(Square, Square)>) {
        (self.skipped, self.stepper) = squares.unwrap_or((NOWHERE, NOWHERE));
    }

    /// The rooks with which a side still has the right to castle.
    #[inline(always)]
    pub(crate) fn castling_rooks(&self, tables: &Tables<W>, side: Side) -> W {
        let (unmoved, kings) = (self.lanes[UNMOVED] & self.side(side), self.castlers(tables));
        if (unmoved & kings).any() { unmoved & !kings } else { W::ZERO }
    }

    /// Among the pieces that may still castle, the kings.
    #[inline(always)]
    fn castlers(&self, tables: &Tables<W>) -> W {
        self.lanes[ROYAL] | tables.unroyal_castlers
    }

    /// The royal piece, or else the piece that takes its part in castling if that is at home.
    #[inline(always)]
    pub(crate) fn castling_king(&self, tables: &Tables<W>, side: Side) -> Option<Square> {
        self.royal(side).or_else(|| {
            let castling = tables.spec.castling.as_ref()?;
            let is_king = |home| Some(tables.kind_of(self.form_at(home))) == castling.king;
            castling.king_homes[side].filter(|&home| self.side(side).has(home) && is_king(home))
        })
    }

    /// Replaces what stands on a square, leaving the hash as it is.
    #[inline(always)]
    pub(crate) fn put(&mut self, tables: &Tables<W>, square: Square, form: Form) {
        let (bit, member) = (W::bit(square), &tables.traits[form.index()].lanes);
        for (lane, &member) in self.lanes.iter_mut().zip(member) {
            *lane = *lane & !bit | member & bit;
        }
        self.set_form(square, form);
    }

    #[inline(always)]
    fn set_form(&mut self, square: Square, form: Form) {
        self.mailbox.as_mut()[usize::from(square.0) % W::SQUARES] = form;
    }

    /// Whether the two count as one position for repetition.
    pub(crate) fn repeats(&self, other: &Self) -> bool {
        self.hash == other.hash
            && *self == Position { idle_plies: self.idle_plies, recent: self.recent, ..*other }
    }
}
