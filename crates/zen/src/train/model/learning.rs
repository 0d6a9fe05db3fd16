//! Gradient descent. Each thread takes a share of a batch.

use std::f32::consts::PI;
use std::ops::Range;

use fastrand::Rng;
use fearless_simd::{Level, dispatch};
use khagan_rules::Side;

use super::related::Pair;
use super::{Features, Model, images, sigmoid, sign, view_of};
use crate::net::{BLOCK, OUTPUT_UNIT, VIEW, direct_lane};
use crate::train::optimiser::{Block, Update};
use crate::train::samples::{Sample, Samples};

/// With fewer samples than this, a thread would cost more than it saves.
const LEAST_SHARE: usize = 256;
/// One sample in so many is learned without its relations, which the search often does without.
const ROUGH_EVERY: usize = 8;
/// A relation has a dozen factors, and each takes a whole step.
const RELATIONS_PACE: f32 = 0.15;

/// One run of steps, whose rate falls from its peak to almost nothing.
#[derive(Clone)]
pub(in crate::train) struct Lesson {
    /// The samples that batches are drawn from.
    pub among: Range<usize>,
    pub steps: usize,
    pub batch: usize,
    pub peak_rate: f32,
    pub decay: f32,
    pub threads: usize,
}

/// The error's slopes, summed over one thread's samples.
struct Slopes {
    batch: Samples,
    rows: Vec<Block>,
    relations: Vec<Pair>,
    worths: Vec<f32>,
    bias: Vec<Block>,
    output: Vec<Block>,
    output_bias: [f32; 2],
}

impl Model {
    /// `progress` hears of each step.
    pub fn learn(
        &mut self,
        samples: &Samples,
        lesson: &Lesson,
        rng: &mut Rng,
        mut progress: impl FnMut(usize),
    ) {
        let threads = lesson.threads.min(lesson.batch / LEAST_SHARE).max(1);
        let mut shares: Vec<Slopes> = (0..threads).map(|_| Slopes::new(self)).collect();
        for step in 0..lesson.steps {
            let (model, seed) = (&*self, rng.u64(..));
            let work = move |(number, slopes): (usize, &mut Slopes)| {
                let mut rng = Rng::with_seed(seed.wrapping_add(number as u64));
                // Copying them first lets the waits for memory overlap.
                let mut batch = std::mem::take(&mut slopes.batch);
                batch.keep_last(0);
                for _ in 0..lesson.batch / threads {
                    batch.push(samples.get(rng.usize(lesson.among.clone())));
                }
                dispatch!(Level::new(), _ => model.add_slopes(&batch, slopes));
                slopes.batch = batch;
            };
            std::thread::scope(|scope| {
                let mut shares = shares.iter_mut().enumerate();
                let own = shares.next();
                for share in shares {
                    scope.spawn(move || work(share));
                }
                own.map(work);
            });
            let cooling = 0.5 + 0.5 * (PI * step as f32 / lesson.steps as f32).cos();
            let rate = lesson.peak_rate * (0.02 + 0.98 * cooling);
            dispatch!(Level::new(), _ => self.descend(&mut shares, rate, lesson.decay));
            progress(step + 1);
        }
    }

    #[inline(always)]
    fn add_slopes(&self, batch: &Samples, slopes: &mut Slopes) {
        let mut features = Features::NONE;
        for index in 0..batch.len() {
            let sample = batch.get(index);
            match index % ROUGH_EVERY {
                0 => {
                    self.inputs.complete(sample.features, &mut features.rows);
                    features.relations.clear();
                }
                _ => self.complete(sample.features, &mut features),
            }
            self.backward(sample, &features, slopes);
        }
    }

    #[inline(always)]
    fn backward(&self, sample: Sample, all: &Features, slopes: &mut Slopes) {
        let (sums, value) = self.forward(sample.turn, all);
        let expected = sigmoid(value);
        // The squared error's slope, but for a floor that keeps won positions teaching a little.
        let slope = (expected - sample.target) * (4.0 * expected * (1.0 - expected) + 0.15);
        let mut related = Pair::ZERO;
        related.0[direct_lane(sample.turn)] = slope;
        for (block, sum) in sums.iter().enumerate() {
            let at = self.output_block(sample.turn, block);
            let (output, mut back, mut up) = (self.output.values[at], Block::ZERO, Block::ZERO);
            for lane in 0..BLOCK {
                let clipped = sum.0[lane].clamp(0.0, 1.0);
                let rising = if clipped < 1.0 { clipped } else { 0.0 };
                up.0[lane] = slope * clipped * clipped;
                back.0[lane] = slope * 2.0 * rising * output.0[lane];
            }
            slopes.output[at].add(&up);
            slopes.bias[self.seats[block].1].add(&back);
            for lane in 0..VIEW {
                related.0[view_of(block) + lane] += back.0[lane];
            }
            for &feature in &all.rows {
                slopes.rows[self.sources[usize::from(feature)][block] as usize].add(&back);
            }
        }
        for &relation in &all.relations {
            slopes.relations[usize::from(relation)].add(&related);
        }
        for &feature in &all.rows {
            slopes.worths[usize::from(feature)] += slope * sign(sample.turn);
        }
        slopes.output_bias[sample.turn] += slope;
    }

    #[inline(always)]
    fn descend(&mut self, shares: &mut [Slopes], rate: f32, decay: f32) {
        self.gather(shares);
        self.steps += 1;
        let update = Update { rate, decay, limit: 1.0, step: self.steps };
        self.hidden.update(update);
        self.related.factors.update(Update { rate: rate * RELATIONS_PACE, ..update });
        self.bias.update(Update { decay: 0.0, limit: 8.0, ..update });
        self.direct.update(Update { rate: rate / 2.0, limit: 8.0, ..update });
        let limit = f32::from(OUTPUT_UNIT - 1) / f32::from(OUTPUT_UNIT);
        self.output.update(Update { limit, decay: 0.0, rate: 2.0 * rate, ..update });
        self.sum_factors();
    }

    /// Hands each feature's slopes to its factors, and clears them.
    #[inline(always)]
    fn gather(&mut self, shares: &mut [Slopes]) {
        let columns = self.columns;
        for (feature, factors) in self.inputs.factors.iter().enumerate() {
            if factors.is_empty() {
                continue;
            }
            for column in 0..columns {
                let mut sum = Block::ZERO;
                for slopes in shares.iter_mut() {
                    sum.take_from(&mut slopes.rows[feature * columns + column]);
                }
                for &factor in factors {
                    self.hidden.gradients[factor as usize * columns + column].add(&sum);
                }
            }
            // Each symmetry is its own inverse, so a feature is an image of all of its images.
            let of = |at: usize| shares.iter().map(|slopes| slopes.worths[at]).sum::<f32>();
            let sum: f32 = images(&self.inputs, feature).map(|(at, share)| share * of(at)).sum();
            factors.iter().for_each(|&factor| *self.direct.gradient(factor as usize) += sum);
        }
        for slopes in shares {
            self.related.gather(&self.relations, &mut slopes.relations);
            slopes.worths.fill(0.0);
            let blocks = self.bias.gradients.iter_mut().chain(&mut self.output.gradients);
            for (sum, own) in blocks.zip(slopes.bias.iter_mut().chain(&mut slopes.output)) {
                sum.take_from(own);
            }
            for turn in Side::BOTH {
                let slope = std::mem::take(&mut slopes.output_bias[turn]);
                *self.direct.gradient(self.output_bias(turn)) += slope;
            }
        }
    }
}

impl Slopes {
    fn new(model: &Model) -> Slopes {
        Slopes {
            batch: Samples::default(),
            rows: vec![Block::ZERO; model.rows.len()],
            relations: vec![Block::ZERO; model.related.rows.len()],
            worths: vec![0.0; model.worths.len()],
            bias: vec![Block::ZERO; model.columns],
            output: vec![Block::ZERO; 2 * model.columns],
            output_bias: [0.0; 2],
        }
    }
}
