//! Piece values, fitted by logistic regression of each game's result on its material.

use std::collections::BTreeMap;

use khagan_rules::view::GameInfo;
use khagan_rules::{Game, Side};
use serde::Serialize;

use super::{Played, Z_95};

/// A balance counts once it has lasted this many plies, and so is no half-finished exchange.
const SETTLED_PLIES: u32 = 4;
/// Keeps a piece that the games say little about near zero, with a wide margin.
const RIDGE: f64 = 0.05;
const NEWTON_STEPS: usize = 25;
const FEWEST_GAMES: usize = 5;

/// In units of the game's most numerous piece.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct PieceValue {
    /// With `*` after it for what holding its Super adds.
    pub letter: String,
    /// What the game calls the piece.
    pub name: String,
    /// The worth that best fits the games' results.
    pub value: f64,
    /// Half of the 95% interval.
    pub margin: f64,
    /// What the draft charges for it.
    pub price: Option<u16>,
}

impl PieceValue {
    /// Whether the games pin it down to within a unit, or to within half of itself.
    pub(super) fn is_supported(&self) -> bool {
        self.margin <= (self.value.abs() / 2.0).max(1.0)
    }
}

/// How many more of each piece White has than Black, and for how many plies that lasted.
pub(super) struct Balance {
    lead: BTreeMap<String, i32>,
    plies: u32,
}

fn lead(game: &Game) -> BTreeMap<String, i32> {
    let (view, mut lead) = (game.view(), BTreeMap::new());
    let mut count = |letter: String, side: Side| *lead.entry(letter).or_default() += [1, -1][side];
    for piece in view.pieces.iter().filter(|piece| piece.has_super) {
        count(format!("{}*", piece.letter), piece.side);
    }
    view.pieces.into_iter().for_each(|piece| count(piece.letter, piece.side));
    for (side, hand) in Side::BOTH.into_iter().zip(view.hands) {
        hand.into_iter().for_each(|letter| count(letter, side));
    }
    lead.retain(|_, lead| *lead != 0);
    lead
}

pub(super) fn balances(game: &Game) -> Vec<Balance> {
    let (mut earlier, mut balances) = (game.clone(), Vec::<Balance>::new());
    while earlier.undo().is_some() {
        let lead = lead(&earlier);
        match balances.last_mut() {
            Some(last) if last.lead == lead => last.plies += 1,
            _ => balances.push(Balance { lead, plies: 1 }),
        }
    }
    balances.retain(|balance| balance.plies >= SETTLED_PLIES);
    balances
}

/// One game: its points for White, and its positions' inputs with weights that add up to one.
struct Sample {
    points: f64,
    rows: Vec<(f64, Vec<f64>)>,
}

fn dot(left: &[f64], right: &[f64]) -> f64 {
    left.iter().zip(right).map(|(a, b)| a * b).sum()
}

impl Sample {
    /// The last input is always one: it takes up the advantage that is no piece's.
    fn new(game: &Played, letters: &[&str]) -> Sample {
        let total: u32 = game.balances.iter().map(|balance| balance.plies).sum();
        let row = |balance: &Balance| {
            let leads = letters
                .iter()
                .map(|&letter| balance.lead.get(letter).map_or(0.0, |&n| f64::from(n)));
            (f64::from(balance.plies) / f64::from(total), leads.chain([1.0]).collect())
        };
        Sample {
            points: game.winner().map_or(0.5, |side| [1.0, 0.0][side]),
            rows: game.balances.iter().map(row).collect(),
        }
    }

    /// Its gradient of the log-likelihood. Adds its curvature to `hessian`.
    fn slope(&self, weights: &[f64], hessian: &mut [Vec<f64>]) -> Vec<f64> {
        let mut gradient = vec![0.0; weights.len()];
        for (share, inputs) in &self.rows {
            let expected = 1.0 / (1.0 + (-dot(weights, inputs)).exp());
            for (at, input) in inputs.iter().enumerate().filter(|(_, input)| **input != 0.0) {
                gradient[at] += share * (self.points - expected) * input;
                let curve = share * expected * (1.0 - expected) * input;
                hessian[at].iter_mut().zip(inputs).for_each(|(cell, other)| *cell += curve * other);
            }
        }
        gradient
    }
}

/// Gauss-Jordan elimination. The ridge makes the matrix positive definite, so no pivot is zero.
fn solve(matrix: &[Vec<f64>], right: &[f64]) -> Vec<f64> {
    let mut rows: Vec<Vec<f64>> =
        matrix.iter().zip(right).map(|(row, &end)| [row, &[end][..]].concat()).collect();
    for at in 0..rows.len() {
        let pivot: Vec<f64> = rows[at].iter().map(|cell| cell / rows[at][at]).collect();
        for row in &mut rows {
            let factor = row[at];
            row.iter_mut().zip(&pivot).for_each(|(cell, part)| *cell -= factor * part);
        }
        rows[at] = pivot;
    }
    rows.iter().map(|row| row[right.len()]).collect()
}

struct Fit {
    weights: Vec<f64>,
    hessian: Vec<Vec<f64>>,
    /// One for each game.
    gradients: Vec<Vec<f64>>,
}

impl Fit {
    fn at(weights: Vec<f64>, samples: &[Sample]) -> Fit {
        let size = weights.len();
        let ridge_row =
            |row| (0..size).map(|column| if row == column { RIDGE } else { 0.0 }).collect();
        let mut hessian: Vec<Vec<f64>> = (0..size).map(ridge_row).collect();
        let gradients = samples.iter().map(|sample| sample.slope(&weights, &mut hessian)).collect();
        Fit { weights, hessian, gradients }
    }

    fn new(samples: &[Sample], size: usize) -> Fit {
        (0..NEWTON_STEPS).fold(Fit::at(vec![0.0; size], samples), |fit, _| {
            let slope =
                |at| fit.gradients.iter().map(|it| it[at]).sum::<f64>() - RIDGE * fit.weights[at];
            let step = solve(&fit.hessian, &(0..size).map(slope).collect::<Vec<_>>());
            let damping = step.iter().fold(1.0, |most: f64, part| most.max(part.abs()));
            Fit::at(
                fit.weights
                    .iter()
                    .zip(step)
                    .map(|(weight, step)| weight + step / damping)
                    .collect(),
                samples,
            )
        })
    }

    /// The standard error of a sum of weights. Games are independent; their positions are not.
    fn error(&self, factors: &[f64]) -> f64 {
        let direction = solve(&self.hessian, factors);
        let from_games: f64 = self.gradients.iter().map(|it| dot(it, &direction).powi(2)).sum();
        (from_games + RIDGE * dot(&direction, &direction)).sqrt()
    }
}

pub(super) fn fit(info: &GameInfo, games: &[Played]) -> Vec<PieceValue> {
    let varies = |letter: &&str| {
        let leads = |game: &Played| {
            game.balances.iter().map(|it| it.lead.get(*letter).copied()).collect::<Vec<_>>()
        };
        let usual = games.iter().flat_map(leads).last();
        games.iter().filter(|game| leads(game).iter().any(|&lead| Some(lead) != usual)).count()
            >= FEWEST_GAMES
    };
    let mut candidates = Vec::new();
    for piece in info.pieces.iter().filter(|piece| !piece.royal) {
        candidates.push((piece.letter.clone(), piece.name.clone(), piece.price));
        let held = piece.super_move.iter().map(|held| format!("{}'s {}", piece.name, held.name));
        candidates.extend(held.map(|name| (format!("{}*", piece.letter), name, None)));
    }
    candidates.retain(|(letter, ..)| varies(&letter.as_str()));
    let letters: Vec<&str> = candidates.iter().map(|(letter, ..)| letter.as_str()).collect();
    let numbers =
        |&at: &usize| info.start.iter().filter(|piece| piece.letter == letters[at]).count();
    let Some(unit) = (0..letters.len()).max_by_key(numbers) else { return Vec::new() };
    let samples: Vec<Sample> = games.iter().map(|game| Sample::new(game, &letters)).collect();
    let fit = Fit::new(&samples, letters.len() + 1);
    let only = |at: usize, factor: f64| {
        (0..=letters.len()).map(move |it| if it == at { factor } else { 0.0 })
    };
    if fit.weights[unit] <= fit.error(&only(unit, 1.0).collect::<Vec<_>>()) {
        return Vec::new();
    }
    let value = |(at, (letter, name, price)): (usize, &(String, String, Option<u16>))| {
        let value = fit.weights[at] / fit.weights[unit];
        let factors: Vec<f64> =
            only(at, 1.0).zip(only(unit, value)).map(|(own, unit)| own - unit).collect();
        let margin = Z_95 * fit.error(&factors) / fit.weights[unit];
        PieceValue { letter: letter.clone(), name: name.clone(), value, margin, price: *price }
    };
    candidates.iter().enumerate().map(value).collect()
}

#[cfg(test)]
mod tests {
    use khagan_rules::{Catalogue, Ending, Outcome};

    use super::*;

    #[test]
    fn it_recovers_the_values_that_decided_the_games() {
        let mut rng = fastrand::Rng::with_seed(1);
        let mut game = || {
            let (pawns, rooks) = (rng.i32(-3..=3), rng.i32(-1..=1));
            let chance = 1.0 / (1.0 + (-0.4 * f64::from(pawns + 5 * rooks) - 0.3).exp());
            let winner = Some(if rng.f64() < chance { Side::White } else { Side::Black });
            let lead = BTreeMap::from([("P".into(), pawns), ("R".into(), rooks)]);
            let outcome = Some(Outcome { winner, ending: Ending::Checkmate });
            Played {
                start: Vec::new(),
                outcome,
                sentence: String::new(),
                plies: 9,
                balances: vec![Balance { lead, plies: 9 }],
            }
        };
        let games: Vec<Played> = (0..4000).map(|_| game()).collect();
        let values = fit(Catalogue::built_in().get("chess").unwrap().info(), &games);
        let [rook, pawn] = &values[..] else { panic!("{values:?}") };
        assert_eq!((pawn.letter.as_str(), pawn.value, pawn.margin), ("P", 1.0, 0.0));
        assert!(rook.is_supported());
        let few = fit(Catalogue::built_in().get("chess").unwrap().info(), &games[..60]);
        assert!(!few[0].is_supported(), "{few:?}");
        assert!(
            (rook.value - 5.0).abs() < rook.margin && (0.2..0.9).contains(&rook.margin),
            "{rook:?}"
        );
    }
}
