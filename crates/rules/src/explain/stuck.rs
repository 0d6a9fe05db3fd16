//! Why a piece has no legal move at all.

use std::collections::BTreeMap;

use super::Scene;
use super::danger::{Attack, Cause, Danger};
use super::names::list;
use crate::betza::Mode;
use crate::grid::Square;
use crate::movegen::plain;
use crate::moves::{Manner, Move};
use crate::view::Note;
use crate::word::Word;

impl<W: Word> Scene<'_, W> {
    /// For each piece of the side to move that takes part in no legal move.
    pub fn stuck(&self) -> BTreeMap<String, Note> {
        let taking_part = |one: &Move| match one.manner() {
            Manner::Swap => W::bit(one.from()) | W::bit(one.to()),
            Manner::Pass | Manner::Drop => W::ZERO,
            _ => W::bit(one.from()),
        };
        let free = self.legal.iter().fold(W::ZERO, |free, one| free | taking_part(one));
        let stuck = self.position.side(self.position.turn) & !free;
        if !stuck.any() {
            return BTreeMap::new();
        }
        let candidates = plain::candidates(self.tables, self.position);
        stuck.squares().map(|at| (self.square(at), self.why_stuck(at, &candidates))).collect()
    }

    fn why_stuck(&self, at: Square, candidates: &[Move]) -> Note {
        let own = candidates.iter().filter(|one| one.from() == at && !one.is(Manner::Pass));
        let mut safe = own.clone().filter(|&&one| self.danger(self.position, one).is_none());
        if let Some(&tried) = safe.next() {
            return self.word(self.restricted(tried));
        }
        let dangers: Vec<Danger> = own.filter_map(|&one| self.danger(self.position, one)).collect();
        if dangers.is_empty() { self.hemmed_in(at) } else { self.held_back(at, &dangers) }
    }

    /// Each of its moves would leave the royal piece under attack.
    fn held_back(&self, at: Square, dangers: &[Danger]) -> Note {
        let (name, royal) = (self.name_at(at), self.royal());
        let attacks: Vec<Attack> = dangers.iter().map(|danger| danger.attack).collect();
        let first = attacks[0];
        let all = |cause| dangers.iter().all(|one| (one.cause, one.attack) == (cause, first));
        let text = if self.position.royal(self.position.turn) == Some(at) {
            format!("The {royal} has no safe square to go to.")
        } else if all(Cause::Arms) {
            format!("The {name} has no move: any move of it {}.", self.arming(first))
        } else if all(Cause::Pinned) {
            self.peril(at, dangers[0])
        } else if all(Cause::StillInCheck) {
            format!("The {name} can't end the check from {}.", self.attacker(first))
        } else {
            let mut attackers: Vec<String> =
                attacks.iter().map(|&one| self.attacker(one)).collect();
            attackers.sort();
            attackers.dedup();
            format!(
                "Any move of the {name} leaves the {royal} in check from {}.",
                list(attackers, "or")
            )
        };
        self.note(&text, &attacks, W::ZERO)
    }

    fn hemmed_in(&self, at: Square) -> Note {
        let (position, form) = (self.position, self.position.form_at(at));
        let (name, visited) = (self.name(form), self.visited_in_reach(at));
        let text = if self.is_dormant(at) {
            self.dormancy(at)
        } else if self.tables.info(form).all_strides().next().is_none() {
            format!("The {name} never moves by itself.")
        } else if visited.any() {
            format!("The {name} has already left each square within its reach in this duel.")
        } else if self.tables.identity(form).power.is_some() {
            format!("The {name} is hemmed in. {}", self.way(at, Mode::Quiet))
        } else if self.tables.quiet_reach(form, at, W::ZERO).any() {
            format!("The {name} is blocked, and has nothing to capture.")
        } else {
            format!("The {name} has nothing to capture, and no other move from here.")
        };
        let first_steps = self.tables.quiet_reach(form, at, W::ZERO);
        let nearest =
            |&to: &Square| !(self.tables.geometry.between(at, to) & position.occupied()).any();
        let blockers = (first_steps & position.occupied()).squares().filter(nearest);
        self.note(&text, &[], blockers.fold(visited, |all, to| all | W::bit(to)))
    }
}
