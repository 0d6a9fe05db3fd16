//! A hash of what affects play, which ties a net to its rules.
//!
//! A rule adds a line only when a game uses it, so a new mechanism changes no game's hash.

use std::fmt::{Debug, Write};

use sha2::{Digest, Sha256};

use super::{Kind, KindId, KindSet, Spec};
use crate::Side;
use crate::betza::Gait;
use crate::file::Verdict;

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
        self.add_move_rules(&mut lines);
        self.add_rare_ends(&mut lines);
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
        let file = &kind.file;
        let style =
            file.promotes.as_ref().map(|it| (it.optional, it.also_leaving, it.only_capturing));
        lines.add("promotion-style", style.unwrap_or_default());
        lines.add("promotion-limit", file.promotion_limit);
        lines.add("cannot-stop-on", kind.cannot_stop_on);
        lines.add("no-en-passant", file.no_en_passant);
        lines.add("most-per-file", file.most_per_file);
        lines.add("drop-mate-loses", file.drop_mate_loses);
    }

    fn add_move_rules(&self, lines: &mut Lines) {
        let file = &self.file;
        if let Some(castling) = &self.castling {
            lines.add("castling-also-with", castling.rooks.0 & !(1 << castling.rook));
            lines.add("castling-king", castling.king);
        }
        if let Some(hands) = &self.hands {
            let rules = &hands.file;
            lines.add(
                "hands",
                (hands.regions.clone(), hands.endless.0, hands.demote_to, hands.fill_first),
            );
            lines.add("keep-captures", rules.keep_captures);
            lines.add("placing", rules.placing.map(|placing| placing as u8));
            lines.add("drops", (rules.must_drop, rules.checks_forbidden, rules.drop_promoted));
            lines.add("drop-is-progress", self.ends.drop_is_progress);
        }
        let passing = |side| file.passing.as_ref()?.get(side).map(|&when| when as u8);
        lines.add("must-capture", file.must_capture);
        lines.add("checks-forbidden", file.checks_forbidden);
        lines.add("royals-cannot-face", file.royals_cannot_face);
        lines.add("passing", Side::BOTH.map(passing));
        lines.add("explosions", file.explosions.as_ref().map(|_| self.spared.0));
        lines.add("flips", file.flips.map(|flips| flips as u8));
    }

    fn add_rare_ends(&self, lines: &mut Lines) {
        let (ends, wins, goal) = (&self.file.ends, &self.wins, self.wins.goal);
        let pawns: KindSet = (0..self.kinds.len()).filter(|&kind| self.kinds[kind].pawn).collect();
        lines.add("other-pawns", pawns.0 ^ self.ends.pawns.0);
        lines
            .add("goal-pieces", goal.kinds.map(|own| (goal.kinds[0].0 | goal.kinds[1].0) & !own.0));
        lines.add("goal-terms", (goal.more, goal.or_blocked, goal.timing as u8));
        if let Some(rule) = &wins.extinction {
            lines.add("extinction", rule.groups.iter().map(|group| group.0).collect::<Vec<_>>());
            let terms = (rule.down_to, rule.result as u8, rule.while_enemy_has, rule.after_reply);
            lines.add("extinction-terms", (terms, rule.check.map(|check| check as u8)));
        }
        if let Some(rule) = &wins.line {
            let shape = (rule.length, rule.gaps, rule.steps.clone(), rule.square);
            lines.add("line", (shape, rule.kinds.0, rule.result as u8));
        }
        lines.add("checks", ends.checks);
        lines.add("full-board", ends.full_board);
        lines.add("checkmate", ends.checkmate.filter(|&it| it != Verdict::Loss).map(|it| it as u8));
        lines.add("stalemate-counts-pieces", ends.stalemate_counts_pieces);
        lines.add("repetition-goes-to", ends.repetition_goes_to.map(|winner| winner as u8));
        lines.add("perpetual-check-loses", ends.perpetual_check_loses);
        lines.add("draws-go-to", ends.draws_go_to.map(|winner| winner as u8));
    }
}
