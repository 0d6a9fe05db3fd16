//! The ends that a position shows by itself.

use super::Position;
use crate::Side;
use crate::file::Verdict;
use crate::outcome::{Ending, Outcome};
use crate::tables::Tables;
use crate::tables::lanes::ROYAL;
use crate::word::Word;

impl<W: Word> Position<W> {
    /// A win that needs no look at the moves: a royal piece or a whole army taken, or a goal.
    #[inline]
    pub fn decided(&self, tables: &Tables<W>) -> Option<Outcome> {
        if !self.may_be_decided(tables) {
            return None;
        }
        [!self.turn, self.turn]
            .into_iter()
            .find_map(|side| Some(Outcome::win(side, self.win_of(tables, side)?)))
    }

    #[inline(always)]
    fn may_be_decided(&self, tables: &Tables<W>) -> bool {
        let (royals, white, black) =
            (self.lanes[ROYAL], self.side(Side::White), self.side(Side::Black));
        let arrived =
            (white & tables.goals[0] | black & tables.goals[1]) & (royals | tables.unroyal_goal);
        !(white & (royals | tables.masks[0].lives_unroyal)).any()
            || !(black & (royals | tables.masks[1].lives_unroyal)).any()
            || arrived.any()
    }

    #[inline(always)]
    pub(crate) fn may_be_decided_or_duel(&self, tables: &Tables<W>) -> bool {
        self.may_be_decided(tables) || tables.has_duel && self.occupied().count() == 2
    }

    fn win_of(&self, tables: &Tables<W>, side: Side) -> Option<Ending> {
        let mut on_goal = (self.side(side) & tables.goals[side]).squares();
        if tables.spec.royals[!side].is_some() && self.royal(!side).is_none() {
            Some(Ending::RoyalCaptured)
        } else if tables.spec.ends.capture_all && !self.side(!side).any() {
            Some(Ending::AllCaptured)
        } else if on_goal.any(|square| tables.reaches_goal(self.form_at(square))) {
            Some(Ending::GoalReached)
        } else {
            None
        }
    }

    /// The outcome of a position that is not decided and has no legal move.
    pub fn without_moves(&self, tables: &Tables<W>) -> Outcome {
        match tables.spec.ends.stalemate {
            _ if self.in_check(tables) => Outcome::win(!self.turn, Ending::Checkmate),
            Verdict::Draw => Outcome::draw(Ending::Stalemate),
            Verdict::Loss => Outcome::win(!self.turn, Ending::Stalemate),
            Verdict::Win => Outcome::win(self.turn, Ending::Stalemate),
        }
    }

    /// A draw because neither side can ever win.
    #[inline]
    pub fn dead_draw(&self, tables: &Tables<W>) -> Option<Outcome> {
        if tables.spec.ends.armies_cannot_meet && !self.armies_can_meet(tables) {
            Some(Outcome::draw(Ending::ArmiesCannotMeet))
        } else if Side::BOTH.iter().all(|&side| self.lacks_material(tables, side)) {
            Some(Outcome::draw(Ending::InsufficientMaterial))
        } else {
            None
        }
    }

    fn armies_can_meet(&self, tables: &Tables<W>) -> bool {
        let (mut stands, mut attacks) = (Side::BOTH.map(|side| self.side(side)), [W::ZERO; 2]);
        self.occupied().squares().any(|square| {
            let form = self.form_at(square);
            let (identity, future) =
                (tables.identity(form), tables.futures[Tables::<W>::slot(form, square)]);
            stands[identity.side] |= future.stands;
            attacks[identity.side] |= future.attacks;
            identity.has_super || (attacks[0] & stands[1] | attacks[1] & stands[0]).any()
        })
    }

    /// Whether one duelling piece on each side is all that is left.
    #[inline(always)]
    pub(crate) fn in_duel(&self, tables: &Tables<W>) -> bool {
        let (white, black) = (self.side(Side::White), self.side(Side::Black));
        (white | black).count() == 2
            && white.any()
            && black.any()
            && tables.kind(self.form_at(white.first())).duels
            && tables.kind(self.form_at(black.first())).duels
    }
}
