//! Learning a net from the rules alone. Each generation plays itself, learns from the games, and
//! takes over unless it loses a match against the one before.

mod folder;
mod inputs;
mod model;
mod optimiser;
mod positions;
mod relations;
mod run;
mod samples;
mod selfplay;

use std::path::PathBuf;
use std::time::Duration;

use khagan_rules::Rules;

pub use positions::{Positions, StoredPosition};

use crate::matches::Tally;
use crate::{Net, NetError};

/// How to train.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Plan {
    /// Holds the run's state and its net. A run goes on from what is there.
    pub folder: PathBuf,
    /// A net, also of another game, that a new run starts from.
    pub origin: Option<Net>,
    /// About how long to go on for.
    pub time: Option<Duration>,
    /// Ends once the folder's run has played this many positions in all.
    pub positions: Option<u64>,
    /// The nodes after which a self-play search begins no new iteration. By default they grow
    /// with the run.
    pub nodes: Option<u64>,
    /// The pairs of games in each generation's match.
    pub gate_pairs: u32,
    /// How many it works on at once.
    pub threads: usize,
    /// For all that is left to chance.
    pub seed: u64,
}

impl Plan {
    /// Trains on one thread until the process is ended.
    pub fn new(folder: PathBuf) -> Plan {
        Plan {
            folder,
            origin: None,
            time: None,
            positions: None,
            nodes: None,
            gate_pairs: 100,
            threads: 1,
            seed: 1,
        }
    }
}

/// The parts of a generation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Stage {
    /// Counted in positions.
    SelfPlay,
    /// Counted in batches.
    Learning,
    /// Counted in pairs of games.
    Match,
}

/// A finished generation.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Generation {
    /// From one.
    pub number: u32,
    /// The positions of the whole run so far.
    pub positions: u64,
    /// The mean squared error on this generation's positions, before and after learning them.
    pub error: (f32, f32),
    /// Against the last net that won, or the evaluator derived from the rules if none has.
    pub tally: Tally,
    /// It takes over: it beat the derived evaluator, or did not clearly lose to the last net.
    pub won: bool,
}

/// What [`train`] reports as it goes.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Event {
    /// A stage has come further.
    Progress {
        /// Its number, from one.
        generation: u32,
        /// What is being done, which gives the two counts their unit.
        stage: Stage,
        /// How much of the stage is behind it.
        done: u64,
        /// How much the whole stage is.
        total: u64,
    },
    /// A generation has played its match.
    Finished(Generation),
}

/// Why a run could not begin or go on.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum TrainError {
    /// A file or a folder could not be read or written.
    #[error("cannot use {}: {cause}", path.display())]
    Io {
        /// Which one.
        path: PathBuf,
        /// What the system said.
        cause: std::io::Error,
    },
    /// A file of the folder's run is not as a run writes it.
    #[error("cannot go on from {}: {cause}. Move it away, or train in another folder", path.display())]
    Unreadable {
        /// Which one.
        path: PathBuf,
        /// What is wrong with it.
        cause: NetError,
    },
    /// This folder's run is for another game, or other options.
    #[error("{} holds a run for other rules. Train in another folder", .0.display())]
    OtherRules(PathBuf),
    /// Another run has this folder locked.
    #[error("another run is training in {}", .0.display())]
    InUse(PathBuf),
    /// The plan names a net to start from, but this folder's run began without one.
    #[error("{} holds a run that started from no net. Train in another folder", .0.display())]
    AlreadyBegun(PathBuf),
    /// The net to start from is too unlike the one to be learned.
    #[error("a run cannot start from the net of {game:?}: {cause}")]
    UnlikeOrigin {
        /// The id of the game that it was learned for.
        game: String,
        /// How they differ.
        cause: &'static str,
    },
    /// Self-play gave no quiet position.
    #[error("this game gives nothing to learn from: its games end before any quiet position")]
    NothingToLearn,
}

/// Trains as planned. Returns the file of the best net, if one has won its match.
pub fn train(
    rules: &Rules,
    plan: &Plan,
    mut report: impl FnMut(Event),
) -> Result<Option<PathBuf>, TrainError> {
    run::Run::resume(rules, plan, &mut report)?.finish()
}
