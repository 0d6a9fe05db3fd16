//! The tuned generator: sets of legal moves from pin and check masks.

mod pawns;
mod pieces;
mod rare;
mod royal;
mod safety;

use super::plain;
use super::sink::Sink;
use crate::Side;
use crate::cpu::Cpu;
use crate::position::Position;
use crate::tables::Tables;
use crate::tables::lanes::{PAWNS, ROYAL, SINGLE, UNMOVED};
use crate::word::Word;

/// One position being generated for; `WHITE` is whether White is to move.
#[derive(Clone, Copy)]
struct Node<'a, W: Word, C, const WHITE: bool> {
    cpu: C,
    tables: &'a Tables<W>,
    position: &'a Position<W>,
    own: W,
    enemy: W,
    occupied: W,
}

/// Where moves may end, without and with a capture.
#[derive(Clone, Copy)]
struct Targets<W> {
    quiet: W,
    capture: W,
}

#[inline(always)]
pub(super) fn generate<W: Word, C: Cpu, const WHITE: bool>(
    cpu: C,
    tables: &Tables<W>,
    position: &Position<W>,
    sink: &mut impl Sink,
) {
    let side = Node::<W, C, WHITE>::SIDE;
    let (own, enemy) = (position.side(side), position.side(!side));
    let node = Node::<W, C, WHITE> { cpu, tables, position, own, enemy, occupied: own | enemy };
    if !tables.tuned || tables.has_sudden_ends && position.may_be_decided_or_duel(tables) {
        return node.fall_back(sink);
    }
    let royal = position.lanes[ROYAL] & own & tables.masks[side].checked;
    // A set-up position can leave even a checked royal piece to be taken.
    if !royal.any() && tables.has_check(side) {
        return;
    }
    if node.en_passant_suspects().any() {
        match node.en_passant_takers() {
            Some(takers) => node.en_passant(takers, sink),
            None => return node.fall_back(sink),
        }
    }
    let limits = if royal.any() { node.limits(royal.first()) } else { safety::Limits::NONE };
    let free = own & !(royal | limits.restricted);
    let targets = node.targets(limits.evasions, sink);
    let mut singles = node.pawn_sets(free, targets, sink) | limits.restricted;
    node.pieces(free & !position.lanes[SINGLE], targets, sink);
    if (free & position.lanes[SINGLE]).any() {
        node.pawn_supers(free & position.lanes[SINGLE] & node.in_sets() & !singles, targets, sink);
        singles |= free & position.lanes[SINGLE] & !node.in_sets();
    }
    for from in singles.squares() {
        node.single(from, limits.of_piece(tables, royal, from), sink);
    }
    if royal.any() {
        node.checked_royal(royal.first(), limits.evasions != W::ALL, sink);
    } else if (position.lanes[UNMOVED] & own).any() {
        node.unchecked_castling(sink);
    }
    if tables.has_swap && sink.wants_quiet() {
        node.swaps(sink);
    }
    if tables.has_hands && sink.wants_quiet() {
        node.drops(limits.evasions, sink);
    }
}

impl<W: Word, C: Cpu, const WHITE: bool> Node<'_, W, C, WHITE> {
    const SIDE: Side = if WHITE { Side::White } else { Side::Black };

    #[inline(always)]
    fn targets(self, allowed: W, sink: &impl Sink) -> Targets<W> {
        Targets {
            quiet: if sink.wants_quiet() { allowed & !self.occupied } else { W::ZERO },
            capture: if sink.wants_noisy() { allowed & self.enemy } else { W::ZERO },
        }
    }

    /// Both sides' pieces that move as sets.
    #[inline(always)]
    fn in_sets(self) -> W {
        let lanes = &self.position.lanes;
        lanes[PAWNS] | lanes[PAWNS + 1] | lanes[PAWNS + 2]
    }

    #[inline(always)]
    fn fall_back(self, sink: &mut impl Sink) {
        std::hint::cold_path();
        for &legal in plain::legal_moves(self.tables, self.position).iter() {
            let noisy = self.position.victim(legal).is_some() || legal.promotion().is_some();
            if if noisy { sink.wants_noisy() } else { sink.wants_quiet() } {
                sink.one(legal);
            }
        }
    }
}
