//! The positions that a run has stored, for other learners.

use std::path::Path;

use khagan_rules::{Rules, Side};

use super::inputs::Inputs;
use super::samples::Samples;
use super::{TrainError, folder};
use crate::net::LEVELS;

/// The positions in a training folder, the oldest first.
pub struct Positions {
    inputs: Inputs,
    samples: Samples,
}

/// As much of a position as the net sees, and what it is worth.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct StoredPosition {
    /// The side to move.
    pub turn: Side,
    /// The points that the side to move can expect, from 0 to 1.
    pub target: f32,
    /// The index of each piece's form, and of its square.
    pub pieces: Vec<(usize, usize)>,
    /// In the order of the rules' tallies. The first format stored none, so they are then zero.
    pub tallies: Vec<u8>,
}

impl Positions {
    /// It changes nothing in the folder, so a run may be going on there.
    pub fn read(folder: &Path, rules: &Rules) -> Result<Positions, TrainError> {
        let inputs = Inputs::new(rules);
        let samples = folder::read_all_samples(folder, rules, &inputs)?;
        Ok(Positions { inputs, samples })
    }

    /// How many there are.
    pub fn len(&self) -> usize {
        self.samples.len()
    }

    /// Whether the run has yet to finish a game.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// `None` past the last.
    pub fn get(&self, index: usize) -> Option<StoredPosition> {
        let sample = (index < self.len()).then(|| self.samples.get(index))?;
        let (mut pieces, mut tallies) = (Vec::new(), vec![0u8; self.inputs.tallies.len()]);
        for &feature in sample.features {
            match self.inputs.piece(feature) {
                Some(piece) => pieces.push(piece),
                None => {
                    let tally = (usize::from(feature) - self.inputs.layout.counted(0, 0)) / LEVELS;
                    tallies[tally] = tallies[tally].saturating_add(1);
                }
            }
        }
        Some(StoredPosition { turn: sample.turn, target: sample.target, pieces, tallies })
    }
}
