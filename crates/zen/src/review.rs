//! Goes over a game's moves: how each changed the chances, and what was better.
//!
//! A [`Review`] advances one search at a time, so that its caller can let other work go first.

use std::ops::Range;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use khagan_rules::{Game, Move, Side};

use crate::{Engine, Limits, Score};

/// The least loss of expected points that earns each name, the worst first.
const FAULTS: [(f32, Fault); 3] =
    [(0.20, Fault::Blunder), (0.12, Fault::Mistake), (0.06, Fault::Inaccuracy)];
/// A side that expects this many points has the upper hand.
const UPPER_HAND: f32 = 0.65;

/// How bad a move was, by the expected points that it gave away.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fault {
    /// At least 0.06 of a point.
    Inaccuracy,
    /// At least 0.12 of a point.
    Mistake,
    /// At least 0.2 of a point.
    Blunder,
}

/// Zen's opinion of one position.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Opinion {
    /// The side to move.
    pub turn: Side,
    /// For the side to move. `None` when the game is over.
    pub score: Option<Score>,
    /// The points that White can expect, from 0 to 1.
    pub white_expects: f32,
    /// The best play from here.
    pub line: Vec<Move>,
}

/// One move of the game, judged.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Judgement {
    /// How many moves came before it.
    pub ply: usize,
    /// Of the position in which it was played.
    pub before: Opinion,
    /// Of the position that it led to.
    pub after: Opinion,
    /// The expected points that it gave away.
    pub loss: f32,
    /// `None` for a move that lost too little to be blamed.
    pub fault: Option<Fault>,
    /// It changed who has the upper hand.
    pub turning_point: bool,
}

/// A game's moves as they are being judged.
///
/// ```
/// use std::sync::atomic::AtomicBool;
/// use khagan_rules::{Catalogue, Game, Options};
/// use khagan_zen::review::{Fault, Review};
/// use khagan_zen::{Engine, Limits};
///
/// let mut game = Game::new(&Catalogue::built_in().get("chess")?.rules(&Options::new())?);
/// for text in ["f3", "e5", "g4", "Qh4#"] {
///     game.play(game.parse_move(text)?)?;
/// }
/// let mut review = Review::new(game, 0..4, Limits::default().depth(4));
/// let mut zen = Engine::new(1);
/// while !review.is_done() {
///     review.step(&mut zen, &AtomicBool::new(false));
/// }
/// assert_eq!(review.finish()[2].fault, Some(Fault::Blunder));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Review {
    game: Game,
    plies: Range<usize>,
    limits: Limits,
    /// From the last position backwards, so that each search knows what came of the move played.
    opinions: Vec<Opinion>,
    judged: Vec<Judgement>,
}

impl Opinion {
    /// `None` if `stop` was set before the search had ended.
    fn of(game: &Game, engine: &mut Engine, limits: Limits, stop: &AtomicBool) -> Option<Opinion> {
        let turn = game.turn();
        if let Some(outcome) = game.outcome() {
            let white_expects = outcome.winner.map_or(0.5, |side| f32::from(side == Side::White));
            return Some(Opinion { turn, score: None, white_expects, line: Vec::new() });
        }
        let best = engine.analyse(game, limits, 1, stop, |_| {}).lines.into_iter().next();
        let best = best.filter(|_| !stop.load(Relaxed))?;
        let white_expects = seen_by(turn, best.score.expectation());
        Some(Opinion { turn, score: Some(best.score), white_expects, line: best.moves })
    }

    fn expects(&self, side: Side) -> f32 {
        seen_by(side, self.white_expects)
    }

    fn upper_hand(&self) -> Option<Side> {
        Side::BOTH.into_iter().find(|&side| self.expects(side) >= UPPER_HAND)
    }
}

/// Turns White's points into `side`'s, or back.
fn seen_by(side: Side, points: f32) -> f32 {
    if side == Side::White { points } else { 1.0 - points }
}

fn fault_of(loss: f32) -> Option<Fault> {
    FAULTS.iter().find(|&&(least, _)| loss >= least).map(|&(_, fault)| fault)
}

impl Review {
    /// A review of those moves of `plies` that the game has. Each search keeps to `limits`.
    pub fn new(game: Game, plies: Range<usize>, limits: Limits) -> Review {
        let end = plies.end.min(game.ply());
        let plies = plies.start.min(end)..end;
        Review { game, plies, limits, opinions: Vec::new(), judged: Vec::new() }
    }

    /// Whether every move has been judged, so that [`Review::step`] has nothing left to do.
    pub fn is_done(&self) -> bool {
        self.judged.len() == self.plies.len()
    }

    /// Does one search at most. One that `stop` cuts short is done again by the next step.
    pub fn step(&mut self, engine: &mut Engine, stop: &AtomicBool) {
        if self.is_done() {
            return;
        }
        if self.opinions.len() < self.judged.len() + 2 {
            let game = self.position(self.plies.end - self.opinions.len());
            self.opinions.extend(Opinion::of(&game, engine, self.limits, stop));
        } else {
            let judgement = self.judge(engine, stop);
            self.judged.extend(judgement);
        }
    }

    /// The moves that have been judged, in their order.
    pub fn finish(mut self) -> Vec<Judgement> {
        self.judged.reverse();
        self.judged
    }

    fn position(&self, ply: usize) -> Game {
        let mut game = self.game.at(ply);
        if ply < self.game.ply() {
            game.play_on();
        }
        game
    }

    fn judge(&self, engine: &mut Engine, stop: &AtomicBool) -> Option<Judgement> {
        let [.., after, before] = &self.opinions[..] else { return None };
        let (ply, mover) = (self.plies.end - self.judged.len() - 1, before.turn);
        let mut loss = 0.0;
        if let Some(&best) = before.line.first().filter(|&&best| best != self.game.moves()[ply]) {
            loss = (before.expects(mover) - after.expects(mover)).max(0.0);
            if fault_of(loss).is_some() {
                // The move played was seen one ply deeper. The better one must stand the same look.
                let mut other = self.position(ply);
                other.play(best).ok()?;
                let instead = Opinion::of(&other, engine, self.limits, stop)?;
                loss = loss.min(instead.expects(mover) - after.expects(mover)).max(0.0);
            }
        }
        let fault = fault_of(loss);
        let turning_point =
            fault >= Some(Fault::Mistake) && before.upper_hand() != after.upper_hand();
        let (before, after) = (before.clone(), after.clone());
        Some(Judgement { ply, before, after, loss, fault, turning_point })
    }
}

#[cfg(test)]
mod tests {
    use khagan_rules::Catalogue;

    use super::*;

    fn review(moves: &str, plies: Range<usize>) -> Review {
        let rules = Catalogue::built_in().get("chess").unwrap().rules(&Default::default()).unwrap();
        let mut game = Game::new(&rules);
        for text in moves.split(' ') {
            game.play_on();
            game.play(game.parse_move(text).unwrap()).unwrap();
        }
        Review::new(game, plies, Limits::default().depth(4))
    }

    /// Every other step is cut short, as by a live game.
    fn finish(mut review: Review) -> Vec<Judgement> {
        let mut engine = Engine::new(1);
        while !review.is_done() {
            review.step(&mut engine, &AtomicBool::new(true));
            review.step(&mut engine, &AtomicBool::new(false));
        }
        review.finish()
    }

    #[test]
    fn the_move_that_allows_mate_is_the_blunder_and_the_turning_point() {
        let judged = finish(review("e4 e5 Bc4 Nc6 Qh5 Nf6 Qxf7#", 4..99));
        assert_eq!(judged.iter().map(|it| it.ply).collect::<Vec<_>>(), [4, 5, 6]);
        let (blunder, mate) = (&judged[1], &judged[2]);
        assert_eq!((blunder.fault, blunder.turning_point), (Some(Fault::Blunder), true));
        assert_eq!(blunder.after.score, Some(Score::Mate(1)));
        assert_eq!((mate.fault, mate.after.score, mate.after.white_expects), (None, None, 1.0));
    }

    #[test]
    fn moves_after_an_unclaimed_draw_are_judged_too() {
        let judged = finish(review("Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1 Ng8 e4", 8..9));
        assert!(!judged[0].before.line.is_empty());
    }
}
