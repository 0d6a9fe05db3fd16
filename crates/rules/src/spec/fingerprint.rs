//! A hash of what affects play, which ties a net to its rules.
//!
//! A rule adds a line only when a game uses it, so a new mechanism changes no game's hash.

use std::fmt::{Debug, Write};

use sha2::{Digest, Sha256};

use super::{Kind, KindId, Spec};
use crate::betza::Gait;

const VERSION: &str = "khagan play 1";

struct Lines(String);

impl Lines {
    fn add<T: Debug + Default + PartialEq>(&mut self, name: &str, value: T) {
        if value != T::default() {
            // Writing to a String cannot fail.
            let _ = writeln!(self.0, "{name} {value:?}");
        }
    }
}

fn strides(gait: &Gait) -> Vec<(i8, i8, u8, bool, bool, u8, bool)> {
    (gait.strides.iter())
        .map(|s| (s.right, s.forward, s.range, s.moves, s.captures, s.way as u8, s.first_only))
        .collect()
}

fn sorted(kinds: &[KindId]) -> Vec<KindId> {
    let mut kinds = kinds.to_vec();
    kinds.sort_unstable();
    kinds
}

impl Spec {
    pub fn play_hash(&self) -> u64 {
        let mut lines = Lines(format!("{VERSION}\n"));
        lines.add("board", (self.grid.files, self.grid.ranks));
        lines.add("start", self.start_fen.split_whitespace().collect::<Vec<_>>());
        self.kinds.iter().for_each(|kind| self.add_kind(&mut lines, kind));
        lines.add("en-passant", self.en_passant);
        lines.add(
            "castling",
            self.castling.as_ref().map(|c| (c.rook, c.king_files, c.from_any_file)),
        );
        lines.add("swap", self.swap.map(|swap| (swap.kinds, swap.under_attack)));
        let ends = &self.ends;
        lines.add("capture-all", ends.capture_all);
        lines.add("goal", ends.goal);
        lines.add("stalemate", ends.stalemate as u8);
        lines.add("repetition", ends.repetition);
        lines.add("idle-plies", ends.idle_plies);
        lines.add("capture-is-progress", ends.capture_is_progress);
        lines.add("pawn-move-is-progress", ends.pawn_move_is_progress);
        lines.add("promotion-is-progress", ends.promotion_is_progress);
        lines.add("insufficient-material", ends.insufficient_material.map(|rule| rule as u8));
        lines.add("armies-cannot-meet", ends.armies_cannot_meet);
        Sha256::digest(lines.0).iter().take(8).fold(0, |hash, &byte| hash << 8 | u64::from(byte))
    }

    fn add_kind(&self, lines: &mut Lines, kind: &Kind) {
        lines.add("piece", kind.letter.as_str());
        lines.add("side", kind.file.side.map(|side| side as u8));
        lines.add("moves", strides(&kind.gait));
        lines.add("super", kind.super_gait.as_ref().map(|gait| (strides(gait), kind.super_owned)));
        lines.add("royal", kind.royal.map(|royal| royal as u8));
        lines.add("pawn", kind.pawn);
        lines.add("double-step", kind.double_step);
        lines.add("first-move-from", kind.first_move_from);
        lines.add("barred-from", kind.allowed.map(|allowed| self.grid.all() & !allowed));
        lines.add("promotion-zone", kind.promotion_zone);
        lines.add("promotions", kind.promotions.each_ref().map(|kinds| sorted(kinds)));
        lines.add("copies", sorted(&kind.copies));
        lines.add("locks-on", kind.locks_on);
        lines.add("duels", kind.duels);
        lines.add("reaches-goal", kind.reaches_goal);
    }
}
