//! Zen's front door.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use khagan_rules::{Game, Move, Rules};

use crate::eval::Knowledge;
use crate::manner::Manner;
use crate::net::Nets;
use crate::search::{self, Memory, Request, Table, Techniques};
use crate::{Analysis, Instant, Level, Limits, blind};

pub(crate) const MEGABYTE: usize = 1 << 20;
/// How many games' piece values and nets an engine keeps at hand.
const GAMES_KEPT: usize = 32;
/// For this many plies from the start, Master picks among moves that are nearly as good.
const VARIED_PLIES: usize = 6;

/// Zen. One engine plays any number of games in turn, and has no thread while it is idle.
///
/// ```
/// use std::sync::atomic::AtomicBool;
/// use khagan_rules::{Catalogue, Game};
/// use khagan_zen::{Engine, Level, Limits};
///
/// let rules = Catalogue::built_in().get("horde")?.rules(&Default::default())?;
/// let mut game = Game::new(&rules);
/// let stop = AtomicBool::new(false);
/// let reply = Engine::new(16).choose(&game, Level::Master, Limits::default().depth(4), &stop);
/// game.play(reply.expect("the game is not over"))?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Engine {
    hash_bytes: usize,
    /// Made by the first search.
    table: Option<Table>,
    threads: usize,
    memories: Vec<Memory>,
    nets: Nets,
    known: Vec<Arc<Knowledge>>,
    pub(crate) techniques: Techniques,
    pub(crate) rng: fastrand::Rng,
}

impl Engine {
    /// An engine with the built-in nets and a table of `hash_mb` megabytes, which its first
    /// search allocates.
    pub fn new(hash_mb: usize) -> Engine {
        Engine {
            hash_bytes: hash_mb.saturating_mul(MEGABYTE),
            table: None,
            threads: 1,
            memories: Vec::new(),
            nets: Nets::built_in(),
            known: Vec::new(),
            techniques: Techniques::ALL,
            rng: fastrand::Rng::new(),
        }
    }

    pub(crate) fn set_nets(&mut self, nets: Nets) {
        self.nets = nets;
        self.known.clear();
        self.forget();
    }

    /// An engine with these nets in place of the built-in ones. A game that has none is judged
    /// by the evaluator derived from its rules.
    #[must_use]
    pub fn with_nets(mut self, nets: Nets) -> Engine {
        self.set_nets(nets);
        self
    }

    /// Searches on this many threads.
    pub fn set_threads(&mut self, threads: usize) {
        self.threads = threads.max(1);
    }

    /// Makes the choices that Zen leaves to chance repeatable.
    pub fn set_seed(&mut self, seed: u64) {
        self.rng.seed(seed);
    }

    /// Forgets what earlier searches found.
    pub fn forget(&mut self) {
        self.table.iter_mut().for_each(Table::clear);
        self.memories.iter_mut().for_each(Memory::clear);
    }

    /// Zen's move, or `None` if the game is over. Setting `stop` makes it answer at once. Where the
    /// rules hide something from a player, Zen does without it too.
    pub fn choose(
        &mut self,
        game: &Game,
        level: Level,
        limits: Limits,
        stop: &AtomicBool,
    ) -> Option<Move> {
        self.play(game, level, Request::new(limits, stop), &mut |_| {}).best_move()
    }

    /// Like [`Engine::choose`], with the reasons: the move is the analysis's best. `progress` hears
    /// of each move that Zen would play if it had to stop there.
    pub fn choose_with_progress(
        &mut self,
        game: &Game,
        level: Level,
        limits: Limits,
        stop: &AtomicBool,
        mut progress: impl FnMut(&Analysis),
    ) -> Analysis {
        self.play(game, level, Request::new(limits, stop), &mut progress)
    }

    /// The best `lines` moves at full strength. `progress` hears of each depth as it is finished.
    ///
    /// ```
    /// # use std::sync::atomic::AtomicBool;
    /// # use khagan_rules::{Catalogue, Game, Options};
    /// # use khagan_zen::*;
    /// # let rules = Catalogue::built_in().get("chess")?.rules(&Options::new())?;
    /// let game = Game::from_fen(&rules, "7k/8/6K1/8/8/8/8/R7 w - - 0 1")?;
    /// let (limits, stop) = (Limits::default().depth(3), AtomicBool::new(false));
    /// let found = Engine::new(1).analyse(&game, limits, 2, &stop, |_| {});
    /// assert_eq!(found.score(), Some(Score::Mate(1)));
    /// assert_eq!(game.san(found.lines[0].moves[0]), "Ra8#");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn analyse(
        &mut self,
        game: &Game,
        limits: Limits,
        lines: usize,
        stop: &AtomicBool,
        mut progress: impl FnMut(&Analysis),
    ) -> Analysis {
        self.search(game, Request { lines, ..Request::new(limits, stop) }, &mut progress)
    }

    /// Like `choose`, with the reasons.
    pub(crate) fn play(
        &mut self,
        game: &Game,
        level: Level,
        request: Request,
        progress: &mut dyn FnMut(&Analysis),
    ) -> Analysis {
        match Manner::of(level) {
            _ if game.has_secrets() => {
                let analysis = blind::play(self, game, level, request);
                progress(&analysis);
                analysis
            }
            Some(manner) => {
                let analysis = manner.play(self, game, request);
                progress(&analysis);
                analysis
            }
            None => {
                let from_first_move = game.start_fen().split(' ').nth(5) == Some("1");
                let opening = from_first_move && game.moves().len() < VARIED_PLIES;
                let variety = (opening && request.lines == 1).then(|| self.rng.u64(..));
                self.search(game, Request { variety, playing: true, ..request }, progress)
            }
        }
    }

    pub(crate) fn search(
        &mut self,
        game: &Game,
        request: Request,
        progress: &mut dyn FnMut(&Analysis),
    ) -> Analysis {
        let started = Instant::now();
        let knowledge = self.prepare(game);
        let table = self.table.get_or_insert_with(|| Table::new(self.hash_bytes));
        table.begin_search();
        let job = search::Job {
            game,
            knowledge: &knowledge,
            table,
            techniques: request
                .limits
                .mate
                .map_or(self.techniques, |_| self.techniques.exhaustive())
                .for_game(game, &knowledge),
            request,
            started,
        };
        search::run(job, &mut self.memories, progress)
    }

    /// Does the allocating and loading that a search of this game needs.
    pub(crate) fn prepare(&mut self, game: &Game) -> Arc<Knowledge> {
        if self.table.is_none() {
            // Touching the table now spares the first search its page faults.
            self.table.insert(Table::new(self.hash_bytes)).clear();
        }
        self.memories.resize_with(self.threads, Memory::new);
        let play_hash = game.rules().play_hash();
        if let Some(known) = self.known.iter().find(|known| known.play_hash == play_hash) {
            return Arc::clone(known);
        }
        if self.known.len() == GAMES_KEPT {
            self.known.remove(0);
        }
        let knowledge = Arc::new(Knowledge::new(game, self.nets.find(game.rules())));
        self.known.push(Arc::clone(&knowledge));
        knowledge
    }

    pub(crate) fn set_hash_bytes(&mut self, bytes: usize) {
        self.hash_bytes = bytes;
        self.table = None;
    }

    /// Whether a net judges this game's positions.
    pub fn has_net(&self, rules: &Rules) -> bool {
        self.nets.find(rules).is_some()
    }
}
