//! The sentence for an end that chess does not have, or judges in another way.

use super::names::list;
use super::progress;
use crate::Side;
use crate::file::Tiebreak;
use crate::outcome::{Ending, Outcome};
use crate::position::Position;
use crate::spec::{KindSet, Spec};
use crate::tables::Tables;
use crate::word::Word;

/// `piece`, `King`, `King or Prince`.
pub(crate) fn group_name(spec: &Spec, group: KindSet) -> String {
    if group == KindSet::ALL {
        return "piece".into();
    }
    let mut names: Vec<&str> = group.iter().map(|kind| &*spec.kinds[kind].name).collect();
    names.dedup();
    list(names, "or")
}

/// `None` for an end that needs no more than the usual sentence.
pub(crate) fn rare_end<W: Word>(
    tables: &Tables<W>,
    position: &Position<W>,
    outcome: Outcome,
) -> Option<String> {
    let (spec, ends) = (&*tables.spec, &tables.spec.file.ends);
    let (waiter, mover) = (spec.side_name(position.turn), spec.side_name(!position.turn));
    let counts_pieces = ends.stalemate_counts_pieces || ends.draws_go_to.is_some();
    let cause = match (outcome.ending, outcome.winner) {
        (Ending::Extinction, _) => extinction(tables, position)?,
        (Ending::Checks, _) => "the last check that was needed has been given".into(),
        (Ending::Line, _) => format!("{mover}'s pieces have lined up"),
        (Ending::BoardFull, _) => "the board is full".into(),
        (Ending::BothPassed, _) => "both sides have passed".into(),
        (Ending::DropMate, _) => format!("{mover} gave mate with a drop that may not do so"),
        (Ending::PerpetualCheck, Some(winner)) => {
            format!("{} repeated the position by endless checks", spec.side_name(!winner))
        }
        (Ending::GoalReached, None) => "both sides have reached the goal".into(),
        (Ending::Checkmate, winner) if winner != Some(!position.turn) => {
            format!("{waiter} is checkmated")
        }
        (Ending::Stalemate, _) if counts_pieces => format!("{waiter} has no legal move"),
        (Ending::Repetition, Some(_)) => {
            format!("the same position has occurred {} times", ends.repetition?)
        }
        (Ending::NoProgress, Some(_)) => {
            let without =
                progress(&spec.ends).map(|what| format!(" with no {what}")).unwrap_or_default();
            format!("{} moves each{without}", spec.ends.idle_plies? / 2)
        }
        _ => return None,
    };
    let verdict =
        outcome.winner.map_or("Draw".into(), |side| format!("{} wins", spec.side_name(side)));
    let by_count = ends.stalemate_counts_pieces && outcome.ending == Ending::Stalemate
        || ends.draws_go_to == Some(Tiebreak::MorePieces)
            && position.drawn(tables, outcome.ending) == outcome;
    let [white, black] = Side::BOTH.map(|side| position.side(side).count());
    let score =
        if by_count { format!(" The pieces stand {white} to {black}.") } else { String::new() };
    Some(format!("{verdict}: {cause}.{score}"))
}

fn extinction<W: Word>(tables: &Tables<W>, position: &Position<W>) -> Option<String> {
    let (spec, (side, group)) = (&tables.spec, position.extinct(tables)?);
    let (name, owner) = (group_name(spec, group), spec.side_name(side));
    Some(match spec.wins.extinction.as_ref()?.down_to {
        0 => format!("{owner} has no {name} left"),
        1 => format!("{owner} has no more than one {name} left"),
        most => format!("{owner} is down to {most} {name}s"),
    })
}
