//! Making a move.

use std::hint::select_unpredictable;

use super::{NOWHERE, Position, Recent, midway};
use crate::Side;

use crate::movegen::{castling, plain};
use crate::moves::{Form, Manner, Move};
use crate::tables::lanes::{LANES, MARKED, PAWNS, SINGLE, UNMOVED};
use crate::tables::{Tables, scramble};
use crate::word::Word;

impl<W: Word> Position<W> {
    /// The position after a legal move.
    #[inline]
    pub fn play(&self, tables: &Tables<W>, legal: Move) -> Self {
        tables.routines.play(tables, self, legal)
    }

    #[inline(always)]
    pub(crate) fn play_inline(&self, tables: &Tables<W>, legal: Move) -> Self {
        let mut next = *self;
        let touched = self.advance(tables, legal, &mut next);
        next.idle_plies =
            if self.is_progress(tables, legal) { 0 } else { self.idle_plies.saturating_add(1) };
        next.drop_void_rights(tables);
        next.hash ^= self.state_key() ^ next.state_key();
        for square in touched.squares() {
            next.hash ^= tables.keys[Tables::<W>::slot(self.form_at(square), square)]
                ^ tables.keys[Tables::<W>::slot(next.form_at(square), square)];
        }
        next
    }

    /// The same position with the other side to move, for a search. Never use it in check.
    pub fn pass(&self, _tables: &Tables<W>) -> Self {
        let mut next = Position { turn: !self.turn, recent: Recent::Other, ..*self };
        next.set_en_passant(None);
        next.hash ^= self.state_key() ^ next.state_key();
        next
    }

    /// As [`Position::advance`], by value.
    #[inline(never)]
    pub(crate) fn after(&self, tables: &Tables<W>, candidate: Move) -> Self {
        let mut next = *self;
        self.advance(tables, candidate, &mut next);
        next
    }

    /// Does to `next`, a copy or an earlier child of this position, all that move generation
    /// can see of a move: not the hash or the counter. Returns the squares that may have changed.
    #[inline(always)]
    pub(crate) fn advance(&self, tables: &Tables<W>, candidate: Move, next: &mut Self) -> W {
        let (from, to) = (candidate.from(), candidate.to());
        let mut mover = self.form_at(from);
        let arriving = candidate.promotion().unwrap_or(self.changed_by(tables, candidate));
        let mut touched = W::bit(from) | W::bit(to);
        let member = &tables.traits[arriving.index()].lanes;
        let mut lanes = self.lanes;
        for lane in 0..LANES {
            lanes[lane] = lanes[lane] & !touched | member[lane] & W::bit(to);
        }
        next.lanes = lanes;
        next.mailbox = self.mailbox;
        next.set_form(from, Form::NONE);
        next.set_form(to, arriving);
        next.turn = !self.turn;
        next.skipped =
            select_unpredictable(candidate.is(Manner::DoubleStep), midway(from, to), NOWHERE);
        next.stepper = to;
        if !candidate.is_simple() {
            (touched, mover) = self.finish_compound(tables, candidate, next);
        }
        if tables.has_copiers {
            for copier in (self.lanes[MARKED] & self.side(!self.turn) & !touched).squares() {
                let present = self.form_at(copier);
                let power = tables.reactions[present.index()][mover.index()];
                if power != present {
                    next.put(tables, copier, power);
                    touched |= W::bit(copier);
                }
            }
        }
        if tables.has_aftermath {
            touched |= self.aftermath(tables, candidate, next);
        }
        if tables.has_duel && self.in_duel(tables) {
            next.spare = self.spare;
            next.spare[self.turn] |= W::bit(from);
            if !next.in_duel(tables) {
                next.spare = [W::ZERO; 2];
            }
        }
        touched
    }

    /// The rest of a move that is not simple. Returns the squares touched, and the piece whose
    /// move a copier takes it for.
    #[inline(never)]
    fn finish_compound(&self, tables: &Tables<W>, candidate: Move, next: &mut Self) -> (W, Form) {
        let (from, to) = (candidate.from(), candidate.to());
        let (mover, partner) = (self.form_at(from), self.form_at(to));
        let touched = W::bit(from) | W::bit(to);
        match candidate.manner() {
            Manner::Castle => {
                let route = castling::route(tables, from, to);
                next.put(tables, to, Form::NONE);
                next.put(tables, route.king_to, mover);
                next.put(tables, route.rook_to, partner);
                (touched | W::bit(route.king_to) | W::bit(route.rook_to), partner)
            }
            Manner::Swap => {
                next.put(tables, from, partner);
                (touched, mover)
            }
            Manner::Drop => {
                next.put(tables, to, self.mover(candidate));
                (touched, Form::NONE)
            }
            Manner::Pass => {
                next.lanes = self.lanes;
                (touched, Form::NONE)
            }
            _ => {
                next.put(tables, self.stepper, Form::NONE);
                (touched | W::bit(self.stepper), mover)
            }
        }
    }

    /// The moving piece once the move has spent its Super or locked its power, if it does.
    #[inline(always)]
    pub(crate) fn changed_by(&self, tables: &Tables<W>, candidate: Move) -> Form {
        let (from, to) = (candidate.from(), candidate.to());
        let mover = self.form_at(from);
        let changed = tables.traits[mover.index()].changed;
        if !tables.has_changing_forms || changed == mover || !candidate.is_simple() {
            return mover;
        }
        let changes = tables.reach(mover, from).changes[usize::from(self.form_at(to).is_some())];
        select_unpredictable(changes.has(to), changed, mover)
    }

    /// A Super passes to the new piece only if this move does not spend it.
    #[inline(always)]
    pub(crate) fn promotion_choices<'a>(&self, tables: &'a Tables<W>, bare: Move) -> &'a [Form] {
        tables.promotions(self.changed_by(tables, bare))
    }

    #[inline(always)]
    fn is_progress(&self, tables: &Tables<W>, legal: Move) -> bool {
        let ends = &tables.spec.ends;
        tables.traits[self.form_at(legal.from()).index()].resets_idle
            | (ends.capture_is_progress & self.victim(legal).is_some())
            | (ends.promotion_is_progress & legal.promotion().is_some())
            || tables.has_rare_progress && self.is_rare_progress(tables, legal)
    }

    /// Forgets an en passant square or a castling right that cannot be used, so that equal
    /// positions are equal values.
    #[inline(always)]
    fn drop_void_rights(&mut self, tables: &Tables<W>) {
        let lanes = &self.lanes;
        let pawns = lanes[PAWNS] | lanes[PAWNS + 1] | lanes[PAWNS + 2] | lanes[SINGLE];
        let suspects = tables.threats[self.turn][self.skipped.index()].en_passant
            & pawns
            & self.side(self.turn);
        if !suspects.any() || !self.allows_en_passant(tables, suspects) {
            self.set_en_passant(None);
        }
        if self.lanes[UNMOVED].any() {
            let (mut kept, kings) = (W::ZERO, self.lanes[UNMOVED] & self.castlers(tables));
            for side in Side::BOTH {
                let rooks = self.castling_rooks(tables, side);
                kept |= if rooks.any() { rooks | kings & self.side(side) } else { rooks };
            }
            self.lanes[UNMOVED] = kept;
        }
    }

    #[inline(never)]
    fn allows_en_passant(&self, tables: &Tables<W>, suspects: W) -> bool {
        suspects.squares().any(|from| {
            let capture = Move::new(from, self.skipped, Manner::EnPassant);
            plain::takes_en_passant(tables, self, from)
                && match tables.tuned {
                    true => !self.after(tables, capture).checkers(tables, self.turn).any(),
                    false => plain::is_allowed(tables, self, capture),
                }
        })
    }

    /// Finishes a position that was set up square by square.
    pub(crate) fn settle(&mut self, tables: &Tables<W>) {
        self.drop_void_rights(tables);
        let key = |square| tables.keys[Tables::<W>::slot(self.form_at(square), square)];
        self.hash =
            self.occupied().squares().fold(self.state_key(), |hash, square| hash ^ key(square));
    }

    /// The hash of everything but the pieces.
    #[inline(always)]
    fn state_key(&self) -> u64 {
        let fold = |salt: u64, set: W| {
            let set = set.widen();
            scramble(set as u64 ^ salt)
                ^ if W::SQUARES > 64 { scramble((set >> 64) as u64 ^ !salt) } else { 0 }
        };
        let ([white, black], turn) = (self.checks_left, self.turn as u8);
        let small =
            u64::from_le_bytes([0, 0, 0, turn, self.skipped.0, self.stepper.0, white, black]);
        let key = fold(scramble(small), self.lanes[UNMOVED]);
        match self.spare {
            [white, black] if (white | black).any() => fold(fold(key, white), black),
            _ => key,
        }
    }
}
