//! An efficiently updated net (NNUE). Its inputs are the rules' forms on their squares, so any
//! state that a piece can have, such as a power or a Super, is an input with no code of its own.

mod blocks;
pub(crate) mod bytes;
mod file;
mod fitted;
mod kernel;
mod layout;
mod library;
pub(crate) mod relations;

use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::sync::Arc;

use khagan_rules::engine::{Form, Tables, Tally, Word};
use khagan_rules::{Game, Rules, Side};

pub(crate) use fitted::{Accumulator, FittedNet};
pub(crate) use kernel::{ACTIVE, BLOCK, Lanes, OUTPUT_UNIT, Related, VIEW, WIDTH, direct_lane};
pub(crate) use layout::{LEVELS, Layout, MOST_COUNTED, Zones};
pub use library::Nets;

use crate::eval::geometry;

/// Why a net cannot be used.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum NetError {
    /// The system could not read the file, for this reason.
    #[error("it cannot be read: {0}")]
    Unreadable(String),
    /// The bytes do not begin as a net's do.
    #[error("it is not a Khagan net")]
    NotANet,
    /// It has this format number, which is above those known.
    #[error("it is in format {0}, which needs a later release of Khagan")]
    LaterFormat(u16),
    /// It begins as a net does, but fails this check.
    #[error("it is damaged: {0}")]
    Damaged(&'static str),
    /// It is for another game, or for this one before its rules changed.
    #[error(
        "it was learned for other rules (those of {learned:?} when it was made), not for {asked:?} as it is now"
    )]
    OtherRules {
        /// The id of the game that it was learned for.
        learned: String,
        /// The id of the game that it was to judge.
        asked: String,
    },
    /// The piece with this label moves otherwise than when the net learned it.
    #[error("it was learned with other options: it does not know the piece {0} as it moves here")]
    OtherPieces(String),
}

/// One form, as a net knows it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Input {
    pub label: String,
    /// A digest of where it moves and captures.
    pub gait: u32,
}

impl Input {
    pub fn of<W: Word>(tables: &Tables<W>, form: Form) -> Input {
        let mut gait = crc32fast::Hasher::new();
        for square in geometry::squares(tables) {
            gait.update(&tables.quiet_reach(form, square, W::ZERO).widen().to_le_bytes());
            gait.update(&tables.capture_reach(form, square, W::ZERO).widen().to_le_bytes());
        }
        Input { label: tables.label(form), gait: gait.finalize() }
    }
}

/// A tally's name in a net: the label of its piece, or its side's mark for checks.
pub(crate) fn tally_label<W: Word>(tables: &Tables<W>, tally: &Tally) -> String {
    let checks = if tally.side == Side::White { "W+" } else { "b+" };
    tally.form.map_or(checks.into(), |form| tables.label(form))
}

#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Weights {
    pub game: String,
    pub play_hash: u64,
    pub layout: Layout,
    pub inputs: Vec<Input>,
    pub tallies: Vec<String>,
    pub bias: Lanes,
    pub rows: Vec<Lanes>,
    /// Centipawns for White that bypass the hidden layer, in the order of `rows`.
    pub direct: Vec<i16>,
    /// By the side to move.
    pub output: [Lanes; 2],
    pub output_bias: [i16; 2],
    /// By input: the centipawns that its loss costs on average, or zero if that is not known.
    pub worths: Vec<i16>,
    /// By input. Empty if the net sees no relations.
    pub grades: Vec<relations::Grade>,
    /// In the order that [`relations::rows_of_a_side`] gives.
    pub relation_rows: Vec<Related>,
}

impl Weights {
    /// How many kinds of piece have relations of their own.
    pub fn kinds(&self) -> usize {
        relations::kinds_among(&self.grades)
    }
}

/// A net, as `khagan train` writes it. Cloning is cheap.
#[derive(Clone, PartialEq, Eq)]
pub struct Net(pub(crate) Arc<Weights>);

/// Twice the size of a net for the largest board and the most forms.
const MAX_FILE_BYTES: u64 = 64 << 20;

impl Net {
    /// Reads a `.nnue` file. [`Net::check`] tells whether it suits a game.
    pub fn load(path: &Path) -> Result<Net, NetError> {
        let mut bytes = Vec::new();
        let read =
            File::open(path).and_then(|file| file.take(MAX_FILE_BYTES).read_to_end(&mut bytes));
        read.map_err(|cause| NetError::Unreadable(cause.to_string()))?;
        Net::from_bytes(&bytes)
    }

    /// The net that comes with Zen for exactly these rules.
    pub fn built_in(rules: &Rules) -> Option<Net> {
        library::unpack(rules.play_hash()).cloned()
    }

    /// Reads the contents of a `.nnue` file.
    pub fn from_bytes(bytes: &[u8]) -> Result<Net, NetError> {
        file::read(bytes).map(|weights| Net(Arc::new(weights)))
    }

    /// The id of the game that it was learned for.
    pub fn game(&self) -> &str {
        &self.0.game
    }

    /// The contents of its `.nnue` file, as [`Net::from_bytes`] reads them.
    pub fn to_bytes(&self) -> Vec<u8> {
        file::write(&self.0)
    }

    /// Whether it can judge these rules. A net that was learned with a game's default options
    /// serves with others too, as long as every piece moves as it did.
    pub fn check(&self, rules: &Rules) -> Result<(), NetError> {
        self.fit(rules).map(drop)
    }

    pub(crate) fn fit(&self, rules: &Rules) -> Result<FittedNet, NetError> {
        let exact = self.0.play_hash == rules.play_hash();
        if !exact && self.0.play_hash != rules.default_play_hash() {
            let (learned, asked) = (self.0.game.clone(), rules.info().id.clone());
            return Err(NetError::OtherRules { learned, asked });
        }
        with_board!(Game::new(rules), |tables, start| FittedNet::new(
            self, tables, &start[0], exact
        ))
    }
}

impl std::fmt::Debug for Net {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Net({}, {:016x})", self.0.game, self.0.play_hash)
    }
}
