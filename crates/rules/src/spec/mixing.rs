//! Which of the rarer mechanisms a game uses, and which cannot work together.

use super::{Kind, Spec};
use crate::Side;
use crate::file::{Fault, Royal, Verdict, fault};

impl Kind {
    /// Whether it must promote exactly when it ends a move in its zone, to any of its choices.
    fn promotes_as_in_chess(&self) -> bool {
        let style = self.file.promotes.as_ref();
        style.is_none_or(|it| !(it.optional || it.also_leaving || it.only_capturing))
            && self.file.promotion_limit.is_none()
    }
}

impl Spec {
    /// Whether the last pieces of some kinds may not be left under attack.
    pub fn guards(&self) -> bool {
        self.wins.extinction.as_ref().is_some_and(|rule| rule.check.is_some())
    }

    /// Whether a move can be forbidden although it leaves the royal piece safe.
    pub fn restricts_moves(&self) -> bool {
        let file = &self.file;
        file.must_capture
            || file.checks_forbidden
            || file.royals_cannot_face
            || file.passing.is_some()
            || file.hands.as_ref().is_some_and(|hands| hands.must_drop || hands.checks_forbidden)
            || self.guards()
            || self.kinds.iter().any(|kind| kind.cannot_stop_on != [0; 2])
    }

    pub fn needs_plain_generator(&self) -> bool {
        self.restricts_moves()
            || self.walls != 0
            || !self.kinds.iter().all(Kind::promotes_as_in_chess)
    }

    /// Whether a move changes more than its own squares and the usual rights.
    pub fn has_aftermath(&self) -> bool {
        let file = &self.file;
        self.hands.is_some()
            || file.explosions.is_some()
            || file.flips.is_some()
            || file.passing.is_some()
            || file.ends.checks.is_some()
    }

    /// Whether a position can be won or drawn in a way that the usual masks do not see.
    pub fn has_rare_ends(&self) -> bool {
        let (wins, ends) = (&self.wins, &self.file.ends);
        wins.extinction.is_some()
            || wins.line.is_some()
            || !wins.goal.is_simple()
            || ends.checks.is_some()
            || ends.full_board
            || self.file.passing.is_some()
    }

    /// Whether pieces that cannot give mate might still win.
    pub fn material_says_little(&self) -> bool {
        let ends = &self.file.ends;
        self.has_aftermath()
            || self.has_rare_ends()
            || self.walls != 0
            || ends.checkmate.is_some_and(|verdict| verdict != Verdict::Loss)
            || ends.repetition_goes_to.is_some()
            || ends.perpetual_check_loses
            || ends.draws_go_to.is_some()
    }

    pub(super) fn refuse_clashing_mechanisms(&self) -> Result<(), Fault> {
        let file = &self.file;
        let royalties = Side::BOTH.map(|side| self.royalty(side));
        let checked = royalties.contains(&Some(Royal::Checkmate));
        let has_state =
            |kind: &Kind| !kind.copies.is_empty() || kind.super_gait.is_some() || kind.duels;
        let one_sided = self.kinds.iter().any(|kind| kind.file.side.is_some());
        let (explodes, flips) = (file.explosions.is_some(), file.flips.is_some());
        let needs_check = "needs a piece with `royal = \"checkmate\"`";
        let clashes = [
            (
                explodes && checked,
                "explosions",
                "cannot be combined with `royal = \"checkmate\"`: \
                 use `ends.extinction` with `check = \"last\"` instead",
            ),
            (
                flips && (royalties != [None; 2] || one_sided || explodes || self.guards()),
                "flips",
                "needs pieces that both sides have, and no royal piece or explosion",
            ),
            (
                flips && file.hands.as_ref().is_some_and(|hands| hands.demote_to.is_some()),
                "flips",
                "cannot be combined with `hands.demote-to`",
            ),
            (
                (explodes || flips) && self.kinds.iter().any(has_state),
                if flips { "flips" } else { "explosions" },
                "cannot be combined with a copying piece, a Super or a duel",
            ),
            (file.ends.checks.is_some() && !checked, "ends.checks", needs_check),
            (file.checks_forbidden && !checked, "checks-forbidden", needs_check),
            (
                file.royals_cannot_face && royalties.contains(&None),
                "royals-cannot-face",
                "needs a royal piece on each side",
            ),
            (
                self.ends.armies_cannot_meet
                    && (self.material_says_little() || self.needs_plain_generator()),
                "ends.armies-cannot-meet",
                "cannot be judged with this game's other rules",
            ),
        ];
        match clashes.into_iter().find(|(clash, ..)| *clash) {
            Some((_, key, message)) => Err(fault(key, message)),
            None => Ok(()),
        }
    }
}
