//! The draft before a game: its stages, its time and its secrets.
//!
//! The table is `playing` meanwhile. Its game holds only what both sides may know, so nothing that
//! shows a position can give a pick away; the picks leave here only by [`Table::draft_view`].

use std::time::Duration;

use khagan_rules::draft::{Army, Collection, Draft, pawnpoints};
use khagan_rules::{Game, Options, Rules, Side};
use serde::{Deserialize, Serialize};

use super::commands::{Deciding, require};
use super::{Clock, End, Event, Person, Table, TimeControl};
use crate::ids::UserId;
use crate::problem::Result;
use crate::protocol::{
    DraftChoice, DraftSettings, DraftStage, DraftView, Phase, PlayerKind, Problem, Reason, ZenLevel,
};
use crate::time::{Ms, SECOND};

/// Keeps the log of an untimed draft small.
const MOST_CHANGES: u32 = 500;

/// What a draft needs from the world.
#[derive(Clone, Debug, Default)]
pub(crate) struct Supplies {
    /// What the people at a collection table own. Needed only when it starts.
    pub collections: Vec<(UserId, Collection)>,
    /// For Zen's choices. It is never shown or stored.
    pub seed: u64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) enum DraftEvent {
    /// A side with no collection has everything.
    Began {
        owned: [Option<Collection>; 2],
    },
    Picked {
        side: Side,
        army: Army,
    },
    Armed {
        side: Side,
        squares: Vec<String>,
    },
    Readied {
        side: Side,
        ready: bool,
    },
    /// The armies are fixed and shown, and Supers are given.
    Revealed,
    Closed {
        fen: String,
        options: Options,
    },
}

#[derive(Clone)]
pub(super) struct Drafting {
    draft: Draft,
    stage: DraftStage,
    ready: [bool; 2],
    changes: [u32; 2],
    /// It runs as White's, and is held for an outage as the game's clock is.
    pub timer: Option<Clock>,
}

impl Drafting {
    /// A draft that has not begun, and the game with its default armies.
    pub fn new(rules: &Rules, settings: DraftSettings) -> Result<(Box<Drafting>, Game)> {
        let draft = Draft::new(rules, settings.limit).map_err(Problem::invalid)?;
        let game = Game::from_stored_fen(rules, &draft.fen()).map_err(Problem::invalid)?;
        let (stage, ready, changes) = (DraftStage::Armies, [false; 2], [0; 2]);
        Ok((Box::new(Drafting { draft, stage, ready, changes, timer: None }), game))
    }

    fn begin(&mut self, stage: DraftStage, timed: bool, at: Ms) {
        let Some(info) = &self.draft.rules().info().draft else { return };
        let (seconds, chooses) = match stage {
            DraftStage::Armies => (info.seconds, Side::BOTH.map(|side| info.sides.contains(&side))),
            DraftStage::Supers => (info.supers_seconds.unwrap_or_default(), self.can_give_supers()),
        };
        self.stage = stage;
        self.ready = chooses.map(|chooses| !chooses);
        self.timer = timed.then(|| {
            let mut timer = Clock::new(TimeControl::flat(Ms::from(seconds) * SECOND));
            timer.run(Some(Side::White), at, 0);
            timer
        });
    }

    fn can_give_supers(&self) -> [bool; 2] {
        Side::BOTH.map(|side| self.draft.can_give_supers(side))
    }

    /// Changes nothing if it fails.
    fn apply(&mut self, event: &DraftEvent, timed: bool, at: Ms) -> Result<()> {
        let (side, ready) = match *event {
            DraftEvent::Picked { side, ref army } => {
                (side, self.draft.set_army(side, army).map(|()| false))
            }
            DraftEvent::Armed { side, ref squares } => {
                (side, self.draft.set_supers(side, squares).map(|()| false))
            }
            DraftEvent::Readied { side, ready } => (side, Ok(ready)),
            DraftEvent::Began { ref owned } => {
                let all = || Collection::everything(self.draft.rules());
                self.draft =
                    self.draft.owning(owned.clone().map(|owned| owned.unwrap_or_else(all)));
                self.begin(DraftStage::Armies, timed, at);
                return Ok(());
            }
            DraftEvent::Revealed | DraftEvent::Closed { .. } => {
                self.begin(DraftStage::Supers, timed, at);
                return Ok(());
            }
        };
        self.ready[side] = ready.map_err(Problem::invalid)?;
        self.changes[side] += 1;
        Ok(())
    }

    /// The start that both sides may know of.
    fn public_fen(&self) -> String {
        match self.stage {
            DraftStage::Armies => self.draft.public_fen(),
            DraftStage::Supers => self.draft.armies_fen(),
        }
    }

    fn suggestion(&self, side: Side, seed: u64) -> DraftEvent {
        match self.stage {
            DraftStage::Armies => {
                DraftEvent::Picked { side, army: khagan_zen::draft::army(&self.draft, side, seed) }
            }
            DraftStage::Supers => DraftEvent::Armed {
                side,
                squares: khagan_zen::draft::supers(&self.draft, side, seed),
            },
        }
    }

    fn zens_choice(&self, side: Side, level: ZenLevel, seed: u64) -> DraftEvent {
        match self.stage {
            DraftStage::Armies => {
                let drafter =
                    khagan_zen::draft::Drafter::new(&self.draft, &khagan_zen::Nets::built_in());
                DraftEvent::Picked { side, army: drafter.army_at(level.level(), side, seed) }
            }
            DraftStage::Supers => self.suggestion(side, seed),
        }
    }

    /// Whether an event would change anything, if it is allowed.
    fn is_news(&self, event: &DraftEvent) -> Result<bool> {
        let mut after = self.clone();
        after.apply(event, false, 0)?;
        Ok(match event {
            DraftEvent::Readied { .. } => after.ready != self.ready,
            _ => after.draft.fen() != self.draft.fen(),
        })
    }

    /// Armies that make no playable position, as some games allow, give way to the default ones.
    fn closing(&self) -> DraftEvent {
        let (draft, fen) = (&self.draft, self.draft.fen());
        let playable =
            Game::from_fen(draft.rules(), &fen).is_ok_and(|game| game.outcome().is_none());
        let defaults = || Draft::new(draft.rules(), draft.limit()).map(|fresh| fresh.fen());
        let fen = if playable { fen } else { defaults().unwrap_or(fen) };
        DraftEvent::Closed { fen, options: draft.options() }
    }
}

impl Table {
    fn drafting(&self) -> Option<&Drafting> {
        self.draft.as_deref().filter(|_| self.phase == Phase::Playing)
    }

    /// Whether the game has begun but its start is not yet settled.
    pub fn is_drafting(&self) -> bool {
        self.drafting().is_some()
    }

    pub fn is_collection(&self) -> bool {
        self.settings.draft.is_some_and(|draft| draft.collection)
    }

    pub(super) fn apply_draft(&mut self, event: &DraftEvent, seq: u32, at: Ms) -> Result<()> {
        if let DraftEvent::Closed { fen, options } = event {
            let rules = self.variant.rules(options).map_err(Problem::invalid)?;
            self.game = Game::from_stored_fen(&rules, fen).map_err(Problem::invalid)?;
            self.draft = None;
            self.begin_turn(seq, at);
        } else if let Some(drafting) = &mut self.draft {
            drafting.apply(event, self.settings.draft.is_some_and(|draft| draft.timed), at)?;
            if let Ok(public) = Game::from_stored_fen(self.game.rules(), &drafting.public_fen()) {
                self.game = public;
            }
        }
        Ok(())
    }

    pub(super) fn draft_ends_at(&self) -> Option<Ms> {
        self.drafting()?.timer.as_ref()?.flag_at(0)
    }

    /// Whether time is running for a side: it is to move, or not yet ready.
    pub fn waits_for(&self, side: Side) -> bool {
        self.drafting().map_or(self.game.turn() == side, |drafting| !drafting.ready[side])
    }

    /// How long a first move may take before the clock starts, if the clock does not wait for it.
    pub(super) fn first_move_time(&self) -> Option<Ms> {
        let clock = self.live_clock().filter(|_| self.draft.is_none())?;
        let initial = Duration::from_millis(clock.control.initial.unsigned_abs());
        Some(self.game.rules().first_move_time(initial)?.as_millis() as Ms)
    }

    pub(super) fn admits(&self, who: Person) -> Result<()> {
        let is_closed = self.settings.draft.is_some_and(|draft| !draft.opens_for_guest);
        if self.is_collection() && is_closed && who.kind == PlayerKind::Guest {
            return Err(Problem::sign_in("This is a collection table. Sign in to take its seat."));
        }
        Ok(())
    }

    /// As the game starts: a guest has no collection, so their table is open.
    pub(super) fn settle_collection(&mut self) {
        let is_guest = |side| self.person(side).is_some_and(|who| who.kind == PlayerKind::Guest);
        let has_guest = Side::BOTH.into_iter().any(is_guest);
        if let Some(draft) = self.settings.draft.as_mut().filter(|draft| draft.opens_for_guest) {
            (draft.collection, draft.opens_for_guest) = (!has_guest, false);
        }
    }

    /// What each person earns by a game that ends so.
    pub(super) fn pawnpoints(&self, end: End) -> Option<[u32; 2]> {
        let left = |side: Side| end.reason == Reason::Abandonment && end.winner == Some(!side);
        let earns = |side| self.person(side).is_some() && !left(side);
        let earned = |side| if earns(side) { pawnpoints(&self.game, side) } else { 0 };
        (self.is_collection() && self.pays(end)).then(|| Side::BOTH.map(earned))
    }

    /// The draft for a viewer who holds the seats `own`.
    pub(super) fn draft_view(&self, own: &[Side], now: Ms) -> Option<DraftView> {
        let Drafting { draft, stage, ready, timer, .. } = self.drafting()?;
        let own_in = |wanted| own.iter().copied().filter(move |_| *stage == wanted);
        let squares = |side| draft.army(side).into_keys().filter(|_| *stage == DraftStage::Armies);
        Some(DraftView {
            stage: *stage,
            timer: timer.as_ref().map(|timer| timer.view(now)),
            ready: *ready,
            hidden: Side::BOTH.map(|side| squares(side).collect()),
            extras: draft.extras(),
            armies: own_in(DraftStage::Armies).map(|side| draft.army_view(side)).collect(),
            supers: own_in(DraftStage::Supers).map(|side| draft.supers_view(side)).collect(),
        })
    }
}

impl Deciding<'_> {
    fn emit_draft(&mut self, event: DraftEvent) -> Result<()> {
        self.emit(Event::Draft(Box::new(event)))
    }

    pub fn begin_draft(&mut self) -> Result<()> {
        let table = &self.table;
        let Some(drafting) = table.drafting() else { return Ok(()) };
        let owned = Side::BOTH.map(|side| {
            let person = table.person(side).filter(|_| table.is_collection())?;
            let known = self.moment.supplies.collections.iter().find(|(id, _)| *id == person.id);
            let first = || Collection::new(drafting.draft.rules(), []);
            Some(known.map_or_else(first, |(_, owned)| owned.clone()))
        });
        self.emit_draft(DraftEvent::Began { owned })?;
        self.advance_draft()
    }

    /// Lets Zen choose, and ends each stage whose players are ready or whose time is up.
    pub fn advance_draft(&mut self) -> Result<()> {
        while let Some(drafting) = self.table.drafting() {
            let time_is_up = self.table.draft_ends_at().is_some_and(|end| end <= self.moment.now);
            if let Some((side, level)) = self.table.zen_seat().filter(|zen| !drafting.ready[zen.0])
            {
                self.emit_draft(drafting.zens_choice(side, level, self.moment.supplies.seed))?;
                self.emit_draft(DraftEvent::Readied { side, ready: true })?;
            } else if !time_is_up && drafting.ready != [true; 2] {
                break;
            } else if drafting.stage == DraftStage::Armies
                && drafting.can_give_supers() != [false; 2]
            {
                self.emit_draft(DraftEvent::Revealed)?;
            } else {
                self.emit_draft(drafting.closing())?;
            }
        }
        Ok(())
    }

    pub fn draft(&mut self, user: UserId, side: Option<Side>, choice: &DraftChoice) -> Result<()> {
        let stage = match *choice {
            DraftChoice::Skip => return self.skip_draft(user),
            DraftChoice::Army { .. } => DraftStage::Armies,
            DraftChoice::Supers { .. } => DraftStage::Supers,
            DraftChoice::Suggest { stage, .. }
            | DraftChoice::Ready { stage }
            | DraftChoice::Unready { stage } => stage,
        };
        let side = self.drafting_side(user, side)?;
        let Some(drafting) = self.table.drafting().filter(|drafting| drafting.stage == stage)
        else {
            return self.out_of_stage(stage, choice);
        };
        let event = match choice.clone() {
            DraftChoice::Army { army } => DraftEvent::Picked { side, army },
            DraftChoice::Supers { squares } => DraftEvent::Armed { side, squares },
            DraftChoice::Suggest { seed, .. } => drafting.suggestion(side, seed.into()),
            DraftChoice::Ready { .. } | DraftChoice::Skip => {
                DraftEvent::Readied { side, ready: true }
            }
            DraftChoice::Unready { .. } => DraftEvent::Readied { side, ready: false },
        };
        if !drafting.is_news(&event)? {
            return Ok(());
        }
        let may_change = drafting.changes[side] < MOST_CHANGES;
        let is_ready = matches!(choice, DraftChoice::Ready { .. });
        require(
            may_change || is_ready,
            "You have changed your mind too often. Say that you are ready.",
        )?;
        let extras = drafting.draft.extras();
        self.emit_draft(tidied(event))?;
        let resized = self.table.drafting().is_some_and(|after| after.draft.extras() != extras);
        if let Some((zen, _)) = self.table.zen_seat().filter(|_| resized) {
            // It has other squares now, so it chooses again, as a person would.
            self.emit_draft(DraftEvent::Readied { side: zen, ready: false })?;
        }
        self.advance_draft()
    }

    fn skip_draft(&mut self, user: UserId) -> Result<()> {
        self.table.acting_side(user)?;
        let own: Vec<Side> = self.table.sides_of(user).collect();
        let zen = self.table.zen_seat().map(|(side, _)| side);
        require(self.table.settings.draft.is_some(), "This table has no draft.")?;
        require(zen.is_some() || own.len() == 2, "Your opponent is drafting too.")?;
        self.table.expect_playing()?;
        let is_untouched = |drafting: &Drafting, side: Side| {
            let areas = drafting.draft.army_view(side).areas;
            drafting.stage == DraftStage::Armies
                && areas.iter().flat_map(|area| &area.slots).all(|slot| slot.letter == slot.default)
        };
        // A default army is no match for a drafted one.
        if let Some((side, drafting)) = zen.zip(self.table.drafting())
            && is_untouched(drafting, !side)
        {
            self.emit_draft(DraftEvent::Picked { side, army: Army::new() })?;
            self.emit_draft(DraftEvent::Readied { side, ready: true })?;
        }
        while let Some(drafting) = self.table.drafting() {
            if let Some(&side) = own.iter().find(|&&side| !drafting.ready[side]) {
                if drafting.stage == DraftStage::Supers && drafting.draft.supers(side).is_empty() {
                    self.emit_draft(drafting.suggestion(side, self.moment.supplies.seed))?;
                }
                self.emit_draft(DraftEvent::Readied { side, ready: true })?;
            }
            self.advance_draft()?;
        }
        Ok(())
    }

    fn drafting_side(&self, user: UserId, named: Option<Side>) -> Result<Side> {
        self.table.acting_side(user)?;
        let mut own =
            self.table.sides_of(user).filter(|&side| named.is_none_or(|named| named == side));
        match (own.next(), own.next()) {
            (Some(side), None) => Ok(side),
            (None, _) => Err(Problem::forbidden("You can draft only for your own side.")),
            _ => Err(Problem::invalid("You have both seats, so say which `side` this is for.")),
        }
    }

    fn out_of_stage(&self, stage: DraftStage, choice: &DraftChoice) -> Result<()> {
        let table = &self.table;
        require(table.settings.draft.is_some(), "This table has no draft.")?;
        table.expect_playing()?;
        let early = table.drafting().is_some_and(|drafting| drafting.stage < stage);
        require(!early, "Supers are given once both armies are chosen.")?;
        // Being ready for what has happened already is no mistake.
        require(matches!(choice, DraftChoice::Ready { .. }), "That part of the draft is over.")
    }
}

/// Each square once, so that an entry is never longer than the board.
fn tidied(mut event: DraftEvent) -> DraftEvent {
    if let DraftEvent::Armed { squares, .. } = &mut event {
        squares.sort_unstable();
        squares.dedup();
    }
    event
}
