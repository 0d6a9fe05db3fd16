//! What the last move changed, and what the rules offer or demand now.

use super::Scene;
use super::danger::{Attack, Danger};
use crate::grid::Square;
use crate::movegen::plain;
use crate::moves::{Form, Manner, Move};
use crate::outcome::{Ending, Outcome};
use crate::position::Position;
use crate::view::Note;
use crate::word::Word;

/// A draw for lack of progress is announced this many plies ahead.
const IDLE_WARNING: u16 = 20;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum News<W> {
    /// The copying piece on `at`, which was `old`, has a new power.
    Power {
        at: Square,
        old: Form,
        by_castling: bool,
    },
    Locked(Square),
    /// One of the two is a copying piece.
    CopierCapture {
        captor: Form,
        victim: Form,
    },
    SuperSpent(Form),
    Promoted {
        at: Square,
        old: Form,
    },
    /// The piece on this square captured in a way in which it does not move.
    OddCapture(Square),
    TookEnPassant {
        at: Square,
        victim: Form,
        left: Square,
    },
    Swapped([Square; 2]),
    Duel,
    Check(Vec<Attack>),
    /// With what forbids each move that would have ended those checks.
    Mate {
        checks: Vec<Attack>,
        defences: Vec<(Move, Danger)>,
    },
    LockOnOffer {
        at: Square,
        squares: W,
    },
    EnPassantOnOffer(Square),
    /// One more occurrence of this position draws.
    Repeated(u8),
    IdlePliesLeft(u16),
}

impl<W: Word> Scene<'_, W> {
    /// The line under the board.
    pub fn notes(&self, outcome: Option<Outcome>) -> Vec<Note> {
        let (mut notes, mut news) = (self.last_changes(), Vec::new());
        match outcome {
            Some(outcome) if outcome.ending == Ending::Checkmate => news.push(self.mate()),
            Some(_) => {}
            None => {
                let checks = self.checks();
                news.extend((!checks.is_empty()).then_some(News::Check(checks)));
                news.extend(self.offers());
                news.extend(self.nearing_draws());
            }
        }
        notes.extend(news.into_iter().map(|news| self.tell(news)));
        notes.extend(self.rare_state(outcome));
        notes
    }

    /// The sentences about the last move that stay true after a reply. It needs no legal moves.
    pub fn lasting_news(&self) -> Vec<String> {
        let duel = self.begins_duel().then(|| self.tell(News::Duel));
        self.last_changes().into_iter().chain(duel).map(|note| note.text).collect()
    }

    fn last_changes(&self) -> Vec<Note> {
        let Some((before, last)) = self.history().next() else { return Vec::new() };
        let mut news = Vec::from_iter(self.copier_capture(before, last));
        // After an explosion, the piece that moved is gone.
        if self.position.occupied().has(last.to()) {
            news.extend(self.deed(before, last));
        }
        news.extend(self.new_powers(before, last));
        let told = news.into_iter().map(|news| self.tell(news));
        self.rare_deed(before, last).into_iter().chain(told).collect()
    }

    /// A copying piece is drawn as another, so it is easy to miss that it took or was taken.
    fn copier_capture(&self, before: &Position<W>, last: Move) -> Option<News<W>> {
        let (captor, victim) = (before.mover(last), before.victim(last));
        let copies = |form| !self.tables.kind(form).copies.is_empty();
        (victim.is_some() && (copies(victim) || copies(captor)))
            .then_some(News::CopierCapture { captor, victim })
    }

    fn begins_duel(&self) -> bool {
        let was_duel = self.earlier.last().is_some_and(|before| before.in_duel(self.tables));
        self.position.in_duel(self.tables) && !was_duel
    }

    /// What the moving piece did, if that is more than meets the eye.
    fn deed(&self, before: &Position<W>, last: Move) -> Vec<News<W>> {
        let (at, old, victim) = (last.to(), before.form_at(last.from()), before.victim(last));
        let changed = before.changed_by(self.tables, last) != old;
        let main = match last.manner() {
            Manner::Swap => Some(News::Swapped([at, last.from()])),
            Manner::EnPassant => {
                before.en_passant().map(|(_, left)| News::TookEnPassant { at, victim, left })
            }
            _ if changed && self.tables.identity(old).has_super => Some(News::SuperSpent(old)),
            _ if changed => Some(News::Locked(at)),
            _ if victim.is_some() && last.promotion().is_none() => {
                self.odd_capture(old).map(|_| News::OddCapture(at))
            }
            _ => None,
        };
        main.into_iter().chain(last.promotion().map(|_| News::Promoted { at, old })).collect()
    }

    fn new_powers(&self, before: &Position<W>, last: Move) -> impl Iterator<Item = News<W>> {
        let position = self.position;
        let changed = position.changed_squares(before) & position.side(position.turn);
        changed.squares().map(move |at| News::Power {
            at,
            old: before.form_at(at),
            by_castling: last.is(Manner::Castle),
        })
    }

    pub fn checks(&self) -> Vec<Attack> {
        let turn = self.position.turn;
        let royal = self.position.royal(turn).filter(|_| self.tables.has_check(turn));
        let guards = self.position.checked_guards(self.tables, turn).squares();
        royal.into_iter().chain(guards).flat_map(|royal| self.attacks_on(royal)).collect()
    }

    fn mate(&self) -> News<W> {
        let (tables, position, checks) = (self.tables, self.position, self.checks());
        let defends = |one: &Move| {
            let still = position.after(tables, *one).checkers(tables, position.turn);
            checks.iter().all(|check| one.from() != check.target && !still.has(check.from))
        };
        let defences = (plain::candidates(tables, position).iter().copied().filter(defends))
            .filter_map(|one| Some((one, self.danger(position, one)?)))
            .collect();
        News::Mate { checks, defences }
    }

    fn offers(&self) -> Vec<News<W>> {
        let (tables, position) = (self.tables, self.position);
        let mut offers = Vec::new();
        for at in position.side(position.turn).squares().filter(|_| tables.has_copiers) {
            let form = position.form_at(at);
            let locks =
                |one: &&Move| one.from() == at && position.changed_by(tables, **one) != form;
            if tables.identity(form).power.is_some() {
                let squares = self
                    .legal
                    .iter()
                    .filter(locks)
                    .fold(W::ZERO, |all, one| all | W::bit(one.to()));
                offers.extend(squares.any().then_some(News::LockOnOffer { at, squares }));
            }
        }
        offers.extend(position.en_passant().map(|(_, victim)| News::EnPassantOnOffer(victim)));
        offers.extend(self.begins_duel().then_some(News::Duel));
        offers
    }

    fn nearing_draws(&self) -> impl Iterator<Item = News<W>> {
        let position = self.position;
        let times = || 1 + self.earlier.iter().filter(|earlier| earlier.repeats(position)).count();
        let repeated = (self.tables.repetition_limit())
            .filter(|&limit| limit > 2 && times() + 1 == usize::from(limit))
            .map(|limit| News::Repeated(limit - 1));
        let idle = (self.tables.no_progress_limit())
            .map(|limit| limit.saturating_sub(position.idle_plies()))
            .filter(|&left| left <= IDLE_WARNING.min(position.idle_plies()))
            .map(News::IdlePliesLeft);
        repeated.into_iter().chain(idle)
    }
}
