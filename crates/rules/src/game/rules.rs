//! One game under one choice of options, compiled.

use std::fmt;
use std::sync::Arc;

use crate::board::cpu::Level;
use crate::board::geometry::{Geometry, NARROW, WIDE};
use crate::board::word::Word;
use crate::engine::hooks::{Hooks, Wiring};
use crate::engine::movegen::routines::{self, Routines};
use crate::engine::position::Position;
use crate::engine::spec::Spec;
use crate::engine::tables::Tables;
use crate::format::Options;
use crate::format::{Fault, fault};
use crate::game::describe;
use crate::mechanisms::{Checked, Mechanism};
use crate::notation::fen;
use crate::telling::Ruleset;
use crate::telling::voice::Voice;
use crate::view::{GameInfo, OptionInfo};

/// A game's rules under one choice of options, ready to play. They come from
/// [`Variant::rules`](crate::Variant::rules), never change, and are cheap to clone and to share
/// between threads.
///
/// ```
/// # use khagan_rules::{Catalogue, Game, Options};
/// # let rules = Catalogue::built_in().get("chess")?.rules(&Options::new())?;
/// let info = rules.info();
/// assert_eq!((info.files, info.ranks, info.pieces.len()), (8, 8, 6));
/// assert_eq!(Game::new(&rules).fen(), info.start_fen);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Rules(Arc<Inner>);

struct Inner {
    compiled: Compiled,
    mechanisms: Vec<Arc<dyn Mechanism>>,
    info: GameInfo,
    options: Options,
    play_hash: u64,
    default_play_hash: u64,
}

/// The tables and the starting position, in the narrowest word that fits the board.
pub(crate) enum Compiled {
    Narrow(Box<Start<u64>>),
    Wide(Box<Start<u128>>),
}

pub(crate) struct Start<W: Word> {
    pub tables: Ruleset<W>,
    pub position: Position<W>,
    pub move_number: u32,
}

impl<W: Word> Start<W> {
    fn new(
        Checked { spec, mechanisms }: &Checked,
        voice: fn(Arc<dyn Mechanism>) -> Arc<dyn Voice<W>>,
        geometry: &'static Geometry<W>,
        routines: Box<dyn Routines<W>>,
    ) -> Result<Box<Self>, Fault> {
        let voices: Vec<_> = mechanisms.iter().cloned().map(voice).collect();
        let hooks = voices.iter().map(|voice| voice.clone() as Arc<dyn Hooks<W>>);
        let wiring =
            Wiring::new(&mechanisms.iter().map(|it| it.needs()).zip(hooks).collect::<Vec<_>>());
        let tables =
            Ruleset { tables: Tables::new(spec.clone(), wiring, geometry, routines), voices };
        let (position, move_number) =
            fen::parse(&tables, &tables.spec.start_fen, fen::Reading::Stored)
                .map_err(|error| fault("start", error.to_string()))?;
        Ok(Box::new(Start { tables, position, move_number }))
    }
}

/// What a variant knows of a set of rules before they are compiled.
pub(crate) struct Heading<'a> {
    pub id: &'a str,
    pub offered: &'a [OptionInfo],
    pub guide: &'a crate::format::guide::Guide,
    pub options: Options,
    pub default_play_hash: Option<u64>,
}

impl Rules {
    pub(crate) fn compile(checked: Checked, heading: Heading, cpu: Level) -> Result<Rules, Fault> {
        let play_hash = checked.play_hash();
        let compiled = if checked.spec.grid.is_wide() {
            Compiled::Wide(Start::new(&checked, |it| it, &WIDE, routines::wide(cpu))?)
        } else {
            Compiled::Narrow(Start::new(&checked, |it| it, &NARROW, routines::narrow(cpu))?)
        };
        let info = match &compiled {
            Compiled::Narrow(start) => describe::game(start, &heading, &checked.mechanisms),
            Compiled::Wide(start) => describe::game(start, &heading, &checked.mechanisms),
        };
        let default_play_hash = heading.default_play_hash.unwrap_or(play_hash);
        Ok(Rules(Arc::new(Inner {
            compiled,
            mechanisms: checked.mechanisms,
            info,
            options: heading.options,
            play_hash,
            default_play_hash,
        })))
    }

    /// The game's title, board, pieces and options, for showing it.
    pub fn info(&self) -> &GameInfo {
        &self.0.info
    }

    /// The options that differ from their defaults.
    pub fn options(&self) -> &Options {
        &self.0.options
    }

    /// A hash of what affects play: not names, pictures, prices or clocks. It never changes for
    /// rules that stay the same.
    pub fn play_hash(&self) -> u64 {
        self.0.play_hash
    }

    /// The [`Rules::play_hash`] of the same file under its default options.
    pub fn default_play_hash(&self) -> u64 {
        self.0.default_play_hash
    }

    pub(crate) fn pgn_names(&self) -> &[(String, Options)] {
        &self.spec().file.pgn_names
    }

    pub(crate) fn mechanisms(&self) -> &[Arc<dyn Mechanism>] {
        &self.0.mechanisms
    }

    pub(crate) fn compiled(&self) -> &Compiled {
        &self.0.compiled
    }

    pub(crate) fn spec(&self) -> &Spec {
        match self.compiled() {
            Compiled::Narrow(start) => &start.tables.spec,
            Compiled::Wide(start) => &start.tables.spec,
        }
    }
}

impl fmt::Debug for Rules {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "Rules({}, {:?})", self.info().id, self.options())
    }
}
