//! Figures for Prometheus.

use std::time::Duration;

use prometheus_client::encoding::text::encode;
use prometheus_client::metrics::counter::{ConstCounter, Counter};
use prometheus_client::metrics::gauge::ConstGauge;
use prometheus_client::metrics::histogram::Histogram;
use prometheus_client::registry::Registry;

use super::Node;
use crate::table::{Entry, Event};

pub(crate) const CONTENT_TYPE: &str = "application/openmetrics-text; version=1.0.0; charset=utf-8";
const BUCKET_SECONDS: [f64; 9] = [0.001, 0.002, 0.005, 0.01, 0.025, 0.05, 0.1, 0.5, 2.5];

pub(crate) struct Metrics {
    moves: Counter,
    games_ended: Counter,
    refused: Counter,
    commands: Histogram,
}

impl Default for Metrics {
    fn default() -> Metrics {
        Metrics {
            moves: Counter::default(),
            games_ended: Counter::default(),
            refused: Counter::default(),
            commands: Histogram::new(BUCKET_SECONDS),
        }
    }
}

impl Metrics {
    pub fn count_entry(&self, entry: &Entry) {
        for event in &entry.events {
            match event {
                Event::Moved { .. } => self.moves.inc(),
                Event::Ended(_) => self.games_ended.inc(),
                _ => continue,
            };
        }
    }

    pub fn count_command(&self, took: Duration, obeyed: bool) {
        self.commands.observe(took.as_secs_f64());
        self.refused.inc_by(u64::from(!obeyed));
    }
}

/// What the subjects above the node are busy with.
pub(crate) struct Load {
    pub live_tables: usize,
    pub cached_tables: usize,
    pub zen_jobs: usize,
}

/// In the OpenMetrics format, which adds `_total` to a counter's name.
pub(crate) fn render(node: &Node, load: Load) -> Result<String, std::fmt::Error> {
    let (metrics, mut registry) = (&node.metrics, Registry::with_prefix("khagan"));
    let outages = ConstCounter::new(node.clock.last_outage().number);
    registry.register("moves", "Moves stored", metrics.moves.clone());
    registry.register("games_ended", "Tables ended", metrics.games_ended.clone());
    registry.register("refused", "Commands refused", metrics.refused.clone());
    registry.register("outages", "Outages of the site", outages);
    let help = "From a command's arrival until it is on disk";
    registry.register("command_seconds", help, metrics.commands.clone());
    let gauges = [
        ("sockets", "Open sockets and streams", node.connections.open()),
        ("live_tables", "Unfinished tables on all nodes", load.live_tables),
        ("cached_tables", "Tables in memory", load.cached_tables),
        ("zen_jobs", "Moves that Zen has yet to make", load.zen_jobs),
        ("store_up", "Whether the store takes writes", node.clock.is_healthy().into()),
        ("bus_up", "Whether NATS is connected", node.nats.is_connected().into()),
    ];
    for (name, help, value) in gauges {
        registry.register(name, help, ConstGauge::new(value as i64));
    }
    let mut text = String::new();
    encode(&mut text, &registry)?;
    Ok(text)
}
