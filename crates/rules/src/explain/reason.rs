//! The rules that can forbid a move, and the search for the one that does.

use super::Scene;
use super::danger::{Attack, Danger};
use super::drops::DropBar;
use crate::grid::Square;
use crate::movegen::plain;
use crate::movegen::restrictions::Restriction;
use crate::moves::{Manner, Move};
use crate::notation::uci::Uci;
use crate::spec::KindId;
use crate::word::Word;

/// Why a move is not legal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Reason {
    NoPiece(Square),
    /// A move's text names a piece that the player lacks; without a kind, a pawn.
    NoSuchPiece(Option<KindId>),
    NotYourPiece(Square),
    /// A rule stops the piece on `from` from going to `to`.
    Barred {
        from: Square,
        to: Square,
        bar: Bar,
    },
    Castling(CastlingBar),
    /// The piece could make this move, but for a rule of the whole game.
    Restricted(Move, Restriction),
    Drop(KindId, Square, DropBar),
    NoSwap,
    SwapAttacked(Attack),
    /// What was meant is legal, but is entered in another way.
    Spelling(Move),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Bar {
    Unmoved,
    OwnPiece,
    /// A copying piece with no power yet.
    Dormant,
    OutOfReach,
    /// It could capture there, but the square is empty.
    OnlyCaptures,
    /// It could move there, but not to capture.
    OnlyMoves,
    NothingToCapture,
    Blocked(Square),
    LegBlocked(Square),
    NoHurdle,
    SecondHurdle(Square),
    /// It must land just beyond this hurdle.
    PastLanding(Square),
    Confined,
    Wall(Square),
    FirstMoveOnly,
    NoDoubleStepHere,
    SuperSpent,
    SuperNotHeld,
    Visited,
    EnPassantOff,
    /// This pawn's double step is one that cannot be taken.
    EnPassantBarred(Square),
    EnPassantLate(Square),
    Unsafe(Danger),
    PromotionNeeded,
    NoPromotion,
    PromotionNotOwned(KindId),
    PromotionNotOffered,
    /// The player has as many of this kind, or of every choice, as promotion may give.
    PromotionLimit(Option<KindId>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum CastlingBar {
    NotInGame,
    NoRight,
    Blocked(Square),
    InCheck(Attack),
    Crosses(Attack),
    Lands(Danger),
}

impl<W: Word> Scene<'_, W> {
    /// The legal moves between two squares: several, if the piece promotes.
    pub(super) fn legal_between(&self, from: Square, to: Square) -> impl Iterator<Item = Move> {
        self.legal.iter().copied().filter(move |&one| {
            one.from() == from
                && !one.is(Manner::Drop)
                && (one.to() == to || Uci::of(self.tables, self.position, one).to == to)
        })
    }

    /// `None` if a legal move goes from `from` to `to`.
    pub(super) fn refusal(&self, from: Square, to: Square) -> Option<Reason> {
        let position = self.position;
        if self.legal_between(from, to).next().is_some() {
            None
        } else if !position.occupied().has(from) {
            Some(Reason::NoPiece(from))
        } else if !position.side(position.turn).has(from) {
            Some(Reason::NotYourPiece(from))
        } else if let Some(reason) = self.restriction_between(from, to) {
            Some(reason)
        } else {
            let bar = self.bar(from, to);
            let special = match bar {
                Bar::OwnPiece | Bar::OutOfReach => {
                    self.castling_attempt(from, to).or_else(|| self.swap_attempt(from, to))
                }
                _ => None,
            };
            special.or(Some(Reason::Barred { from, to, bar }))
        }
    }

    fn bar(&self, from: Square, to: Square) -> Bar {
        if from == to {
            return Bar::Unmoved;
        }
        if self.position.side(self.position.turn).has(to) {
            return Bar::OwnPiece;
        }
        let candidates = plain::candidates(self.tables, self.position);
        let tried = (candidates.iter())
            .find(|one| (one.from(), one.to()) == (from, to) && !one.is(Manner::Castle));
        match tried.and_then(|&tried| self.danger(self.position, tried)) {
            Some(danger) => Bar::Unsafe(danger),
            None => self.obstacle(from, to),
        }
    }
}
