//! Matches between UCI engines, in any game.

mod process;
mod referee;
mod tally;

use std::fmt;
use std::ops::ControlFlow;
use std::time::Duration;

use khagan_rules::{Game, Rules, Side};

pub use process::{Answer, EngineError, Process, Program};
use referee::{End, Seat};
pub use tally::{Elo, Sprt, Tally};

use crate::{Engine, opening, workers};

/// One of the two who play a [`Match`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Player {
    /// What errors and results call it.
    pub name: String,
    /// `None` for a player that moves at random.
    pub program: Option<Program>,
}

impl Player {
    /// A player that runs `program`, or without one moves at random.
    pub fn new(name: String, program: Option<Program>) -> Player {
        Player { name, program }
    }
}

/// How much thought each move gets.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Pace {
    /// Each engine shares out its own time.
    Clock {
        /// What a player has at the start.
        base: Duration,
        /// What each move adds.
        increment: Duration,
    },
    /// The same time for every move.
    MoveTime(Duration),
    /// This many positions for every move.
    Nodes(u64),
    /// This many plies for every move.
    Depth(u32),
}

/// A match. Each opening is played twice, with the players changing sides.
#[derive(Clone)]
#[non_exhaustive]
pub struct Match {
    /// The game that is played, with its options.
    pub rules: Rules,
    /// Scores are counted for the first.
    pub players: [Player; 2],
    /// The same for both players.
    pub pace: Pace,
    /// How many openings are played, at most.
    pub pairs: u32,
    /// Used in turn. If there are none, random openings that Zen finds fair are made.
    pub openings: Vec<Game>,
    /// The length of those random openings.
    pub opening_plies: usize,
    /// Where the start is lopsided, they go on until the favoured side has thrown its lead away.
    pub handicap: bool,
    /// A game ends once both engines have put the winner this many centipawns ahead for three moves.
    pub resign_at: Option<u16>,
    /// Ends the match as soon as it has a verdict.
    pub sprt: Option<Sprt>,
    /// The games that are played at once.
    pub concurrency: usize,
    /// The same seed gives the same openings.
    pub seed: u64,
}

/// How a player lost off the board.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Forfeit {
    /// Its clock ran out.
    Time,
    /// It answered with this text, which is no legal move.
    IllegalMove(String),
    /// Its process ended or failed.
    Crash,
}

impl fmt::Display for Forfeit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Forfeit::Time => f.write_str("ran out of time"),
            Forfeit::IllegalMove(text) => write!(f, "made the illegal move {text:?}"),
            Forfeit::Crash => f.write_str("crashed"),
        }
    }
}

/// A finished game of a match.
#[derive(Clone)]
#[non_exhaustive]
pub struct Record {
    /// With all its moves, the opening's too.
    pub game: Game,
    /// The opening's number, from one.
    pub round: u32,
    /// Which of the match's players had White, and which Black.
    pub players: [usize; 2],
    /// `None` for a draw. A forfeit or a resignation counts, though the board may not show it.
    pub winner: Option<Side>,
    /// By the side to move.
    pub forfeit: Option<Forfeit>,
}

/// An engine that could not be brought to play.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{player} cannot play: {cause}")]
pub struct MatchError {
    player: String,
    cause: EngineError,
}

impl Match {
    /// A hundred pairs of games, one at a time.
    pub fn new(rules: Rules, players: [Player; 2], pace: Pace) -> Match {
        Match {
            rules,
            players,
            pace,
            pairs: 100,
            openings: Vec::new(),
            opening_plies: 4,
            handicap: true,
            resign_at: None,
            sprt: None,
            concurrency: 1,
            seed: 1,
        }
    }

    /// Plays the match. `report` hears of each pair of games, with the score so far.
    pub fn play(&self, mut report: impl FnMut(&[Record; 2], &Tally)) -> Result<Tally, MatchError> {
        let mut tally = Tally::default();
        let gather = |pair: Result<[Record; 2], MatchError>| {
            let pair = match pair {
                Ok(pair) => pair,
                Err(error) => return ControlFlow::Break(Err(error)),
            };
            tally.add_pair(pair.each_ref().map(Record::first_players_half_points));
            report(&pair, &tally);
            match self.sprt.and_then(|sprt| sprt.verdict(&tally)) {
                Some(_) => ControlFlow::Break(Ok(())),
                None => ControlFlow::Continue(()),
            }
        };
        let seats = || self.players.each_ref().map(Seat::new);
        let play = |seats: &mut [Seat; 2], number| self.play_pair(seats, number as u32);
        workers::run(self.concurrency, self.pairs.into(), seats, play, gather).transpose()?;
        Ok(tally)
    }

    fn play_pair(&self, seats: &mut [Seat; 2], number: u32) -> Result<[Record; 2], MatchError> {
        let mut rng = fastrand::Rng::with_seed(self.seed.rotate_left(32) ^ u64::from(number));
        let opening = match self.openings.len() {
            0 => {
                let (plies, judge) = (self.opening_plies, &mut Engine::new(1));
                opening::fair(&self.rules, plies, self.handicap && plies > 0, judge, &mut rng)
            }
            count => self.openings[number as usize % count].clone(),
        };
        let mut play = |players: [usize; 2]| {
            for (seat, player) in seats.iter_mut().zip(&self.players) {
                seat.prepare(&opening)
                    .map_err(|cause| MatchError { player: player.name.clone(), cause })?;
            }
            let (mut game, mut sides) = (opening.clone(), seats.each_mut());
            sides.rotate_left(players[0]);
            let (winner, forfeit) = match referee::play(&mut game, &mut sides, self, &mut rng) {
                End::OnBoard => (game.outcome().and_then(|outcome| outcome.winner), None),
                End::Agreed(winner) => (Some(winner), None),
                End::Forfeit(Forfeit::Time) if !game.can_win(!game.turn()) => {
                    (None, Some(Forfeit::Time))
                }
                End::Forfeit(forfeit) => (Some(!game.turn()), Some(forfeit)),
            };
            Ok(Record { game, round: number + 1, players, winner, forfeit })
        };
        Ok([play([0, 1])?, play([1, 0])?])
    }
}

impl Record {
    fn first_players_half_points(&self) -> usize {
        self.winner.map_or(1, |winner| if self.players[winner] == 0 { 2 } else { 0 })
    }
}
