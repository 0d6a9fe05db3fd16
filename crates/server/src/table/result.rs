//! The end of a game, in words.

use khagan_rules::Side;

use super::{End, Table};
use crate::protocol::{Reason, TableResult};

impl Table {
    pub fn result(&self) -> Option<TableResult> {
        let end = self.end?;
        let End { winner, reason, ending, rating_change, pawnpoints } = end;
        Some(TableResult {
            winner,
            reason,
            ending,
            rating_change,
            pawnpoints,
            text: self.describe(end),
        })
    }

    fn describe(&self, end: End) -> String {
        if let Some(outcome) = self.game.outcome() {
            return self.game.describe(outcome);
        }
        let name = |side: Side| &self.game.rules().info().sides[side].name;
        let lost_by = |winner, deed| format!("{} wins: {} {deed}.", name(winner), name(!winner));
        capitalised(&match (end.reason, end.winner) {
            (Reason::Time, Some(winner)) => lost_by(winner, "ran out of time"),
            (Reason::Abandonment, Some(winner)) => lost_by(winner, "left the game"),
            (_, Some(winner)) => lost_by(winner, "resigned"),
            (Reason::Time, None) => {
                let late = self.game.turn();
                format!("draw: {} ran out of time, but {} could not win.", name(late), name(!late))
            }
            (Reason::Agreement, None) => "draw, by agreement.".to_owned(),
            (Reason::Declined, None) => self.excuse.sentence().to_owned(),
            (_, None) if self.started => "the game was called off, with no result.".to_owned(),
            (_, None) => "the table was closed before a game began.".to_owned(),
        })
    }
}

fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}
