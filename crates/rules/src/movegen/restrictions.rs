//! Rules that forbid a move although it leaves the royal piece safe.

use super::castling;
use crate::file::Passing;
use crate::grid::Square;
use crate::moves::{Manner, Move, MoveList};
use crate::position::Position;
use crate::tables::Tables;
use crate::word::Word;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Restriction {
    DeadEnd,
    /// It endangers the guarded piece that would be on this square.
    Guarded(Square),
    Facing,
    GivesCheck,
    MustCapture,
    MustDrop,
    PassOnlyWhenStuck,
}

/// The rule that a move breaks by itself, whatever other moves there are.
pub(crate) fn broken_by<W: Word>(
    tables: &Tables<W>,
    position: &Position<W>,
    tried: Move,
) -> Option<Restriction> {
    let (file, side) = (&tables.spec.file, position.turn);
    let stops = tried.is_simple() && tried.promotion().is_none();
    if stops && tables.kind(position.mover(tried)).cannot_stop_on[side] & tried.to().bit() != 0 {
        return Some(Restriction::DeadEnd);
    }
    let no_drop_checks = file.hands.as_ref().is_some_and(|hands| hands.checks_forbidden);
    let no_checks = file.checks_forbidden || no_drop_checks && tried.is(Manner::Drop);
    if !(no_checks || file.royals_cannot_face || tables.has_guards) {
        return None;
    }
    let after = position.after(tables, tried);
    (position.endangered_by(tables, tried, &after).map(Restriction::Guarded))
        .or_else(|| {
            (file.royals_cannot_face && faces(tables, position, tried, &after))
                .then_some(Restriction::Facing)
        })
        .or_else(|| (no_checks && after.in_check(tables)).then_some(Restriction::GivesCheck))
}

/// En passant is exempt, and castling is judged on each square that the king enters.
fn faces<W: Word>(
    tables: &Tables<W>,
    position: &Position<W>,
    tried: Move,
    after: &Position<W>,
) -> bool {
    let (grid, side) = (tables.spec.grid, position.turn);
    let (Some(own), Some(rival)) = (after.royal(side), after.royal(!side)) else { return false };
    let (stands, occupied) = match tried.manner() {
        Manner::EnPassant => return false,
        Manner::Castle => {
            let crossed = castling::route(tables, tried.from(), tried.to()).crossed;
            (crossed | W::bit(own), position.occupied() & !W::bit(tried.from()))
        }
        _ => (W::bit(own), after.occupied()),
    };
    stands.squares().any(|at| {
        (grid.file(at) == grid.file(rival) || grid.rank(at) == grid.rank(rival))
            && !(tables.geometry.between(at, rival) & (occupied | !tables.open_squares)).any()
    })
}

/// Whether `one` is of the sort that a duty asks for.
fn fulfils<W: Word>(position: &Position<W>, duty: Restriction, one: Move) -> bool {
    match duty {
        Restriction::MustCapture => position.victim(one).is_some(),
        Restriction::MustDrop => one.is(Manner::Drop),
        _ => !one.is(Manner::Pass),
    }
}

/// The duty that binds a player who has these moves, if one does.
pub(crate) fn duty<W: Word>(
    tables: &Tables<W>,
    position: &Position<W>,
    moves: &[Move],
) -> Option<Restriction> {
    let file = &tables.spec.file;
    let passing = file.passing.as_ref().and_then(|passing| passing.get(position.turn));
    let duties = [
        (file.must_capture, Restriction::MustCapture),
        (file.hands.as_ref().is_some_and(|hands| hands.must_drop), Restriction::MustDrop),
        (passing == Some(&Passing::WhenStuck), Restriction::PassOnlyWhenStuck),
    ];
    let mut duties = duties.into_iter().filter_map(|(applies, duty)| applies.then_some(duty));
    duties.find(|&duty| moves.iter().any(|&one| fulfils(position, duty, one)))
}

pub(super) fn keep_dutiful<W: Word>(
    tables: &Tables<W>,
    position: &Position<W>,
    moves: MoveList,
) -> MoveList {
    let Some(duty) = duty(tables, position, &moves) else { return moves };
    let mut kept = MoveList::new();
    moves.iter().filter(|&&one| fulfils(position, duty, one)).for_each(|&one| kept.push(one));
    kept
}

/// A pass is written as a move to its own square by the royal piece, or else by the first piece.
pub(crate) fn pass<W: Word>(tables: &Tables<W>, position: &Position<W>) -> Option<Move> {
    tables.spec.file.passing.as_ref()?.get(position.turn)?;
    let at = position.royal(position.turn).or(position.side(position.turn).squares().next())?;
    Some(Move::new(at, at, Manner::Pass))
}
