//! The sentence for each piece of [`News`].

use super::Scene;
use super::danger::{Attack, Cause, Danger};
use super::names::{a, list, region};
use super::news::News;
use crate::betza::Way;
use crate::grid::Square;
use crate::moves::{Form, Move};
use crate::spec::Ends;
use crate::view::Note;
use crate::word::Word;

/// `capture or pawn move`: what keeps a game from being drawn for lack of progress.
pub(crate) fn progress(ends: &Ends) -> Option<String> {
    let kinds = [
        (ends.capture_is_progress, "capture"),
        (ends.pawn_move_is_progress, "pawn move"),
        (ends.promotion_is_progress && !ends.pawn_move_is_progress, "promotion"),
        (ends.drop_is_progress, "drop"),
    ];
    let names = list(kinds.iter().filter(|(counts, _)| *counts).map(|(_, name)| name), "or");
    (!names.is_empty()).then_some(names)
}

impl<W: Word> Scene<'_, W> {
    pub(super) fn tell(&self, news: News<W>) -> Note {
        let position = self.position;
        let power_at = |at| self.power(position.form_at(at)).unwrap_or_default();
        let (text, squares) = match news {
            News::Check(checks) => return self.note(&self.check(&checks), &checks, W::ZERO),
            News::Mate { checks, defences } => return self.checkmate(checks, &defences),
            News::Power { at, old, by_castling } => (self.new_power(at, old, by_castling), W::bit(at)),
            News::Locked(at) => (
                format!("The {} has locked its power: it stays {} for good.", self.name_at(at), power_at(at)),
                W::ZERO,
            ),
            News::CopierCapture { captor, victim } => (self.copier_capture_words(captor, victim), W::ZERO),
            News::SuperSpent(old) => {
                let held = self.tables.kind(old).file.super_move.as_ref();
                let extra = held.map_or("", |held| &held.name);
                (format!("The {} used {extra}, and its Super is now spent.", self.name(old)), W::ZERO)
            }
            News::Promoted { at, old } => (self.promotion(at, old), W::ZERO),
            News::OddCapture(at) => {
                let how = self.odd_capture(position.form_at(at)).unwrap_or_default();
                (format!("The {} captures {how}.", self.name_at(at)), W::ZERO)
            }
            News::TookEnPassant { at, victim, left } => {
                let (victim, from, skipped) = (self.name(victim), self.square(left), self.square(at));
                (format!("The {victim} on {from} was taken en passant, as it passed {skipped}."), W::bit(left))
            }
            News::Swapped(pair) => {
                let [one, other] = pair.map(|at| self.name_at(at));
                (format!("{}'s {one} and {other} swapped places.", self.side(!position.turn)), W::ZERO)
            }
            News::Duel => (
                "A duel: neither piece may go back to a square that it leaves from now on, except to capture.".into(),
                W::ZERO,
            ),
            News::LockOnOffer { at, squares } => {
                let zone = self.tables.kind(position.form_at(at)).locks_on[position.turn];
                let (zone, power) = (region(self.tables.spec.grid, zone), power_at(at));
                (format!("The {} can reach {zone}, which would lock it as {power} for good.", self.name_at(at)), squares)
            }
            News::EnPassantOnOffer(at) => {
                (format!("{} may be taken en passant, on this move only.", self.piece(at)), W::bit(at))
            }
            News::Repeated(times) => {
                let ends = &self.tables.spec.file.ends;
                let drawn = ends.repetition_goes_to.is_none() && ends.draws_go_to.is_none() && !ends.perpetual_check_loses;
                let next = if drawn { "is a draw" } else { "ends the game" };
                (format!("This position has now occurred {times} times. Once more {next}."), W::ZERO)
            }
            News::IdlePliesLeft(plies) => (self.idle_warning(plies), W::ZERO),
        };
        self.note(&text, &[], squares)
    }

    fn new_power(&self, at: Square, old: Form, by_castling: bool) -> String {
        let (form, enemy) = (self.position.form_at(at), self.side(!self.position.turn));
        let (name, power) = (self.name(form), self.power(form).unwrap_or_default());
        let cause = match by_castling {
            true => format!("Castling counts as moving {power}"),
            false => format!("{enemy} moved {power}"),
        };
        match self.power(old) {
            Some(was) => format!("{cause}, so the {name} turns from {was} into {power}."),
            None => format!("{cause}, so the {name} wakes up as {power}."),
        }
    }

    fn copier_capture_words(&self, captor: Form, victim: Form) -> String {
        let (name, taken) = (self.name(captor), self.name(victim));
        match self.power(captor) {
            Some(power) => format!("The {name}, moving as {power}, captured {}.", a(taken)),
            None => format!("{}'s {name} captured the {taken}.", self.side(!self.position.turn)),
        }
    }

    fn promotion(&self, at: Square, old: Form) -> String {
        let form = self.position.form_at(at);
        let held = self.tables.kind(form).file.super_move.as_ref();
        let inherited = (held.filter(|_| self.tables.identity(form).has_super))
            .map(|held| format!(", and its unused Super is now {}", held.name));
        let (was, is) = (self.name(old), a(self.name(form)));
        format!("The {was} became {is}{}.", inherited.unwrap_or_default())
    }

    fn idle_warning(&self, plies: u16) -> String {
        let within = match plies.div_ceil(2) {
            _ if plies == 1 => "after this move".into(),
            1 => "after one more move each".into(),
            moves => format!("within {moves} more moves each"),
        };
        let unless =
            progress(&self.tables.spec.ends).map(|what| format!(", unless there is a {what}"));
        let ends =
            if self.tables.spec.file.ends.draws_go_to.is_some() { "ends" } else { "is drawn" };
        format!("The game {ends} {within}{}.", unless.unwrap_or_default())
    }

    fn attackers(&self, attacks: &[Attack]) -> String {
        list(attacks.iter().map(|&attack| self.attacker(attack)), "and")
    }

    /// The kinds of answer that the rules know, and not which of them work here: that is advice.
    fn check(&self, checks: &[Attack]) -> String {
        let attackers = self.attackers(checks);
        let &[check] = checks else {
            return format!("Check from {attackers} at once. One move must end every attack.");
        };
        let royal = self.name_at(check.target);
        let lame = self.tables.info(check.form).all_strides().any(|stride| stride.way != Way::Open);
        let slides = !self.tables.capture_reach(check.form, check.from, W::ALL).has(check.target);
        let ways = [
            Some(format!("move the {royal}")),
            (lame || slides).then(|| "block the line".into()),
            Some(format!("capture the {}", self.name(check.form))),
            (self.tables.powers(check.form).len() > 1).then(|| "change its power".into()),
        ];
        format!("Check from {attackers}. The ways out: {}.", list(ways.iter().flatten(), "or"))
    }

    fn checkmate(&self, mut attacks: Vec<Attack>, defences: &[(Move, Danger)]) -> Note {
        let royal = attacks.first().map_or(self.royal(), |check| self.name_at(check.target));
        let attackers = self.attackers(&attacks);
        let captures = |&(one, _): &(Move, Danger)| self.position.victim(one).is_some();
        let means = match (defences.iter().all(captures), defences.iter().any(captures)) {
            (true, _) => "capture",
            (false, true) => "block or capture",
            (false, false) => "block",
        };
        let alike = |first: Danger| defences.iter().all(|&(_, danger)| danger == first);
        let rest = match defences.first() {
            None => "no other move ends the check".into(),
            Some(&(_, danger)) if danger.cause == Cause::Arms && alike(danger) => {
                format!("each {means} {}", self.arming(danger.attack))
            }
            Some(&(_, danger)) if alike(danger) => {
                format!("each {means} would expose it to {}", self.attacker(danger.attack))
            }
            Some(_) => "each defence would expose it to another attack".into(),
        };
        attacks.extend(defences.iter().map(|(_, danger)| danger.attack));
        let text = format!("Checkmate by {attackers}. The {royal} has no safe square, and {rest}.");
        self.note(&text, &attacks, W::ZERO)
    }
}
