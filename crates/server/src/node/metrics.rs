//! Figures for Prometheus.

use std::fmt::Write;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use super::Node;
use crate::table::{Entry, Event};

const BUCKETS_MS: [u64; 9] = [1, 2, 5, 10, 25, 50, 100, 500, 2500];

#[derive(Default)]
pub(crate) struct Metrics {
    moves: AtomicU64,
    games_ended: AtomicU64,
    refused: AtomicU64,
    /// The last one counts those beyond every bucket.
    commands: [AtomicU64; BUCKETS_MS.len() + 1],
    command_micros: AtomicU64,
}

impl Metrics {
    pub fn count_entry(&self, entry: &Entry) {
        for event in &entry.events {
            match event {
                Event::Moved { .. } => self.moves.fetch_add(1, Relaxed),
                Event::Ended(_) => self.games_ended.fetch_add(1, Relaxed),
                _ => continue,
            };
        }
    }

    pub fn count_command(&self, took: Duration, obeyed: bool) {
        let micros = took.as_micros() as u64;
        self.commands[BUCKETS_MS.partition_point(|ms| ms * 1000 < micros)].fetch_add(1, Relaxed);
        self.command_micros.fetch_add(micros, Relaxed);
        self.refused.fetch_add(u64::from(!obeyed), Relaxed);
    }

    fn write_histogram(&self, text: &mut String) -> std::fmt::Result {
        let name = "khagan_command_seconds";
        writeln!(text, "# HELP {name} From a command's arrival until it is on disk.")?;
        writeln!(text, "# TYPE {name} histogram")?;
        let bounds = BUCKETS_MS.map(|ms| (ms as f64 / 1000.0).to_string());
        let mut total = 0;
        for (bound, count) in bounds.into_iter().chain(["+Inf".into()]).zip(&self.commands) {
            total += count.load(Relaxed);
            writeln!(text, "{name}_bucket{{le=\"{bound}\"}} {total}")?;
        }
        let seconds = self.command_micros.load(Relaxed) as f64 / 1e6;
        writeln!(text, "{name}_sum {seconds}\n{name}_count {total}")
    }
}

/// What the subjects above the node are busy with.
pub(crate) struct Load {
    pub live_tables: usize,
    pub cached_tables: usize,
    pub zen_jobs: usize,
}

/// In Prometheus's text format.
pub(crate) fn render(node: &Node, load: Load) -> Result<String, std::fmt::Error> {
    let metrics = &node.metrics;
    let figures = [
        ("moves_total", "Moves stored.", metrics.moves.load(Relaxed)),
        ("games_ended_total", "Tables ended.", metrics.games_ended.load(Relaxed)),
        ("refused_total", "Commands refused.", metrics.refused.load(Relaxed)),
        ("outages_total", "Outages of the site.", node.clock.last_outage().number.into()),
        ("sockets", "Open sockets and streams.", node.connections.open() as u64),
        ("live_tables", "Unfinished tables on all nodes.", load.live_tables as u64),
        ("cached_tables", "Tables in memory.", load.cached_tables as u64),
        ("zen_jobs", "Moves that Zen has yet to make.", load.zen_jobs as u64),
        ("store_up", "Whether the store takes writes.", node.clock.is_healthy().into()),
        ("bus_up", "Whether NATS is connected.", node.nats.is_connected().into()),
    ];
    let mut text = String::new();
    for (name, help, value) in figures {
        let kind = if name.ends_with("_total") { "counter" } else { "gauge" };
        writeln!(text, "# HELP khagan_{name} {help}\n# TYPE khagan_{name} {kind}")?;
        writeln!(text, "khagan_{name} {value}")?;
    }
    metrics.write_histogram(&mut text)?;
    Ok(text)
}
