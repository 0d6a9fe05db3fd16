//! The model as a net: in integers, with every symmetry and factor written out.

use std::sync::Arc;

use khagan_rules::{Rules, Side};

use super::related::Pair;
use super::{Features, Model, sign};
use crate::Net;
use crate::analysis::ODDS_SCALE;
use crate::net::{ACTIVE, BLOCK, Lanes, Layout, OUTPUT_UNIT, Related, Weights};
use crate::train::optimiser::Block;
use crate::train::samples::Samples;

/// The positions from which pieces are taken away, to see what they are worth.
const WEIGHINGS: usize = 400;
/// A piece that was seen less often is left to the rules to price.
const LEAST_SEEN: f32 = 20.0;
/// In log-odds. In a game that is decided, no piece matters.
const UNDECIDED: f32 = 1.5;
const CHEAPEST: i16 = 30;

impl Model {
    /// The newest of `samples` show what the pieces are worth.
    pub fn quantise(&self, rules: &Rules, samples: &Samples) -> Net {
        let own = self.inputs.layout;
        let layout = Layout { inputs: own.inputs - 1, ..own };
        let features = (own.on_square(1, 0)..own.near(Side::White, 0))
            .chain(own.near(Side::White, 1)..own.len());
        let row = |at: usize| lanes(ACTIVE, |block| &self.rows[self.sources[at][block] as usize]);
        let output =
            |turn| lanes(OUTPUT_UNIT, |block| &self.output.values[self.output_block(turn, block)]);
        Net(Arc::new(Weights {
            game: rules.info().id.clone(),
            play_hash: rules.play_hash(),
            layout,
            inputs: self.inputs.inputs.clone(),
            tallies: self.inputs.tally_labels.clone(),
            bias: lanes(ACTIVE, |block| &self.bias.values[self.seats[block].1]),
            rows: features.clone().map(row).collect(),
            direct: features.map(|at| centipawns(self.worths[at])).collect(),
            output: Side::BOTH.map(output),
            output_bias: Side::BOTH
                .map(|turn| centipawns(self.direct.value(self.output_bias(turn)))),
            worths: self.weigh(samples),
            grades: self.relations.grades.clone(),
            relation_rows: self.related.rows.iter().map(related).collect(),
        }))
    }

    /// By input: what its side loses on average when it is taken off the board, or else zero.
    fn weigh(&self, samples: &Samples) -> Vec<i16> {
        let (mut losses, mut room) = (vec![(0.0, 0.0); self.inputs.layout.inputs], Features::NONE);
        for index in (0..samples.len()).rev().step_by(29).take(WEIGHINGS) {
            let (turn, features) = (samples.get(index).turn, samples.get(index).features);
            let whole = self.value(turn, features, &mut room);
            for (at, &feature) in features.iter().enumerate().filter(|_| whole.abs() < UNDECIDED) {
                let Some((form, _)) = self.inputs.piece(feature) else { break };
                let (side, false) = self.inputs.roles[form] else { continue };
                let rest =
                    self.value(turn, &[&features[..at], &features[at + 1..]].concat(), &mut room);
                for symmetry in &self.inputs.symmetries {
                    let image = self.inputs.piece(symmetry.image[usize::from(feature)]);
                    let (sum, count) = &mut losses[image.map_or(form, |(form, _)| form)];
                    *sum += (whole - rest) * sign(turn) * sign(side);
                    *count += 1.0;
                }
            }
        }
        let least = LEAST_SEEN * self.inputs.symmetries.len() as f32;
        let mean = |&(sum, count): &(f32, f32)| {
            if count < least { 0 } else { centipawns(sum / count).clamp(CHEAPEST, 3000) }
        };
        losses[1..].iter().map(mean).collect()
    }
}

fn related(row: &Pair) -> Related {
    Related(std::array::from_fn(|lane| (row.0[lane] * f32::from(ACTIVE)).round() as i16))
}

fn centipawns(value: f32) -> i16 {
    (value * ODDS_SCALE).round() as i16
}

fn lanes<'a>(unit: i16, block: impl Fn(usize) -> &'a Block) -> Lanes {
    Lanes(std::array::from_fn(|lane| {
        (block(lane / BLOCK).0[lane % BLOCK] * f32::from(unit)).round() as i16
    }))
}
