//! Builds the view of a game's present position.

use std::collections::BTreeMap;

use super::origins::{Origin, Trail, nickname};
use super::{Game, on_board};
use crate::board::grid::Square;
use crate::board::word::Word;
use crate::engine::moves::Move;
use crate::engine::position::{Position, present};
use crate::notation::uci::Uci;
use crate::notation::{native, san};
use crate::telling::{Ruleset, Scene};
use crate::view::{MoveMark, MoveView, PieceView, PositionView, Recap};

impl Game {
    /// Everything that a page needs to draw the present position.
    ///
    /// ```
    /// # use khagan_rules::{Catalogue, Game, Options};
    /// # let rules = Catalogue::built_in().get("chess")?.rules(&Options::new())?;
    /// let mut game = Game::new(&rules);
    /// game.play_uci("e2e4")?;
    /// let view = game.view();
    /// assert_eq!((view.pieces.len(), view.moves.len()), (32, 20));
    /// assert_eq!(view.last_move.unwrap().san, "e4");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn view(&self) -> PositionView {
        let mut view = self.board_view(&mut Trail::default());
        (view.moves, view.premoves) = (self.move_views(), self.premoves());
        view.partners = self.partners();
        if self.outcome.is_none() {
            let legal = self.bare_moves();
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
        let (legal, bare) = (self.legal_moves(), self.bare_moves());
        let walled = legal.chunk_by(|one, next| one.without_wall() == next.without_wall());
        on_board!(self, |tables, positions| {
            let position = present(positions);
            let view = |((&one, san), whole): ((&Move, String), &[Move])| {
                let mut view = move_view(tables, position, &bare, one, san);
                view.warning =
                    tables.voices.iter().find_map(|it| it.warning(tables, position, one));
                let walls = whole.iter().filter_map(|one| one.wall());
                view.walls = walls.map(|at| tables.spec.grid.name(at)).collect();
                if !view.walls.is_empty() {
                    view.uci = format!("{},{}", view.uci, view.to);
                    view.san = format!("{},", view.san.trim_end_matches(['+', '#']));
                }
                view
            };
            let sans = san::write_all(tables, position, &bare);
            bare.iter().zip(sans).zip(walled).map(view).collect()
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
        let legal = self.bare_moves();
        on_board!(self, |tables, positions| {
            let scene = Scene::new(tables, positions, &self.moves, &legal);
            let mut pairs: Vec<[Square; 2]> = Vec::new();
            for [one, other] in tables.voices.iter().flat_map(|voice| voice.partners(&scene)) {
                if !pairs.contains(&[one, other]) && scene.refusal(one, other).is_some() {
                    pairs.push([one, other]);
                }
            }
            pairs.into_iter().map(|pair| pair.map(|at| scene.square(at))).collect()
        })
    }

    /// The move that led to the present position, with its SAN, UCI and squares.
    pub fn last_move(&self) -> Option<MoveView> {
        let last = *self.moves.last()?;
        on_board!(self, |tables, positions| {
            let before = &positions[self.ply() - 1];
            let legal = before.moves(tables);
            let san = san::write(tables, before, &legal, last);
            Some(move_view(tables, before, &legal, last, san))
        })
    }

    fn board_view_of<W: Word>(
        &self,
        tables: &Ruleset<W>,
        positions: &[Position<W>],
        trail: &mut Trail,
    ) -> PositionView {
        trail.follow(tables, positions, &self.moves);
        let position = present(positions);
        let legal = self.bare_moves();
        let scene = Scene::new(tables, positions, &self.moves, &legal);
        let checked = scene.checks().iter().fold(W::ZERO, |all, check| all | W::bit(check.target));
        let mut view = PositionView {
            ply: self.ply() as u32,
            fen: self.fen(),
            pieces: piece_views(tables, positions, trail),
            lost: trail.lost.clone(),
            last_move: self.last_move(),
            checks: names(tables, checked),
            notes: scene.notes(self.outcome),
            recap: recap(tables, positions, &self.moves),
            outcome: self.outcome,
            ..PositionView::empty(position.turn)
        };
        tables.voices.iter().for_each(|voice| voice.show_position(tables, position, &mut view));
        view
    }
}

fn recap<W: Word>(tables: &Ruleset<W>, positions: &[Position<W>], moves: &[Move]) -> Option<Recap> {
    let ply = moves.len().checked_sub(2)?;
    let news = Scene::new(tables, &positions[..ply + 2], &moves[..=ply], &[]).lasting_news();
    let before = &positions[ply];
    (!news.is_empty()).then(|| Recap {
        san: san::write(tables, before, &before.moves(tables), moves[ply]),
        text: news.join(" "),
    })
}

pub(super) fn names<W: Word>(tables: &Ruleset<W>, squares: W) -> Vec<String> {
    squares.squares().map(|square| tables.spec.grid.name(square)).collect()
}

pub(super) fn piece_views<W: Word>(
    tables: &Ruleset<W>,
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
        let plain =
            PieceView::plain(tables.spec.grid.name(square), identity.side, kind.letter.clone());
        let mut view = PieceView { origin, nickname: nickname.cloned(), ..plain };
        tables.voices.iter().for_each(|voice| voice.show_piece(tables, form, &mut view));
        view
    };
    position.occupied().squares().map(view).collect()
}

fn move_view<W: Word>(
    tables: &Ruleset<W>,
    position: &Position<W>,
    legal: &[Move],
    one: Move,
    san: String,
) -> MoveView {
    let (grid, uci) = (tables.spec.grid, Uci::of(tables, position, one));
    let bare = one.without_wall();
    let mark = tables.voices.iter().rev().find_map(|voice| voice.mark(tables, position, bare));
    let turned = one.dropped().filter(|&form| tables.held_letter(form) != tables.letter(form));
    // A null move has no squares.
    let name = |at| if one == Move::NULL { String::new() } else { grid.name(at) };
    MoveView {
        uci: uci.write(grid),
        san,
        from: one.dropped().map_or(name(uci.from), |form| format!("{}@", tables.held_letter(form))),
        to: name(uci.to),
        kind: mark.unwrap_or(if one.is_pass() { MoveMark::Pass } else { MoveMark::Plain }),
        capture: position.victim(one).is_some(),
        promotion: one
            .promotion()
            .or(turned)
            .or(one.carried())
            .map(|form| tables.letter(form).to_owned()),
        native: native::write(tables, position, legal, one),
        walls: one.wall().map(|at| grid.name(at)).into_iter().collect(),
        warning: None,
    }
}

/// A move that spends something is left out: it must never be played by a slip.
fn premoves<W: Word>(tables: &Ruleset<W>, position: &Position<W>) -> BTreeMap<String, Vec<String>> {
    let targets = |from: Square| {
        let form = position.form_at(from);
        let ordinary =
            if tables.info(form).once_steps.is_empty() { form } else { tables.info(form).changed };
        let forms = tables.reactions_of(form).iter().chain([&ordinary]);
        let mut targets = forms.fold(W::ZERO, |all, &form| all | tables.destinations(form, from));
        tables.voices.iter().for_each(|voice| voice.premoves(tables, position, from, &mut targets));
        (tables.spec.grid.name(from), names(tables, targets))
    };
    position
        .side(!position.turn)
        .squares()
        .map(targets)
        .filter(|(_, targets)| !targets.is_empty())
        .collect()
}
