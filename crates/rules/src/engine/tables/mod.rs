//! A game's rules, compiled for one word into what moves are generated from.

mod dead_position;
pub(crate) mod lanes;
pub(crate) mod pawn_sets;
mod queries;
pub(crate) mod reach;
pub(crate) mod routes;
pub(crate) mod tallies;
pub(crate) mod threats;

use dead_position::Future;
use lanes::LANES;
use pawn_sets::{PawnSet, SETS};
use reach::Reach;
use routes::Route;
use threats::Threats;

use super::hooks::Wiring;
use super::movegen::routines::Routines;
use super::position::Position;
use super::spec::{Does, FormInfo, Identity, Kind, KindSet, Spec};
use crate::board::form::Form;
use crate::board::geometry::{Geometry, boxed};
use crate::board::grid::Square;
use crate::board::side::Side;
use crate::board::word::Word;
use crate::format::Royal;

/// A game's tables and positions, the present one last, in the word that its board needs.
#[derive(Clone, Copy)]
pub enum Board<'a> {
    /// A board of up to 8×8.
    Narrow(&'a Tables<u64>, &'a [Position<u64>]),
    /// Any larger board.
    Wide(&'a Tables<u128>, &'a [Position<u128>]),
}

/// What making a move needs to know of a form.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C, align(32))]
pub(crate) struct Traits<W> {
    /// All ones in each lane that it belongs to.
    pub lanes: [W; LANES],
    pub promotion_zone: W,
    /// The squares from which each of its moves promotes.
    pub leaving_zone: W,
    pub dead_ends: W,
    pub kind: KindSet,
    pub changed: Form,
    pub resets_idle: bool,
    /// Its ordinary steps and those that change it lead to some of the same squares.
    pub overlaps: bool,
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
    pub(crate) spec: Spec,
    pub(crate) hooks: Wiring<W>,
    pub(crate) routines: Box<dyn Routines<W>>,
    pub(crate) geometry: &'static Geometry<W>,
    /// The board without its walls.
    pub(crate) open_squares: W,
    pub(crate) walls: W,
    dark_squares: W,
    /// For each side, the squares from which a piece that is not royal castles as a king.
    pub(crate) unroyal_castlers: [W; 2],
    pub(crate) masks: [SideMasks<W>; 2],
    pub(crate) goals: [W; 2],
    /// All ones if a piece that is not royal can win on a goal square.
    pub(crate) unroyal_goal: W,
    /// All ones if a piece can react to the moves of its own side.
    pub(crate) own_reactions: W,
    /// The kinds whose pieces are all that the marked lane holds, if there are such.
    pub(crate) only_marked: Option<KindSet>,
    pub(crate) pawn_sets: [[PawnSet<W>; SETS]; 2],
    pub(crate) traits: Box<[Traits<W>; 256]>,
    pub(crate) threats: Box<[[Threats<W>; 128]; 2]>,
    /// By form: its steps that are neither leaps nor plain slides.
    pub(crate) routes: Vec<Vec<Route<W>>>,
    /// What each form becomes when each other form moves; empty if none reacts.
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

impl<W: Word> Tables<W> {
    pub(crate) fn new(
        spec: Spec,
        hooks: Wiring<W>,
        geometry: &'static Geometry<W>,
        routines: Box<dyn Routines<W>>,
    ) -> Self {
        let slots = spec.forms.len() * W::SQUARES;
        let mut runners = spec.runners.iter().flat_map(|kinds| kinds.iter());
        let mut reactions = spec.kinds.iter().flat_map(|kind| &kind.states[0].reactions);
        let mut tables = Tables {
            hooks,
            routines,
            geometry,
            open_squares: W::narrow(spec.grid.all() & !spec.walls),
            walls: W::narrow(spec.walls),
            dark_squares: W::narrow(spec.grid.dark()),
            unroyal_castlers: Side::BOTH
                .map(|side| unroyal_castlers(&spec, side).unwrap_or_default()),
            masks: Side::BOTH.map(|side| SideMasks {
                checked: W::all_if(spec.royalty(side) == Some(Royal::Checkmate)),
                lives_unroyal: W::all_if(spec.royalty(side).is_none()),
            }),
            goals: spec.goal.map(W::narrow),
            unroyal_goal: W::all_if(runners.any(|kind| spec.kinds[kind].royal.is_none())),
            own_reactions: W::all_if(reactions.any(|reaction| reaction.own)),
            only_marked: Some(spec.marked).filter(|_| !spec.does(Does::REACT)),
            pawn_sets: Default::default(),
            traits: boxed(Traits::default()),
            threats: boxed([Threats::default(); 128]),
            routes: spec.forms.iter().map(|form| Route::all_of(&spec, form)).collect(),
            reactions: Vec::new(),
            reaches: vec![Reach::default(); slots],
            keys: (0..slots)
                .map(|slot| if slot < W::SQUARES { 0 } else { scramble(slot as u64) })
                .collect(),
            futures: Vec::new(),
            spec: spec.clone(),
        };
        tables.fill_forms(&spec);
        tables.fill_threats();
        tables.choose_generator();
        if spec.does(Does::REACT) {
            tables.reactions =
                (0..spec.forms.len()).map(|form| reactions_of(&spec, Form(form as u8))).collect();
        }
        if spec.ends.armies_cannot_meet {
            tables.futures = tables.futures();
        }
        tables
    }

    fn fill_forms(&mut self, spec: &Spec) {
        let sets = pawn_sets::assign(spec);
        for form in spec.forms() {
            let (info, set) = (spec.info(form), sets[form.index()]);
            let (side, kind) = (info.identity.side, spec.kind(form));
            let zone = W::narrow(kind.promotion.zone[side]);
            self.traits[form.index()] = Traits {
                lanes: lanes::of_form(spec, form, set).map(W::all_if),
                promotion_zone: zone,
                leaving_zone: zone & W::all_if(kind.promotion.also_leaving),
                dead_ends: W::narrow(kind.dead_ends[side]),
                kind: KindSet::of(info.identity.kind),
                changed: info.changed,
                resets_idle: spec.ends.pawn_move_is_progress
                    && spec.ends.pawns.has(info.identity.kind)
                    && !kind.has_way_back(),
                overlaps: reach::overlaps(spec, info),
            };
            for from in spec.grid.squares() {
                if let Some(set) = set {
                    self.pawn_sets[side][set].add(spec, info, from);
                }
                self.reaches[Self::slot(form, from)] = Reach::new(spec, form, from);
            }
        }
    }

    /// Masks play what they can express, and the filter generator all else.
    fn choose_generator(&mut self) {
        let spec = &self.spec;
        let mut reactions = spec.kinds.iter().flat_map(|kind| &kind.states[0].reactions);
        let needs_filter = spec.does(Does::ROUTE | Does::SKIP_TWO)
            || spec.does.contains(Does::REACT | Does::PLACE)
            || reactions.any(|reaction| !reaction.own && spec.kinds[reaction.to].royal.is_some())
            || spec.duties.iter().any(|duties| !duties.is_empty())
            || !spec.kinds.iter().all(Kind::promotes_as_in_chess)
            || self.traits.iter().any(|traits| traits.overlaps);
        if needs_filter {
            self.hooks.filters_within = u32::MAX;
        }
        let sudden = self.hooks.filters_within > 0
            || spec.does(Does::END)
            || !Side::BOTH.iter().all(|&side| self.has_check(side));
        let keeps_state = !spec.allotment.is_empty();
        self.spec.does.set(Does::LEAVE_MASKS, sudden);
        self.spec.does.set(Does::KEEP_STATE, keeps_state);
    }

    /// Whether masks never play this game.
    #[inline(always)]
    pub(crate) fn is_filtered(&self) -> bool {
        self.hooks.filters_within == u32::MAX
    }

    #[inline(always)]
    pub(crate) fn does(&self, any: Does) -> bool {
        self.spec.does(any)
    }

    /// The squares of one square's colour.
    #[inline(always)]
    pub(crate) fn colour_of(&self, square: Square) -> W {
        self.dark_squares ^ W::all_if(!self.dark_squares.has(square))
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
        self.spec.info(form)
    }

    #[inline(always)]
    pub(crate) fn identity(&self, form: Form) -> Identity {
        self.spec.identity(form)
    }

    #[inline(always)]
    pub(crate) fn kind(&self, form: Form) -> &Kind {
        self.spec.kind(form)
    }
}

fn unroyal_castlers<W: Word>(spec: &Spec, side: Side) -> Option<W> {
    let (rule, grid) = (spec.castling.as_ref()?, spec.grid);
    let home = rule.king_homes[side].filter(|_| spec.royals[side].is_none())?;
    let is_home = |at| at == home || rule.from_any_file && grid.rank(at) == grid.rank(home);
    Some(W::narrow(grid.region(is_home)))
}

fn reactions_of(spec: &Spec, watcher: Form) -> [Form; 256] {
    let mut reactions = [watcher; 256];
    for mover in spec.forms().filter(|_| !spec.info(watcher).reactions.is_empty()) {
        reactions[mover.index()] = spec.reaction(watcher, mover);
    }
    reactions
}
