//! A game's rules, compiled for one word into what moves are generated from.

pub(crate) mod forms;
pub(crate) mod geometry;
mod hands;
pub(crate) mod lanes;
mod meeting;
pub(crate) mod pawn_sets;
mod queries;
pub(crate) mod reach;
pub(crate) mod threats;

use std::sync::Arc;

use forms::{FormInfo, Identity};
use geometry::{Geometry, boxed};
use hands::Pockets;
use lanes::LANES;
use meeting::Future;
use pawn_sets::{PawnSet, SETS};
use reach::Reach;
use threats::Threats;

use crate::Side;
use crate::betza::{Stride, Way};
use crate::file::{Fault, Royal};
use crate::grid::Square;
use crate::movegen::routines::Routines;
use crate::moves::Form;
use crate::spec::{Kind, Spec};
use crate::word::Word;

/// What making a move needs to know of a form.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C, align(32))]
pub(crate) struct Traits<W> {
    /// All ones in each lane that it belongs to.
    pub lanes: [W; LANES],
    pub promotion_zone: W,
    pub changed: Form,
    pub resets_idle: bool,
}

/// Masks that stand in for branches on one side's rules: each is all ones or nothing.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct SideMasks<W> {
    /// Its royal piece may not be left under attack.
    pub checked: W,
    /// It plays on without a royal piece.
    pub lives_unroyal: W,
}

/// A game's attack tables, zones and end conditions, for boards that fit the word `W`.
pub struct Tables<W: Word> {
    pub(crate) spec: Arc<Spec>,
    pub(crate) routines: Box<dyn Routines<W>>,
    pub(crate) geometry: &'static Geometry<W>,
    /// Whether the tuned generator knows all of this game's mechanisms.
    pub(crate) tuned: bool,
    /// Whether the generator must look for a finished game or a duel first.
    pub(crate) has_sudden_ends: bool,
    pub(crate) has_changing_forms: bool,
    pub(crate) has_copiers: bool,
    pub(crate) has_duel: bool,
    pub(crate) has_swap: bool,
    pub(crate) has_hands: bool,
    pub(crate) has_aftermath: bool,
    pub(crate) has_rare_ends: bool,
    pub(crate) has_rare_progress: bool,
    pub(crate) has_guards: bool,
    pub(crate) has_restrictions: bool,
    pub(crate) has_hoppers: bool,
    /// Whether attacks can be looked up, even if the plain generator plays the game.
    pub(crate) tabled: bool,
    /// The board without its walls.
    pub(crate) open_squares: W,
    /// The home squares of the pieces that castle although they are not royal.
    pub(crate) unroyal_castlers: W,
    pub(crate) pockets: Pockets<W>,
    pub(crate) masks: [SideMasks<W>; 2],
    pub(crate) goals: [W; 2],
    /// All ones if a piece that is not royal can win on a goal square.
    pub(crate) unroyal_goal: W,
    pub(crate) pawn_sets: [[PawnSet<W>; SETS]; 2],
    pub(crate) traits: Box<[Traits<W>; 256]>,
    pub(crate) threats: Box<[[Threats<W>; 128]; 2]>,
    pub(crate) infos: Vec<FormInfo>,
    /// What each form becomes when each enemy form moves; empty in a game with no copier.
    pub(crate) reactions: Vec<[Form; 256]>,
    // These three are indexed by `slot`.
    reaches: Vec<Reach<W>>,
    pub(crate) keys: Vec<u64>,
    pub(crate) futures: Vec<Future<W>>,
}

/// SplitMix64's finaliser: hash keys need no stored random numbers, and never change.
pub(crate) const fn scramble(value: u64) -> u64 {
    let value = (value ^ value >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let value = (value ^ value >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    value ^ value >> 31
}

fn mask<W: Word>(holds: bool) -> W {
    if holds { W::ALL } else { W::ZERO }
}

impl<W: Word> Tables<W> {
    pub(crate) fn new(
        spec: Arc<Spec>,
        geometry: &'static Geometry<W>,
        routines: Box<dyn Routines<W>>,
    ) -> Result<Self, Fault> {
        let infos = forms::list(&spec)?;
        let slots = infos.len() * W::SQUARES;
        let has_copiers = spec.kinds.iter().any(|kind| !kind.copies.is_empty());
        let has_hoppers = (infos.iter().flat_map(FormInfo::all_strides))
            .any(|stride| matches!(stride.way, Way::Hop | Way::ShortHop));
        let has_duel = spec.kinds.iter().any(|kind| kind.duels);
        let all_checked = Side::BOTH.map(|side| spec.royalty(side)) == [Some(Royal::Checkmate); 2];
        let mut tables = Tables {
            routines,
            geometry,
            tuned: false,
            has_sudden_ends: !all_checked
                || has_duel
                || spec.ends.goal != [0; 2]
                || spec.has_rare_ends(),
            has_changing_forms: has_copiers
                || spec.kinds.iter().any(|kind| kind.super_gait.is_some()),
            has_copiers,
            has_duel,
            has_swap: spec.swap.is_some(),
            has_hands: spec.hands.is_some(),
            has_aftermath: spec.has_aftermath(),
            has_rare_ends: spec.has_rare_ends(),
            has_rare_progress: spec.hands.is_some()
                || spec.ends.pawns.iter().any(|pawn| spec.kinds[pawn].has_way_back()),
            has_guards: spec.guards(),
            has_restrictions: spec.restricts_moves(),
            has_hoppers,
            tabled: false,
            open_squares: W::narrow(spec.grid.all() & !spec.walls),
            unroyal_castlers: (Side::BOTH.into_iter().filter(|&side| spec.royals[side].is_none()))
                .filter_map(|side| spec.castling.as_ref()?.king_homes[side])
                .fold(W::ZERO, |homes, home| homes | W::bit(home)),
            pockets: Pockets::default(),
            masks: Side::BOTH.map(|side| SideMasks {
                checked: mask(spec.royalty(side) == Some(Royal::Checkmate)),
                lives_unroyal: mask(spec.royalty(side).is_none()),
            }),
            goals: spec.ends.goal.map(W::narrow),
            unroyal_goal: mask(
                spec.kinds.iter().any(|kind| kind.reaches_goal && kind.royal.is_none()),
            ),
            pawn_sets: Default::default(),
            traits: boxed(Traits::default()),
            threats: boxed([Threats::default(); 128]),
            reactions: Vec::new(),
            reaches: vec![Reach::default(); slots],
            keys: (0..slots)
                .map(|slot| if slot < W::SQUARES { 0 } else { scramble(slot as u64) })
                .collect(),
            futures: Vec::new(),
            infos,
            spec,
        };
        tables.fill_forms()?;
        tables.fill_threats();
        tables.tabled =
            tables.spec.walls == 0 && tables.forms().all(|form| tables.suits_tuned_generator(form));
        tables.tuned = tables.tabled && !tables.spec.needs_plain_generator();
        tables.pockets = tables.list_pockets();
        if has_copiers {
            tables.reactions =
                (0..tables.infos.len()).map(|form| tables.reactions_of(Form(form as u8))).collect();
        }
        if tables.spec.ends.armies_cannot_meet {
            tables.futures = tables.futures();
        }
        Ok(tables)
    }

    fn fill_forms(&mut self) -> Result<(), Fault> {
        let sets = pawn_sets::assign(&self.spec, &self.infos);
        for form in self.forms() {
            let (info, set) = (&self.infos[form.index()], sets[form.index()]);
            let (side, kind) = (info.identity.side, &self.spec.kinds[info.identity.kind]);
            self.traits[form.index()] = Traits {
                lanes: lanes::of_form(&self.spec, info, set).map(mask),
                promotion_zone: W::narrow(kind.promotion_zone[side]),
                changed: info.changed,
                resets_idle: self.spec.ends.pawn_move_is_progress
                    && self.spec.ends.pawns.has(info.identity.kind)
                    && !kind.has_way_back(),
            };
            for from in self.spec.grid.squares() {
                if let Some(set) = set {
                    self.pawn_sets[side][set].add(&self.spec, info, from);
                }
                self.reaches[Self::slot(form, from)] = Reach::new(&self.spec, info, from)?;
            }
        }
        Ok(())
    }

    /// Pin and check masks are sound for leaps, and for slides along ranks, files and diagonals.
    fn suits_tuned_generator(&self, form: Form) -> bool {
        let is_simple =
            |stride: &Stride| stride.way == Way::Open && (stride.range == 1 || stride.is_unit());
        let royal_gives_power =
            self.kind(form).copies.iter().any(|&kind| self.spec.kinds[kind].royal.is_some());
        self.info(form).all_strides().all(is_simple) && !royal_gives_power
    }

    fn reactions_of(&self, watcher: Form) -> [Form; 256] {
        let mut reactions = [watcher; 256];
        for mover in self.forms() {
            let copies =
                |power: &&Form| self.identity(**power).power == Some(self.identity(mover).kind);
            if let Some(&power) = self.powers(watcher).iter().find(copies) {
                reactions[mover.index()] = power;
            }
        }
        reactions
    }

    #[inline(always)]
    pub(crate) fn slot(form: Form, square: Square) -> usize {
        form.index() * W::SQUARES + usize::from(square.0)
    }

    #[inline(always)]
    pub(crate) fn reach(&self, form: Form, from: Square) -> &Reach<W> {
        &self.reaches[Self::slot(form, from)]
    }

    #[inline(always)]
    pub(crate) fn info(&self, form: Form) -> &FormInfo {
        &self.infos[form.index()]
    }

    #[inline(always)]
    pub(crate) fn identity(&self, form: Form) -> Identity {
        self.info(form).identity
    }

    #[inline(always)]
    pub(crate) fn kind(&self, form: Form) -> &Kind {
        &self.spec.kinds[self.identity(form).kind]
    }

    pub(crate) fn form_of(&self, identity: Identity) -> Option<Form> {
        self.forms().find(|&form| self.identity(form) == identity)
    }
}
