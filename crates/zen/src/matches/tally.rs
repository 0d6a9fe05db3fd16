//! A match's score, and what it says of the engines' strength.

use std::fmt;

/// The standard deviations either side of the mean that hold 95%.
const Z_95: f64 = 1.959_964;

/// The first engine's results. The two games of an opening are counted together, since an opening
/// that favours a side makes them far from independent.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    /// Losses, draws and wins.
    games: [u32; 3],
    /// Pairs by their half-points, from none to four.
    pairs: [u32; 5],
}

/// A difference in strength, with its 95% interval. Infinite where all games went one way.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Elo {
    /// Positive if the first engine is the stronger.
    pub estimate: f64,
    /// The interval's lower end.
    pub low: f64,
    /// The interval's upper end.
    pub high: f64,
}

/// A sequential test of whether the first engine is ahead by `elo1` rather than by `elo0`, which is
/// wrong one time in twenty either way.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sprt {
    /// The lead that counts as failing, often 0.
    pub elo0: f64,
    /// The lead that counts as passing.
    pub elo1: f64,
}

impl Tally {
    /// Adds the first engine's half-points in both games of an opening.
    pub(crate) fn add_pair(&mut self, half_points: [usize; 2]) {
        half_points.iter().for_each(|&result| self.games[result] += 1);
        self.pairs[half_points[0] + half_points[1]] += 1;
    }

    /// How many have been played, two for each opening.
    pub fn games(&self) -> u32 {
        self.games.iter().sum()
    }

    /// The first engine's share of the points.
    pub fn score(&self) -> f64 {
        self.moments(0.0).0
    }

    /// The mean score and its variance, with `padding` pairs more of each result.
    fn moments(&self, padding: f64) -> (f64, f64) {
        let counts = self.pairs.map(|count| f64::from(count) + padding);
        let total: f64 = counts.iter().sum();
        if total == 0.0 {
            return (0.5, f64::INFINITY);
        }
        let mean_of = |value: &dyn Fn(f64) -> f64| {
            (0..5).map(|result| counts[result] * value(result as f64 / 4.0)).sum::<f64>() / total
        };
        let mean = mean_of(&|score| score);
        (mean, mean_of(&|score| (score - mean).powi(2)) / total)
    }

    /// The lead in strength that the score gives the first engine.
    pub fn elo(&self) -> Elo {
        // Without padding, a few like results would look like certainty.
        let margin = Z_95 * self.moments(0.25).1.sqrt();
        let score = self.score();
        Elo { estimate: elo_of(score), low: elo_of(score - margin), high: elo_of(score + margin) }
    }
}

fn elo_of(score: f64) -> f64 {
    let score = score.clamp(0.0, 1.0);
    400.0 * (score / (1.0 - score)).log10()
}

impl Sprt {
    /// The log-likelihood ratio at which the test ends: ln(0.95 / 0.05).
    pub const BOUND: f64 = 2.944_439;

    /// The log-likelihood ratio, in its normal approximation.
    pub fn ratio(&self, tally: &Tally) -> f64 {
        let [low, high] = [self.elo0, self.elo1].map(|elo| 1.0 / (1.0 + 10f64.powf(-elo / 400.0)));
        let (mean, variance) = tally.moments(0.25);
        (high - low) * (2.0 * mean - low - high) / (2.0 * variance)
    }

    /// `true` for `elo1`, `false` for `elo0`, and `None` while more games are needed.
    pub fn verdict(&self, tally: &Tally) -> Option<bool> {
        let ratio = self.ratio(tally);
        (ratio.abs() >= Sprt::BOUND).then_some(ratio > 0.0)
    }
}

/// `+12 =5 -3 (72.5%), Elo +168 [+40, +360]`
impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let ([losses, draws, wins], Elo { estimate, low, high }) = (self.games, self.elo());
        let percent = 100.0 * self.score();
        write!(
            f,
            "+{wins} ={draws} -{losses} ({percent:.1}%), Elo {estimate:+.0} [{low:+.0}, {high:+.0}]"
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn tally(pairs: [u32; 5]) -> Tally {
        let mut tally = Tally::default();
        for (result, count) in pairs.into_iter().enumerate() {
            (0..count).for_each(|_| tally.add_pair([result / 2, result.div_ceil(2)]));
        }
        tally
    }

    #[test]
    fn three_points_in_four_are_191_elo() {
        // The pairs' variance is 1/16, so the mean of 10,000 is within 0.0049 of 0.75.
        let text = tally([0, 0, 5000, 0, 5000]).to_string();
        assert_eq!(text, "+10000 =10000 -0 (75.0%), Elo +191 [+186, +195]");
    }

    #[test]
    fn a_short_whitewash_has_a_finite_lower_bound() {
        let elo = tally([0, 0, 0, 0, 5]).elo();
        assert!(elo.estimate.is_infinite() && (0.0..400.0).contains(&elo.low), "{elo:?}");
        assert_eq!(Tally::default().score(), 0.5);
    }

    #[test]
    fn the_sequential_test_errs_about_as_often_as_it_says() {
        let (sprt, mut rng) = (Sprt { elo0: 0.0, elo1: 30.0 }, fastrand::Rng::with_seed(3));
        for (win_rate, truth) in [(0.5, false), (0.5431, true)] {
            let mut run = || {
                let mut tally = Tally::default();
                loop {
                    tally.add_pair([(); 2].map(|()| 2 * usize::from(rng.f64() < win_rate)));
                    if let Some(verdict) = sprt.verdict(&tally) {
                        return verdict;
                    }
                }
            };
            let wrong = (0..1000).filter(|_| run() != truth).count();
            assert!((20..=75).contains(&wrong), "{wrong} of 1000");
        }
    }
}
