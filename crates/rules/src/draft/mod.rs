//! Choosing armies before a game: prices, limits, Supers and what a player owns.
//!
//! ```
//! use khagan_rules::draft::{Army, Draft};
//! use khagan_rules::{Catalogue, Options, Side};
//!
//! let rules = Catalogue::built_in().get("horde-riot")?.rules(&Options::new())?;
//! let mut draft = Draft::new(&rules, None)?;
//! draft.set_army(Side::Black, &Army::from(["a8", "h8"].map(|at| (at.into(), "G".into()))))?;
//! draft.set_supers(Side::Black, &["d8".into()])?;
//! let fen = "gnbsssng/pppppppp/8/8/8/PPPPPPPP/PPPPPPPP/PPPPPPPP w - - 0 1 supers=d8";
//! assert_eq!(draft.fen(), fen);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod army;
mod collection;
mod plan;
mod supers;
mod views;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;
use std::time::Duration;

pub use collection::{Collection, Unlock, Ware, pawnpoints};
pub(crate) use plan::Plan;
pub use views::{AreaView, ArmyView, ExtraView, Mix, Recruit, Slot, SupersView, Tally, TriedArmy};

use crate::board::grid::{Region, Square};
use crate::board::phrases::excerpt;
use crate::engine::spec::placement::{self, Placed};
use crate::engine::spec::{KindId, Spec};
use crate::format::Limited;
pub use crate::format::draft::PriceLimit;
pub use crate::view::DraftInfo;
use crate::{Options, Rules, Side};
use army::Limits;
use plan::Area;

/// Squares and the letters on them, such as `d8` and `Q`. The empty text is an empty square, and a
/// square that is left out holds what it does by default.
pub type Army = BTreeMap<String, String>;

/// One side's pieces, with those on extra squares even while these are absent.
type Setup = BTreeMap<Square, KindId>;

/// Why a pick or an unlock was refused, as a sentence for the player.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct DraftError(String);

/// Both sides' armies and Supers, always legal. It keeps no time and no secret.
#[derive(Clone, Debug)]
pub struct Draft {
    rules: Rules,
    plan: Arc<Plan>,
    limit: Option<u16>,
    collections: [Collection; 2],
    defaults: [Setup; 2],
    setups: [Setup; 2],
    supers: [BTreeSet<Square>; 2],
}

impl Draft {
    /// The default armies at an open table. Without a `limit`, the game's default one holds.
    pub fn new(rules: &Rules, limit: Option<u16>) -> Result<Draft, DraftError> {
        let (spec, title) = (rules.spec(), &rules.info().title);
        let plan = Plan::of(rules)
            .map(Arc::new)
            .ok_or_else(|| DraftError(format!("{title} has no draft.")))?;
        let limit = match (limit, plan.file.price_limit) {
            (None, range) => range.map(|range| range.default),
            (Some(_), None) => return Err(DraftError(format!("{title} has no price limit."))),
            (Some(limit), Some(PriceLimit { least, most, .. }))
                if limit < least || limit > most =>
            {
                return Err(DraftError(format!("The price limit must be from {least} to {most}.")));
            }
            (limit, _) => limit,
        };
        let defaults =
            Side::BOTH.map(|side| plan.default_setup(spec, side, limit).unwrap_or_default());
        Ok(Draft {
            rules: rules.clone(),
            plan,
            limit,
            collections: Side::BOTH.map(|_| Collection::everything(rules)),
            setups: defaults.clone(),
            defaults,
            supers: Default::default(),
        })
    }

    /// The default armies again, for players who own only this much.
    pub fn owning(&self, collections: [Collection; 2]) -> Draft {
        let spec = self.spec();
        let lends_last = spec.file.collection.as_ref().is_some_and(|keys| keys.lends_last_start);
        let defaults = Side::BOTH.map(|side| {
            let usual = self.plan.default_setup(spec, side, self.limit).unwrap_or_default();
            let owned = |&kind: &KindId| collections[side].has_piece(&spec.kinds[kind].letter);
            match lends_last && !usual.values().all(owned) {
                true => self.plan.last_setup(spec, side, self.limit).unwrap_or(usual),
                false => usual,
            }
        });
        let (setups, supers) = (defaults.clone(), Default::default());
        Draft { collections, defaults, setups, supers, ..self.clone() }
    }

    /// The rules that the armies are chosen for.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// The most that a priced side may spend, in a game that has prices to keep to.
    pub fn limit(&self) -> Option<u16> {
        self.limit
    }

    /// What a side has spent of the price limit.
    pub fn price(&self, side: Side) -> u32 {
        self.plan.price(self.spec(), side, &self.setups[side])
    }

    /// Every square that a side may draft now.
    pub fn army(&self, side: Side) -> Army {
        let (grid, absent) = (self.spec().grid, self.absent(side));
        let squares = self.plan.areas_of(side).flat_map(|area| &area.squares);
        let present = squares.filter(|square| absent & square.bit() == 0);
        present
            .map(|at| (grid.name(*at), self.letter(self.setups[side].get(at).copied())))
            .collect()
    }

    /// Replaces a side's army, and takes all Supers back. Picks on squares that are absent, or
    /// that this takes from the enemy, move to the nearest ones that remain.
    pub fn set_army(&mut self, side: Side, army: &Army) -> Result<(), DraftError> {
        let setup = self.read(side, army)?;
        self.check_setup(side, &setup)?;
        self.place(side, setup);
        Ok(())
    }

    fn place(&mut self, side: Side, setup: Setup) {
        self.setups[side] = setup;
        self.supers = Default::default();
        self.clear_absent_squares();
    }

    fn read(&self, side: Side, army: &Army) -> Result<Setup, DraftError> {
        let mut setup = self.defaults[side].clone();
        for (name, letter) in army {
            let square = self.square(name)?;
            if !self.plan.areas_of(side).any(|area| area.squares.contains(&square)) {
                return Err(DraftError(format!("The square {name} is not yours to draft.")));
            }
            setup.remove(&square);
            setup.extend(self.kind(letter)?.map(|kind| (square, kind)));
        }
        Ok(setup)
    }

    /// The start of the game.
    pub fn fen(&self) -> String {
        let grid = self.spec().grid;
        let armed: Vec<_> =
            self.supers[0].union(&self.supers[1]).map(|&at| grid.name(at)).collect();
        match self.armies_fen() {
            fen if armed.is_empty() => fen,
            fen => format!("{fen} supers={}", armed.join(",")),
        }
    }

    /// The start without its Supers.
    pub fn armies_fen(&self) -> String {
        self.fen_of(&self.setups)
    }

    /// The start as both sides may know it while they draft: no picks, but the extra squares as
    /// they now are.
    pub fn public_fen(&self) -> String {
        self.fen_of(&self.defaults)
    }

    /// [`Draft::public_fen`] with these picks for one side, allowed or not, so that each can be weighed.
    pub fn public_fen_with(&self, side: Side, army: &Army) -> Result<String, DraftError> {
        let mut setups = self.defaults.clone();
        setups[side] = self.read(side, army)?;
        Ok(self.fen_of(&setups))
    }

    fn fen_of(&self, setups: &[Setup; 2]) -> String {
        let (spec, absent) = (self.spec(), self.absent(Side::White) | self.absent(Side::Black));
        let piece_at = |square: Square, side: Side| {
            let kind = *setups[side].get(&square).filter(|_| absent & square.bit() == 0)?;
            let promoted = |at: &Placed| at.promoted && (at.square, at.kind) == (square, kind);
            let mark = if spec.start.iter().any(promoted) { "~" } else { "" };
            Some(placement::cased(&spec.kinds[kind].letter, side) + mark)
        };
        let board = placement::write(spec.grid, |square| match spec.walls & square.bit() {
            0 => Side::BOTH.into_iter().find_map(|side| piece_at(square, side)),
            _ => Some(placement::WALL.into()),
        });
        // The reserve, the side to move and all other state are as in the game's own start.
        let start = &self.rules.info().start_fen;
        let rest = start[start.find(['[', ' ']).unwrap_or(start.len())..].split(' ');
        board + &rest.filter(|field| !field.starts_with("supers=")).collect::<Vec<_>>().join(" ")
    }

    /// The options to play under: those of [`Draft::rules`], with promotions and Supers narrowed
    /// to what each player owns.
    pub fn options(&self) -> Options {
        let mut options = self.rules.options().clone();
        for (side, limited) in
            Side::BOTH.map(|s| [(s, Limited::Promotions), (s, Limited::Supers)]).concat()
        {
            let key = plan::option_that_limits(self.spec(), limited, side);
            let offered = &self.rules.info().options;
            let Some(option) = offered.iter().find(|option| Some(&*option.key) == key) else {
                continue;
            };
            let allowed = options.get(&option.key).unwrap_or(&option.default);
            let owns = |letter: &str| match limited {
                Limited::Promotions => self.collections[side].has_piece(letter),
                Limited::Supers => self.collections[side].has_super(letter),
            };
            let letters = option.letters.iter().map(String::as_str);
            let kept: String =
                letters.filter(|letter| allowed.contains(letter) && owns(letter)).collect();
            let value = if kept.is_empty() { "none".into() } else { kept };
            if value != option.default {
                options.insert(option.key.clone(), value);
            }
        }
        options
    }

    fn spec(&self) -> &Spec {
        self.rules.spec()
    }

    fn limits(&self, side: Side) -> Limits<'_> {
        let default = &self.defaults[side];
        Limits { spec: self.spec(), plan: &self.plan, side, default, limit: self.limit }
    }

    fn check_setup(&self, side: Side, setup: &Setup) -> Result<(), DraftError> {
        self.limits(side).check(setup, |letter| self.collections[side].has_piece(letter))
    }

    fn has_extra(&self, area: &Area) -> bool {
        let needed = area.file.extra.as_ref().map(|extra| extra.when_enemy_spends);
        needed.is_none_or(|needed| self.price(!area.file.side) >= needed.into())
    }

    /// The extra squares that a side does not have now.
    fn absent(&self, side: Side) -> Region {
        let reduced = self.plan.areas_of(side).filter(|area| !self.has_extra(area));
        reduced.fold(0, |absent, area| absent | area.extra)
    }

    fn clear_absent_squares(&mut self) {
        let mut setups = self.setups.clone();
        for area in self.plan.areas.iter().filter(|area| !self.has_extra(area)) {
            self.limits(area.file.side).clear_extra(area, &mut setups[area.file.side]);
        }
        self.setups = setups;
    }

    /// The pieces that a side would start with.
    fn standing(&self, side: Side) -> impl Iterator<Item = (Square, KindId)> {
        let absent = self.absent(side);
        let all = self.setups[side].iter().map(|(&square, &kind)| (square, kind));
        all.filter(move |(square, _)| absent & square.bit() == 0)
    }

    fn square(&self, name: &str) -> Result<Square, DraftError> {
        let grid = self.spec().grid;
        grid.parse(name).ok_or_else(|| {
            DraftError(format!("`{}` is no square: expected {}.", excerpt(name), grid.extent()))
        })
    }

    fn kind(&self, letter: &str) -> Result<Option<KindId>, DraftError> {
        match self.spec().kind_of_letter(&letter.to_ascii_uppercase()) {
            None if !letter.is_empty() => {
                Err(DraftError(format!("No piece has the letter `{}`.", excerpt(letter))))
            }
            found => Ok(found),
        }
    }

    fn letter(&self, kind: Option<KindId>) -> String {
        kind.map(|kind| self.spec().kinds[kind].letter.clone()).unwrap_or_default()
    }
}

impl Rules {
    /// The time that each player has for their first move before their clock starts, in a game
    /// whose clocks do not wait for it.
    pub fn first_move_time(&self, clock: Duration) -> Option<Duration> {
        let keys = self.spec().file.clocks.first_move?;
        let fixed = Duration::from_secs(keys.seconds.into());
        Some(fixed.saturating_add(clock.saturating_mul(keys.plus_per_minute.into()) / 60))
    }
}
