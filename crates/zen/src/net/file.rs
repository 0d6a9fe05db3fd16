//! A net's file. docs/training.md gives the layout.

use super::bytes::{Reader, Writer};
use super::{Input, Lanes, NetError, WIDTH, Weights};

const MARK: &[u8; 8] = b"KHAGANET";
const FORMAT: u16 = 1;

pub(super) fn write(weights: &Weights) -> Vec<u8> {
    let mut file = Writer::new(MARK, FORMAT);
    file.put(weights.play_hash.to_le_bytes());
    file.text(&weights.game);
    for size in [WIDTH, weights.squares, weights.inputs.len()] {
        file.put((size as u16).to_le_bytes());
    }
    for input in &weights.inputs {
        file.text(&input.label);
        file.put(input.gait.to_le_bytes());
    }
    let rows = [&weights.bias].into_iter().chain(&weights.output).chain(&weights.rows);
    for number in rows.flat_map(|row| &row.0).chain(&weights.output_bias).chain(&weights.direct) {
        file.put(number.to_le_bytes());
    }
    file.finish()
}

/// The rules that a file is for, without reading its weights.
pub(super) fn play_hash(bytes: &[u8]) -> Result<u64, NetError> {
    Reader::peek(bytes, MARK, FORMAT)?.take().map(u64::from_le_bytes)
}

pub(super) fn read(bytes: &[u8]) -> Result<Weights, NetError> {
    let mut file = Reader::open(bytes, MARK, FORMAT)?;
    let (play_hash, game) = (u64::from_le_bytes(file.take()?), file.text()?);
    let mut size = || file.take().map(|size| usize::from(u16::from_le_bytes(size)));
    let (width, squares, count) = (size()?, size()?, size()?);
    if width != WIDTH || ![64, 128].contains(&squares) || count > 256 {
        return Err(NetError::Damaged("its sizes are not those of any net"));
    }
    let input = |_| Ok(Input { label: file.text()?, gait: u32::from_le_bytes(file.take()?) });
    let inputs = (0..count).map(input).collect::<Result<_, NetError>>()?;
    let (bias, output) = (lanes(&mut file)?, [lanes(&mut file)?, lanes(&mut file)?]);
    let rows = (0..count * squares).map(|_| lanes(&mut file)).collect::<Result<_, _>>()?;
    let output_bias = [file.take()?, file.take()?].map(i16::from_le_bytes);
    let direct = file.many(count * squares)?.iter().copied().map(i16::from_le_bytes).collect();
    file.finish()?;
    Ok(Weights { game, play_hash, squares, inputs, bias, rows, direct, output, output_bias })
}

fn lanes(file: &mut Reader) -> Result<Lanes, NetError> {
    let numbers = file.many(WIDTH)?;
    Ok(Lanes(std::array::from_fn(|lane| i16::from_le_bytes(numbers[lane]))))
}
