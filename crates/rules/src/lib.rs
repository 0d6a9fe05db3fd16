//! A referee for chess variants. It turns a rules file into legal moves, results, notation, and
//! sentences that say why a move is refused. It opens no file or socket, and starts no thread.
//!
//! # Playing a game
//!
//! A [`Catalogue`] holds [`Variant`]s. A variant and its [`Options`] give [`Rules`], and a [`Game`]
//! is played under those.
//!
//! ```
//! use khagan_rules::{Catalogue, Game, Options, Side};
//!
//! let rules = Catalogue::built_in().get("crazyhouse")?.rules(&Options::new())?;
//! let mut game = Game::new(&rules);
//! for text in ["e4", "d5", "exd5", "d8d5", "P@e4"] {
//!     game.play(game.parse_move(text)?)?;
//! }
//! assert_eq!(game.turn(), Side::Black);
//! assert_eq!(game.fen(), "rnb1kbnr/ppp1pppp/8/3q4/4P3/8/PPPP1PPP/RNBQKBNR[p] b KQkq - 0 3");
//!
//! let refusal = game.parse_move("a8a6").unwrap_err();
//! assert_eq!(refusal.to_string(), "`a8a6` is not legal. The Pawn on a7 is in the Rook's way.");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # A game of your own
//!
//! A variant is a TOML file, which may extend another. [`VARIANT_SCHEMA`] describes every key.
//!
//! ```
//! use khagan_rules::{Catalogue, Game, Options, Variant};
//!
//! let text = r#"
//!     extends = "chess"
//!     pieces.Q = { name = "Amazon", moves = "QN" }
//! "#;
//! let variant = Variant::parse("amazon", text, &Catalogue::built_in())?;
//! let game = Game::new(&variant.rules(&Options::new())?);
//! assert!(game.legal_sans().contains(&"Qe3".into()));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # Beyond moves
//!
//! | To | See |
//! |---|---|
//! | Draw a board without knowing any rule | [`view`] |
//! | Read and write game records | [`pgn`] |
//! | Show a game's rules and its lesson | [`guide`] |
//! | Choose armies before a game | [`draft`] |
//! | Read Fairy-Stockfish's `variants.ini` | [`import`] |
//! | Write a search | [`engine`] |
//! | Number the moves, for a policy | [`Numbering`] |
//!
//! The crate `khagan-zen` is an opponent for all of these games.
//!
//! # Features
//!
//! None is on by default.
//!
//! | Feature | Adds | Pulls in |
//! |---|---|---|
//! | `workshop` | The module `sheet`, which edits a variant file and keeps its comments | `toml_edit` |
//! | `typescript` | `ts_rs::TS` for the views, to declare their JSON in TypeScript | `ts-rs` |

#![cfg_attr(not(test), deny(missing_docs))]

mod board;
mod catalogue;
pub mod draft;
// Mechanisms always say how they follow an edit, but only `sheet` makes one.
#[cfg_attr(not(feature = "workshop"), allow(dead_code))]
mod editing;
pub mod engine;
mod explain;
mod format;
mod game;
pub mod guide;
pub mod import;
mod mechanisms;
mod notation;
pub mod pgn;
mod telling;
#[cfg(test)]
mod tests;
pub mod text;
mod variant;
pub mod view;
mod workshop;

pub use board::side::Side;
pub use catalogue::limits::MOST_BREADTH;
pub use catalogue::{Catalogue, UnknownGame};
pub use engine::moves::Move;
pub use engine::outcome::{Ending, Outcome};
pub use format::{FileError, Options};
pub use game::numbering::Numbering;
pub use game::options::OptionError;
pub use game::rules::Rules;
pub use game::{Game, MoveError, Trail};
pub use telling::fields::FenError;
pub use variant::Variant;
pub use workshop::VARIANT_SCHEMA;
#[cfg(any(test, feature = "workshop"))]
pub use workshop::sheet;
