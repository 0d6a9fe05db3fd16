//! Runs of weights in a net's file. Many come up again in a mirror image, and most of the others
//! can be guessed from earlier ones, so what is written compresses well.

use std::collections::HashMap;

use super::NetError;
use super::bytes::{Reader, Writer};

/// What stands before a block of weights. Any higher number names an earlier block.
const BYTES_FOLLOW: u16 = 0;
const WORDS_FOLLOW: u16 = 1;
const FIRST_BLOCK: u16 = 2;
const MISSING: NetError = NetError::Damaged("it names weights that it lacks");

/// What the block after `earlier` is taken to be: the one `back` places before it, moved as far as
/// the one `aside` places before it has moved from its own. Zero stands for neither.
fn guess<const N: usize>(earlier: &[[i16; N]], [back, aside]: [u16; 2]) -> Option<[i16; N]> {
    let at = |distance: usize| earlier.get(earlier.len().checked_sub(distance)?);
    match (usize::from(back), usize::from(aside)) {
        (0, 0) => Some([0; N]),
        (back, 0) => at(back).copied(),
        (back, aside) => {
            let (base, now, then) = (at(back)?, at(aside)?, at(back + aside)?);
            Some(std::array::from_fn(|it| base[it].wrapping_add(now[it]).wrapping_sub(then[it])))
        }
    }
}

/// A block is written as it differs from the best guess that `backs` and `aside` give.
pub(super) fn write<const N: usize>(
    file: &mut Writer,
    blocks: &[[i16; N]],
    backs: &[usize],
    aside: usize,
) {
    let ways = backs.iter().flat_map(|&back| [[back as u16, 0], [back as u16, aside as u16]]);
    let mut last_seen = HashMap::new();
    for (place, block) in blocks.iter().enumerate() {
        let distance = last_seen.insert(block, place).map(|seen| place - seen);
        if let Some(number) = distance.and_then(|it| u16::try_from(it).ok()?.checked_add(1)) {
            file.put(number.to_le_bytes());
            continue;
        }
        let errors = ways.clone().filter_map(|way| {
            let guess = guess(&blocks[..place], way)?;
            Some((way, std::array::from_fn(|it| block[it].wrapping_sub(guess[it]))))
        });
        let size = |(_, steps): &([u16; 2], [i16; N])| -> u32 {
            steps.iter().map(|step| u32::from(step.unsigned_abs())).sum()
        };
        let whole = ([0, 0], *block);
        let (way, steps) = errors.chain([whole]).min_by_key(size).unwrap_or(whole);
        let fits_bytes = steps.iter().all(|&step| i8::try_from(step).is_ok());
        let kind = if fits_bytes { BYTES_FOLLOW } else { WORDS_FOLLOW };
        [kind, way[0], way[1]].into_iter().for_each(|number| file.put(number.to_le_bytes()));
        if fits_bytes {
            file.put(steps.map(|step| step as u8));
        } else {
            steps.iter().for_each(|step| file.put(step.to_le_bytes()));
        }
    }
}

pub(super) fn read<const N: usize>(
    file: &mut Reader,
    count: usize,
) -> Result<Vec<[i16; N]>, NetError> {
    // The second format names a block by its place among those that were written out.
    let (mut blocks, mut written) = (Vec::<[i16; N]>::new(), Vec::<usize>::new());
    let (format, number) = (file.format, |file: &mut Reader| file.take().map(u16::from_le_bytes));
    for place in 0..count {
        let kind = if format == 1 { WORDS_FOLLOW } else { number(file)? };
        if kind >= FIRST_BLOCK {
            let named = match format {
                2 => written.get(usize::from(kind - FIRST_BLOCK)).map(|&at| blocks[at]),
                _ => guess(&blocks, [kind - 1, 0]),
            };
            blocks.push(named.ok_or(MISSING)?);
            continue;
        }
        let way = if format < 3 { [0, 0] } else { [number(file)?, number(file)?] };
        let mut block = guess(&blocks, way).ok_or(MISSING)?;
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

#[cfg(test)]
mod tests {
    use super::*;

    const MARK: &[u8; 8] = b"TESTFILE";

    fn reread(bytes: &[u8], count: usize) -> Result<Vec<[i16; 2]>, NetError> {
        read(&mut Reader::open(bytes, MARK, 3)?, count)
    }

    #[test]
    fn any_weights_come_back_however_far_apart_the_like_ones_are() {
        let mut rng = fastrand::Rng::with_seed(4);
        let mut blocks: Vec<[i16; 2]> =
            (0..70_000).map(|it| [rng.i16(..), (it / 9) as i16]).collect();
        for distance in [1, 7, 65_533, 65_534, 65_535, 65_536] {
            blocks.push(blocks[blocks.len() - distance]);
        }
        let mut file = Writer::new(MARK, 3);
        write(&mut file, &blocks, &[1, 4], 2);
        assert!(reread(&file.finish(), blocks.len()) == Ok(blocks));
    }

    #[test]
    fn a_block_that_is_not_there_cannot_be_named() {
        for numbers in [[2, 0, 0, 0], [0, 1, 0, 0], [0, 0, 1, 0], [0, u16::MAX, u16::MAX, 0]] {
            let mut file = Writer::new(MARK, 3);
            numbers.into_iter().for_each(|number| file.put(number.to_le_bytes()));
            assert_eq!(reread(&file.finish(), 1), Err(MISSING));
        }
    }
}
