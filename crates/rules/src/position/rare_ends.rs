//! Extinction, goals with conditions, counted checks, rows of pieces, and who gets a draw.

use std::cmp::Ordering;

use super::{Position, Recent};
use crate::Side;
use crate::file::{GoalTiming, RepetitionWinner, Tiebreak, Verdict};
use crate::grid::Square;
use crate::movegen::plain;
use crate::outcome::{Ending, Outcome};
use crate::spec::{KindSet, Line};
use crate::tables::Tables;
use crate::word::Word;

impl Verdict {
    pub(crate) fn outcome(self, side: Side, ending: Ending) -> Outcome {
        match self {
            Verdict::Draw => Outcome::draw(ending),
            Verdict::Loss => Outcome::win(!side, ending),
            Verdict::Win => Outcome::win(side, ending),
        }
    }
}

impl<W: Word> Position<W> {
    /// [`Position::decided`], for a game with any of these ends.
    #[inline(never)]
    pub(super) fn rare_outcome(&self, tables: &Tables<W>) -> Option<Outcome> {
        let (ends, mover) = (&tables.spec.file.ends, !self.turn);
        let by_capture = |side| Some(Outcome::win(side, self.win_by_capture(tables, side)?));
        let checked_enough = ends.checks.is_some() && self.checks_left[mover] == 0;
        let full = ends.full_board && self.occupied() == tables.open_squares;
        (by_capture(mover).or_else(|| by_capture(self.turn)))
            .or_else(|| self.extinction(tables))
            .or_else(|| self.goal_outcome(tables))
            .or_else(|| checked_enough.then(|| Outcome::win(mover, Ending::Checks)))
            .or_else(|| self.line_outcome(tables))
            .or_else(|| {
                (self.recent == Recent::SecondPass).then(|| self.drawn(tables, Ending::BothPassed))
            })
            .or_else(|| full.then(|| self.drawn(tables, Ending::BoardFull)))
    }

    /// The side and the group of kinds that has run out, if that ends the game.
    pub(crate) fn extinct(&self, tables: &Tables<W>) -> Option<(Side, KindSet)> {
        let rule = tables.spec.wins.extinction.as_ref()?;
        if rule.check.is_some() && tables.spec.file.explosions.is_none() {
            return None;
        }
        let count = |side: Side, group: KindSet| {
            let held = self.held(tables, side).filter(|&(form, _)| group.has(tables.kind_of(form)));
            self.pieces_of(tables, self.side(side), group).count()
                + held.map(|it| it.1).sum::<u32>()
        };
        [!self.turn, self.turn].into_iter().find_map(|side| {
            let needed = rule.while_enemy_has + u32::from(rule.after_reply && side == self.turn);
            let gone = |&&group: &&KindSet| {
                count(side, group) <= rule.down_to && count(!side, group) >= needed
            };
            rule.groups.iter().find(gone).map(|&group| (side, group))
        })
    }

    fn extinction(&self, tables: &Tables<W>) -> Option<Outcome> {
        let (side, _) = self.extinct(tables)?;
        Some(tables.spec.wins.extinction.as_ref()?.result.outcome(side, Ending::Extinction))
    }

    pub(crate) fn holds_goal(&self, tables: &Tables<W>, side: Side, safely: bool) -> bool {
        let (rule, goal) = (&tables.spec.wins.goal, tables.goals[side]);
        let arrived = self.pieces_of(tables, self.side(side) & goal, rule.kinds[side]);
        let blocked = rule.or_blocked && !(goal & tables.open_squares & !self.occupied()).any();
        let attacked = |at| self.attackers(tables, at, !side, self.occupied()).any();
        let at_risk = || arrived.count() == rule.more + 1 && arrived.squares().any(attacked);
        arrived.any() && (arrived.count() > rule.more || blocked) && !(safely && at_risk())
    }

    fn goal_outcome(&self, tables: &Tables<W>) -> Option<Outcome> {
        let (waiter, mover) = (self.turn, !self.turn);
        let holds = |side, safely| self.holds_goal(tables, side, safely).then_some(side);
        let tie = Some(Outcome::draw(Ending::GoalReached));
        let winner = match tables.spec.wins.goal.timing {
            GoalTiming::AtOnce => holds(mover, false),
            GoalTiming::AfterReply => holds(waiter, false),
            GoalTiming::IfSafeOrAfterReply => holds(waiter, false).or(holds(mover, true)),
            GoalTiming::IfSafe => match (holds(waiter, true), holds(mover, true)) {
                (Some(_), Some(_)) => return tie,
                (first, second) => first.or(second),
            },
            GoalTiming::UnlessBlackTies => match (holds(waiter, false), holds(mover, false)) {
                (Some(Side::White), Some(_)) => return tie,
                (None, Some(Side::White)) if self.can_reach_goal(tables) => None,
                (first, second) => first.or(second),
            },
        };
        winner.map(|side| Outcome::win(side, Ending::GoalReached))
    }

    fn can_reach_goal(&self, tables: &Tables<W>) -> bool {
        let arrives = |&one| self.after(tables, one).holds_goal(tables, self.turn, false);
        !self.in_check(tables) && plain::playable(tables, self).iter().any(arrives)
    }

    fn line_outcome(&self, tables: &Tables<W>) -> Option<Outcome> {
        let rule = tables.spec.wins.line.as_ref()?;
        self.line(tables).map(|_| rule.result.outcome(!self.turn, Ending::Line))
    }

    /// The squares of a row or block that the side which has just moved has made.
    pub(crate) fn line(&self, tables: &Tables<W>) -> Option<W> {
        let rule = tables.spec.wins.line.as_ref()?;
        let pieces = self.pieces_of(tables, self.side(!self.turn), rule.kinds);
        pieces.squares().find_map(|at| {
            row(tables, rule, pieces, at).or_else(|| block(tables, rule, pieces, at))
        })
    }

    /// A draw by `ending`, or the win that this game makes of it.
    pub fn drawn(&self, tables: &Tables<W>, ending: Ending) -> Outcome {
        let winner = tables.spec.file.ends.draws_go_to.and_then(|tiebreak| match tiebreak {
            Tiebreak::White => Some(Side::White),
            Tiebreak::Black => Some(Side::Black),
            Tiebreak::MorePieces => self.larger_army(),
        });
        Outcome { winner, ending }
    }

    pub(crate) fn larger_army(&self) -> Option<Side> {
        match self.side(Side::White).count().cmp(&self.side(Side::Black).count()) {
            Ordering::Greater => Some(Side::White),
            Ordering::Less => Some(Side::Black),
            Ordering::Equal => None,
        }
    }

    /// The outcome if this position has occurred often enough. `was_checked(n)` is whether the
    /// side to move was in check `n` plies ago, and the first occurrence was `span` plies ago.
    pub fn repeated(
        &self,
        tables: &Tables<W>,
        span: usize,
        was_checked: impl Fn(usize) -> bool,
    ) -> Outcome {
        let ends = &tables.spec.file.ends;
        let hounded =
            |first| ends.perpetual_check_loses && (first..=span).step_by(2).all(&was_checked);
        let winner = match (hounded(0), hounded(1), ends.repetition_goes_to) {
            (true, false, _) => return Outcome::win(self.turn, Ending::PerpetualCheck),
            (false, true, _) => return Outcome::win(!self.turn, Ending::PerpetualCheck),
            (true, true, _) | (_, _, None) => return self.drawn(tables, Ending::Repetition),
            (_, _, Some(RepetitionWinner::Repeater)) => !self.turn,
            (_, _, Some(RepetitionWinner::Opponent)) => self.turn,
            (_, _, Some(RepetitionWinner::White)) => Side::White,
            (_, _, Some(RepetitionWinner::Black)) => Side::Black,
        };
        Outcome::win(winner, Ending::Repetition)
    }

    /// How many plies back an occurrence of this position could lie.
    #[inline]
    pub fn repetition_span(&self, tables: &Tables<W>) -> usize {
        if tables.keeps_captures() { usize::MAX } else { self.idle_plies.into() }
    }
}

fn row<W: Word>(tables: &Tables<W>, rule: &Line, pieces: W, first: Square) -> Option<W> {
    let length = rule.length?;
    rule.steps.iter().find_map(|&(files, ranks)| {
        let line =
            std::iter::successors(Some(first), |&at| tables.spec.grid.offset(at, files, ranks));
        let members = line.take_while(|&at| rule.gaps || pieces.has(at));
        let members = members.fold(W::ZERO, |set, at| set | W::bit(at)) & pieces;
        (members.count() >= length.into()).then_some(members)
    })
}

fn block<W: Word>(tables: &Tables<W>, rule: &Line, pieces: W, corner: Square) -> Option<W> {
    let side = rule.square? as i8;
    let mut offsets = (0..side).flat_map(|files| (0..side).map(move |ranks| (files, ranks)));
    offsets.try_fold(W::ZERO, |set, (files, ranks)| {
        let at = tables.spec.grid.offset(corner, files, ranks).filter(|&at| pieces.has(at))?;
        Some(set | W::bit(at))
    })
}
