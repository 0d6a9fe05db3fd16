//! The net in floating point, as it learns.
//!
//! The hidden layer is one set of neurons for each symmetry, all with the same weights but each
//! looking at its own image of the board. Some of each set also see the relations. Values are in log-odds.

mod export;
mod learning;
mod origin;
mod related;

use khagan_rules::{Game, Rules, Side};

use super::inputs::Inputs;
use super::optimiser::{Block, Tensor};
use super::relations::RelationInputs;
use super::samples::Samples;
use crate::analysis::ODDS_SCALE;
use crate::eval::Knowledge;
use crate::net::relations::Controls;
use crate::net::{BLOCK, LEVELS, VIEW, WIDTH, direct_lane};
pub(super) use learning::Lesson;
use related::RelationWeights;

const BLOCKS: usize = WIDTH / BLOCK;

pub(super) struct Model {
    pub inputs: Inputs,
    pub relations: RelationInputs,
    related: RelationWeights,
    /// The blocks that each symmetry has.
    columns: usize,
    /// Each block's symmetry and column.
    seats: [(usize, usize); BLOCKS],
    /// By `factor * columns + column`.
    hidden: Tensor,
    bias: Tensor,
    /// By `side to move * columns + column`, as the symmetry sees the sides.
    output: Tensor,
    /// By factor, and then the output's bias for each side to move.
    direct: Tensor,
    steps: u32,
    /// What is known before any game, and what a weight fades to without lessons: each feature's
    /// worth to White, and its blocks.
    prior: Vec<f32>,
    prior_rows: Vec<Block>,
    /// For each feature, the entry of `rows` that it adds to each block of the hidden layer.
    sources: Vec<[u32; BLOCKS]>,
    /// The sums of each feature's prior and factors, which are what a position uses.
    rows: Vec<Block>,
    worths: Vec<f32>,
}

/// All that the net sees of one sample.
struct Features {
    rows: Vec<u16>,
    relations: Vec<u16>,
    controls: Controls,
}

impl Features {
    const NONE: Features =
        Features { rows: Vec::new(), relations: Vec::new(), controls: Controls::NONE };
}

impl Model {
    /// A model that judges almost as the rules do.
    pub fn new(rules: &Rules, rng: &mut fastrand::Rng) -> Model {
        let inputs = Inputs::new(rules);
        let (columns, features) = (BLOCKS / inputs.symmetries.len(), inputs.layout.len());
        // Mirror images have the same relations, so they must lie in the same half.
        let seats = std::array::from_fn(|block| match &inputs.symmetries[..] {
            [_, other] if !other.swaps_sides => (block % 2, block / 2),
            _ => (block / columns, block % columns),
        });
        let source = |feature: usize, block: usize| {
            let (symmetry, column): (usize, usize) = seats[block];
            (usize::from(inputs.symmetries[symmetry].image[feature]) * columns + column) as u32
        };
        let knowledge = &Knowledge::new(&Game::new(rules), None);
        let relations = RelationInputs::new(rules, knowledge, inputs.has_like_sides());
        let rises = inputs.tallies.iter().flat_map(|tally| {
            (0..LEVELS).map(move |count| sign(tally.side) * knowledge.rise(tally, count) as f32)
        });
        let prior = knowledge.placements().map(|value| value as f32).chain(rises);
        let prior = prior.chain(std::iter::repeat(0.0)).take(features);
        let mut model = Model {
            related: RelationWeights::new(&relations),
            relations,
            columns,
            seats,
            hidden: Tensor::new(inputs.factor_count * columns),
            bias: Tensor::new(columns),
            output: Tensor::new(2 * columns),
            direct: Tensor::new((inputs.factor_count + 2).div_ceil(BLOCK)),
            steps: 0,
            prior: prior.map(|value| value / ODDS_SCALE).collect(),
            prior_rows: vec![Block::ZERO; features * columns],
            sources: (0..features)
                .map(|at| std::array::from_fn(|block| source(at, block)))
                .collect(),
            rows: vec![Block::ZERO; features * columns],
            worths: vec![0.0; features],
            inputs,
        };
        let on_board = model.inputs.board_factors * columns * BLOCK;
        for (tensor, count, middle, spread) in [
            (&mut model.hidden, on_board, 0.0, 0.03),
            (&mut model.bias, usize::MAX, 0.2, 0.1),
            (&mut model.output, usize::MAX, 0.0, 0.1),
        ] {
            for value in tensor.numbers().take(count) {
                *value = middle + spread * (2.0 * rng.f32() - 1.0);
            }
        }
        model.sum_factors();
        model
    }

    /// Every number that a folder of some format stores, in its order.
    fn slots(&mut self, format: u16) -> Vec<&mut f32> {
        let Inputs { factor_count, board_factors, .. } = self.inputs;
        let factors = if format == 1 { board_factors } else { factor_count };
        let hidden = self.hidden.numbers().take(factors * self.columns * BLOCK);
        let mut slots: Vec<_> = hidden.chain(self.bias.numbers()).collect();
        slots.extend(self.output.numbers());
        let direct = self.direct.numbers().enumerate().take(factor_count + 2);
        slots.extend(direct.filter(|&(at, _)| at < factors || at >= factor_count).map(|it| it.1));
        if format > 1 {
            slots.extend(&mut self.prior);
            slots.extend(self.prior_rows.iter_mut().flat_map(|block| &mut block.0));
        }
        if format > 2 {
            slots.extend(self.related.numbers());
        }
        slots
    }

    pub fn values(&mut self, format: u16) -> Vec<f32> {
        self.slots(format).into_iter().map(|slot| *slot).collect()
    }

    /// Takes up what `values` gave.
    pub fn restore(&mut self, format: u16, values: impl Iterator<Item = f32>) {
        self.slots(format).into_iter().zip(values).for_each(|(slot, value)| *slot = value);
        self.sum_factors();
    }

    /// The mean squared error of the expected points.
    pub fn error(&self, samples: &Samples, picks: impl ExactSizeIterator<Item = usize>) -> f32 {
        let (count, mut features) = (picks.len().max(1) as f64, Features::NONE);
        let errors = picks.map(|pick| samples.get(pick)).map(|sample| {
            let value = self.value(sample.turn, sample.features, &mut features);
            f64::from(sigmoid(value) - sample.target).powi(2)
        });
        (errors.sum::<f64>() / count) as f32
    }

    /// For the side to move, from a sample's features. `all` is room to work in.
    fn value(&self, turn: Side, stored: &[u16], all: &mut Features) -> f32 {
        self.complete(stored, all);
        self.forward(turn, all).1
    }

    #[inline(always)]
    fn complete(&self, stored: &[u16], all: &mut Features) {
        self.inputs.complete(stored, &mut all.rows);
        let pieces = stored.iter().map_while(|&feature| self.inputs.piece(feature));
        self.relations.find(pieces, &mut all.controls, &mut all.relations);
    }

    #[inline(always)]
    fn output_block(&self, turn: Side, block: usize) -> usize {
        let (symmetry, column) = self.seats[block];
        let swapped = self.inputs.symmetries[symmetry].swaps_sides;
        usize::from((turn == Side::Black) != swapped) * self.columns + column
    }

    /// Where `direct` has the output's bias. Like sides have one.
    #[inline(always)]
    fn output_bias(&self, turn: Side) -> usize {
        let alike = self.inputs.has_like_sides();
        self.inputs.factor_count + usize::from(turn == Side::Black && !alike)
    }

    /// The hidden layer's sums, and the value for the side to move.
    #[inline(always)]
    fn forward(&self, turn: Side, all: &Features) -> ([Block; BLOCKS], f32) {
        let (features, related) = (&all.rows, self.related.sum(&all.relations));
        let mut sums = [Block::ZERO; BLOCKS];
        let mut weighted = Block::ZERO;
        for (block, slot) in sums.iter_mut().enumerate() {
            let mut sum = self.bias.values[self.seats[block].1];
            for lane in 0..VIEW {
                sum.0[lane] += related.0[view_of(block) + lane];
            }
            for &feature in features {
                sum.add(&self.rows[self.sources[usize::from(feature)][block] as usize]);
            }
            let output = &self.output.values[self.output_block(turn, block)];
            for lane in 0..BLOCK {
                let clipped = sum.0[lane].clamp(0.0, 1.0);
                weighted.0[lane] += clipped * clipped * output.0[lane];
            }
            *slot = sum;
        }
        let direct: f32 = features.iter().map(|&at| self.worths[usize::from(at)]).sum();
        let bias = self.direct.value(self.output_bias(turn));
        (sums, weighted.sum() + sign(turn) * direct + bias + related.0[direct_lane(turn)])
    }

    #[inline(always)]
    fn sum_factors(&mut self) {
        self.related.sum_factors(&self.relations);
        let columns = self.columns;
        for (feature, factors) in self.inputs.factors.iter().enumerate() {
            if factors.is_empty() {
                continue;
            }
            for column in 0..columns {
                let mut row = self.prior_rows[feature * columns + column];
                for &factor in factors {
                    row.add(&self.hidden.values[factor as usize * columns + column]);
                }
                self.rows[feature * columns + column] = row;
            }
            self.worths[feature] = factors.iter().map(|&at| self.direct.value(at as usize)).sum();
        }
        let shared =
            |feature| images(&self.inputs, feature).map(|(at, share)| share * self.worths[at]);
        let features = self.prior.iter().enumerate();
        self.worths = features.map(|(at, prior)| prior + shared(at).sum::<f32>()).collect();
    }
}

/// A feature's images, each with its share in the feature's worth to White.
#[inline(always)]
fn images(inputs: &Inputs, feature: usize) -> impl Iterator<Item = (usize, f32)> {
    let share = 1.0 / inputs.symmetries.len() as f32;
    inputs.symmetries.iter().map(move |symmetry| {
        (usize::from(symmetry.image[feature]), if symmetry.swaps_sides { -share } else { share })
    })
}

/// Where a block's share of a relation's weights begins.
#[inline(always)]
fn view_of(block: usize) -> usize {
    block / (BLOCKS / 2) * VIEW
}

#[inline(always)]
fn sign(turn: Side) -> f32 {
    if turn == Side::White { 1.0 } else { -1.0 }
}

#[inline(always)]
fn sigmoid(value: f32) -> f32 {
    1.0 / (1.0 + (-value).exp())
}

#[cfg(test)]
mod tests;
