//! What a host chooses.

use std::net::IpAddr;
use std::time::Duration;

use khagan_rules::Catalogue;
use khagan_zen::Nets;
use khagan_zen::puzzles::Puzzle;

use crate::Storage;

/// A server's settings. Begin with [`Config::new`], and change the fields that should differ.
#[derive(Clone)]
#[non_exhaustive]
pub struct Config {
    /// Where games and accounts are kept.
    pub storage: Storage,
    /// The games on offer, beside those that players make in the workshop.
    pub catalogue: Catalogue,
    /// The path and bytes of each file of the page. A `.gz` sibling is sent where it is accepted.
    pub page: &'static [(&'static str, &'static [u8])],
    /// Where nodes tell each other of changes. Without it, they poll the database.
    pub nats: Option<String>,
    /// The address that people use, such as `https://chess.example.org`.
    pub public_url: Option<String>,
    /// The proxies whose `X-Forwarded-*` headers are believed.
    pub trusted_proxies: Vec<IpAddr>,
    /// Whether a client that asks too often is refused. Turn it off only for a load test.
    pub rate_limits: bool,
    /// Whether `/metrics` is served.
    pub metrics: bool,
    /// The sockets and streams that this node holds open at once.
    pub max_sockets: usize,
    /// Tables that are not over, on all nodes together.
    pub max_tables: usize,
    /// How many searches Zen runs at once, for all tables together.
    pub zen_threads: usize,
    /// What Zen judges positions with.
    pub nets: Nets,
    /// The host's own. A game that has any here gets neither shipped nor mined ones.
    pub puzzles: Vec<Puzzle>,
    /// How much of each hour one of Zen's threads may spend looking for puzzles.
    pub mining_an_hour: Duration,
}

impl Config {
    /// The default of [`Config::max_sockets`].
    pub const MAX_SOCKETS: usize = 20_000;
    /// The default of [`Config::max_tables`].
    pub const MAX_TABLES: usize = 200_000;
    /// The default of [`Config::mining_an_hour`], in minutes.
    pub const MINING_MINUTES: u64 = 10;

    /// One node with no page, no proxy and no metrics, and with rate limits. Zen has its built-in
    /// nets, and a thread for each core, up to eight.
    pub fn new(storage: Storage, catalogue: Catalogue) -> Config {
        Config {
            storage,
            catalogue,
            page: &[],
            nats: None,
            public_url: None,
            trusted_proxies: Vec::new(),
            rate_limits: true,
            metrics: false,
            max_sockets: Config::MAX_SOCKETS,
            max_tables: Config::MAX_TABLES,
            zen_threads: std::thread::available_parallelism().map_or(1, |n| n.get().min(8)),
            nets: Nets::built_in(),
            puzzles: Vec::new(),
            mining_an_hour: Duration::from_secs(60 * Config::MINING_MINUTES),
        }
    }
}
