//! Perft speed beside shakmaty and Fairy-Stockfish: one thread, no hash table, bulk counting.
//!
//! `cargo bench -p khagan-rules --bench perft -- [ENGINE [LARGE_BOARD_ENGINE]]`
//!
//! `KHAGAN_BENCH_GAME` picks one game, for a profiler.

mod cases;
mod peer;

use std::time::{Duration, Instant};

use cases::{CAPABLANCA, CASES, Case};
use khagan_rules::{Catalogue, Game, Options};
use peer::Peer;
use shakmaty::fen::Fen;
use shakmaty::variant::Horde;
use shakmaty::{CastlingMode, Chess};

/// Millions of leaves a second, for each program that plays the game.
struct Row {
    case: &'static Case,
    depth: u8,
    ours: f64,
    shakmaty: Option<f64>,
    peer: Option<f64>,
}

/// The best of the runs that fit in a short while. Each must count `leaves`.
fn speed(leaves: u64, mut count: impl FnMut() -> u64) -> f64 {
    let (began, mut best) = (Instant::now(), Duration::MAX);
    while began.elapsed() < Duration::from_millis(250) {
        let run = Instant::now();
        assert_eq!(count(), leaves, "the programs disagree");
        best = best.min(run.elapsed());
    }
    leaves as f64 / best.as_secs_f64() / 1e6
}

fn shakmaty_speed(game: &str, fen: &str, depth: u32, leaves: u64) -> Option<f64> {
    let setup = || fen.parse::<Fen>().unwrap();
    match game {
        "chess" => {
            let position: Chess = setup().into_position(CastlingMode::Standard).unwrap();
            Some(speed(leaves, || shakmaty::perft(&position, depth)))
        }
        "horde" => {
            let position: Horde = setup().into_position(CastlingMode::Standard).unwrap();
            Some(speed(leaves, || shakmaty::perft(&position, depth)))
        }
        _ => None,
    }
}

fn measure(catalogue: &Catalogue, peers: &mut [Peer], case: &'static Case, depth: u8) -> Row {
    let rules = catalogue.get(case.game).unwrap().rules(&Options::new()).unwrap();
    let fen = if case.fen.is_empty() { &rules.info().start_fen } else { case.fen };
    let game = Game::from_fen(&rules, fen).unwrap();
    let count = || game.perft(depth).iter().map(|(_, leaves)| leaves).sum();
    let leaves = count();
    let peer = peers.iter_mut().find_map(|peer| {
        peer.knows(case.game).then(|| {
            peer.set_up(case.game, fen);
            speed(leaves, || peer.perft(depth))
        })
    });
    let shakmaty = shakmaty_speed(case.game, fen, depth.into(), leaves);
    Row { case, depth, ours: speed(leaves, count), shakmaty, peer }
}

/// The geometric mean, and the lowest.
fn summary(ratios: impl Iterator<Item = f64>) -> String {
    let ratios: Vec<f64> = ratios.collect();
    let mean = (ratios.iter().map(|ratio| ratio.ln()).sum::<f64>() / ratios.len() as f64).exp();
    let lowest = ratios.iter().copied().reduce(f64::min);
    lowest.map_or("".into(), |lowest| format!("{mean:.2}× ({lowest:.2}×)"))
}

fn summarise(rows: &[Row]) {
    let games: Vec<&[Row]> = rows.chunk_by(|a, b| a.case.game == b.case.game).collect();
    let horde = games.iter().copied().find(|rows| rows[0].case.game == "horde").unwrap_or_default();
    println!("\n| Game | Million leaves a second | Fairy-Stockfish | shakmaty | Our horde |");
    println!("|---|---|---|---|---|");
    for rows in &games {
        let mean = (rows.iter().map(|row| row.ours.ln()).sum::<f64>() / rows.len() as f64).exp();
        println!(
            "| `{}` | {mean:.0} | {} | {} | {} |",
            rows[0].case.game,
            summary(rows.iter().filter_map(|row| Some(row.ours / row.peer?))),
            summary(rows.iter().filter_map(|row| Some(row.ours / row.shakmaty?))),
            summary(rows.iter().zip(horde).map(|(row, like)| row.ours / like.ours)),
        );
    }
}

fn main() {
    let paths = std::env::args().skip(1).filter(|argument| !argument.starts_with("--"));
    let mut peers: Vec<Peer> = paths.map(|path| Peer::start(&path)).collect();
    let mut catalogue = Catalogue::built_in();
    catalogue.add("capablanca", CAPABLANCA).unwrap();
    println!(
        "{:<17} {:<9} depth {:>8} {:>8} {:>8}",
        "game", "position", "Khagan", "shakmaty", "peer"
    );
    let only = std::env::var("KHAGAN_BENCH_GAME").ok();
    let wanted = |case: &&Case| only.as_ref().is_none_or(|game| game == case.game);
    let mut rows = Vec::new();
    for (case, depth) in
        CASES.iter().filter(wanted).flat_map(|case| [(case, case.depth - 1), (case, case.depth)])
    {
        let row = measure(&catalogue, &mut peers, case, depth);
        let [shakmaty, peer] =
            [row.shakmaty, row.peer].map(|it| it.map_or("".into(), |it| format!("{it:.1}")));
        println!(
            "{:<17} {:<9} {:>5} {:>8.1} {shakmaty:>8} {peer:>8}",
            case.game, case.name, row.depth, row.ours
        );
        rows.push(row);
    }
    summarise(&rows);
}
