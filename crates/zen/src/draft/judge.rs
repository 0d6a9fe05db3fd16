//! What a start is worth, without a search.

use khagan_rules::{Game, Rules, Side};

use crate::Nets;
use crate::eval::{Evaluator, Knowledge};
use crate::net::Accumulator;

pub(super) struct Judge {
    rules: Rules,
    knowledge: Knowledge,
}

impl Judge {
    pub fn new(rules: &Rules) -> Judge {
        Judge::with_nets(rules, &Nets::built_in())
    }

    pub fn with_nets(rules: &Rules, nets: &Nets) -> Judge {
        let knowledge = Knowledge::new(&Game::new(rules), nets.find(rules));
        Judge { rules: rules.clone(), knowledge }
    }

    /// In centipawns for `side`, or nothing if no game can begin there.
    pub fn value(&self, fen: &str, side: Side) -> Option<f32> {
        let game = Game::from_fen(&self.rules, fen).ok()?;
        let mut sums = Accumulator::ZERO;
        let value = with_board!(game, |tables, positions| {
            Evaluator::new(tables, &self.knowledge, true).begin(&positions[0], &mut sums)
        });
        Some(if game.turn() == side { value } else { -value } as f32)
    }
}

pub(super) fn mean(values: impl Iterator<Item = f32>) -> f32 {
    let (sum, count) = values.fold((0.0, 0.0), |(sum, count), value| (sum + value, count + 1.0));
    sum / f32::max(count, 1.0)
}

/// A net's value for one square, drawn toward the `mean` of its kind. Most of the difference is
/// noise, which a search for the best square would find and believe.
pub(super) fn steadied(value: f32, mean: f32) -> f32 {
    mean + 0.25 * (value - mean)
}
