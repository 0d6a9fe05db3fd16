//! The draft before a game, and the armoury between games.

use khagan_rules::Side;
pub use khagan_rules::draft::TriedArmy;
use khagan_rules::draft::{Army, ArmyView, ExtraView, SupersView, Ware};
use serde::{Deserialize, Serialize};

use super::ClockView;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct DraftSettings {
    /// The price limit, in a game that has one.
    pub limit: Option<u16>,
    /// Each player has only what they have unlocked, and earns pawnpoints.
    pub collection: bool,
    pub timed: bool,
    /// A guest may take the free seat of this collection table, which then is open.
    #[serde(default, rename = "opensForGuest", skip_serializing_if = "std::ops::Not::not")]
    #[cfg_attr(test, ts(as = "Option<bool>", optional))]
    pub opens_for_guest: bool,
}

/// What a new table asks of its draft.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(test, ts(optional_fields))]
pub struct NewDraft {
    /// Without it, the game's default.
    pub limit: Option<u16>,
    /// Without it, true for an account, except at one screen.
    pub collection: Option<bool>,
    /// Without it, true for two people online with a clock.
    pub timed: Option<bool>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum DraftStage {
    Armies,
    Supers,
}

/// A draft as one viewer may see it. The table's position holds nothing that is secret.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct DraftView {
    pub stage: DraftStage,
    /// The time for this stage, shown as White's clock.
    pub timer: Option<ClockView>,
    pub ready: [bool; 2],
    /// The squares on which each side's picks are still secret.
    pub hidden: [Vec<String>; 2],
    pub extras: Vec<ExtraView>,
    /// The viewer's own, while armies are chosen.
    pub armies: Vec<ArmyView>,
    /// The viewer's own, while Supers are given.
    pub supers: Vec<SupersView>,
}

/// What a player does in a draft.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "do", rename_all = "camelCase")]
pub enum DraftChoice {
    /// The whole army. Squares that are left out hold their default pieces.
    Army {
        army: Army,
    },
    /// All the pieces that get a Super.
    Supers {
        squares: Vec<String>,
    },
    /// Has Zen choose. The same seed gives the same choice.
    Suggest {
        stage: DraftStage,
        seed: u32,
    },
    Ready {
        stage: DraftStage,
    },
    Unready {
        stage: DraftStage,
    },
    /// Starts the game at once, where no other person drafts. Zen gives out the Supers, and meets a
    /// default army with its own default one.
    Skip,
}

/// What one person has in one game.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Armoury {
    pub pawnpoints: i64,
    /// Empty for a game with no collection.
    pub wares: Vec<Ware>,
    pub armies: Vec<SavedArmy>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct SavedArmy {
    pub name: String,
    pub side: Side,
    pub army: Army,
    /// What it spends of a price limit, if its side has one.
    pub price: Option<u32>,
    /// Why it cannot be played on the terms that were asked about.
    pub unfit: Option<String>,
}

#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(test, ts(optional_fields))]
pub struct NewArmy {
    pub name: String,
    pub side: Side,
    pub army: Army,
    /// With `false`, another army of this side and name is a `conflict`, unless it is `was`.
    pub replace: Option<bool>,
    /// The saved army that this is an edit of. It gives way, if it is still as the editor saw it.
    pub was: Option<NamedArmy>,
}

#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct NamedArmy {
    pub name: String,
    pub army: Army,
}

#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ArmyName {
    pub name: String,
    pub side: Side,
}

/// An army to look at, away from any table.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(test, ts(optional_fields))]
pub struct ArmyTrial {
    pub side: Side,
    pub army: Army,
    /// With it, Zen chooses the army instead.
    pub seed: Option<u32>,
    /// An army that does not fit is shown with the reason, and not refused.
    pub mending: Option<bool>,
}
