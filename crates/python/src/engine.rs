//! Zen's searches and picks.

use std::path::PathBuf;
use std::sync::atomic::AtomicBool;
use std::sync::{Mutex, MutexGuard, PoisonError};

use khagan_rules::Game;
use khagan_rules::draft::Army;
use khagan_zen::draft::Drafter;
use khagan_zen::{Analysis, Level, Net, Nets, Score};
use pyo3::prelude::*;

use crate::convert::{duration, side, spell};
use crate::draft::Draft;
use crate::errors::{Error, MoveError, NetError, bad_move, raise};
use crate::referee::Referee;
use crate::variant::Rules;
use crate::worker;

#[pyclass(frozen, module = "khagan._native")]
pub struct Limits(khagan_zen::Limits);

#[pymethods]
impl Limits {
    #[new]
    fn new(
        time: Option<f64>,
        depth: Option<u32>,
        nodes: Option<u64>,
        clock: Option<f64>,
        increment: f64,
    ) -> PyResult<Limits> {
        let mut limits = match time {
            Some(f64::INFINITY) => khagan_zen::Limits::infinite(),
            Some(time) => khagan_zen::Limits::default().move_time(duration("time", time)?),
            None => khagan_zen::Limits::default(),
        };
        let increment = duration("increment", increment)?;
        if let Some(clock) = clock {
            limits = limits.clock(duration("clock", clock)?, increment);
        }
        limits = depth.map_or(limits, |depth| limits.depth(depth));
        Ok(Limits(nodes.map_or(limits, |nodes| limits.nodes(nodes))))
    }
}

/// Centipawns, mate, expectation, and the moves in UCI and in SAN.
type Line = (Option<i32>, Option<i32>, f32, Vec<String>, Vec<String>);
/// Depth, nodes, seconds and lines.
type Found = (u32, u64, f64, Vec<Line>);

fn found(game: &Game, analysis: &Analysis) -> Found {
    let line = |line: &khagan_zen::Line| {
        let (centipawns, mate) = match line.score {
            Score::Centipawns(value) => (Some(value), None),
            Score::Mate(moves) => (None, Some(moves)),
        };
        let both = spell(game.clone(), &line.moves, |game, next| (game.uci(next), game.san(next)));
        let (moves, sans) = both.into_iter().unzip();
        (centipawns, mate, line.score.expectation(), moves, sans)
    };
    let lines = analysis.lines.iter().map(line).collect();
    (analysis.depth, analysis.nodes, analysis.time.as_secs_f64(), lines)
}

#[pyclass(frozen, module = "khagan._native")]
pub struct Engine {
    /// It is only ever waited for without the GIL.
    engine: Mutex<khagan_zen::Engine>,
    level: Level,
    own_net: Option<(PathBuf, Net)>,
}

fn refuse_net(path: &std::path::Path, why: khagan_zen::NetError) -> PyErr {
    raise::<NetError>(format!("The net {} is refused: {why}", path.display()))
}

fn is_set(event: Option<&Bound<PyAny>>) -> PyResult<bool> {
    event.map_or(Ok(false), |event| event.call_method0("is_set")?.is_truthy())
}

fn going_on(py: Python, game: &Referee) -> PyResult<Game> {
    let game = game.snapshot();
    match game.outcome() {
        // The rules refuse any move, with the sentence that says how the game ended.
        Some(_) => game.parse_uci("").map(|_| game.clone()).map_err(|error| bad_move(py, error)),
        None => Ok(game),
    }
}

impl Engine {
    fn lock(&self) -> MutexGuard<'_, khagan_zen::Engine> {
        self.engine.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn drafter<'a>(&self, draft: &'a Draft) -> Drafter<'a> {
        let own = self.own_net.as_ref().map(|(_, net)| Nets::none().with(net.clone()));
        Drafter::new(&draft.0, &own.unwrap_or_else(Nets::built_in))
    }
}

#[pymethods]
impl Engine {
    #[new]
    fn new(
        level: &str,
        hash_mb: usize,
        threads: usize,
        seed: u64,
        net: Option<PathBuf>,
    ) -> PyResult<Engine> {
        let level = level.parse().map_err(raise::<Error>)?;
        let mut engine = khagan_zen::Engine::new(hash_mb);
        let mut own_net = None;
        if let Some(path) = net {
            let net = Net::load(&path).map_err(|why| refuse_net(&path, why))?;
            engine = engine.with_nets(Nets::none().with(net.clone()));
            own_net = Some((path, net));
        }
        engine.set_threads(threads);
        engine.set_seed(seed);
        Ok(Engine { engine: Mutex::new(engine), level, own_net })
    }

    #[staticmethod]
    fn levels() -> Vec<String> {
        Level::ALL.iter().map(|level| level.to_string().to_lowercase()).collect()
    }

    #[getter]
    fn level(&self) -> String {
        self.level.to_string().to_lowercase()
    }

    fn check_net(&self, rules: &Rules) -> PyResult<()> {
        let Some((path, net)) = &self.own_net else { return Ok(()) };
        net.check(&rules.rules).map_err(|why| refuse_net(path, why))
    }

    fn forget(&self, py: Python) {
        py.detach(|| self.lock().forget());
    }

    fn army(&self, py: Python, draft: &Draft, of: &str, seed: u64) -> PyResult<Army> {
        let side = side(of)?;
        Ok(py.detach(|| self.drafter(draft).army_at(self.level, side, seed)))
    }

    fn supers(&self, py: Python, draft: &Draft, of: &str, seed: u64) -> PyResult<Vec<String>> {
        let side = side(of)?;
        Ok(py.detach(|| self.drafter(draft).supers(side, seed)))
    }

    fn choose(
        &self,
        py: Python,
        game: &Referee,
        limits: &Limits,
        stop: Option<&Bound<PyAny>>,
    ) -> PyResult<String> {
        let game = going_on(py, game)?;
        let chosen = worker::run::<_, ()>(
            py,
            |flag, _| self.lock().choose(&game, self.level, limits.0, flag),
            |_| is_set(stop),
        )?;
        chosen.map(|it| game.uci(it)).ok_or_else(|| raise::<MoveError>("there is no legal move"))
    }

    fn analyse(
        &self,
        py: Python,
        game: &Referee,
        limits: &Limits,
        lines: usize,
        stop: Option<&Bound<PyAny>>,
        progress: Option<&Bound<PyAny>>,
    ) -> PyResult<Found> {
        let game = going_on(py, game)?;
        let search = |flag: &AtomicBool, report: &dyn Fn(Analysis)| {
            self.lock().analyse(&game, limits.0, lines, flag, |so_far| report(so_far.clone()))
        };
        let watch = |report: Option<Analysis>| {
            if let (Some(so_far), Some(progress)) = (report, progress) {
                progress.call1((found(&game, &so_far),))?;
            }
            is_set(stop)
        };
        Ok(found(&game, &worker::run(py, search, watch)?))
    }
}
