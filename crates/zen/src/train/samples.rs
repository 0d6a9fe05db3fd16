//! Positions with the results that they should have led to, packed for learning.

use khagan_rules::Side;

/// Each sample is its feature count with the side to move in the top bit, its target, and then
/// its features. Files hold the same words.
#[derive(Default)]
pub(super) struct Samples {
    words: Vec<u16>,
    starts: Vec<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Sample<'a> {
    pub turn: Side,
    /// The points that the side to move can expect.
    pub target: f32,
    pub features: &'a [u16],
}

const BLACK: u16 = 1 << 15;
/// No position has so many features.
const MOST_WORDS: usize = 2048;

impl Samples {
    pub fn len(&self) -> usize {
        self.starts.len()
    }

    pub fn push(&mut self, sample: Sample) {
        self.starts.push(self.words.len() as u32);
        let side = if sample.turn == Side::Black { BLACK } else { 0 };
        let target = (sample.target * f32::from(u16::MAX)).round() as u16;
        self.words.extend([sample.features.len() as u16 | side, target]);
        self.words.extend(sample.features);
    }

    #[inline(always)]
    pub fn get(&self, index: usize) -> Sample<'_> {
        let words = &self.words[self.starts[index] as usize..];
        Sample {
            turn: if words[0] & BLACK == 0 { Side::White } else { Side::Black },
            target: f32::from(words[1]) / f32::from(u16::MAX),
            features: &words[2..][..usize::from(words[0] & !BLACK)],
        }
    }

    pub fn append(&mut self, other: &Samples) {
        (0..other.len()).for_each(|index| self.push(other.get(index)));
    }

    /// Keeps only the newest `count`.
    pub fn keep_last(&mut self, count: usize) {
        let dropped = self.len().saturating_sub(count);
        let cut = self.starts.get(dropped).map_or(self.words.len(), |&start| start as usize);
        self.words.drain(..cut);
        self.starts.drain(..dropped);
        self.starts.iter_mut().for_each(|start| *start -= cut as u32);
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        self.words.iter().flat_map(|word| word.to_le_bytes()).collect()
    }

    /// Whether `bytes` are less than one sample, as a run leaves them that is writing or was killed.
    pub fn is_unfinished(bytes: &[u8]) -> bool {
        bytes.first_chunk().is_none_or(|&head| {
            let words = 2 + usize::from(u16::from_le_bytes(head) & !BLACK);
            words <= MOST_WORDS && bytes.len() < 2 * words
        })
    }

    /// Adds the whole and sound samples that `bytes` begins with, and returns their length in
    /// bytes. A run that was killed may have left half of one.
    pub fn read(&mut self, bytes: &[u8], feature_count: usize) -> usize {
        let words: Vec<u16> = bytes.as_chunks().0.iter().copied().map(u16::from_le_bytes).collect();
        let mut rest = &words[..];
        while let Some(head) = rest.first()
            && let Some((sample, after)) = rest.split_at_checked(2 + usize::from(head & !BLACK))
            && (3..=MOST_WORDS).contains(&sample.len())
            && sample[2..].iter().all(|&feature| usize::from(feature) < feature_count)
        {
            self.starts.push(self.words.len() as u32);
            self.words.extend(sample);
            rest = after;
        }
        2 * (words.len() - rest.len())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const FIRST: Sample = Sample { turn: Side::White, target: 1.0, features: &[70, 99] };
    const SECOND: Sample = Sample { turn: Side::Black, target: 0.0, features: &[64, 65, 66] };

    fn both() -> Samples {
        let mut samples = Samples::default();
        samples.push(FIRST);
        samples.push(SECOND);
        samples
    }

    #[test]
    fn a_file_that_was_cut_off_gives_its_whole_samples() {
        let bytes = both().to_bytes();
        for length in 0..=bytes.len() {
            let mut samples = Samples::default();
            let whole = [0, 8, 18].into_iter().rposition(|end| end <= length).unwrap();
            assert_eq!(samples.read(&bytes[..length], 100), [0, 8, 18][whole]);
            assert!(
                (0..samples.len()).map(|at| samples.get(at)).eq([FIRST, SECOND][..whole].to_vec())
            );
        }
    }

    #[test]
    fn the_oldest_samples_go_first() {
        let mut samples = both();
        samples.keep_last(1);
        assert_eq!((samples.len(), samples.get(0)), (1, SECOND));
    }
}
