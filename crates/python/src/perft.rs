//! Perft in portions, between which it can be stopped.

use std::sync::atomic::{AtomicBool, Ordering};

use khagan_rules::Game;
use khagan_rules::engine::{MoveList, Position, Tables, Word};

/// About how many leaves are counted in one go.
const PORTION: u64 = 4_000_000;
/// A position with few moves, as in check, says little about those after it.
const USUAL_BREADTH: usize = 40;

/// Each move's UCI text with its leaves. The counts mean nothing once `stop` is set.
pub fn divide(game: &Game, depth: u8, stop: &AtomicBool) -> Vec<(String, u64)> {
    let Some(remaining) = depth.checked_sub(1) else { return Vec::new() };
    with_board!(game, |tables, positions| {
        let position = &positions[positions.len() - 1];
        let below = |first| leaves(tables, &position.play(tables, first), remaining, stop);
        moves(tables, position).iter().map(|&first| (game.uci(first), below(first))).collect()
    })
}

fn moves<W: Word>(tables: &Tables<W>, position: &Position<W>) -> MoveList {
    let mut list = MoveList::new();
    position.legal_moves(tables, &mut list);
    list
}

fn leaves<W: Word>(
    tables: &Tables<W>,
    position: &Position<W>,
    depth: u8,
    stop: &AtomicBool,
) -> u64 {
    if stop.load(Ordering::Relaxed) {
        return 0;
    }
    let moves = moves(tables, position);
    let breadth = moves.len().max(USUAL_BREADTH) as u64;
    if depth <= 2 || breadth.saturating_pow(depth.into()) <= PORTION {
        return position.perft(tables, depth);
    }
    moves.iter().map(|&next| leaves(tables, &position.play(tables, next), depth - 1, stop)).sum()
}
