//! Builds the view of a game's present position.

use std::collections::BTreeMap;

use super::origins::{Origin, Trail, nickname};
use super::{Game, moves_of, on_board, present};
use crate::Side;
use crate::explain::Scene;
use crate::grid::Square;
use crate::moves::{Manner, Move};
use crate::notation::san;
use crate::notation::uci::Uci;
use crate::position::Position;
use crate::tables::Tables;
use crate::tables::lanes::MARKED;
use crate::view::{MoveMark, MoveView, PieceView, PositionView, PowerView, Recap};
use crate::word::Word;

impl Game {
    /// Everything that a page needs to draw the present position.
    pub fn view(&self) -> PositionView {
        let mut view = self.board_view(&mut Trail::default());
        (view.moves, view.premoves) = (self.move_views(), self.premoves());
        view.partners = self.partners();
        if self.outcome.is_none() {
            let legal = self.legal_moves();
            view.stuck = on_board!(self, |tables, positions| {
                Scene::new(tables, positions, &self.moves, &legal).stuck()
            });
        }
        view
    }

    /// The view without `moves`, `premoves`, `partners` and `stuck`. `trail` must be new, or have
    /// followed this game with no move taken back.
    pub fn board_view(&self, trail: &mut Trail) -> PositionView {
        on_board!(self, |tables, positions| self.board_view_of(tables, positions, trail))
    }

    /// The view's `moves`.
    pub fn move_views(&self) -> Vec<MoveView> {
        let legal = self.legal_moves();
        on_board!(self, |tables, positions| {
            let position = present(positions);
            (legal.iter().zip(san::write_all(tables, position, &legal)))
                .map(|(&one, san)| move_view(tables, position, one, san))
                .collect()
        })
    }

    /// The view's `premoves`.
    pub fn premoves(&self) -> BTreeMap<String, Vec<String>> {
        match self.outcome {
            Some(_) => BTreeMap::new(),
            None => on_board!(self, |tables, positions| premoves(tables, present(positions))),
        }
    }

    /// The view's `partners`.
    pub fn partners(&self) -> Vec<[String; 2]> {
        let legal = self.legal_moves();
        on_board!(self, |tables, positions| {
            Scene::new(tables, positions, &self.moves, &legal).refused_partners()
        })
    }

    pub fn last_move(&self) -> Option<MoveView> {
        let last = *self.moves.last()?;
        on_board!(self, |tables, positions| {
            let before = &positions[self.ply() - 1];
            let san = san::write(tables, before, &moves_of(tables, before), last);
            Some(move_view(tables, before, last, san))
        })
    }

    fn board_view_of<W: Word>(
        &self,
        tables: &Tables<W>,
        positions: &[Position<W>],
        trail: &mut Trail,
    ) -> PositionView {
        trail.follow(tables, positions, &self.moves);
        let position = present(positions);
        let legal = self.legal_moves();
        let scene = Scene::new(tables, positions, &self.moves, &legal);
        let checked = scene.checks().iter().fold(W::ZERO, |all, check| all | W::bit(check.target));
        PositionView {
            ply: self.ply() as u32,
            fen: self.fen(),
            turn: position.turn,
            pieces: piece_views(tables, positions, trail),
            lost: trail.lost.clone(),
            hands: Side::BOTH.map(|side| hand(tables, position, side)),
            last_move: self.last_move(),
            checks: names(tables, checked),
            visited: Side::BOTH.map(|side| names(tables, position.visited(tables, side))),
            moves: Vec::new(),
            premoves: BTreeMap::new(),
            notes: scene.notes(self.outcome),
            recap: recap(tables, positions, &self.moves),
            partners: Vec::new(),
            stuck: BTreeMap::new(),
            outcome: self.outcome,
        }
    }
}

fn recap<W: Word>(tables: &Tables<W>, positions: &[Position<W>], moves: &[Move]) -> Option<Recap> {
    let ply = moves.len().checked_sub(2)?;
    let news = Scene::new(tables, &positions[..ply + 2], &moves[..=ply], &[]).lasting_news();
    let before = &positions[ply];
    (!news.is_empty()).then(|| Recap {
        san: san::write(tables, before, &moves_of(tables, before), moves[ply]),
        text: news.join(" "),
    })
}

fn names<W: Word>(tables: &Tables<W>, squares: W) -> Vec<String> {
    squares.squares().map(|square| tables.spec.grid.name(square)).collect()
}

/// A piece of which the supply is endless is listed once.
fn hand<W: Word>(tables: &Tables<W>, position: &Position<W>, side: Side) -> Vec<String> {
    let letters = tables.pockets.all.iter().enumerate().flat_map(|(at, pocket)| {
        let count = position.in_pocket(tables, side, at).max(pocket.endless.into());
        std::iter::repeat_n(tables.spec.kinds[pocket.kind].letter.clone(), count as usize)
    });
    letters.collect()
}

pub(crate) fn piece_views<W: Word>(
    tables: &Tables<W>,
    positions: &[Position<W>],
    trail: &Trail,
) -> Vec<PieceView> {
    let (first, position, origins) = (&positions[0], present(positions), &trail.origins);
    let view = |square: Square| {
        let form = position.form_at(square);
        let (identity, kind) = (tables.identity(form), tables.kind(form));
        let (origin, nickname) = match origins[square.index()] {
            Origin::Drop(ply) => (Some(format!("@{ply}")), None),
            Origin::Square(home) => (
                (home != square).then(|| tables.spec.grid.name(home)),
                nickname(tables, first, home)
                    .filter(|_| tables.kind_of(first.form_at(home)) == identity.kind),
            ),
        };
        PieceView {
            square: tables.spec.grid.name(square),
            side: identity.side,
            letter: kind.letter.clone(),
            origin,
            nickname: nickname.cloned(),
            power: (!kind.copies.is_empty()).then(|| PowerView {
                letter: identity.power.map(|power| tables.spec.kinds[power].letter.clone()),
                locked: identity.locked,
            }),
            has_super: identity.has_super,
        }
    };
    position.occupied().squares().map(view).collect()
}

fn move_view<W: Word>(
    tables: &Tables<W>,
    position: &Position<W>,
    one: Move,
    san: String,
) -> MoveView {
    let (grid, uci) = (tables.spec.grid, Uci::of(tables, position, one));
    let mover = position.form_at(one.from());
    let turned = one.dropped().filter(|&form| tables.held_letter(form) != tables.letter(form));
    MoveView {
        uci: uci.write(grid),
        san,
        from: one
            .dropped()
            .map_or(grid.name(uci.from), |form| format!("{}@", tables.held_letter(form))),
        to: grid.name(uci.to),
        kind: match one.manner() {
            Manner::Castle => MoveMark::Castle,
            Manner::EnPassant => MoveMark::EnPassant,
            Manner::Swap => MoveMark::Swap,
            Manner::Drop => MoveMark::Drop,
            Manner::Pass => MoveMark::Pass,
            _ if position.changed_by(tables, one) == mover => MoveMark::Plain,
            _ if tables.identity(mover).has_super => MoveMark::Super,
            _ => MoveMark::Lock,
        },
        capture: position.victim(one).is_some(),
        promotion: one.promotion().or(turned).map(|form| tables.letter(form).to_owned()),
    }
}

/// Super moves and swaps are left out: they must never be played by a slip.
fn premoves<W: Word>(tables: &Tables<W>, position: &Position<W>) -> BTreeMap<String, Vec<String>> {
    let side = !position.turn;
    let targets = |from: Square| {
        let form = position.form_at(from);
        let mut targets = W::ZERO;
        for &possible in tables.powers(form).iter().chain([&form]) {
            let (reach, held) = (tables.reach(possible, from), tables.identity(possible).has_super);
            let spends = if held { reach.changes } else { [W::ZERO; 2] };
            targets |= (reach.leaps[0] | reach.slides[0]) & !spends[0]
                | reach.span & !spends[1]
                | reach.double_steps;
        }
        if position.castling_king(tables, side) == Some(from) {
            for rook in position.castling_rooks(tables, side).squares() {
                targets |=
                    W::bit(Uci::of(tables, position, Move::new(from, rook, Manner::Castle)).to);
            }
        }
        let swap_partners = if position.lanes[MARKED].has(from) {
            position.lanes[MARKED] & position.side(side)
        } else {
            W::ZERO
        };
        (tables.spec.grid.name(from), names(tables, targets & !swap_partners))
    };
    position.side(side).squares().map(targets).filter(|(_, targets)| !targets.is_empty()).collect()
}
