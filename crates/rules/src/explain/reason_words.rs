//! The sentence for each [`Reason`].

use super::Scene;
use super::danger::{Attack, Cause, Danger};
use super::names::{a, any_of, manner, region};
use super::reason::{Bar, CastlingBar, Reason};
use crate::betza::Mode;
use crate::grid::Square;
use crate::moves::{Manner, Move};
use crate::notation::san;
use crate::notation::uci::Uci;
use crate::view::Note;
use crate::word::Word;

impl<W: Word> Scene<'_, W> {
    pub(super) fn word(&self, reason: Reason) -> Note {
        let (spec, turn) = (&self.tables.spec, self.position.turn);
        let mover = self.side(turn);
        let text = match reason {
            Reason::Barred { from, to, bar } => return self.word_bar(from, to, bar),
            Reason::Restricted(tried, rule) => return self.word_restriction(tried, rule),
            Reason::Drop(kind, to, bar) => return self.word_drop(kind, to, bar),
            Reason::Castling(bar) => return self.word_castling(bar),
            Reason::SwapAttacked(attack) => {
                let (attacker, target) = (self.attacker(attack), self.piece(attack.target));
                let text = format!(
                    "No swap while either piece is under attack: {attacker} attacks {target}."
                );
                return self.note(&text, &[attack], W::ZERO);
            }
            Reason::NoPiece(at) => format!("There is no piece on {}.", self.square(at)),
            Reason::NoSuchPiece(kind) => {
                let name = kind.map_or("pawn", |kind| &spec.kinds[kind].name);
                format!("{mover} has no such {name} to move.")
            }
            Reason::NotYourPiece(at) => {
                format!("It is {mover}'s move, and {} is {}'s.", self.piece(at), self.side(!turn))
            }
            Reason::NoSwap => match spec
                .swap
                .map(|swap| swap.kinds.map(|kind| &spec.kinds[kind].name))
            {
                Some([one, other]) => format!("Only the {one} and the {other} can swap places."),
                None => "No pieces swap places in this game.".into(),
            },
            Reason::Spelling(meant) => self.spelling(meant),
        };
        self.note(&text, &[], W::ZERO)
    }

    pub(super) fn spelling(&self, meant: Move) -> String {
        let uci = Uci::of(self.tables, self.position, meant).write(self.tables.spec.grid);
        let san = san::write(self.tables, self.position, self.legal, meant);
        if meant.is(Manner::Swap) {
            let (mover, partner) = (self.name_at(meant.from()), self.name_at(meant.to()));
            return format!("To swap them, put the {mover} on the {partner}: {uci}.");
        }
        format!("That move is written {san} or {uci}.")
    }

    fn word_bar(&self, from: Square, to: Square, bar: Bar) -> Note {
        let (spec, side) = (&self.tables.spec, self.position.turn);
        let kind = self.tables.kind(self.position.form_at(from));
        let (name, target) = (&kind.name, self.square(to));
        let zone = |zones: [_; 2]| region(spec.grid, zones[side]);
        let extra = kind.file.super_move.as_ref().map_or("", |held| &held.name);
        let choices = || any_of(spec, &kind.promotions[side]);
        let text = match bar {
            Bar::Unsafe(danger) => {
                return self.note(&self.peril(from, danger), &[danger.attack], W::ZERO);
            }
            Bar::Unmoved if spec.file.passing.is_some() => {
                format!("The {name} must go to another square.")
            }
            Bar::Wall(at) => {
                format!("No piece can enter {}, or slide through it.", self.square(at))
            }
            Bar::PromotionLimit(kind) => self.promotion_limit(kind),
            Bar::Unmoved => format!("The {name} must go to another square: there is no passing."),
            Bar::OwnPiece => {
                format!("{}'s own {} stands on {target}.", self.side(side), self.name_at(to))
            }
            Bar::Dormant => self.dormancy(from),
            Bar::OutOfReach => self.out_of_reach(from, to),
            Bar::OnlyCaptures => {
                format!(
                    "The {name} goes to {target} only to capture. {}",
                    self.way(from, Mode::Quiet)
                )
            }
            Bar::OnlyMoves => {
                format!(
                    "The {name} can't capture the way it moves. {}",
                    self.way(from, Mode::Capture)
                )
            }
            Bar::NothingToCapture => format!("There is nothing to capture on {target}."),
            Bar::Blocked(at) => format!("{} is in the {name}'s way.", self.piece(at)),
            Bar::LegBlocked(at) => format!("The {name} can't leap over {}.", self.piece(at)),
            Bar::NoHurdle => {
                format!("The {name} needs a piece to hop over on its way to {target}.")
            }
            Bar::SecondHurdle(at) => {
                format!("The {name} hops over one piece only, and {} is a second.", self.piece(at))
            }
            Bar::PastLanding(at) => format!("The {name} must land just beyond {}.", self.piece(at)),
            Bar::Confined => format!("The {name} must stay on {}.", zone(kind.allowed)),
            Bar::FirstMoveOnly => {
                format!("The {name} has that move only from {}.", zone(kind.first_move_from))
            }
            Bar::NoDoubleStepHere => {
                format!("The {name} may step two squares only from {}.", zone(kind.double_step))
            }
            Bar::SuperSpent => {
                format!("That is the Super {extra}, and this {name} has spent its Super.")
            }
            Bar::SuperNotHeld => {
                format!("That is the Super {extra}, which this {name} does not hold.")
            }
            Bar::Visited => {
                format!(
                    "The {name} has already left {target} in this duel, and may go back only to capture."
                )
            }
            Bar::EnPassantOff => "En passant is off in this game.".into(),
            Bar::EnPassantBarred(at) => format!(
                "{} can't be taken en passant: that works only on a double step over {}.",
                self.piece(at),
                region(spec.grid, spec.en_passant[!side])
            ),
            Bar::EnPassantLate(at) => format!(
                "{} could be taken en passant only straight after a double step.",
                self.piece(at)
            ),
            Bar::PromotionNeeded => {
                format!("The {name} must promote on {target}, to {}.", choices())
            }
            Bar::NoPromotion if kind.promotions[side].is_empty() => {
                format!("The {name} never promotes.")
            }
            Bar::NoPromotion => {
                format!("The {name} promotes only on {}.", zone(kind.promotion_zone))
            }
            Bar::PromotionNotOwned(wanted) => format!(
                "{} has not unlocked the {}: the {name} can become {}.",
                self.side(side),
                spec.kinds[wanted].name,
                choices()
            ),
            Bar::PromotionNotOffered => format!("The {name} promotes only to {}.", choices()),
        };
        self.note(&text, &[], bar.culprit().map_or(W::ZERO, W::bit))
    }

    pub(super) fn dormancy(&self, at: Square) -> String {
        let copied = &self.tables.kind(self.position.form_at(at)).copies;
        let (enemy, givers) = (self.side(!self.position.turn), any_of(&self.tables.spec, copied));
        format!("The {} is dormant: it has no move until {enemy} moves {givers}.", self.name_at(at))
    }

    fn out_of_reach(&self, from: Square, to: Square) -> String {
        let (verb, mode) = match self.position.occupied().has(to) {
            true => ("capture on", Mode::Capture),
            false => ("go to", Mode::Quiet),
        };
        format!(
            "The {} can't {verb} {}. {}",
            self.name_at(from),
            self.square(to),
            self.way(from, mode)
        )
    }

    /// "It captures as a rook."
    pub(super) fn way(&self, at: Square, mode: Mode) -> String {
        let form = self.position.form_at(at);
        let (own, verb) =
            (manner(self.tables.kind(form), mode), ["moves", "captures"][mode as usize]);
        match (own, self.power(form)) {
            (Some(own), Some(power)) => format!("It {verb} {own}, or as {power}."),
            (Some(own), None) => format!("It {verb} {own}."),
            (None, Some(power)) if self.tables.identity(form).locked => {
                format!("Its power is locked: it {verb} as {power}.")
            }
            (None, Some(power)) => format!("For now it {verb} as {power}."),
            (None, None) if mode == Mode::Capture => "It never captures.".into(),
            (None, None) => "It has no move to an empty square.".into(),
        }
    }

    /// What moving the piece on `from` would do to its royal piece.
    pub(super) fn peril(&self, from: Square, Danger { cause, attack }: Danger) -> String {
        let (name, royal, attacker) = (self.name_at(from), self.royal(), self.attacker(attack));
        match cause {
            Cause::IntoAttack => format!(
                "The {royal} would be in check on {}, from {attacker}.",
                self.square(attack.target)
            ),
            Cause::StillInCheck => format!("That leaves the {royal} in check from {attacker}."),
            Cause::Pinned => format!("The {name} is pinned: {attacker} would attack the {royal}."),
            Cause::Exposes => format!("That would let {attacker} attack the {royal}."),
            Cause::Arms => format!("Moving the {name} {}.", self.arming(attack)),
        }
    }

    fn word_castling(&self, bar: CastlingBar) -> Note {
        let (spec, royal) = (&self.tables.spec, self.royal());
        let (text, attack) = match bar {
            CastlingBar::NotInGame => {
                (format!("{} does not castle in this game.", self.side(self.position.turn)), None)
            }
            CastlingBar::NoRight => {
                let rook = spec.castling.as_ref().map_or("", |rule| &spec.kinds[rule.rook].name);
                (
                    format!(
                        "Castling on that side needs {} and {} that have never moved.",
                        a(royal),
                        a(rook)
                    ),
                    None,
                )
            }
            CastlingBar::Blocked(at) => {
                let text =
                    format!("Castling needs a clear path, and {} is in the way.", self.piece(at));
                return self.note(&text, &[], W::bit(at));
            }
            CastlingBar::InCheck(attack) => (
                format!("No castling out of check: {} attacks the {royal}.", self.attacker(attack)),
                Some(attack),
            ),
            CastlingBar::Crosses(attack) => {
                let (crossed, attacker) = (self.square(attack.target), self.attacker(attack));
                (
                    format!("The {royal} can't castle across {crossed}: {attacker} attacks it."),
                    Some(attack),
                )
            }
            CastlingBar::Lands(Danger { cause: Cause::Arms, attack }) => {
                (format!("Castling {}.", self.arming(attack)), Some(attack))
            }
            CastlingBar::Lands(Danger { attack, .. }) => (
                format!("Castling would put the {royal} in check from {}.", self.attacker(attack)),
                Some(attack),
            ),
        };
        self.note(&text, attack.as_slice(), W::ZERO)
    }

    /// "would give the T3rminator on d3 a Rook's power, which attacks Black's King".
    pub(super) fn arming(&self, attack: Attack) -> String {
        format!(
            "would give {} {}'s power, which attacks {}'s {}",
            self.piece(attack.from),
            self.power(attack.form).unwrap_or_default(),
            self.side(self.position.turn),
            self.royal()
        )
    }
}

impl Bar {
    /// The other piece that the sentence is about.
    fn culprit(self) -> Option<Square> {
        match self {
            Bar::Blocked(at)
            | Bar::LegBlocked(at)
            | Bar::SecondHurdle(at)
            | Bar::PastLanding(at)
            | Bar::EnPassantBarred(at)
            | Bar::EnPassantLate(at) => Some(at),
            _ => None,
        }
    }
}
