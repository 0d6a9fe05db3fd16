//! Variant files: their keys, as a designer writes them, before any check.
//!
//! Every switch is off by default, because `key = false` removes an inherited key.

pub(crate) mod draft;
mod error;
mod ordered;
mod per_side;
pub(crate) mod read;
pub(crate) mod region;

use serde::Deserialize;

pub use error::FileError;
pub(crate) use error::{Fault, fault, suggest};
pub(crate) use ordered::Ordered;
pub(crate) use per_side::PerSide;

use crate::Side;
use crate::view::Shade;

/// The newest version of the format that this release reads.
pub(crate) const FORMAT: u32 = 1;

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub(crate) struct Description {
    pub format: Option<u32>,
    pub extends: Option<String>,
    pub title: Option<String>,
    pub hook: String,
    pub summary: Vec<String>,
    pub credits: String,
    pub featured: bool,
    /// What PGN's `Variant` tag calls the game, each name with the options that it stands for.
    pub pgn_names: Ordered<crate::Options>,
    pub start: Option<String>,
    pub sides: Sides,
    pub pieces: Ordered<Piece>,
    pub en_passant: Option<PerSide<String>>,
    pub castling: Option<Castling>,
    pub swap: Option<Swap>,
    pub duel: Option<Duel>,
    pub ends: Ends,
    pub clocks: Clocks,
    pub draft: Option<draft::Draft>,
    pub collection: Option<draft::Collection>,
    pub captured_box: bool,
    pub options: Ordered<GameOption>,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Sides {
    pub white: SideLook,
    pub black: SideLook,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct SideLook {
    pub name: Option<String>,
    pub shade: Option<Shade>,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub(crate) struct Piece {
    pub name: Option<String>,
    pub icon: Option<String>,
    pub description: Option<String>,
    pub group: Option<String>,
    pub price: Option<u16>,
    pub nicknames: Vec<String>,
    pub moves: Option<String>,
    pub side: Option<Side>,
    pub royal: Option<Royal>,
    pub pawn: bool,
    pub double_step: Option<PerSide<String>>,
    pub first_move_from: Option<PerSide<String>>,
    pub confined_to: Option<PerSide<String>>,
    pub promotes: Option<Promotes>,
    #[serde(rename = "super")]
    pub super_move: Option<Super>,
    pub copies: Option<Copies>,
}

/// How a royal piece loses the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Royal {
    Checkmate,
    Capture,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Promotes {
    pub to: PerSide<Vec<String>>,
    pub on: Option<PerSide<String>>,
    /// For a player whom an option leaves none of `to`.
    pub otherwise: Option<String>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Super {
    pub name: String,
    pub moves: String,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub(crate) struct Copies {
    pub enemy_pieces: Vec<String>,
    pub locks_on_rank: Option<u8>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub(crate) struct Castling {
    pub with: String,
    /// Where the king lands: towards the a-file, then away from it.
    pub king_files: Option<[String; 2]>,
    #[serde(default)]
    pub from_any_file: bool,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub(crate) struct Swap {
    pub pieces: [String; 2],
    #[serde(default)]
    pub under_attack: bool,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Duel {
    pub pieces: Vec<String>,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub(crate) struct Ends {
    pub capture_all: bool,
    pub goal: Option<Goal>,
    pub stalemate: Verdict,
    pub repetition: Option<u8>,
    pub no_progress: Option<NoProgress>,
    pub insufficient_material: Option<Material>,
    pub armies_cannot_meet: bool,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Goal {
    pub pieces: Vec<String>,
    pub squares: PerSide<String>,
}

/// A result, for the side that it happens to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Verdict {
    #[default]
    Draw,
    Loss,
    Win,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub(crate) struct NoProgress {
    pub moves: u16,
    pub reset_by: Vec<Progress>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Progress {
    Capture,
    PawnMove,
    Promotion,
}

/// Which armies count as unable to win.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Material {
    /// A royal piece alone.
    BareRoyal,
    /// Those too, and the knights and bishops that cannot give mate in chess.
    Orthodox,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub(crate) struct Clocks {
    pub first_move: Option<draft::FirstMove>,
    pub offer: Vec<String>,
    pub default: Option<String>,
}

/// A setting of the table: either `choices`, each a patch to the file, or a list that `limits`
/// one `side`.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct GameOption {
    pub title: Option<String>,
    pub default: Option<String>,
    pub choices: Ordered<toml::Table>,
    pub limits: Option<Limited>,
    pub side: Option<Side>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Limited {
    Promotions,
    Supers,
}
