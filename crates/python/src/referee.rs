//! The native base of `khagan.Game`: all that is asked at every move.

use std::sync::{Mutex, MutexGuard, PoisonError};

use khagan_rules::{Game, Move, Numbering, Trail};
use pyo3::prelude::*;
use pyo3::types::{PyList, PyString};

use crate::convert::{self, follow, json, spell};
use crate::errors::{FenError, MoveError, bad_move, raise};
use crate::variant::Rules;
use crate::{perft, worker};

/// The native base of `Game`.
#[pyclass(frozen, subclass, module = "khagan._native")]
pub struct Referee {
    pub rules: Py<Rules>,
    /// No Python code may run while it is locked, not even the collector: that could hand the GIL
    /// to a thread that wants this lock.
    state: Mutex<State>,
}

struct State {
    game: Game,
    /// The present position's legal moves with their numbers, if they have been asked for.
    listed: Vec<(Move, u32)>,
}

impl State {
    fn list(&mut self, numbering: &Numbering) {
        if self.listed.is_empty() {
            numbering.list_legal(&self.game, &mut self.listed);
        }
    }
}

#[derive(FromPyObject)]
enum Origin {
    Start(Py<Rules>),
    Copy(Py<Referee>),
}

impl Referee {
    pub fn of(rules: Py<Rules>, game: Game) -> Referee {
        Referee { rules, state: Mutex::new(State { game, listed: Vec::new() }) }
    }

    fn lock(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn read<T>(&self, ask: impl FnOnce(&Game) -> T) -> T {
        ask(&self.lock().game)
    }

    fn change<T>(&self, act: impl FnOnce(&mut Game) -> T) -> T {
        let mut state = self.lock();
        state.listed.clear();
        act(&mut state.game)
    }

    /// For work without the GIL, during which the game may go on.
    pub fn snapshot(&self) -> Game {
        self.read(Game::clone)
    }

    fn rewrite(
        &self,
        py: Python,
        text: &str,
        write: fn(&Game, Move) -> String,
    ) -> PyResult<String> {
        let written = self.read(|game| game.parse_move(text).map(|found| write(game, found)));
        written.map_err(|error| bad_move(py, error))
    }

    fn history(&self, write: fn(&Game, Move) -> String) -> Vec<String> {
        self.read(|game| spell(game.at(0), game.moves(), write))
    }
}

#[pymethods]
impl Referee {
    /// From rules and a FEN, or as another game stood after some moves.
    #[new]
    #[pyo3(signature = (origin, fen=None, ply=None))]
    fn new(py: Python, origin: Origin, fen: Option<&str>, ply: Option<usize>) -> PyResult<Referee> {
        Ok(match origin {
            Origin::Start(rules) => {
                let game = Game::start(&rules.get().rules, fen).map_err(raise::<FenError>)?;
                Referee::of(rules, game)
            }
            Origin::Copy(other) => {
                let game =
                    other.get().read(|game| ply.map_or_else(|| game.clone(), |ply| game.at(ply)));
                Referee::of(other.get().rules.clone_ref(py), game)
            }
        })
    }

    /// Every legal move in UCI, in no set order. Empty once the game is over.
    fn legal_moves<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        let (rules, mut state) = (self.rules.get(), self.lock());
        state.list(&rules.numbering);
        let text =
            |&(legal, number): &(Move, u32)| rules.text(py, number, || state.game.uci(legal));
        let texts: Vec<_> = state.listed.iter().map(text).collect();
        drop(state);
        PyList::new(py, texts)
    }

    /// The SAN of each of `legal_moves()`, in the same order.
    fn legal_sans(&self) -> Vec<String> {
        self.read(Game::legal_sans)
    }

    /// Plays a move in UCI or SAN, or raises `MoveError` and leaves the game as it was.
    #[pyo3(signature = (r#move, /))]
    fn play(&self, r#move: &Bound<PyString>) -> PyResult<()> {
        let (rules, mut state) = (self.rules.get(), self.lock());
        // A string that `legal_moves` has just handed out needs no reading.
        let listed = state.listed.iter().find(|&&(_, number)| rules.is_text(number, r#move));
        if let Some(&(legal, _)) = listed {
            state.listed.clear();
            state.game.play_unchecked(legal);
            return Ok(());
        }
        drop(state);
        let text = r#move.to_str()?;
        self.change(|game| game.parse_move(text).map(|legal| game.play_unchecked(legal)))
            .map_err(|error| bad_move(r#move.py(), error))
    }

    /// Takes back the last move, and returns it in UCI.
    fn undo(&self) -> PyResult<String> {
        self.change(|game| game.undo().map(|last| game.uci(last)))
            .ok_or_else(|| raise::<MoveError>("there is no move to take back"))
    }

    /// Sets aside a draw that elsewhere waits for a claim, such as by repetition. The next move is
    /// judged anew.
    fn play_on(&self) {
        self.change(Game::play_on);
    }

    /// A legal move, given in either notation, in UCI.
    #[pyo3(signature = (r#move, /))]
    fn uci(&self, py: Python, r#move: &str) -> PyResult<String> {
        self.rewrite(py, r#move, Game::uci)
    }

    /// A legal move, given in either notation, in SAN.
    #[pyo3(signature = (r#move, /))]
    fn san(&self, py: Python, r#move: &str) -> PyResult<String> {
        self.rewrite(py, r#move, Game::san)
    }

    /// The squares on which a side could capture, whatever stands there, pins aside.
    fn attacked_by(&self, side: &str) -> PyResult<Vec<String>> {
        let side = convert::side(side)?;
        Ok(self.read(|game| game.attacked_by(side)))
    }

    /// Whether a side wins if the other runs out of time.
    fn can_win(&self, side: &str) -> PyResult<bool> {
        let side = convert::side(side)?;
        Ok(self.read(|game| game.can_win(side)))
    }

    /// The present position.
    #[getter]
    fn fen(&self) -> String {
        self.read(Game::fen)
    }

    /// The first position.
    #[getter]
    fn start_fen(&self) -> String {
        self.read(Game::start_fen)
    }

    /// "white" or "black". In some games a side moves several times running.
    #[getter]
    fn turn(&self) -> &'static str {
        self.read(Game::turn).key()
    }

    /// How many moves have been played.
    #[getter]
    fn ply(&self) -> usize {
        self.read(Game::ply)
    }

    /// The moves so far, in UCI.
    #[getter]
    fn moves(&self) -> Vec<String> {
        self.history(Game::uci)
    }

    /// The moves so far, in SAN.
    #[getter]
    fn sans(&self) -> Vec<String> {
        self.history(Game::san)
    }

    /// Every position so far, from the first to the present one.
    #[getter]
    fn fens(&self) -> Vec<String> {
        self.read(Game::fens)
    }

    /// "1-0", "0-1" or "1/2-1/2", or None while the game goes on.
    #[getter]
    fn result(&self) -> Option<&'static str> {
        self.read(Game::outcome).map(|outcome| outcome.score())
    }

    /// "white" or "black", or None in a draw and while the game goes on.
    #[getter]
    fn winner(&self) -> Option<&'static str> {
        Some(self.read(Game::outcome)?.winner?.key())
    }

    /// The rule that ended the game, such as "checkmate" or "repetition", or None.
    #[getter]
    fn ending(&self) -> Option<String> {
        let name = serde_json::to_value(self.read(Game::outcome)?.ending).ok()?;
        name.as_str().map(String::from)
    }

    /// A sentence that says who won and why, or None while the game goes on.
    #[getter]
    fn verdict(&self) -> Option<String> {
        self.read(|game| game.outcome().map(|outcome| game.describe(outcome)))
    }

    /// Whether the side to move is in check.
    #[getter]
    fn in_check(&self) -> bool {
        self.read(|game| with_board!(game, |tables, all| all[all.len() - 1].in_check(tables)))
    }

    /// A 64-bit hash, which is equal for positions that count as a repetition.
    #[getter]
    fn key(&self) -> u64 {
        self.read(|game| with_board!(game, |_tables, all| all[all.len() - 1].hash()))
    }

    /// Whether the rules hide a part of the board from the players just now.
    #[getter]
    fn has_secrets(&self) -> bool {
        self.read(Game::has_secrets)
    }

    #[getter]
    fn _rules(&self, py: Python) -> Py<Rules> {
        self.rules.clone_ref(py)
    }

    fn _legal_numbers(&self) -> Vec<u32> {
        let mut state = self.lock();
        state.list(&self.rules.get().numbering);
        state.listed.iter().map(|&(_, number)| number).collect()
    }

    fn _follow(&self, py: Python, moves: Vec<String>) -> PyResult<()> {
        self.change(|game| moves.iter().try_for_each(|text| follow(game, text).map(drop)))
            .map_err(|error| bad_move(py, error))
    }

    /// Without a side, nothing is hidden.
    fn _view(&self, side: Option<&str>, with_moves: bool) -> PyResult<String> {
        let side = side.map(convert::side).transpose()?;
        json(&self.read(|game| {
            let mut view =
                if with_moves { game.view() } else { game.board_view(&mut Trail::default()) };
            if side.is_some() {
                game.conceal(&mut view, side);
            }
            view
        }))
    }

    fn _divide(&self, py: Python, depth: u8) -> PyResult<Vec<(String, u64)>> {
        let game = self.snapshot();
        worker::run::<_, ()>(py, |stop, _| perft::divide(&game, depth, stop), |_| Ok(false))
    }
}
