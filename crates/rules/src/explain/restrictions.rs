//! Why a move that the piece could make is forbidden by a rule of the whole game.

use super::Scene;
use super::danger::Attack;
use super::reason::{Bar, Reason};
use crate::betza::Mode;
use crate::grid::Square;
use crate::movegen::restrictions::{self, Restriction};
use crate::movegen::{plain, walk};
use crate::moves::{Manner, Move};
use crate::spec::KindId;
use crate::view::Note;
use crate::word::Word;

impl<W: Word> Scene<'_, W> {
    /// For a move that leaves the royal piece safe.
    pub(super) fn restricted(&self, tried: Move) -> Reason {
        let (tables, position) = (self.tables, self.position);
        let duty = || {
            restrictions::duty(tables, position, self.legal)
                .filter(|_| !self.legal.contains(&tried))
        };
        let rule = restrictions::broken_by(tables, position, tried).or_else(duty);
        rule.map_or(Reason::Spelling(tried), |rule| Reason::Restricted(tried, rule))
    }

    /// For two squares with no legal move between them, if the piece could go there safely.
    pub(super) fn restriction_between(&self, from: Square, to: Square) -> Option<Reason> {
        let (tables, position) = (self.tables, self.position);
        if !tables.spec.needs_plain_generator() {
            return None;
        }
        let between = |one: &&Move| (one.from(), one.to()) == (from, to) && !one.is(Manner::Castle);
        let Some(&tried) = plain::candidates(tables, position).iter().find(between) else {
            let bar = Bar::PromotionLimit(None);
            return self.could_only_promote(from, to).then_some(Reason::Barred { from, to, bar });
        };
        self.danger(position, tried).is_none().then(|| self.restricted(tried))
    }

    fn could_only_promote(&self, from: Square, to: Square) -> bool {
        let (tables, position) = (self.tables, self.position);
        let info = tables.info(position.form_at(from));
        let mode = if position.occupied().has(to) { Mode::Capture } else { Mode::Quiet };
        let strides = info.all_strides().copied();
        let reach = walk::reach(&tables.spec, info, strides, mode, from, position.occupied());
        (reach & !position.side(position.turn)).has(to)
            && plain::earns_promotion(tables, position, Move::new(from, to, Manner::Plain))
    }

    pub(super) fn promotion_limit(&self, kind: Option<KindId>) -> String {
        let mover = self.side(self.position.turn);
        match kind.map(|kind| &self.tables.spec.kinds[kind].name) {
            Some(name) => format!("{mover} may not promote to another {name} until one is lost."),
            None => format!(
                "It would have to promote, and {mover} has lost no piece that it could become."
            ),
        }
    }

    pub(super) fn refuse_pass(&self) -> Note {
        let Some(pass) = restrictions::pass(self.tables, self.position) else {
            return self.note(
                &format!("{} may not pass.", self.side(self.position.turn)),
                &[],
                W::ZERO,
            );
        };
        match self.danger(self.position, pass) {
            Some(danger) => self.note("There is no passing in check.", &[danger.attack], W::ZERO),
            None => self.word(self.restricted(pass)),
        }
    }

    pub(super) fn word_restriction(&self, tried: Move, rule: Restriction) -> Note {
        let (name, mover) = (self.name(self.position.mover(tried)), self.side(self.position.turn));
        let text = match rule {
            Restriction::Guarded(at) => return self.word_guarded(tried, at),
            Restriction::MustCapture => return self.capture_duty(),
            Restriction::DeadEnd => {
                format!("The {name} may not stop on {}.", self.square(tried.to()))
            }
            Restriction::Facing => {
                format!("That would leave the {} face to face with its rival.", self.royal())
            }
            Restriction::GivesCheck if self.tables.spec.file.checks_forbidden => {
                "That move gives check, which no move may do in this game.".into()
            }
            Restriction::GivesCheck => "A drop may not give check in this game.".into(),
            Restriction::MustDrop => format!("{mover} can drop a piece, and so must."),
            Restriction::PassOnlyWhenStuck => format!("{mover} may pass only with no other move."),
        };
        self.note(&text, &[], W::ZERO)
    }

    /// With a line for each capture on offer.
    pub(super) fn capture_duty(&self) -> Note {
        let position = self.position;
        let line =
            |one: &Move| Attack { from: one.from(), form: position.mover(*one), target: one.to() };
        let text = format!("{} can capture, and so must.", self.side(position.turn));
        self.note(&text, &self.legal.iter().map(line).collect::<Vec<_>>(), W::ZERO)
    }

    fn word_guarded(&self, tried: Move, at: Square) -> Note {
        let (tables, side) = (self.tables, self.position.turn);
        let after = self.position.after(tables, tried);
        if tried.is(Manner::Castle) {
            let text = format!(
                "No castling out of, through or into an attack, as on {}.",
                self.square(at)
            );
            return self.note(&text, &[], W::bit(at));
        }
        if !after.side(side).has(at) {
            let lost = if at == tried.to() {
                self.position.mover(tried)
            } else {
                self.position.form_at(at)
            };
            let text = format!(
                "That capture would blow up {}'s own {}.",
                self.side(side),
                self.name(lost)
            );
            return self.note(&text, &[], W::bit(at));
        }
        let attackers = after.attackers(tables, at, !side, after.occupied()).squares();
        let attacks: Vec<Attack> =
            attackers.map(|from| Attack { from, form: after.form_at(from), target: at }).collect();
        let by = attacks.first().map(|&attack| format!(" from {}", self.attacker(attack)));
        let text = format!(
            "That leaves the {} on {} in check{}.",
            self.name(after.form_at(at)),
            self.square(at),
            by.unwrap_or_default()
        );
        self.note(&text, &attacks, W::ZERO)
    }
}
