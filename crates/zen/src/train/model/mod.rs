//! The net in floating point, as it learns.
//!
//! The hidden layer is one set of neurons for each symmetry, all with the same weights but each
//! looking at its own image of the board. Values are in log-odds.

use std::sync::Arc;

use fearless_simd::{Level, dispatch};
use khagan_rules::{Game, Rules, Side};

use super::inputs::Inputs;
use super::optimiser::{BLOCK, Block, Tensor, Update};
use super::samples::{Sample, Samples};
use crate::Net;
use crate::analysis::ODDS_SCALE;
use crate::eval::Knowledge;
use crate::net::{ACTIVE, Lanes, OUTPUT_UNIT, WIDTH, Weights};

const BLOCKS: usize = WIDTH / BLOCK;
pub(super) const BATCH: usize = 1024;

pub(super) struct Model {
    pub inputs: Inputs,
    /// The blocks that each symmetry has.
    columns: usize,
    /// By `factor * columns + column`.
    hidden: Tensor,
    bias: Tensor,
    /// By `side to move * columns + column`, as the symmetry sees the sides.
    output: Tensor,
    /// By factor, and then the output's bias for each side to move.
    direct: Tensor,
    steps: u32,
    /// What the rules alone say of each feature, for White.
    prior: Vec<f32>,
    /// For each feature, the entry of `rows` that it adds to each block of the hidden layer.
    sources: Vec<[u32; BLOCKS]>,
    /// The sums of each feature's factors, which are what a position uses.
    rows: Vec<Block>,
    row_gradients: Vec<Block>,
    worths: Vec<f32>,
    worth_gradients: Vec<f32>,
}

impl Model {
    /// A model that judges almost as the rules do.
    pub fn new(rules: &Rules, rng: &mut fastrand::Rng) -> Model {
        let inputs = Inputs::new(rules);
        let (columns, features) = (BLOCKS / inputs.symmetries.len(), inputs.factors.len());
        let source = |feature: usize, block: usize| {
            let image = inputs.symmetries[block / columns].image[feature];
            (usize::from(image) * columns + block % columns) as u32
        };
        let knowledge = Knowledge::new(&Game::new(rules), None);
        let mut model = Model {
            columns,
            hidden: Tensor::new(inputs.factor_count * columns),
            bias: Tensor::new(columns),
            output: Tensor::new(2 * columns),
            direct: Tensor::new((inputs.factor_count + 2).div_ceil(BLOCK)),
            steps: 0,
            prior: knowledge.placements().map(|value| value as f32 / ODDS_SCALE).collect(),
            sources: (0..features)
                .map(|at| std::array::from_fn(|block| source(at, block)))
                .collect(),
            rows: vec![Block::ZERO; features * columns],
            row_gradients: vec![Block::ZERO; features * columns],
            worths: vec![0.0; features],
            worth_gradients: vec![0.0; features],
            inputs,
        };
        for (tensor, middle, spread) in [
            (&mut model.hidden, 0.0, 0.03),
            (&mut model.bias, 0.2, 0.1),
            (&mut model.output, 0.0, 0.1),
        ] {
            let values = tensor.values.iter_mut().flat_map(|block| &mut block.0);
            values.for_each(|value| *value = middle + spread * (2.0 * rng.f32() - 1.0));
        }
        model.sum_factors();
        model
    }

    pub fn values(&self) -> impl Iterator<Item = f32> {
        let tensors = [&self.hidden, &self.bias, &self.output, &self.direct];
        tensors.into_iter().flat_map(|tensor| &tensor.values).flat_map(|block| block.0)
    }

    /// Takes up what `values` gave.
    pub fn restore(&mut self, values: impl Iterator<Item = f32>) {
        let tensors = [&mut self.hidden, &mut self.bias, &mut self.output, &mut self.direct];
        let slots =
            tensors.into_iter().flat_map(|tensor| &mut tensor.values).flat_map(|b| &mut b.0);
        slots.zip(values).for_each(|(slot, value)| *slot = value);
        self.sum_factors();
    }

    /// The mean squared error of the expected points.
    pub fn error(&self, samples: &Samples, picks: impl ExactSizeIterator<Item = usize>) -> f32 {
        let count = picks.len().max(1) as f32;
        let error = |sample: Sample| (sigmoid(self.forward(sample).1) - sample.target).powi(2);
        picks.map(|pick| error(samples.get(pick))).sum::<f32>() / count
    }

    /// One step down the gradient of the error on these samples.
    pub fn learn(&mut self, batch: &Samples, rate: f32, decay: f32) {
        dispatch!(Level::new(), _ => self.learn_batch(batch, rate, decay));
    }

    #[inline(always)]
    fn learn_batch(&mut self, batch: &Samples, rate: f32, decay: f32) {
        for index in 0..batch.len() {
            self.backward(batch.get(index));
        }
        self.spread_gradients();
        self.steps += 1;
        let update = Update { rate, decay, limit: 1.0, step: self.steps };
        self.hidden.update(update);
        self.bias.update(Update { decay: 0.0, limit: 8.0, ..update });
        self.direct.update(Update { rate: rate / 2.0, limit: 8.0, ..update });
        let limit = f32::from(OUTPUT_UNIT - 1) / f32::from(OUTPUT_UNIT);
        self.output.update(Update { limit, decay: 0.0, rate: 2.0 * rate, ..update });
        self.sum_factors();
    }

    #[inline(always)]
    fn output_block(&self, turn: Side, block: usize) -> usize {
        let swapped = self.inputs.symmetries[block / self.columns].swaps_sides;
        usize::from((turn == Side::Black) != swapped) * self.columns + block % self.columns
    }

    /// Where `direct` has the output's bias. Like sides have one.
    #[inline(always)]
    fn output_bias(&self, turn: Side) -> usize {
        let alike = self.inputs.symmetries.iter().any(|symmetry| symmetry.swaps_sides);
        self.inputs.factor_count + usize::from(turn == Side::Black && !alike)
    }

    /// The hidden layer's sums, and the value for the side to move.
    #[inline(always)]
    fn forward(&self, sample: Sample) -> ([Block; BLOCKS], f32) {
        let mut sums = [Block::ZERO; BLOCKS];
        let mut weighted = Block::ZERO;
        for (block, slot) in sums.iter_mut().enumerate() {
            let mut sum = self.bias.values[block % self.columns];
            for &feature in sample.features {
                sum.add(&self.rows[self.sources[usize::from(feature)][block] as usize]);
            }
            let output = &self.output.values[self.output_block(sample.turn, block)];
            for lane in 0..BLOCK {
                let clipped = sum.0[lane].clamp(0.0, 1.0);
                weighted.0[lane] += clipped * clipped * output.0[lane];
            }
            *slot = sum;
        }
        let direct: f32 = sample.features.iter().map(|&at| self.worths[usize::from(at)]).sum();
        let bias = self.direct.value(self.output_bias(sample.turn));
        (sums, weighted.sum() + sign(sample.turn) * direct + bias)
    }

    #[inline(always)]
    fn backward(&mut self, sample: Sample) {
        let (sums, value) = self.forward(sample);
        let expected = sigmoid(value);
        // The squared error's slope, but for a floor that keeps won positions teaching a little.
        let slope = (expected - sample.target) * (4.0 * expected * (1.0 - expected) + 0.15);
        for (block, sum) in sums.iter().enumerate() {
            let at = self.output_block(sample.turn, block);
            let (output, mut back, mut up) = (self.output.values[at], Block::ZERO, Block::ZERO);
            for lane in 0..BLOCK {
                let clipped = sum.0[lane].clamp(0.0, 1.0);
                let rising = if clipped < 1.0 { clipped } else { 0.0 };
                up.0[lane] = slope * clipped * clipped;
                back.0[lane] = slope * 2.0 * rising * output.0[lane];
            }
            self.output.gradients[at].add(&up);
            self.bias.gradients[block % self.columns].add(&back);
            for &feature in sample.features {
                self.row_gradients[self.sources[usize::from(feature)][block] as usize].add(&back);
            }
        }
        for &feature in sample.features {
            self.worth_gradients[usize::from(feature)] += slope * sign(sample.turn);
        }
        *self.direct.gradient(self.output_bias(sample.turn)) += slope;
    }

    /// Hands each feature's gradients to its factors.
    #[inline(always)]
    fn spread_gradients(&mut self) {
        let columns = self.columns;
        for (feature, factors) in self.inputs.factors.iter().enumerate() {
            for column in 0..columns {
                let slot = &mut self.row_gradients[feature * columns + column];
                let gradient = std::mem::replace(slot, Block::ZERO);
                for &factor in factors {
                    self.hidden.gradients[factor as usize * columns + column].add(&gradient);
                }
            }
            let gradient = std::mem::take(&mut self.worth_gradients[feature]);
            for (factor, share) in direct_factors(&self.inputs, feature) {
                *self.direct.gradient(factor) += share * gradient;
            }
        }
    }

    #[inline(always)]
    fn sum_factors(&mut self) {
        let columns = self.columns;
        for (feature, factors) in self.inputs.factors.iter().enumerate() {
            for column in 0..columns {
                let mut row = Block::ZERO;
                for &factor in factors {
                    row.add(&self.hidden.values[factor as usize * columns + column]);
                }
                self.rows[feature * columns + column] = row;
            }
            let learned = direct_factors(&self.inputs, feature)
                .map(|(at, share)| share * self.direct.value(at));
            self.worths[feature] = self.prior[feature] + learned.sum::<f32>();
        }
    }

    /// The model in integers, with every symmetry and factor written out.
    pub fn quantise(&self, rules: &Rules) -> Net {
        let centipawns = |value: f32| (value * ODDS_SCALE).round() as i16;
        let squares = self.inputs.squares;
        let row =
            |sources: &[u32; BLOCKS]| lanes(ACTIVE, |block| &self.rows[sources[block] as usize]);
        let output =
            |turn| lanes(OUTPUT_UNIT, |block| &self.output.values[self.output_block(turn, block)]);
        Net(Arc::new(Weights {
            game: rules.info().id.clone(),
            play_hash: rules.play_hash(),
            squares,
            inputs: self.inputs.inputs.clone(),
            bias: lanes(ACTIVE, |block| &self.bias.values[block % self.columns]),
            rows: self.sources[squares..].iter().map(row).collect(),
            direct: self.worths[squares..].iter().copied().map(centipawns).collect(),
            output: Side::BOTH.map(output),
            output_bias: Side::BOTH
                .map(|turn| centipawns(self.direct.value(self.output_bias(turn)))),
        }))
    }
}

/// The factors of a feature's images, each with its share in the feature's worth to White.
#[inline(always)]
fn direct_factors(inputs: &Inputs, feature: usize) -> impl Iterator<Item = (usize, f32)> {
    let share = 1.0 / inputs.symmetries.len() as f32;
    inputs.symmetries.iter().flat_map(move |symmetry| {
        let share = if symmetry.swaps_sides { -share } else { share };
        let factors = &inputs.factors[usize::from(symmetry.image[feature])];
        factors.iter().map(move |&factor| (factor as usize, share))
    })
}

fn lanes<'a>(unit: i16, block: impl Fn(usize) -> &'a Block) -> Lanes {
    Lanes(std::array::from_fn(|lane| {
        (block(lane / BLOCK).0[lane % BLOCK] * f32::from(unit)).round() as i16
    }))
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
