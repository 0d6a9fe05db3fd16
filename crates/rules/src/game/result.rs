//! Whether a game is over, and why.

use super::{Game, on_board, present};
use crate::Side;
use crate::explain::{progress, rare_end};
use crate::outcome::{Ending, Outcome};
use crate::position::Position;
use crate::tables::Tables;
use crate::word::Word;

/// Wins come before draws.
fn judge<W: Word>(tables: &Tables<W>, positions: &[Position<W>]) -> Option<Outcome> {
    let position = present(positions);
    let idle = tables.no_progress_limit().is_some_and(|plies| position.idle_plies() >= plies);
    (position.decided(tables))
        .or_else(|| (!position.has_legal_move(tables)).then(|| position.without_moves(tables)))
        .or_else(|| position.dead_draw(tables))
        .or_else(|| idle.then(|| position.drawn(tables, Ending::NoProgress)))
        .or_else(|| repetition(tables, positions))
}

fn repetition<W: Word>(tables: &Tables<W>, positions: &[Position<W>]) -> Option<Outcome> {
    let (position, times) = (present(positions), tables.repetition_limit()?);
    let ago = |plies: usize| &positions[positions.len() - 1 - plies];
    let recent = 0..=position.repetition_span(tables).min(positions.len() - 1);
    let span = recent.filter(|&plies| ago(plies).repeats(position)).nth(usize::from(times) - 1)?;
    Some(position.repeated(tables, span, |plies| ago(plies).in_check(tables)))
}

pub(crate) fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

impl Game {
    pub(super) fn judge(&mut self) {
        self.outcome = on_board!(self, |tables, positions| judge(tables, positions));
    }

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
        let spec = self.rules.spec();
        if let Some(sentence) =
            on_board!(self, |tables, positions| rare_end(tables, present(positions), outcome))
        {
            return capitalised(&sentence);
        }
        let Some(winner) = outcome.winner else { return self.describe_draw(outcome.ending) };
        let loser = spec.side_name(!winner);
        let means = match outcome.ending {
            Ending::RoyalCaptured => {
                let royal =
                    spec.royals[!winner].map_or("royal piece", |kind| &spec.kinds[kind].name);
                format!("by capturing {loser}'s {royal}")
            }
            Ending::AllCaptured => format!("by capturing every piece that {loser} had"),
            Ending::GoalReached => "by reaching the goal".into(),
            Ending::Stalemate => {
                format!("by stalemate: {} has no legal move", spec.side_name(self.turn()))
            }
            _ => "by checkmate".into(),
        };
        format!("{} wins {means}.", capitalised(spec.side_name(winner)))
    }

    fn describe_draw(&self, ending: Ending) -> String {
        let spec = self.rules.spec();
        let ends = &spec.ends;
        match ending {
            Ending::Repetition => {
                format!(
                    "Draw: the same position has occurred {} times.",
                    ends.repetition.unwrap_or_default()
                )
            }
            Ending::NoProgress => {
                let without =
                    progress(ends).map(|what| format!(" with no {what}")).unwrap_or_default();
                format!("Draw: {} moves each{without}.", ends.idle_plies.unwrap_or_default() / 2)
            }
            Ending::InsufficientMaterial => "Draw: neither side has the pieces to win.".into(),
            Ending::ArmiesCannotMeet => "Draw: the two armies can never meet.".into(),
            _ => format!("Draw by stalemate: {} has no legal move.", spec.side_name(self.turn())),
        }
    }
}
