//! The plain generator: list what each piece could do, make each move, and test the result.
//!
//! It is the tests' oracle, and it plays the games and positions that the tuned one does not.

use super::{castling, drops, restrictions, walk};
use crate::Side;
use crate::betza::Mode;
use crate::grid::Square;
use crate::moves::{Manner, Move, MoveList};
use crate::position::Position;
use crate::spec::{KindId, KindSet};
use crate::tables::Tables;
use crate::tables::lanes::MARKED;
use crate::word::Word;

/// So many moves are listed in the time that one is made and tested.
const LISTED_PER_TRY: usize = 16;

pub(crate) fn legal_moves<W: Word>(tables: &Tables<W>, position: &Position<W>) -> MoveList {
    if position.decided(tables).is_none() { playable(tables, position) } else { MoveList::new() }
}

/// The moves that are legal unless the game is over.
pub(crate) fn playable<W: Word>(tables: &Tables<W>, position: &Position<W>) -> MoveList {
    let mut allowed = MoveList::new();
    for &candidate in candidates(tables, position).iter() {
        if is_allowed(tables, position, candidate) {
            allowed.push(candidate);
        }
    }
    if tables.has_restrictions {
        restrictions::keep_dutiful(tables, position, allowed)
    } else {
        allowed
    }
}

/// Whether [`playable`] has a move, or `None` if that takes more than `tries` moves to tell.
/// A duty only chooses among allowed moves, so the first of those settles it.
pub(crate) fn has_playable<W: Word>(
    tables: &Tables<W>,
    position: &Position<W>,
    tries: &mut usize,
) -> Option<bool> {
    let any_allowed = |moves: &[Move], tries: &mut usize| {
        for &candidate in moves {
            *tries = tries.checked_sub(1)?;
            if is_allowed(tables, position, candidate) {
                return Some(true);
            }
        }
        Some(false)
    };
    // Most checks are met by stepping aside.
    let mut steps = MoveList::new();
    if let Some(royal) = position.royal(position.turn) {
        piece_moves(tables, position, royal, &mut steps);
    }
    if any_allowed(&steps, tries)? {
        return Some(true);
    }
    *tries = tries.checked_sub(1)?;
    let all = candidates(tables, position);
    *tries = tries.saturating_sub(all.len() / LISTED_PER_TRY);
    any_allowed(&all, tries)
}

/// Whether a candidate is legal, unless the player is bound to make another sort of move.
pub(crate) fn is_allowed<W: Word>(
    tables: &Tables<W>,
    position: &Position<W>,
    candidate: Move,
) -> bool {
    keeps_royal_safe(tables, position, candidate)
        && (!tables.has_restrictions
            || restrictions::broken_by(tables, position, candidate).is_none())
}

/// Judged after the move, and so after any change of power that it causes.
pub(crate) fn keeps_royal_safe<W: Word>(
    tables: &Tables<W>,
    position: &Position<W>,
    candidate: Move,
) -> bool {
    let side = position.turn;
    if !tables.has_check(side) {
        return true;
    }
    let after = position.after(tables, candidate);
    after
        .royal(side)
        .is_none_or(|royal| !attackers(tables, &after, royal, !side, after.occupied()).any())
}

pub(crate) fn attackers<W: Word>(
    tables: &Tables<W>,
    position: &Position<W>,
    target: Square,
    by: Side,
    occupied: W,
) -> W {
    let attacks = |&from: &Square| {
        let form = position.form_at(from);
        tables.reach(form, from).span.has(target)
            && walk::strikes(&tables.spec, tables.info(form), from, target, occupied)
    };
    (position.side(by) & occupied)
        .squares()
        .filter(attacks)
        .fold(W::ZERO, |set, from| set | W::bit(from))
}

/// Every move that is legal but for the safety of the royal piece, and the restrictions.
pub(crate) fn candidates<W: Word>(tables: &Tables<W>, position: &Position<W>) -> MoveList {
    let mut moves = MoveList::new();
    for from in position.side(position.turn).squares() {
        piece_moves(tables, position, from, &mut moves);
    }
    if let Some(king) = position.castling_king(tables, position.turn) {
        for rook in position.castling_rooks(tables, position.turn).squares() {
            if castling::may_set_out(tables, position, king, rook) {
                moves.push(Move::new(king, rook, Manner::Castle));
            }
        }
    }
    swaps(tables, position, &mut moves);
    drops::add(tables, position, W::ALL, &mut moves);
    restrictions::pass(tables, position).into_iter().for_each(|pass| moves.push(pass));
    moves
}

fn piece_moves<W: Word>(
    tables: &Tables<W>,
    position: &Position<W>,
    from: Square,
    moves: &mut MoveList,
) {
    let (spec, occupied) = (&*tables.spec, position.occupied());
    let form = position.form_at(from);
    let info = tables.info(form);
    let reach = |mode| walk::reach(spec, info, info.all_strides().copied(), mode, from, occupied);
    let en_passant = match position.en_passant() {
        Some((skipped, _)) if takes_en_passant(tables, position, from) => W::bit(skipped),
        _ => W::ZERO,
    };
    let open = !(occupied | en_passant | position.visited(tables, position.turn));
    let double_steps = walk::double_steps(spec, info, from, occupied) & open;
    let others = reach(Mode::Quiet) & open & !double_steps
        | reach(Mode::Capture) & position.side(!position.turn);
    for (targets, manner) in [
        (others, Manner::Plain),
        (double_steps, Manner::DoubleStep),
        (en_passant, Manner::EnPassant),
    ] {
        for to in targets.squares() {
            with_promotions(tables, position, Move::new(from, to, manner), moves);
        }
    }
}

/// Whether a move is one that promotes, if the player wishes. A capture en passant never is.
pub(crate) fn earns_promotion<W: Word>(
    tables: &Tables<W>,
    position: &Position<W>,
    bare: Move,
) -> bool {
    let form = position.form_at(bare.from());
    let (zone, rule) = (tables.promotion_zone(form), &tables.kind(form).file.promotes);
    rule.as_ref().is_some_and(|rule| {
        (zone.has(bare.to()) || rule.also_leaving && zone.has(bare.from()))
            && bare.is_simple()
            && (!rule.only_capturing || position.victim(bare).is_some())
    })
}

/// Whether the side to move has as many of a piece as promotion may give it.
pub(crate) fn is_at_limit<W: Word>(
    tables: &Tables<W>,
    position: &Position<W>,
    kind: KindId,
) -> bool {
    tables.spec.kinds[kind].file.promotion_limit.is_some_and(|limit| {
        let own = position.side(position.turn);
        position.pieces_of(tables, own, KindSet::from_iter([kind])).count() >= limit.into()
    })
}

fn with_promotions<W: Word>(
    tables: &Tables<W>,
    position: &Position<W>,
    bare: Move,
    moves: &mut MoveList,
) {
    if !earns_promotion(tables, position, bare) {
        return moves.push(bare);
    }
    // A pawn that has promoted cannot be taken en passant.
    let step = Move::new(bare.from(), bare.to(), Manner::Plain);
    for &choice in position.promotion_choices(tables, step) {
        if !is_at_limit(tables, position, tables.kind_of(choice)) {
            moves.push(step.promoting(choice));
        }
    }
    let rule = &tables.kind(position.form_at(bare.from())).file.promotes;
    if rule.as_ref().is_some_and(|rule| rule.optional) {
        moves.push(bare);
    }
}

/// Whether the piece on `from` is a pawn whose ordinary capture reaches the skipped square.
pub(crate) fn takes_en_passant<W: Word>(
    tables: &Tables<W>,
    position: &Position<W>,
    from: Square,
) -> bool {
    let form = position.form_at(from);
    let info = tables.info(form);
    position.en_passant().is_some_and(|(skipped, _)| {
        let ordinary = info.strides.iter().copied();
        tables.kind(form).takes_en_passant()
            && tables.spec.en_passant[!position.turn] & skipped.bit() != 0
            && walk::reach(&tables.spec, info, ordinary, Mode::Capture, from, position.occupied())
                .has(skipped)
    })
}

fn swaps<W: Word>(tables: &Tables<W>, position: &Position<W>, moves: &mut MoveList) {
    let Some(swap) = tables.spec.swap else { return };
    let free = |kind| {
        (position.side(position.turn) & position.lanes[MARKED]).squares().filter(move |&square| {
            let attacked =
                || attackers(tables, position, square, !position.turn, position.occupied()).any();
            tables.kind_of(position.form_at(square)) == kind && (swap.under_attack || !attacked())
        })
    };
    for from in free(swap.kinds[0]) {
        free(swap.kinds[1]).for_each(|to| moves.push(Move::new(from, to, Manner::Swap)));
    }
}
