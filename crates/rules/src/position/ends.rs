//! The ends that a position shows by itself.

use super::{Position, Recent};
use crate::Side;
use crate::file::Verdict;
use crate::outcome::{Ending, Outcome};
use crate::tables::Tables;
use crate::tables::lanes::ROYAL;
use crate::word::Word;

impl<W: Word> Position<W> {
    /// An end that needs no look at the moves or the past, such as a royal piece taken or a goal.
    #[inline]
    pub fn decided(&self, tables: &Tables<W>) -> Option<Outcome> {
        if tables.has_rare_ends {
            return self.rare_outcome(tables);
        }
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
        self.may_be_decided(tables)
            || tables.has_duel && self.occupied().count() == 2
            || tables.has_rare_ends && self.rare_outcome(tables).is_some()
    }

    fn win_of(&self, tables: &Tables<W>, side: Side) -> Option<Ending> {
        let mut on_goal = (self.side(side) & tables.goals[side]).squares();
        let arrived = on_goal.any(|square| tables.reaches_goal(self.form_at(square)));
        self.win_by_capture(tables, side).or(arrived.then_some(Ending::GoalReached))
    }

    pub(super) fn win_by_capture(&self, tables: &Tables<W>, side: Side) -> Option<Ending> {
        let holds_nothing = || self.held(tables, !side).next().is_none();
        if tables.spec.royals[!side].is_some() && self.royal(!side).is_none() {
            Some(Ending::RoyalCaptured)
        } else if tables.spec.ends.capture_all && !self.side(!side).any() && holds_nothing() {
            Some(Ending::AllCaptured)
        } else {
            None
        }
    }

    /// The outcome of a position that is not decided and has no legal move.
    pub fn without_moves(&self, tables: &Tables<W>) -> Outcome {
        let ends = &tables.spec.file.ends;
        if self.in_check(tables) {
            return match self.recent {
                Recent::Drop => Outcome::win(self.turn, Ending::DropMate),
                _ => ends.checkmate.unwrap_or(Verdict::Loss).outcome(self.turn, Ending::Checkmate),
            };
        }
        let smaller = self.larger_army().map(|larger| !larger);
        match if ends.stalemate_counts_pieces { smaller } else { Some(self.turn) } {
            Some(side) if ends.stalemate != Verdict::Draw => {
                ends.stalemate.outcome(side, Ending::Stalemate)
            }
            _ => self.drawn(tables, Ending::Stalemate),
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
