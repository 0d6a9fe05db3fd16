//! The line under the board, for explosions, flips, passes, duties and counted checks.

use super::Scene;
use super::names::list;
use crate::file::GoalTiming;
use crate::movegen::restrictions::{self, Restriction};
use crate::moves::{Manner, Move};
use crate::outcome::{Ending, Outcome};
use crate::position::Position;
use crate::view::Note;
use crate::word::Word;

/// `1 check`, `3 checks`.
pub(crate) fn counted(count: impl Into<u32>, noun: &str) -> String {
    let count = count.into();
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

impl<W: Word> Scene<'_, W> {
    pub(super) fn rare_deed(&self, before: &Position<W>, last: Move) -> Option<Note> {
        let (file, position) = (&self.tables.spec.file, self.position);
        let flipped = before.side(position.turn) & position.side(before.turn) & !W::bit(last.to());
        let (text, squares) = if last.is(Manner::Pass) {
            (format!("{} passed.", self.side(before.turn)), W::ZERO)
        } else if file.explosions.is_some() && before.victim(last).is_some() {
            let gone =
                before.occupied() & !position.occupied() & !W::bit(last.from()) | W::bit(last.to());
            let others = (gone & !W::bit(last.to()))
                .squares()
                .map(|at| format!("the {} on {}", self.name(before.form_at(at)), self.square(at)));
            let mover = format!("the capturing {}", self.name(before.mover(last)));
            let lost = list(std::iter::once(mover).chain(others), "and");
            (format!("The explosion on {} took {lost}.", self.square(last.to())), gone)
        } else if file.flips.is_some() && flipped.any() {
            (format!("{} changed sides.", counted(flipped.count(), "piece")), flipped)
        } else {
            return None;
        };
        Some(self.note(&text, &[], squares))
    }

    pub(super) fn rare_state(&self, outcome: Option<Outcome>) -> Vec<Note> {
        let (tables, position) = (self.tables, self.position);
        if let Some(outcome) = outcome {
            let line = position.line(tables).filter(|_| outcome.ending == Ending::Line);
            return line
                .map(|squares| self.note("These pieces end the game.", &[], squares))
                .into_iter()
                .collect();
        }
        let (mover, waiter) = (self.side(position.turn), self.side(!position.turn));
        let mut notes = Vec::new();
        match restrictions::duty(tables, position, self.legal) {
            Some(Restriction::MustCapture) => notes.push(self.capture_duty()),
            Some(duty @ Restriction::MustDrop) => {
                notes.push(self.word_restriction(self.legal[0], duty))
            }
            _ => {}
        }
        let mut say = |text: String| notes.push(self.note(&text, &[], W::ZERO));
        if matches!(self.legal, [only] if only.is(Manner::Pass)) {
            say(format!("{mover} has no move, and must pass."));
        }
        if let [Some(own), Some(theirs)] =
            [position.turn, !position.turn].map(|it| tables.checks_left(position, it))
        {
            say(format!(
                "To win, {mover} needs {}, and {waiter} {theirs}.",
                counted(own, "more check")
            ));
        }
        if position.holds_goal(tables, !position.turn, false) {
            say(match tables.spec.wins.goal.timing {
                GoalTiming::UnlessBlackTies => {
                    format!("{waiter} has reached the goal. {mover} draws by reaching it now.")
                }
                _ => format!("{waiter} stands on the goal, and wins if {mover} allows it to stay."),
            });
        }
        notes
    }
}
