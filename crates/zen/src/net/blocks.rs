//! Runs of weights in a net's file. Many come up again in a mirror image, and most of the others
//! are close to an earlier one, so each is written as a difference, which compresses well.

use std::collections::HashMap;

use super::NetError;
use super::bytes::{Reader, Writer};

/// What stands before a block of weights. Any higher number names an earlier block.
const BYTES_FOLLOW: u16 = 0;
const WORDS_FOLLOW: u16 = 1;
const FIRST_BLOCK: u16 = 2;
/// Stands for a block of zeros, where a difference names what it is from.
const NO_BLOCK: u16 = 0;

/// A block is written as it differs from the likest of those that are `distances` before it.
pub(super) fn write<const N: usize>(file: &mut Writer, blocks: &[[i16; N]], distances: &[usize]) {
    let mut written = HashMap::new();
    for (place, block) in blocks.iter().enumerate() {
        if let Some(number) = written.get(block) {
            file.put(u16::to_le_bytes(*number));
            continue;
        }
        let less = |base: &[i16; N]| std::array::from_fn(|at| block[at].wrapping_sub(base[at]));
        let earlier =
            distances.iter().filter_map(|&distance| blocks.get(place.checked_sub(distance)?));
        let differences = earlier.filter_map(|base| Some((*written.get(base)?, less(base))));
        let size = |(_, steps): &(u16, [i16; N])| -> u32 {
            steps.iter().map(|step| u32::from(step.unsigned_abs())).sum()
        };
        let whole = (NO_BLOCK, *block);
        let (base, steps) = differences.chain([whole]).min_by_key(size).unwrap_or(whole);
        let fits_bytes = steps.iter().all(|&step| i8::try_from(step).is_ok());
        file.put(if fits_bytes { BYTES_FOLLOW } else { WORDS_FOLLOW }.to_le_bytes());
        file.put(base.to_le_bytes());
        if fits_bytes {
            file.put(steps.map(|step| step as u8));
        } else {
            steps.iter().for_each(|step| file.put(step.to_le_bytes()));
        }
        if let Ok(number) = u16::try_from(written.len() + usize::from(FIRST_BLOCK)) {
            written.insert(block, number);
        }
    }
}

pub(super) fn read<const N: usize>(
    file: &mut Reader,
    count: usize,
) -> Result<Vec<[i16; N]>, NetError> {
    // The places of those that were written out.
    let (mut blocks, mut written) = (Vec::<[i16; N]>::new(), Vec::<usize>::new());
    for place in 0..count {
        let named = |number: u16| {
            let found = number.checked_sub(FIRST_BLOCK).and_then(|at| written.get(usize::from(at)));
            found.map(|&at| blocks[at]).ok_or(NetError::Damaged("it names weights that it lacks"))
        };
        let kind = if file.format == 1 { WORDS_FOLLOW } else { u16::from_le_bytes(file.take()?) };
        if kind >= FIRST_BLOCK {
            blocks.push(named(kind)?);
            continue;
        }
        let base = if file.format < 3 { NO_BLOCK } else { u16::from_le_bytes(file.take()?) };
        let mut block = if base == NO_BLOCK { [0; N] } else { named(base)? };
        for weight in &mut block {
            *weight = weight.wrapping_add(match kind {
                BYTES_FOLLOW => i8::from_le_bytes(file.take()?).into(),
                _ => i16::from_le_bytes(file.take()?),
            });
        }
        blocks.push(block);
        written.push(place);
    }
    Ok(blocks)
}
