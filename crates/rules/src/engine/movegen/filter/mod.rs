//! The filter generator. It plays every game from tables: checks, pins and the mechanisms sort its
//! moves into sure, illegal and suspect ones, and only the suspects are made and tested.

mod emit;
mod guard;
pub(crate) mod walls;

use std::mem::MaybeUninit;

use super::node::Node;
use super::sink::Output;
use crate::board::cpu::{Cpu, outline};
use crate::board::grid::Square;
use crate::board::word::Word;
use crate::engine::moves::Classes;
use crate::engine::position::Position;
use crate::engine::spec::Does;
use crate::engine::tables::Tables;
use crate::engine::tables::lanes::ROYAL;

/// What is known of a position's moves before any is made. A move that is in doubt is made and
/// tested, whatever limits its piece has. Castling and en passant always are.
pub(crate) struct Filter<'a, W: Word> {
    pub tables: &'a Tables<W>,
    pub position: &'a Position<W>,
    /// The pieces all of whose moves are in doubt.
    pub suspects: W,
    /// The squares to which any move is in doubt, without and with a capture.
    pub doubtful: [W; 2],
    /// The squares on which a placement is in doubt.
    pub doubtful_placements: W,
    /// The squares on which the loss of a piece could make a move illegal.
    pub exposed: W,
    /// The squares that answer every check; all of them when there is none.
    evasions: W,
    /// The pieces that may not be left under attack. Their own limits answer any check.
    guards: W,
    /// The squares to which a move is asked for.
    wanted: W,
    /// The pieces that may leave another behind.
    carriers: W,
    limited: W,
    /// By square, and written for each of `limited`.
    limits: [MaybeUninit<W>; 128],
}

impl<W: Word> Filter<'_, W> {
    /// Each move of the piece on `from` that ends outside `allowed` is illegal.
    #[inline(always)]
    pub fn limit(&mut self, from: Square, allowed: W) {
        self.limits[from.index()] = MaybeUninit::new(self.allowed(from) & allowed);
        self.limited |= W::bit(from);
    }

    #[inline(always)]
    fn allowed(&self, from: Square) -> W {
        if !self.limited.has(from) {
            return W::ALL;
        }
        // SAFETY: only `limit` adds a square to `limited`, and it has written that square's entry.
        unsafe { self.limits[from.index()].assume_init() }
    }

    pub fn doubt_all(&mut self) {
        (self.suspects, self.doubtful_placements) = (W::ALL, W::ALL);
    }

    #[inline(always)]
    pub fn is_check(&self) -> bool {
        self.evasions != W::ALL
    }

    /// Whether a piece that is not guarded itself has a limit.
    #[inline(always)]
    pub fn is_pinning(&self) -> bool {
        (self.limited & !self.guards).any()
    }

    /// Doubts each placement that might give check.
    pub fn doubt_checking_placements(&mut self) {
        let (tables, position, side) = (self.tables, self.position, self.position.turn);
        self.doubtful_placements |= match position.royal(!side) {
            _ if tables.does(Does::ROUTE | Does::GUARD | Does::TAKE_BYSTANDERS) => W::ALL,
            Some(_) if position.checkers(tables, !side).any() => W::ALL,
            Some(royal) => {
                let leaps = tables.threats[side][royal.index()].direct.leap;
                leaps | tables.geometry.sight(royal, position.occupied())
            }
            None => W::ZERO,
        };
    }
}

/// The moves that are legal unless the game is over.
#[inline(always)]
pub(super) fn generate<W: Word, C: Cpu>(
    cpu: C,
    tables: &Tables<W>,
    position: &Position<W>,
    output: &mut Output,
) {
    match tables.does(Does::WALL) && !output.bare {
        true => walls::generate(cpu, tables, position, output),
        false => generate_bare(cpu, tables, position, output),
    }
}

/// The same without their walls.
#[inline(always)]
fn generate_bare<W: Word, C: Cpu>(
    cpu: C,
    tables: &Tables<W>,
    position: &Position<W>,
    output: &mut Output,
) {
    outline!(cpu, {
        let side = position.turn;
        let (own, enemy) = (position.side(side), position.side(!side));
        let node =
            Node { cpu, tables, position, side, own, enemy, occupied: position.blocked(tables) };
        let duties = &tables.spec.duties[side][..];
        let mut filter = Filter {
            tables,
            position,
            suspects: W::ZERO,
            doubtful: [W::ZERO; 2],
            doubtful_placements: W::ZERO,
            exposed: W::ZERO,
            evasions: W::ALL,
            guards: W::ZERO,
            wanted: enemy | W::all_if(output.quiet || !duties.is_empty()),
            carriers: W::ZERO,
            limited: W::ZERO,
            limits: [const { MaybeUninit::uninit() }; 128],
        };
        for hooks in &tables.hooks.carry {
            filter.carriers |= hooks.gates(position) & own;
        }
        if !output.tested {
            filter.doubt_all();
            return node.emit_legal(&filter, Classes::all(), output);
        }
        filter.guard_firmly(position.lanes[ROYAL] & own & tables.masks[side].checked);
        for hooks in &tables.hooks.filter {
            hooks.filter(&mut filter);
        }
        if tables.does(Does::FORBID) {
            filter.suspects |= filter.carriers;
        }
        let mut classes = Classes::all();
        // A duty only chooses among moves that are allowed, so it cannot leave a player none.
        for &duty in duties.iter().filter(|_| !output.first_only) {
            let is_all_asked = output.list.is_none();
            let mut trial =
                if is_all_asked { Output::counting() } else { Output::first(usize::MAX) };
            node.emit_legal(&filter, duty, &mut trial);
            if trial.count > 0 && is_all_asked {
                output.count += trial.count;
                return;
            } else if trial.count > 0 {
                classes = duty;
                break;
            }
            classes -= duty;
        }
        node.emit_legal(&filter, classes, output);
    })
}
