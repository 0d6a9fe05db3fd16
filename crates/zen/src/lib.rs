//! Zen, the computer opponent of Khagan: one search for every game, which asks the rules what it
//! needs to know. It plays any [`Game`](khagan_rules::Game), also one whose file it has never seen.
//!
//! # Playing and analysing
//!
//! An [`Engine`] chooses a move at a [`Level`], or analyses at full strength. Either blocks until
//! it meets its [`Limits`], or until another thread sets its flag.
//!
//! ```
//! use std::sync::atomic::AtomicBool;
//!
//! use khagan_rules::{Catalogue, Game, Options};
//! use khagan_zen::{Engine, Level, Limits};
//!
//! let rules = Catalogue::built_in().get("orda-mirror")?.rules(&Options::new())?;
//! let mut game = Game::new(&rules);
//! let mut zen = Engine::new(16);
//! let (limits, stop) = (Limits::default().nodes(5000), AtomicBool::new(false));
//!
//! let chosen = zen.choose(&game, Level::Calm, limits, &stop).expect("the game is not over");
//! game.play(chosen)?;
//!
//! let analysis = zen.analyse(&game, limits, 3, &stop, |_| {});
//! assert_eq!(analysis.lines.len(), 3);
//! for line in &analysis.lines {
//!     println!("{} ({})", game.san(line.moves[0]), line.score);
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Positions are judged by a [`Net`] where [`Nets`] has one for the rules, and otherwise by an
//! evaluator that is derived from them.
//!
//! # Beyond moves
//!
//! | To | See |
//! |---|---|
//! | Choose an army in a game with a draft | [`draft`] |
//! | Find the mistakes of a game | [`review`] |
//! | Find puzzles | [`puzzles`] |
//! | Learn whether a game is fair | [`balance`] |
//! | Teach Zen a new game | [`train`] |
//! | Be a UCI engine, or play others | [`uci`], [`matches`](mod@matches) |
//!
//! As WebAssembly, Zen searches on one thread and has no built-in nets: give it the one that it
//! needs with [`Engine::with_nets`].

#![deny(missing_docs)]

/// Evaluates `$work` with a game's tables and positions, whichever word its board has.
macro_rules! with_board {
    ($game:expr, |$tables:ident, $positions:ident| $work:expr) => {
        match $game.board() {
            khagan_rules::engine::Board::Narrow($tables, $positions) => $work,
            khagan_rules::engine::Board::Wide($tables, $positions) => $work,
        }
    };
}

mod analysis;
pub mod balance;
pub mod bench;
mod blind;
pub mod draft;
mod engine;
mod eval;
mod level;
mod limits;
mod manner;
pub mod matches;
mod net;
mod opening;
pub mod puzzles;
pub mod review;
mod search;
#[cfg(test)]
mod testing;
pub mod train;
pub mod uci;
mod workers;

#[cfg(not(target_family = "wasm"))]
use std::time::Instant;

// In a browser, the standard library has no clock.
#[cfg(target_family = "wasm")]
use web_time::Instant;

pub use analysis::{Analysis, Line, Score};
pub use engine::Engine;
pub use level::{Level, UnknownLevel};
pub use limits::Limits;
pub use net::{Net, NetError, Nets};

#[cfg(doctest)]
#[doc = include_str!("../../../docs/rust.md")]
struct Manual;
