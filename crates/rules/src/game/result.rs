//! Whether a game is over, and why.

use super::{Game, on_board};
use crate::Side;
use crate::board::word::Word;
use crate::engine::outcome::{Ending, Outcome};
use crate::engine::position::{Position, present};
use crate::explain::ends;
use crate::telling::Ruleset;

/// Wins come before draws.
fn judge<W: Word>(tables: &Ruleset<W>, positions: &[Position<W>]) -> Option<Outcome> {
    let position = present(positions);
    let past = &|plies: usize| Some(positions[positions.len().checked_sub(plies + 1)?]);
    let stale = || position.drawn(tables, Ending::NoProgress);
    (position.decided(tables))
        .or_else(|| (!position.has_legal_move(tables)).then(|| position.without_moves(tables)))
        .or_else(|| position.dead_draw(tables))
        .or_else(|| position.is_stale(tables, past).then(stale))
        .or_else(|| Some(position.repeated(tables, repetition(tables, positions)?, past)))
        .or_else(|| position.called_draw(tables))
}

/// How many plies ago a position first occurred, if it has now occurred often enough.
fn repetition<W: Word>(tables: &Ruleset<W>, positions: &[Position<W>]) -> Option<usize> {
    let (position, times) = (present(positions), tables.repetition_limit()?);
    let first = (positions.len() - 1).saturating_sub(position.repetition_span(tables));
    let mut occurrences = 0;
    for (at, earlier) in positions[first..].iter().enumerate().rev() {
        occurrences += u8::from(earlier.repeats(position));
        if occurrences == times {
            return Some(positions.len() - 1 - first - at);
        }
    }
    None
}

impl Game {
    pub(super) fn judge(&mut self) {
        self.outcome = on_board!(self, |tables, positions| judge(tables, positions));
    }

    /// How the game ended, or `None` while it goes on. No draw waits for a claim.
    pub fn outcome(&self) -> Option<Outcome> {
        self.outcome
    }

    /// Whether `side` wins when the other runs out of time. When in doubt, it does.
    pub fn can_win(&self, side: Side) -> bool {
        on_board!(self, |tables, positions| {
            let position = present(positions);
            !position.lacks_material(tables, side) && !position.kingless_cannot_mate(tables, side)
        })
    }

    /// A sentence that says who won and why.
    pub fn describe(&self, outcome: Outcome) -> String {
        on_board!(self, |tables, positions| ends::describe(tables, present(positions), outcome))
    }
}
