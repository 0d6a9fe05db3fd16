//! What a mechanism can do in play. Each hook is called from one place, behind one bit of [`Does`].

use std::sync::Arc;

use super::movegen::filter::Filter;
use super::movegen::filter::walls::Walling;
use super::movegen::offers::Offers;
use super::moves::Move;
use super::outcome::Outcome;
use super::position::Position;
use super::position::change::Change;
use super::spec::{Does, Needs};
use super::tables::Tables;
use crate::board::form::Form;
use crate::board::grid::Square;
use crate::board::side::Side;
use crate::board::word::Word;

/// The position of so many plies ago, if the game goes back that far.
pub type Past<'a, W> = &'a dyn Fn(usize) -> Option<Position<W>>;

/// The hot side of a mechanism. A hook is called only if its [`Needs`] have the hook's bit.
#[allow(unused_variables)]
pub(crate) trait Hooks<W: Word>: Send + Sync {
    /// [`Does::OFFER`]: adds moves that are no piece's steps.
    fn offer(&self, offers: &mut Offers<W>) {}

    /// [`Does::OFFER`]: if the move is of this mechanism's own kind, makes it on an unchanged board
    /// and returns the piece whose move it counts as.
    fn make(&self, change: &mut Change<W>) -> Option<Form> {
        None
    }

    /// [`Does::FORBID`]: whether a move breaks this rule. `after` is the position that it leads to.
    fn forbids(
        &self,
        tables: &Tables<W>,
        before: &Position<W>,
        tried: Move,
        after: &Position<W>,
    ) -> bool {
        false
    }

    /// [`Does::FORBID`]: the squares on which a move's wall might change what [`Hooks::forbids`]
    /// says. `after` is the position that the move leads to without one.
    fn doubtful_walls(
        &self,
        tables: &Tables<W>,
        before: &Position<W>,
        bare: Move,
        after: &Position<W>,
    ) -> W {
        W::ALL
    }

    /// [`Does::FILTER`]: says which moves are sure to be illegal, and which must be made and tested.
    /// Every move that [`Hooks::forbids`] forbids must be one or the other.
    fn filter(&self, filter: &mut Filter<W>) {}

    /// [`Does::CARRY`]: the squares on which a move may leave a piece from the reserve behind.
    /// A side's lie on one rank.
    fn gates(&self, position: &Position<W>) -> W {
        W::ZERO
    }

    /// [`Does::FOLLOW_UP`]: finishes any move.
    fn follow_up(&self, change: &mut Change<W>) {}

    /// [`Does::RECYCLE`]: a piece has left the board.
    fn recycle(&self, change: &mut Change<W>, lost: Form) {}

    /// [`Does::GUARD`]: a side's pieces that are in check although they are not royal.
    fn checked(&self, tables: &Tables<W>, position: &Position<W>, side: Side) -> W {
        W::ZERO
    }

    /// [`Does::END`]: an end that the position shows. It is asked when a piece stands on a goal,
    /// and with [`Does::WATCH`] in every position.
    fn outcome(&self, tables: &Tables<W>, position: &Position<W>) -> Option<Outcome> {
        None
    }

    /// [`Does::JUDGE_MATE`]: another result for a checkmate.
    fn mated(&self, position: &Position<W>) -> Option<Outcome> {
        None
    }

    /// [`Does::HIDE`]: the squares that a side may see.
    fn sight(&self, tables: &Tables<W>, position: &Position<W>, side: Side) -> W {
        W::ALL
    }

    /// [`Does::WALL`]: the squares on one of which a move must place a wall, if it places one.
    fn wall_squares(&self, tables: &Tables<W>, position: &Position<W>, bare: Move) -> Option<W> {
        None
    }

    /// [`Does::WALL`]: puts out each of some moves with each of its [`Hooks::wall_squares`].
    fn add_walls(&self, moves: &[Move], walling: &mut Walling<W>) {}

    /// [`Does::SPARE`]: whether the piece on `from` does not attack a square that its hop leads to.
    fn spares(
        &self,
        tables: &Tables<W>,
        position: &Position<W>,
        [from, target]: [Square; 2],
        occupied: W,
    ) -> bool {
        false
    }

    /// [`Does::DRAW`]: a draw in a position that has legal moves.
    fn draw(&self, tables: &Tables<W>, position: &Position<W>) -> Option<Outcome> {
        None
    }

    /// [`Does::BREAK_TIES`]: who wins a game that would be drawn.
    fn tiebreak(&self, tables: &Tables<W>, position: &Position<W>) -> Option<Side> {
        None
    }

    /// [`Does::JUDGE_PAST`]: another result for a position that first occurred `span` plies ago.
    fn repeated(&self, tables: &Tables<W>, span: usize, past: Past<W>) -> Option<Outcome> {
        None
    }

    /// [`Does::JUDGE_PAST`]: how many of the last `idle` plies do not count towards a draw.
    fn uncounted_plies(&self, tables: &Tables<W>, idle: usize, past: Past<W>) -> usize {
        0
    }
}

type Hooked<W> = Box<[Arc<dyn Hooks<W>>]>;

/// For each hook, the mechanisms that asked for it, in the order of their list.
pub(crate) struct Wiring<W: Word> {
    pub offer: Hooked<W>,
    pub forbid: Hooked<W>,
    pub filter: Hooked<W>,
    pub carry: Hooked<W>,
    pub follow_up: Hooked<W>,
    pub recycle: Hooked<W>,
    pub guard: Hooked<W>,
    pub end: Hooked<W>,
    pub judge_mate: Hooked<W>,
    pub hide: Hooked<W>,
    pub wall: Hooked<W>,
    pub spare: Hooked<W>,
    pub draw: Hooked<W>,
    pub break_ties: Hooked<W>,
    pub judge_past: Hooked<W>,
    /// With more pieces than this on the board, no move needs a filter.
    pub filters_within: u32,
    /// The same for a follow-up.
    pub follows_within: u32,
}

impl<W: Word> Wiring<W> {
    pub fn new(mechanisms: &[(Needs, Arc<dyn Hooks<W>>)]) -> Wiring<W> {
        let asking = |hook| mechanisms.iter().filter(move |(needs, _)| needs.does.intersects(hook));
        let hooked = |hook| asking(hook).map(|(_, hooks)| hooks.clone()).collect();
        let within = |hook| asking(hook).map(|(needs, _)| needs.within).max().unwrap_or(0);
        Wiring {
            offer: hooked(Does::OFFER),
            forbid: hooked(Does::FORBID),
            filter: hooked(Does::FILTER),
            carry: hooked(Does::CARRY),
            follow_up: hooked(Does::FOLLOW_UP),
            recycle: hooked(Does::RECYCLE),
            guard: hooked(Does::GUARD),
            end: hooked(Does::END),
            judge_mate: hooked(Does::JUDGE_MATE),
            hide: hooked(Does::HIDE),
            wall: hooked(Does::WALL),
            spare: hooked(Does::SPARE),
            draw: hooked(Does::DRAW),
            break_ties: hooked(Does::BREAK_TIES),
            judge_past: hooked(Does::JUDGE_PAST),
            filters_within: within(Does::FILTER | Does::CARRY | Does::CONTINUE_TURN),
            follows_within: within(Does::FOLLOW_UP),
        }
    }
}
