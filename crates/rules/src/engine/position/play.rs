//! Making a move.

use std::hint::select_unpredictable;

use super::change::{Change, Effect, Log};
use super::{NOWHERE, Position, midway};
use crate::board::betza::Mode;
use crate::board::form::Form;
use crate::board::side::Side;
use crate::board::word::Word;
use crate::engine::movegen::{castling, legality, walk};
use crate::engine::moves::{Move, MoveKind};
use crate::engine::spec::Does;
use crate::engine::tables::lanes::{LANES, MARKED, PAWNS, SINGLE, UNMOVED};
use crate::engine::tables::{Tables, scramble};

impl<W: Word> Position<W> {
    /// The position after a legal move.
    #[inline]
    pub fn play(&self, tables: &Tables<W>, legal: Move) -> Self {
        tables.routines.play(tables, self, legal)
    }

    #[inline(always)]
    pub(crate) fn play_inline(&self, tables: &Tables<W>, legal: Move) -> Self {
        let mut next = *self;
        let touched = self.advance(tables, legal, &mut next, None);
        next.idle_plies =
            if self.is_progress(tables, legal) { 0 } else { self.idle_plies.saturating_add(1) };
        next.drop_void_rights(tables);
        next.hash ^= self.state_key(tables) ^ next.state_key(tables);
        for square in touched.squares() {
            next.hash ^= tables.keys[Tables::<W>::slot(self.form_at(square), square)]
                ^ tables.keys[Tables::<W>::slot(next.form_at(square), square)];
        }
        next
    }

    /// The same position with the other side to move, for a search. Never use it in check.
    pub fn pass(&self, tables: &Tables<W>) -> Self {
        let mut next = Position { turn: !self.turn, part: 0, flags: 0, ..*self };
        next.set_double_steps(None);
        next.hash ^= self.state_key(tables) ^ next.state_key(tables);
        next
    }

    /// What a legal move does.
    pub(crate) fn effects(&self, tables: &Tables<W>, legal: Move) -> Vec<Effect> {
        let mut effects = Vec::new();
        self.advance(tables, legal, &mut { *self }, Some(&mut effects));
        effects
    }

    /// As [`Position::advance`], by value.
    #[inline(never)]
    pub(crate) fn after(&self, tables: &Tables<W>, candidate: Move) -> Self {
        let mut next = *self;
        self.advance(tables, candidate, &mut next, None);
        next
    }

    /// Does to `next`, a copy or an earlier child of this position, all that move generation
    /// can see of a move: not the hash or the counter. Returns the squares that may have changed.
    #[inline(always)]
    pub(crate) fn advance(
        &self,
        tables: &Tables<W>,
        candidate: Move,
        next: &mut Self,
        mut log: Log,
    ) -> W {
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
            select_unpredictable(candidate.is(MoveKind::DoubleStep), midway(from, to), NOWHERE);
        next.stepper = to;
        if !candidate.is_simple() {
            (touched, mover) = self.finish_compound(tables, candidate, next, log.as_deref_mut());
        } else if let Some(log) = &mut log {
            self.report_step(candidate, arriving, log);
        }
        if tables.does(Does::REACT) {
            let watchers = self.lanes[MARKED] & (self.side(!self.turn) | tables.own_reactions);
            for at in (watchers & !touched).squares() {
                let was = self.form_at(at);
                let is = tables.reactions[was.index()][mover.index()];
                if is != was {
                    next.put(tables, at, is);
                    touched |= W::bit(at);
                    log.iter_mut().for_each(|log| log.push(Effect::Changed { at, was, is }));
                }
            }
        }
        if tables.does(Does::FOLLOW_UP) && self.occupied().count() <= tables.hooks.follows_within {
            touched |= self.follow_up(tables, candidate, next, log);
        }
        touched
    }

    fn report_step(&self, step: Move, is: Form, log: &mut Vec<Effect>) {
        let (from, at) = (step.from(), step.to());
        let (was, form) = (self.form_at(from), self.form_at(at));
        log.extend(form.is_some().then_some(Effect::Removed { at, form }));
        log.push(Effect::Moved { from, to: at });
        log.extend((was != is).then_some(Effect::Changed { at, was, is }));
    }

    /// The rest of a move that is not simple. Returns the squares touched, and the piece whose
    /// move it counts as.
    #[inline(never)]
    fn finish_compound(
        &self,
        tables: &Tables<W>,
        played: Move,
        next: &mut Self,
        log: Log,
    ) -> (W, Form) {
        let base = self.unladen(tables, played);
        let (from, to) = (base.from(), base.to());
        let touched = W::bit(from) | W::bit(to);
        let mut change = Change { tables, before: self, played, next, touched, log };
        let mut mover = self.form_at(from);
        match base.kind() {
            MoveKind::Plain | MoveKind::DoubleStep => {
                let arriving = base.promotion().unwrap_or(self.changed_by(tables, base));
                if base.is(MoveKind::DoubleStep) {
                    change.next.skipped = midway(from, to);
                }
                if arriving != mover {
                    change.next.put(tables, to, arriving);
                }
                change.log.iter_mut().for_each(|log| self.report_step(base, arriving, log));
            }
            MoveKind::EnPassant => {
                let at = self.stepper_over(to);
                change.next.put(tables, at, Form::NONE);
                change.touched |= W::bit(at);
                change.report(Effect::Removed { at, form: self.form_at(at) });
                change.report(Effect::Moved { from, to });
            }
            MoveKind::Castle => {
                let route = castling::route(tables, from, to);
                change.move_pair([(from, route.king_to), (to, route.rook_to)]);
                mover = self.form_at(to);
            }
            MoveKind::Special(_) => {
                (change.next.lanes, change.next.mailbox) = (self.lanes, self.mailbox);
                mover = tables
                    .hooks
                    .offer
                    .iter()
                    .find_map(|hooks| hooks.make(&mut change))
                    .unwrap_or_default();
            }
            MoveKind::Enter(_) => {}
        }
        if let Some(form) = played.entering() {
            change.enter(played.from(), form);
        }
        (change.touched, mover)
    }

    /// Lets the mechanisms finish a move, and returns any further squares that they changed.
    #[inline(never)]
    fn follow_up(&self, tables: &Tables<W>, played: Move, next: &mut Self, log: Log) -> W {
        (next.state, next.flags) = (self.state, 0);
        let pocket = played.entering().and_then(|form| tables.spec.reserve.pocket_of(form));
        if let Some(counts) = pocket.and_then(|pocket| pocket.counts) {
            next.adjust(counts[self.turn], -1);
        }
        let mut change = Change { tables, before: self, played, next, touched: W::ZERO, log };
        let victim = self.victim(played);
        if victim.is_some() {
            change.recycle(victim);
        }
        for hooks in &tables.hooks.follow_up {
            hooks.follow_up(&mut change);
        }
        change.touched
    }

    /// The moving piece once the move has changed its state, if it does.
    #[inline(always)]
    pub(crate) fn changed_by(&self, tables: &Tables<W>, candidate: Move) -> Form {
        let (from, to) = (candidate.from(), candidate.to());
        let mover = self.form_at(from);
        let traits = &tables.traits[mover.index()];
        if !tables.does(Does::CHANGE_FORMS) || traits.changed == mover || !candidate.is_simple() {
            return mover;
        }
        if traits.overlaps && self.is_ordinary(tables, candidate, traits.changed) {
            return mover;
        }
        let changes = tables.reach(mover, from).changes[usize::from(self.form_at(to).is_some())];
        select_unpredictable(changes.has(to), traits.changed, mover)
    }

    /// Whether the piece could make a move in its changed form too, and so need spend nothing.
    #[cold]
    fn is_ordinary(&self, tables: &Tables<W>, candidate: Move, changed: Form) -> bool {
        let (from, to, blocked) = (candidate.from(), candidate.to(), self.blocked(tables));
        let reach = tables.routines.reach(tables, changed, from, blocked);
        match self.occupied().has(to) {
            true => reach[Mode::Capture as usize].has(to),
            false => (reach[Mode::Quiet as usize]
                | walk::double_steps(&tables.spec, tables.info(changed), from, blocked))
            .has(to),
        }
    }

    /// A state passes to the new piece only if this move does not change it.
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
            || tables.does(Does::WEIGH_PROGRESS | Does::PLACE)
                && self.is_other_progress(tables, legal)
    }

    /// A placement, or a move by a pawn that has ways back, though not from where this one ends.
    #[inline(never)]
    fn is_other_progress(&self, tables: &Tables<W>, played: Move) -> bool {
        let (spec, form) = (&tables.spec, self.form_at(played.from()));
        if played.dropped().is_some() {
            return spec.ends.drop_is_progress;
        }
        let info = tables.info(form);
        let ordinary = info.steps.iter().copied().filter(|step| !step.first_only);
        let way_back = || walk::span::<W>(spec, info, ordinary, Mode::Quiet, played.to());
        spec.ends.pawn_move_is_progress
            && spec.ends.pawns.has(info.identity.kind)
            && !way_back().has(played.from())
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
        if suspects.any() || tables.does(Does::CONTINUE_TURN | Does::SKIP_TWO) {
            self.drop_void_double_steps(tables);
        } else {
            (self.skipped, self.stepper) = (NOWHERE, NOWHERE);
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

    /// One capture can make another legal, and a side's own double steps wait for its turn to end.
    #[inline(never)]
    fn drop_void_double_steps(&mut self, tables: &Tables<W>) {
        let this = &*self;
        let takers = |skipped| legality::en_passant_takers(tables, this, skipped);
        let is_on_offer = this.en_passant().any(|(to, _)| {
            let mut captures =
                takers(to).squares().map(|from| Move::new(from, to, MoveKind::EnPassant));
            // Where a wall is placed may decide whether a capture is legal.
            captures.any(|one| tables.does(Does::WALL) || legality::allows(tables, this, one))
        });
        let matters = |&(skipped, stepper): &(_, _)| {
            this.side(this.turn).has(stepper) || is_on_offer && takers(skipped).any()
        };
        let mut kept = this.double_steps().filter(matters);
        let kept = [kept.next(), kept.next()];
        self.set_double_steps(kept.into_iter().flatten());
    }

    /// Finishes a position that was set up square by square.
    pub(crate) fn settle(&mut self, tables: &Tables<W>) {
        self.drop_void_rights(tables);
        let key = |square| tables.keys[Tables::<W>::slot(self.form_at(square), square)];
        self.hash = self
            .occupied()
            .squares()
            .fold(self.state_key(tables), |hash, square| hash ^ key(square));
    }

    /// The hash of everything but the pieces.
    #[inline(always)]
    fn state_key(&self, tables: &Tables<W>) -> u64 {
        let fold = |salt: u64, set: W| {
            let set = set.widen();
            scramble(set as u64 ^ salt)
                ^ if W::SQUARES > 64 { scramble((set >> 64) as u64 ^ !salt) } else { 0 }
        };
        let small = u64::from_le_bytes([
            0,
            0,
            self.part,
            self.turn as u8,
            self.skipped.0,
            self.stepper.0,
            0,
            0,
        ]);
        let mut key = fold(scramble(small), self.lanes[UNMOVED]);
        if tables.does(Does::KEEP_STATE | Does::CONTINUE_TURN) {
            let word =
                |slot: usize| self.state[slot] & W::all_if(!tables.spec.allotment.unhashed[slot]);
            let (first, second, third, fourth, last) =
                (word(0), word(1), word(2), word(3), word(4));
            let other = W::narrow((self.other_double_step[0].0 ^ NOWHERE.0).into());
            for (salt, [one, two]) in (0..).zip([[first, second], [third, fourth], [last, other]]) {
                if (one | two).any() {
                    key = fold(fold(key ^ salt, one), two);
                }
            }
        }
        key
    }
}
