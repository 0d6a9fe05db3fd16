//! Starting from another game's net. Most of what it knows of the pieces that both games have
//! still holds, so a few games are enough to learn the difference.

use khagan_rules::Side;

use super::{BLOCKS, Model};
use crate::analysis::ODDS_SCALE;
use crate::net::relations::families::{KIND_ROWS, SIDE_ROWS};
use crate::net::relations::rows_of_a_side;
use crate::net::{ACTIVE, BLOCK, Input, LEVELS, Lanes, OUTPUT_UNIT, Weights};
use crate::train::optimiser::Block;

impl Model {
    /// Makes a net the model's prior, or says why it cannot be.
    pub fn begin_from(&mut self, net: &Weights) -> Result<(), &'static str> {
        let rows = self.counterparts(net).ok_or("none of its pieces moves as one does here")?;
        let blocks = self.leading_blocks(net, &rows).ok_or("its game is less symmetrical")?;
        self.hidden.numbers().for_each(|value| *value = 0.0);
        for (column, &block) in blocks.iter().enumerate() {
            self.bias.values[column] = floats(&net.bias, block, ACTIVE);
            for turn in Side::BOTH {
                self.output.values[turn as usize * self.columns + column] =
                    floats(&net.output[turn], block, OUTPUT_UNIT);
            }
            for (feature, row) in rows.iter().enumerate() {
                let Some(row) = *row else { continue };
                self.prior_rows[feature * self.columns + column] =
                    floats(&net.rows[row], block, ACTIVE);
                self.prior[feature] = f32::from(net.direct[row]) / ODDS_SCALE;
            }
        }
        for turn in Side::BOTH {
            let at = self.output_bias(turn);
            self.direct.values[at / BLOCK].0[at % BLOCK] =
                f32::from(net.output_bias[turn]) / ODDS_SCALE;
        }
        self.take_relations_from(net);
        self.sum_factors();
        Ok(())
    }

    /// A kind's are those of the net's piece that is most like its first form.
    fn take_relations_from(&mut self, net: &Weights) {
        if net.grades.is_empty() {
            return;
        }
        let sides = [self.relations.kinds(), net.kinds()].map(rows_of_a_side);
        let mut copy = |side: Side, [own, theirs]: [usize; 2], count: usize| {
            let rows = &net.relation_rows[side as usize * sides[1] + theirs..][..count];
            let priors = &mut self.related.prior[side as usize * sides[0] + own..];
            for (prior, row) in priors.iter_mut().zip(rows) {
                for (weight, &whole) in prior.0.iter_mut().zip(&row.0) {
                    *weight = f32::from(whole) / f32::from(ACTIVE);
                }
            }
        };
        Side::BOTH.into_iter().for_each(|side| copy(side, [0, 0], SIDE_ROWS));
        for (index, input) in self.inputs.inputs.iter().enumerate().rev() {
            let (side, is_king) = self.inputs.roles[index + 1];
            if let Some(other) = likest(input, is_king, net) {
                let kinds = [self.relations.grades[index].kind, net.grades[other].kind];
                copy(side, kinds.map(|kind| rows_of_a_side(kind.into())), KIND_ROWS);
            }
        }
    }

    /// Moves the prior so that the linear term is a net's.
    pub fn take_worths_from(&mut self, net: &Weights) {
        for (feature, row) in self.counterparts(net).into_iter().flatten().enumerate() {
            let worth = row.map(|row| f32::from(net.direct[row]) / ODDS_SCALE);
            self.prior[feature] += worth.map_or(0.0, |worth| worth - self.worths[feature]);
        }
        self.sum_factors();
    }

    pub fn has_origin(&self) -> bool {
        self.prior_rows.iter().flat_map(|block| block.0).any(|weight| weight != 0.0)
    }

    /// For each feature, the net's row for the same thing.
    fn counterparts(&self, net: &Weights) -> Option<Vec<Option<usize>>> {
        let (own, theirs) = (self.inputs.layout, net.layout);
        let is_known = |input: &Input| net.inputs.iter().any(|other| other.gait == input.gait);
        if own.squares != theirs.squares || !self.inputs.inputs.iter().any(is_known) {
            return None;
        }
        let mut rows = vec![None; own.len()];
        let mut pair = |feature: usize, row: usize, count: usize| {
            (0..count).for_each(|step| rows[feature + step] = Some(row + step));
        };
        for (form, input) in (1..).zip(&self.inputs.inputs) {
            let Some(other) = likest(input, self.inputs.roles[form].1, net) else { continue };
            pair(own.on_square(form, 0), theirs.on_square(other, 0), own.squares);
            for king in Side::BOTH.into_iter().filter(|_| own.radius == theirs.radius) {
                pair(own.near(king, form), theirs.near(king, other), own.zone_width().pow(2));
            }
        }
        for (tally, label) in self.inputs.tally_labels.iter().enumerate() {
            if let Some(other) = net.tallies.iter().position(|known| known == label) {
                pair(own.counted(tally, 0), theirs.counted(other, 0), LEVELS);
            }
        }
        Some(rows)
    }

    /// One of the net's blocks for each column, such that their images here are all of its blocks.
    fn leading_blocks(&self, net: &Weights, rows: &[Option<usize>]) -> Option<Vec<usize>> {
        let block = |row: usize, number: usize| &net.rows[row].0[number * BLOCK..][..BLOCK];
        let (mut left, mut leading) = ((0..BLOCKS).collect::<Vec<_>>(), Vec::new());
        let used = || (0..rows.len()).filter(|&at| !self.inputs.factors[at].is_empty());
        while let Some(&first) = left.first() {
            for symmetry in &self.inputs.symmetries {
                let pairs =
                    || used().filter_map(|at| rows[at].zip(rows[usize::from(symmetry.image[at])]));
                let is_image = |&other: &usize| {
                    pairs().all(|(row, image)| block(row, other) == block(image, first))
                };
                left.remove(left.iter().position(is_image)?);
            }
            leading.push(first);
        }
        Some(leading)
    }
}

/// The net's input of the same side that moves alike, or that is the same piece in another state.
fn likest(input: &Input, is_king: bool, net: &Weights) -> Option<usize> {
    let letters = |label: &str| label.split(['*', '=', '~', '!']).next().unwrap_or("").to_owned();
    let is_white = |label: &str| letters(label).chars().any(char::is_uppercase);
    let likeness = |at: usize| {
        let other = &net.inputs[at];
        let moves_alike =
            other.gait == input.gait && is_white(&other.label) == is_white(&input.label);
        // A king has no price, and a piece that only moves as one must not be taken for it.
        let is_namesake = letters(&other.label) == letters(&input.label);
        let fits = moves_alike && (is_namesake || is_king == (net.worths[at] == 0));
        (other == input, fits, letters(&input.label) == other.label && input.label != other.label)
    };
    let best = (0..net.inputs.len()).rev().max_by_key(|&at| likeness(at))?;
    (likeness(best) != (false, false, false)).then_some(best)
}

fn floats(lanes: &Lanes, block: usize, unit: i16) -> Block {
    Block(std::array::from_fn(|lane| f32::from(lanes.0[block * BLOCK + lane]) / f32::from(unit)))
}
