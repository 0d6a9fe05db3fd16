//! Is a game fair? Zen plays itself, and the games are summed up.

mod armies;
mod values;

use std::ops::ControlFlow;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use fastrand::Rng;
use khagan_rules::view::PieceView;
use khagan_rules::{Game, Outcome, Side};
use serde::Serialize;

pub use armies::{Armies, Fielded};
pub use values::PieceValue;

use crate::{Engine, Level, Limits, Score, opening, workers};

/// Random moves at the start, so that the games differ.
const RANDOM_PLIES: usize = 4;
/// A game that gets this long is stopped, and counts as a draw.
const LONGEST_GAME: usize = 600;
/// How many moves' worth of search goes into looking for a forced win.
const FORCED_WIN_EFFORT: u64 = 200;
const Z_95: f64 = 1.96;

/// A series of games from one start.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Trial {
    /// The rules, and the position that the games begin from unless they are drafted.
    pub start: Game,
    /// Zen drafts each game's armies, if the rules have a draft.
    pub drafts: bool,
    /// How the armies are chosen, where they are drafted.
    pub armies: Armies,
    /// The draft's price limit, if not its default.
    pub price_limit: Option<u16>,
    /// How many to play.
    pub games: u32,
    /// Searched for each move.
    pub nodes: u64,
    /// How many are played at once.
    pub threads: usize,
    /// The same seed gives the same games.
    pub seed: u64,
}

/// A share from 0 to 1, with its 95% interval.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Share {
    /// The share in the games that were played.
    pub value: f64,
    /// The interval's lower end.
    pub low: f64,
    /// The interval's upper end.
    pub high: f64,
}

/// How often games ended in one way.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct EndingCount {
    /// `None` for games that were stopped for their length.
    pub outcome: Option<Outcome>,
    /// Who won and why, in the game's own words.
    pub sentence: String,
    /// How many ended so.
    pub games: u32,
}

/// A win that no defence prevents, from the first position.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct ForcedWin {
    /// The side that has it.
    pub winner: Side,
    /// How many of its own moves it needs.
    pub moves: u32,
    /// In SAN.
    pub line: Vec<String>,
}

/// What the games of a [`Trial`] show. Pairs are White's, then Black's.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Report {
    /// How many were finished.
    pub games: u32,
    /// How many each side won.
    pub wins: [u32; 2],
    /// Each side's share of the points.
    pub scores: [Share; 2],
    /// The share of games that nobody won.
    pub draws: Share,
    /// Each game's plies, shortest first.
    pub lengths: Vec<u32>,
    /// The most common first.
    pub endings: Vec<EndingCount>,
    /// Empty if the games do not tell.
    pub piece_values: Vec<PieceValue>,
    /// The names of the pieces whose values need more games.
    pub unvalued: Vec<String>,
    /// Set if a search of the first position found one.
    pub forced_win: Option<ForcedWin>,
    /// Empty unless the armies were drafted.
    pub fielded: Vec<Fielded>,
}

impl Share {
    /// Wilson's interval, which stays honest at 0 and 1. `variance` is that of one game.
    fn new(value: f64, variance: f64, games: u32) -> Share {
        let (n, z2) = (f64::from(games.max(1)), Z_95 * Z_95);
        let centre = (value + z2 / (2.0 * n)) / (1.0 + z2 / n);
        let half = Z_95 * (variance / n + z2 / (4.0 * n * n)).sqrt() / (1.0 + z2 / n);
        Share { value, low: (centre - half).max(0.0), high: (centre + half).min(1.0) }
    }
}

impl Trial {
    /// 200 games at 5,000 nodes a move, on one thread.
    pub fn new(start: Game) -> Trial {
        Trial {
            start,
            drafts: true,
            armies: Armies::Drafted,
            price_limit: None,
            games: 200,
            nodes: 5000,
            threads: 1,
            seed: 1,
        }
    }

    /// `progress` hears how many games are done. Setting `stop` gives a report of those.
    pub fn run(&self, stop: &AtomicBool, mut progress: impl FnMut(u32)) -> Report {
        let forced_win = self.forced_win(stop);
        let mut games = Vec::new();
        let play = |engine: &mut Engine, number| (number, self.play(engine, number, stop));
        workers::run(
            self.threads,
            self.games.into(),
            || Engine::new(4),
            play,
            |(number, game)| {
                let Some(game) = game else { return ControlFlow::Break(()) };
                games.push((number, Played::new(&game)));
                progress(games.len() as u32);
                ControlFlow::Continue(())
            },
        );
        games.sort_by_key(|&(number, _)| number);
        let games: Vec<Played> = games.into_iter().map(|(_, played)| played).collect();
        self.report(&games, forced_win)
    }

    fn play(&self, engine: &mut Engine, number: u64, stop: &AtomicBool) -> Option<Game> {
        let mut rng = Rng::with_seed(self.seed.rotate_left(32) ^ number);
        let drafted =
            self.drafts.then(|| self.armies.start(&self.start, self.price_limit, &mut rng));
        let start = drafted.flatten().unwrap_or_else(|| self.start.clone());
        let mut game = opening::play_at_random(start, RANDOM_PLIES, &mut rng);
        engine.forget();
        engine.set_seed(rng.u64(..));
        while game.ply() < LONGEST_GAME && !stop.load(Relaxed) {
            let chosen =
                engine.choose(&game, Level::Master, Limits::default().nodes(self.nodes), stop);
            if chosen.is_none_or(|next| game.play(next).is_err()) {
                break;
            }
        }
        (!stop.load(Relaxed)).then_some(game)
    }

    fn forced_win(&self, stop: &AtomicBool) -> Option<ForcedWin> {
        let limits = Limits::default().nodes(self.nodes.saturating_mul(FORCED_WIN_EFFORT));
        let analysis = Engine::new(16).analyse(&self.start, limits, 1, stop, |_| {});
        let best = analysis.lines.first()?;
        let Score::Mate(moves) = best.score else { return None };
        let mut game = self.start.clone();
        let line = best.moves.iter().map_while(|&next| {
            let san = game.san(next);
            game.play(next).ok().map(|()| san)
        });
        let winner = if moves > 0 { self.start.turn() } else { !self.start.turn() };
        Some(ForcedWin { winner, moves: moves.unsigned_abs(), line: line.collect() })
    }

    fn report(&self, games: &[Played], forced_win: Option<ForcedWin>) -> Report {
        let count = games.len() as u32;
        let share = |part: u32| f64::from(part) / f64::from(count.max(1));
        let wins = Side::BOTH
            .map(|side| games.iter().filter(|game| game.winner() == Some(side)).count() as u32);
        let drawn = share(count - wins[0] - wins[1]);
        let score = |won: u32| {
            let mean = share(won) + drawn / 2.0;
            Share::new(mean, share(won) + drawn / 4.0 - mean * mean, count)
        };
        let mut lengths: Vec<u32> = games.iter().map(|game| game.plies).collect();
        lengths.sort_unstable();
        let info = self.start.rules().info();
        let drafted = games.iter().filter(|_| self.drafts && info.draft.is_some());
        let starts: Vec<&[PieceView]> = drafted.map(|game| &game.start[..]).collect();
        let (piece_values, vague): (Vec<_>, Vec<_>) =
            values::fit(info, games).into_iter().partition(PieceValue::is_supported);
        Report {
            games: count,
            wins,
            scores: wins.map(score),
            draws: Share::new(drawn, drawn * (1.0 - drawn), count),
            lengths,
            endings: endings(games),
            piece_values,
            unvalued: vague.into_iter().map(|piece| piece.name).collect(),
            fielded: armies::fielded(info, &starts),
            forced_win,
        }
    }
}

/// What is kept of a game.
struct Played {
    outcome: Option<Outcome>,
    sentence: String,
    plies: u32,
    start: Vec<PieceView>,
    balances: Vec<values::Balance>,
}

impl Played {
    fn new(game: &Game) -> Played {
        let unfinished =
            || format!("Stopped after {} moves, and counted as a draw.", LONGEST_GAME / 2);
        let mut start = game.clone();
        while start.undo().is_some() {}
        Played {
            start: start.view().pieces,
            outcome: game.outcome(),
            sentence: game.outcome().map_or_else(unfinished, |outcome| game.describe(outcome)),
            plies: game.ply() as u32,
            balances: values::balances(game),
        }
    }

    fn winner(&self) -> Option<Side> {
        self.outcome.and_then(|outcome| outcome.winner)
    }
}

fn endings(games: &[Played]) -> Vec<EndingCount> {
    let mut endings: Vec<EndingCount> = Vec::new();
    for game in games {
        match endings.iter_mut().find(|ending| ending.sentence == game.sentence) {
            Some(ending) => ending.games += 1,
            None => endings.push(EndingCount {
                outcome: game.outcome,
                sentence: game.sentence.clone(),
                games: 1,
            }),
        }
    }
    endings.sort_by_key(|ending| std::cmp::Reverse(ending.games));
    endings
}

#[cfg(test)]
mod tests {
    use khagan_rules::{Catalogue, Ending, Options};

    use super::*;

    fn trial(fen: &str, games: u32) -> Trial {
        let rules = Catalogue::built_in().get("chess").unwrap().rules(&Options::new()).unwrap();
        Trial { games, nodes: 300, ..Trial::new(Game::from_fen(&rules, fen).unwrap()) }
    }

    #[test]
    fn a_lopsided_start_is_found_unfair_and_the_seed_fixes_the_report() {
        let lopsided = trial("4k3/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQ - 0 1", 8);
        let report = lopsided.run(&AtomicBool::new(false), |_| {});
        assert_eq!((report.games, report.wins), (8, [8, 0]));
        assert!(report.scores[0].low > 0.5 && report.scores[0].low < 0.8, "{:?}", report.scores);
        assert_eq!(report.endings[0].outcome.unwrap().ending, Ending::Checkmate);
        assert_eq!(Trial { threads: 2, ..lopsided }.run(&AtomicBool::new(false), |_| {}), report);
    }

    #[test]
    fn a_forced_win_is_given_with_its_line() {
        let report =
            trial("7k/8/8/8/8/8/R7/1R2K3 w - - 0 1", 0).run(&AtomicBool::new(false), |_| {});
        let win = report.forced_win.unwrap();
        assert_eq!((win.winner, win.moves, win.line.len()), (Side::White, 2, 3));
        assert!(win.line[2].ends_with('#'));
    }

    #[test]
    fn stopping_keeps_the_games_that_were_finished() {
        let stop = AtomicBool::new(false);
        let trial = trial("4k3/8/8/8/8/8/8/QQ2K3 w - - 0 1", 50);
        assert_eq!(trial.run(&stop, |done| stop.store(done == 3, Relaxed)).games, 3);
    }

    #[test]
    fn the_interval_is_wilsons() {
        let share = Share::new(0.8, 0.16, 100);
        assert!((share.low - 0.7112).abs() < 1e-4 && (share.high - 0.8666).abs() < 1e-4);
    }
}
