//! A position: everything in a FEN but the move number.

pub(crate) mod change;
pub(crate) mod control;
mod ends;
pub(crate) mod facts;
mod kingless_material;
mod material;
mod play;
mod state;

use super::moves::{Classes, Move, MoveKind};
use super::spec::{KindSet, SLOTS};
use super::tables::Tables;
use super::tables::lanes::{LANES, MARKED, PAWNS, ROYAL, UNMOVED};
use crate::board::form::Form;
use crate::board::grid::Square;
use crate::board::side::Side;
use crate::board::word::Word;

/// On no board: its entry in every table is empty.
const NOWHERE: Square = Square(127);

/// Small enough to copy for each move. Use it only with the [`Tables`] that made it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C, align(32))]
pub struct Position<W: Word> {
    pub(crate) lanes: [W; LANES],
    mailbox: W::Mailbox,
    /// Allotted to mechanisms when the rules are compiled.
    state: [W; SLOTS],
    hash: u64,
    pub(crate) idle_plies: u16,
    /// The square that the last double step passed, or [`NOWHERE`].
    pub(crate) skipped: Square,
    /// Where that double step ended.
    stepper: Square,
    /// The same two for another double step, where a turn has several moves.
    other_double_step: [Square; 2],
    pub(crate) turn: Side,
    /// The moves that the side to move has already made in this turn.
    pub(crate) part: u8,
    /// Allotted facts about the last move.
    flags: u8,
}

const _: () = assert!(size_of::<Position<u64>>() == 224);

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
            state: [W::ZERO; SLOTS],
            hash: 0,
            idle_plies: 0,
            skipped: NOWHERE,
            stepper: NOWHERE,
            turn,
            other_double_step: [NOWHERE; 2],
            part: 0,
            flags: 0,
        }
    }

    /// The side to move.
    #[inline(always)]
    pub fn turn(&self) -> Side {
        self.turn
    }

    /// The side that made the last move.
    #[inline(always)]
    pub(crate) fn last_mover(&self) -> Side {
        if self.part > 0 { self.turn } else { !self.turn }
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

    /// The squares of a side's pieces.
    #[inline(always)]
    pub fn side(&self, side: Side) -> W {
        self.lanes[side as usize]
    }

    /// The squares of both sides' pieces.
    #[inline(always)]
    pub fn occupied(&self) -> W {
        self.side(Side::White) | self.side(Side::Black)
    }

    /// What stands on a square, or [`Form::NONE`].
    #[inline(always)]
    pub fn form_at(&self, square: Square) -> Form {
        self.mailbox.as_ref()[usize::from(square.0) % W::SQUARES]
    }

    /// Where a side's royal piece stands, if it has one on the board.
    #[inline(always)]
    pub fn royal(&self, side: Side) -> Option<Square> {
        (self.lanes[ROYAL] & self.side(side)).squares().next()
    }

    /// The royal pieces of both sides.
    #[inline(always)]
    pub fn royals(&self) -> W {
        self.lanes[ROYAL]
    }

    /// The pieces of a form's side and kind, in any state.
    #[inline(always)]
    pub fn pieces_like(&self, tables: &Tables<W>, form: Form) -> W {
        self.pieces_of(tables, self.side(tables.side_of(form)), tables.traits[form.index()].kind)
    }

    /// The pieces of both sides that move as sets of pawns.
    #[inline(always)]
    pub fn pawns(&self) -> W {
        self.lanes[PAWNS] | self.lanes[PAWNS + 1] | self.lanes[PAWNS + 2]
    }

    /// The piece that a legal move moves or drops.
    #[inline(always)]
    pub fn mover(&self, legal: Move) -> Form {
        legal.dropped().unwrap_or(self.form_at(legal.from()))
    }

    /// What a legal move captures, or [`Form::NONE`].
    #[inline(always)]
    pub fn victim(&self, legal: Move) -> Form {
        if legal.is_simple() {
            self.form_at(legal.to())
        } else if legal.without_wall().is(MoveKind::EnPassant) {
            self.form_at(self.stepper_over(legal.to()))
        } else if self.side(!self.turn).has(legal.to()) {
            self.form_at(legal.to())
        } else {
            Form::NONE
        }
    }

    /// A move without the piece that it carries, or the wall that it places.
    #[inline(always)]
    pub(crate) fn unladen(&self, tables: &Tables<W>, legal: Move) -> Move {
        let (from, to) = (legal.from(), legal.to());
        match legal.carried() {
            None => legal.without_wall(),
            Some(_) if !self.side(self.turn).has(to) => Move::new(from, to, MoveKind::Plain),
            Some(_) if self.castlers(tables).has(from) => Move::new(from, to, MoveKind::Castle),
            Some(_) => Move::new(to, from, MoveKind::Castle),
        }
    }

    pub(crate) fn class_of(&self, legal: Move) -> Classes {
        match legal.kind() {
            MoveKind::Special(special) => special.class(),
            _ if legal.dropped().is_some() => Classes::PLACEMENTS,
            _ if self.victim(legal).is_some() => Classes::CAPTURES,
            _ => Classes::QUIET,
        }
    }

    /// Those of `among` that are of some kinds.
    #[inline(always)]
    pub(crate) fn pieces_of(&self, tables: &Tables<W>, among: W, kinds: KindSet) -> W {
        if kinds == KindSet::ALL {
            return among;
        } else if tables.only_marked == Some(kinds) {
            return among & self.lanes[MARKED];
        }
        let among = among & (self.lanes[MARKED] | W::all_if(!kinds.is_within(tables.spec.marked)));
        W::of(
            among
                .squares()
                .filter(|&at| tables.traits[self.form_at(at).index()].kind.is_within(kinds)),
        )
    }

    /// The kinds of the pieces on some squares.
    #[inline(always)]
    pub(crate) fn kinds_on(&self, tables: &Tables<W>, squares: W) -> KindSet {
        KindSet(
            squares
                .squares()
                .fold(0, |all, at| all | tables.traits[self.form_at(at).index()].kind.0),
        )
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

    /// Each skipped square that matters, with the piece that skipped it.
    #[inline(always)]
    pub(crate) fn double_steps(&self) -> impl Iterator<Item = (Square, Square)> + Clone + use<W> {
        let all = [(self.skipped, self.stepper), self.other_double_step.into()];
        all.into_iter().filter(|&(skipped, _)| skipped != NOWHERE)
    }

    /// Those of them that the enemy made, and so may be taken now.
    #[inline(always)]
    pub(crate) fn en_passant(&self) -> impl Iterator<Item = (Square, Square)> + use<W> {
        let enemy = self.side(!self.turn);
        self.double_steps().filter(move |&(_, stepper)| enemy.has(stepper))
    }

    #[inline(always)]
    fn stepper_over(&self, skipped: Square) -> Square {
        if skipped == self.skipped { self.stepper } else { self.other_double_step[1] }
    }

    /// Keeps the first two, in the order of their squares.
    pub(crate) fn set_double_steps(&mut self, steps: impl IntoIterator<Item = (Square, Square)>) {
        let mut steps = steps.into_iter();
        let [one, other] = [(); 2].map(|()| steps.next().unwrap_or((NOWHERE, NOWHERE)));
        (self.skipped, self.stepper) = one.min(other);
        self.other_double_step = one.max(other).into();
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
        let [white, black] = tables.unroyal_castlers;
        self.lanes[ROYAL] | self.unroyal_kings(tables, self.lanes[UNMOVED] & (white | black))
    }

    #[inline(always)]
    fn unroyal_kings(&self, tables: &Tables<W>, among: W) -> W {
        match tables.spec.castling.as_ref().filter(|_| among.any()).and_then(|rule| rule.king) {
            Some(king) => self.pieces_of(tables, among, KindSet::of(king)),
            None => W::ZERO,
        }
    }

    /// The royal piece, or else the piece that takes its part in castling if that is at home.
    #[inline(always)]
    pub(crate) fn castling_king(&self, tables: &Tables<W>, side: Side) -> Option<Square> {
        self.royal(side).or_else(|| {
            let kings = self.unroyal_kings(tables, self.side(side) & tables.unroyal_castlers[side]);
            (kings & self.lanes[UNMOVED]).squares().chain(kings.squares()).next()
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

    /// Whether the two count as one position for repetition. The hash stands for the allotted state.
    #[inline(always)]
    pub(crate) fn repeats(&self, other: &Self) -> bool {
        self.hash == other.hash && self.has_same_board(other)
    }

    /// Apart, as a game with hands compares the hash of every earlier position after each move.
    #[cold]
    fn has_same_board(&self, other: &Self) -> bool {
        let Position { idle_plies, flags, state, .. } = *self;
        *self == Position { idle_plies, flags, state, ..*other }
    }
}

/// The last of a game's positions, of which there is always one.
pub(crate) fn present<W: Word>(positions: &[Position<W>]) -> &Position<W> {
    &positions[positions.len() - 1]
}
