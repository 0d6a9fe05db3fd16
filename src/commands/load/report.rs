//! The figures of a run.

use std::fmt;
use std::time::Duration;

use serde::Serialize;

use super::follower::Follower;

/// What one pair of players counted.
#[derive(Default)]
pub struct Tally {
    /// In microseconds, which keeps an hour's worth small.
    delays: Vec<u32>,
    in_time: u64,
    pub games: u64,
    pub faults: Vec<String>,
    warnings: u32,
    reconnections: u32,
    longest_absence: Duration,
}

impl Tally {
    pub fn count_move(&mut self, delay: Duration, before_the_end: bool) {
        self.delays.push(delay.as_micros().try_into().unwrap_or(u32::MAX));
        self.in_time += u64::from(before_the_end);
    }

    pub fn count_player(&mut self, player: &Follower) {
        self.warnings += player.warnings;
        self.reconnections += player.reconnections;
        self.longest_absence = self.longest_absence.max(player.longest_absence);
    }
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Report {
    moves: usize,
    moves_a_second: f64,
    /// From when a move was due until the opponent had it.
    p50_ms: f64,
    p99_ms: f64,
    longest_ms: f64,
    games_checked: u64,
    reconnections: u32,
    /// The longest that a seated player was without their table.
    longest_absence_ms: u128,
    /// How often players were told that the store is down.
    warnings: u32,
    pub faults: Vec<String>,
}

impl Report {
    pub fn new(tallies: Vec<Tally>, played_for: Duration) -> Report {
        let all = || tallies.iter();
        let mut delays: Vec<u32> = all().flat_map(|tally| &tally.delays).copied().collect();
        delays.sort_unstable();
        let percentile = |percent: usize| {
            let rank = (delays.len() * percent).div_ceil(100);
            delays.get(rank.saturating_sub(1)).map_or(0.0, |&micros| f64::from(micros) / 1000.0)
        };
        Report {
            moves: delays.len(),
            moves_a_second: all().map(|tally| tally.in_time).sum::<u64>() as f64
                / played_for.as_secs_f64().max(0.001),
            p50_ms: percentile(50),
            p99_ms: percentile(99),
            longest_ms: percentile(100),
            games_checked: all().map(|tally| tally.games).sum(),
            reconnections: all().map(|tally| tally.reconnections).sum(),
            longest_absence_ms: all().map(|t| t.longest_absence.as_millis()).max().unwrap_or(0),
            warnings: all().map(|tally| tally.warnings).sum(),
            faults: all().flat_map(|tally| tally.faults.clone()).collect(),
        }
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Report { moves, moves_a_second, p50_ms, p99_ms, longest_ms, reconnections, .. } = self;
        writeln!(f, "Moves: {moves}, {moves_a_second:.0} a second")?;
        writeln!(f, "Latency: p50 {p50_ms:.1} ms, p99 {p99_ms:.1} ms, longest {longest_ms:.1} ms")?;
        if *reconnections > 0 {
            let longest = self.longest_absence_ms;
            writeln!(f, "Reconnections: {reconnections}, the longest after {longest} ms")?;
        }
        writeln!(f, "Checked: {} games, {} faults", self.games_checked, self.faults.len())?;
        self.faults.iter().take(20).try_for_each(|fault| writeln!(f, "  {fault}"))
    }
}
