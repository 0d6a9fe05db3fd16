//! Extinction, and the cases of it that are simply a royal piece.

use super::Source;
use crate::Side;
use crate::board::betza::Way;
use crate::format::{Royal, Verdict};
use crate::import::army::Member;
use crate::import::piece_types::{self, ANY, KING, PAWN, Type};
use crate::import::{Refusal, refuse, refuse_together};
use crate::mechanisms::Description;
use crate::mechanisms::extinction::{ExtinctionKeys, Guarding};

impl Source<'_> {
    fn endangered(&self) -> Vec<Type> {
        let listed = |&of: &Type| self.keys.lists("extinctionPieceTypes", of);
        piece_types::all().rev().chain([ANY]).filter(listed).collect()
    }

    /// Whether some pieces are treated as royal when they are the last of their kind.
    pub(super) fn guards(&self) -> bool {
        self.flag("extinctionPseudoRoyal")
            && self.endangered().into_iter().any(|of| self.of_type(of).next().is_some())
    }

    fn has_thresholds(&self) -> bool {
        ["extinctionPieceCount", "extinctionOpponentPieceCount", "extinctionClaim"]
            .iter()
            .any(|key| self.flag(key))
    }

    pub(super) fn royalty(&self, member: &Member) -> Option<Royal> {
        match member.piece.of {
            KING => Some(Royal::Checkmate),
            of => self.lone_royalty().filter(|_| self.keys.lists("extinctionPieceTypes", of)),
        }
    }

    /// The royalty of the endangered pieces, if each side has at most one and it never changes.
    fn lone_royalty(&self) -> Option<Royal> {
        let types = self.endangered();
        let steady = |member: &Member| {
            let held = self.start.hands.iter().any(|&(_, of)| of == member.piece.of);
            let pawn = member.piece.of == PAWN || !member.moves.first_text.is_empty();
            let changes = self.promotes(member) || self.is_promoted_to(member.piece);
            !(held
                || pawn
                || changes
                || member.piece.base.is_some()
                || self.takes_en_passant(member))
        };
        let unusual = ["blastOnCapture", "flipEnclosedPieces", "dupleCheck", "dropPromoted"];
        if types.contains(&ANY)
            || types.contains(&KING)
            || !types.iter().flat_map(|&of| self.of_type(of)).all(steady)
            || unusual.iter().any(|key| self.flag(key))
            || self.has_thresholds()
            || self.has_passes()
            || self.keys.free_drops
        {
            return None;
        }
        let counts = Side::BOTH.map(|side| {
            types.iter().chain(&[KING]).map(|&of| self.start.count(side, of)).sum::<usize>()
        });
        let hops =
            |member: &Member| member.moves.movement.steps.iter().any(|it| it.way != Way::Open);
        if self.flag("extinctionPseudoRoyal") {
            let castles_past_hoppers = self.may_castle() && self.army.iter().any(hops);
            // A wall answers a check to a pseudo-royal piece, and none to a king.
            (counts.iter().all(|&count| count <= 1)
                && !castles_past_hoppers
                && !self.places_walls())
            .then_some(Royal::Checkmate)
        } else {
            let lone = types.len() == 1
                && counts == [1, 1]
                && !self.has_king()
                && !self.flag("capturesToHand");
            (lone && self.keys.word("extinctionValue") == "loss").then_some(Royal::Capture)
        }
    }

    pub(super) fn put_extinction(&self, game: &mut Description) -> Result<(), Refusal> {
        let (mut types, result) = (self.endangered(), self.keys.word("extinctionValue"));
        let (pseudo_royal, blast) =
            (self.flag("extinctionPseudoRoyal"), self.flag("blastOnCapture"));
        if pseudo_royal && !blast {
            types.retain(|&of| self.of_type(of).next().is_some());
        }
        if types.is_empty() || !pseudo_royal && result == "none" || self.lone_royalty().is_some() {
            return Ok(());
        }
        let odd_guard = types.contains(&ANY) || types.contains(&KING) || blast && result == "none";
        refuse_together(
            pseudo_royal && odd_guard,
            &["extinctionPseudoRoyal", "extinctionPieceTypes"],
        )?;
        let plain = !self.has_thresholds() && !self.has_hands() && !blast;
        if types == [ANY] && result == "loss" && plain && !self.has_later_ends() {
            game.common.ends.capture_all = true;
            return Ok(());
        }
        let groups: Vec<String> = (types.iter())
            .map(|&of| if of == ANY { "all".into() } else { self.letters(of).join(" ") })
            .collect();
        if groups.iter().any(String::is_empty) {
            return refuse(&["extinctionPieceTypes"], "names a piece that the game never has");
        }
        game.extinction.ends.extinction = Some(self.extinction(groups, !pseudo_royal || blast));
        Ok(())
    }

    fn extinction(&self, pieces: Vec<String>, ends_game: bool) -> ExtinctionKeys {
        let guarding = if self.flag("dupleCheck") { Guarding::LastOrAll } else { Guarding::Last };
        let enemies = self.count("extinctionOpponentPieceCount", u8::MAX);
        ExtinctionKeys {
            pieces,
            down_to: self.count("extinctionPieceCount", u8::MAX),
            result: self.verdict("extinctionValue", Verdict::Loss).filter(|_| ends_game),
            while_enemy_has: if ends_game { enemies } else { 0 },
            after_reply: ends_game && self.flag("extinctionClaim"),
            check: self.flag("extinctionPseudoRoyal").then_some(guarding),
        }
    }
}
