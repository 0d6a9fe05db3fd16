//! The net's arithmetic. It is all on integers, so every instruction set gives the same bits.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, i16x16, i32x8};
use khagan_rules::Side;

/// The neurons of the hidden layer.
pub(crate) const WIDTH: usize = 256;
/// The neurons that see one image of the board with the same weights.
pub(crate) const BLOCK: usize = 64;
/// The sum at which a neuron is fully active.
pub(crate) const ACTIVE: i16 = 255;
/// An output weight of one. Weights stay below it, so that a weighted neuron fits 16 bits.
pub(crate) const OUTPUT_UNIT: i16 = 128;
/// The vectors that are kept in registers at once.
const TILE: usize = 8;

/// A number for each neuron.
#[derive(Clone, Debug, PartialEq, Eq)]
#[repr(align(64))]
pub(crate) struct Lanes(pub [i16; WIDTH]);

/// The neurons at the start of each block that see relations.
pub(crate) const VIEW: usize = 16;

/// A relation's weights, or the sums of some: for the first half of the blocks, and for the second.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(align(64))]
pub(crate) struct Related(pub [i16; 2 * VIEW]);

impl Related {
    pub const ZERO: Related = Related([0; 2 * VIEW]);

    #[inline(always)]
    pub fn add(&mut self, other: &Related) {
        // A test build calls a function for each step of a `for`, which doubles a search's time.
        let mut lane = 0;
        while lane < 2 * VIEW {
            self.0[lane] = self.0[lane].wrapping_add(other.0[lane]);
            lane += 1;
        }
    }
}

/// The lane of a relation that also counts directly, for a side to move.
#[inline(always)]
pub(crate) fn direct_lane(turn: Side) -> usize {
    (turn as usize + 1) * VIEW - 1
}

/// One step of the hidden layer: some rows leave its sums, and some join them.
pub(super) struct Step<'a> {
    pub before: &'a Lanes,
    pub rows: &'a [Lanes],
    pub removed: &'a [u16],
    pub added: &'a [u16],
    pub output: &'a Lanes,
}

/// Writes the new sums to `after`, and returns the weighted sum of their clipped squares.
#[inline(always)]
pub(super) fn run(level: Level, step: &Step, after: &mut Lanes) -> i32 {
    // Nearly every move is quiet or a plain capture, and for those the loops are unrolled.
    dispatch!(level, simd => match (step.removed, step.added) {
        (removed @ [_], added @ [_]) => run_with(simd, &Step { removed, added, ..*step }, after),
        (removed @ [_, _], added @ [_]) => run_with(simd, &Step { removed, added, ..*step }, after),
        _ => run_with(simd, step, after),
    })
}

#[inline(always)]
fn run_with<S: Simd>(simd: S, step: &Step, after: &mut Lanes) -> i32 {
    let len = S::i16s::LEN;
    let (zero, active) = (S::i16s::splat(simd, 0), S::i16s::splat(simd, ACTIVE));
    let mut total = S::i32s::splat(simd, 0);
    for tile in 0..WIDTH / (TILE * len) {
        let first = tile * TILE;
        let mut sums = [zero; TILE];
        for (index, sum) in sums.iter_mut().enumerate() {
            *sum = load(simd, step.before, first + index);
        }
        for &row in step.removed {
            let row = &step.rows[usize::from(row)];
            for (index, sum) in sums.iter_mut().enumerate() {
                *sum -= load(simd, row, first + index);
            }
        }
        for &row in step.added {
            let row = &step.rows[usize::from(row)];
            for (index, sum) in sums.iter_mut().enumerate() {
                *sum += load(simd, row, first + index);
            }
        }
        for (index, sum) in sums.iter().enumerate() {
            sum.store_slice(&mut after.0[(first + index) * len..][..len]);
            let clipped = sum.max(zero).min(active);
            total +=
                (clipped * load(simd, step.output, first + index)).pairwise_dot_product(clipped);
        }
    }
    total.reduce_sum()
}

/// How much the weighted sum of the clipped squares grows when `related` joins the sums.
#[inline(always)]
pub(super) fn shift(level: Level, sums: &Lanes, related: &Related, output: &Lanes) -> i32 {
    dispatch!(level, simd => shift_with(simd, sums, related, output))
}

#[inline(always)]
fn shift_with<S: Simd>(simd: S, sums: &Lanes, related: &Related, output: &Lanes) -> i32 {
    let (zero, active) = (i16x16::splat(simd, 0), i16x16::splat(simd, ACTIVE));
    let mut total = i32x8::splat(simd, 0);
    for first in (0..WIDTH).step_by(BLOCK) {
        let sum = i16x16::from_slice(simd, &sums.0[first..][..VIEW]);
        let weights = i16x16::from_slice(simd, &output.0[first..][..VIEW]);
        let seen = i16x16::from_slice(simd, &related.0[first / (WIDTH / 2) * VIEW..][..VIEW]);
        let (with, without) = ((sum + seen).max(zero).min(active), sum.max(zero).min(active));
        total += (with * weights).pairwise_dot_product(with);
        total -= (without * weights).pairwise_dot_product(without);
    }
    total.reduce_sum()
}

#[inline(always)]
fn load<S: Simd>(simd: S, lanes: &Lanes, vector: usize) -> S::i16s {
    S::i16s::from_slice(simd, &lanes.0[vector * S::i16s::LEN..][..S::i16s::LEN])
}

#[cfg(test)]
mod tests {
    use super::*;

    fn scalar(step: &Step, related: &Related) -> (Lanes, i32) {
        let row = |row: &u16, lane: usize| step.rows[usize::from(*row)].0[lane];
        let sums: [i16; WIDTH] = std::array::from_fn(|lane| {
            let sum =
                step.added.iter().fold(step.before.0[lane], |s, r| s.wrapping_add(row(r, lane)));
            step.removed.iter().fold(sum, |s, r| s.wrapping_sub(row(r, lane)))
        });
        let seen = |lane: usize| match lane % BLOCK {
            place @ ..VIEW => related.0[place + if lane < WIDTH / 2 { 0 } else { VIEW }],
            _ => 0,
        };
        let total = (0..WIDTH).fold(0i32, |total, lane| {
            let (sum, weight) = (sums[lane].wrapping_add(seen(lane)), step.output.0[lane]);
            let clipped = sum.clamp(0, ACTIVE);
            total.wrapping_add(i32::from(clipped.wrapping_mul(weight)) * i32::from(clipped))
        });
        (Lanes(sums), total)
    }

    /// Every instruction set that this CPU has.
    fn levels() -> Vec<Level> {
        let best = Level::new();
        #[cfg(target_arch = "x86_64")]
        let lesser = [
            best.as_sse2().map(Level::Sse2),
            best.as_sse4_2().map(Level::Sse4_2),
            best.as_avx2().map(Level::Avx2),
        ];
        #[cfg(not(target_arch = "x86_64"))]
        let lesser = [Some(Level::baseline())];
        lesser.into_iter().flatten().chain([best]).collect()
    }

    #[test]
    fn each_instruction_set_equals_the_scalar_code() {
        let mut rng = fastrand::Rng::with_seed(5);
        for round in 0..200 {
            // The later rounds overflow, as the weights of a file that someone has made up may.
            let range = if round < 150 { 127 } else { i16::MAX };
            let mut lanes = || Lanes(std::array::from_fn(|_| rng.i16(-range..=range)));
            let rows: Vec<Lanes> = (0..8).map(|_| lanes()).collect();
            let (before, output, mut after) = (&lanes(), &lanes(), lanes());
            let (removed, added) = (&[0, 1, 2][..round % 4], &[3, 4, 5, 6][..round % 5]);
            let related = &Related(std::array::from_fn(|lane| rows[7].0[lane]));
            let step = Step { before, rows: &rows, removed, added, output };
            for level in levels() {
                let total = run(level, &step, &mut after);
                assert_eq!((after.clone(), total), scalar(&step, &Related::ZERO), "{level:?}");
                let shifted = total.wrapping_add(shift(level, &after, related, output));
                assert_eq!(shifted, scalar(&step, related).1, "{level:?}");
            }
        }
        println!("checked {:?}", levels());
    }
}
