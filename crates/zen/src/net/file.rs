//! A net's file. docs/training.md gives the layout.

use super::bytes::{Reader, Writer};
use super::relations::families::KIND_ROWS;
use super::relations::{Grade, kinds_among, rows_of_a_side};
use super::{BLOCK, Input, Lanes, Layout, NetError, Related, VIEW, WIDTH, Weights, blocks};
use crate::eval::TIERS;

const MARK: &[u8; 8] = b"KHAGANET";
const FORMAT: u16 = 3;
const WIDEST_RADIUS: usize = 3;
const WRONG_SIZES: NetError = NetError::Damaged("its sizes are not those of any net");

pub(super) fn write(weights: &Weights) -> Vec<u8> {
    let (mut file, layout) = (Writer::new(MARK, FORMAT), weights.layout);
    file.put(weights.play_hash.to_le_bytes());
    file.text(&weights.game);
    for size in [WIDTH, layout.squares, layout.inputs, layout.tallies, layout.radius] {
        file.put((size as u16).to_le_bytes());
    }
    for input in &weights.inputs {
        file.text(&input.label);
        file.put(input.gait.to_le_bytes());
    }
    weights.tallies.iter().for_each(|label| file.text(label));
    let rows = [&weights.bias].into_iter().chain(&weights.output).chain(&weights.rows);
    let numbers: Vec<i16> = rows.flat_map(|row| row.0).collect();
    // The square before, and the same square or place of an earlier input.
    let strides = (1..=16)
        .flat_map(|back| [layout.squares, 2 * layout.zone_width().pow(2)].map(|rows| back * rows));
    let distances: Vec<usize> = strides.chain([1]).map(|rows| rows * WIDTH / BLOCK).collect();
    blocks::write::<BLOCK>(&mut file, numbers.as_chunks().0, &distances, WIDTH / BLOCK);
    for number in weights.output_bias.iter().chain(&weights.direct).chain(&weights.worths) {
        file.put(number.to_le_bytes());
    }
    file.put([u8::from(!weights.grades.is_empty())]);
    weights.grades.iter().for_each(|grade| file.put([grade.kind, grade.tier]));
    let numbers: Vec<i16> = weights.relation_rows.iter().flat_map(|row| row.0).collect();
    let strides = (1..=10).chain([25, 27, KIND_ROWS, 2 * KIND_ROWS]);
    let distances: Vec<usize> = strides.map(|rows| 2 * rows).collect();
    blocks::write::<VIEW>(&mut file, numbers.as_chunks().0, &distances, 2);
    file.finish()
}

/// The rules that a file is for, without reading its weights.
pub(super) fn play_hash(bytes: &[u8]) -> Result<u64, NetError> {
    Reader::peek(bytes, MARK, FORMAT)?.take().map(u64::from_le_bytes)
}

pub(super) fn read(bytes: &[u8]) -> Result<Weights, NetError> {
    let mut file = Reader::open(bytes, MARK, FORMAT)?;
    let is_first = file.format == 1;
    let (play_hash, game) = (u64::from_le_bytes(file.take()?), file.text()?);
    let mut size = || file.take().map(|size| usize::from(u16::from_le_bytes(size)));
    let (width, squares, count) = (size()?, size()?, size()?);
    let (tallies, radius) = if is_first { (0, 0) } else { (size()?, size()?) };
    let is_small = count <= 256 && tallies <= 256 && radius <= WIDEST_RADIUS;
    if width != WIDTH || ![64, 128].contains(&squares) || !is_small {
        return Err(WRONG_SIZES);
    }
    let layout = Layout { inputs: count, squares, tallies, radius };
    let input = |_| Ok(Input { label: file.text()?, gait: u32::from_le_bytes(file.take()?) });
    let inputs = (0..count).map(input).collect::<Result<_, NetError>>()?;
    let tallies = (0..tallies).map(|_| file.text()).collect::<Result<_, _>>()?;
    let numbers = blocks::read::<BLOCK>(&mut file, (3 + layout.len()) * WIDTH / BLOCK)?;
    let mut rows: Vec<Lanes> =
        numbers.as_flattened().as_chunks().0.iter().copied().map(Lanes).collect();
    let (bias, output) = (rows[0].clone(), [rows[1].clone(), rows[2].clone()]);
    rows.drain(..3);
    let output_bias = [file.take()?, file.take()?].map(i16::from_le_bytes);
    let direct = words(&mut file, layout.len())?;
    let worths = if is_first { vec![0; count] } else { words(&mut file, count)? };
    let has_relations = file.format > 2 && file.take()? != [0];
    let (grades, relation_rows) =
        if has_relations { relations(&mut file, count)? } else { Default::default() };
    file.finish()?;
    Ok(Weights {
        game,
        play_hash,
        layout,
        inputs,
        tallies,
        bias,
        rows,
        direct,
        output,
        output_bias,
        worths,
        grades,
        relation_rows,
    })
}

fn words(file: &mut Reader, count: usize) -> Result<Vec<i16>, NetError> {
    Ok(file.many(count)?.iter().copied().map(i16::from_le_bytes).collect())
}

fn relations(file: &mut Reader, inputs: usize) -> Result<(Vec<Grade>, Vec<Related>), NetError> {
    let grades: Vec<Grade> =
        file.many(inputs)?.iter().map(|&[kind, tier]| Grade { kind, tier }).collect();
    if grades.is_empty() || grades.iter().any(|grade| usize::from(grade.tier) >= TIERS) {
        return Err(WRONG_SIZES);
    }
    let halves = blocks::read::<VIEW>(file, 2 * 2 * rows_of_a_side(kinds_among(&grades)))?;
    Ok((grades, halves.as_flattened().as_chunks().0.iter().copied().map(Related).collect()))
}
