//! Reads a solution's themes from what its moves do on the board.

use khagan_rules::engine::{Form, MoveList, Position, Square, Tables, Word};
use khagan_rules::view::MoveMark;
use khagan_rules::{Ending, Move, Side};

use super::Theme;
use super::proof::{Solution, lead};
use crate::Score;
use crate::eval::Knowledge;

/// In centipawns: more than a pawn.
const SACRIFICE: i32 = 170;

pub(super) fn of(solution: &Solution, knowledge: &Knowledge) -> Vec<Theme> {
    let game = &solution.game;
    let mut themes = vec![match solution.steps.len() {
        1 => Theme::OneMove,
        2 => Theme::TwoMoves,
        _ => Theme::Long,
    }];
    themes.extend(end(solution));
    for step in &solution.steps {
        themes.extend(game.at(step.ply + 1).last_move().and_then(|played| marked(played.kind)));
    }
    let army = game.rules().info().start.len() as u32;
    with_board!(game, |tables, positions| {
        let line =
            Moves { tables, knowledge, positions, moves: game.moves(), solver: game.turn_at(0) };
        for step in &solution.steps {
            themes.extend(line.themes_at(step.ply));
        }
        if solution.steps.len() == 1 && themes.contains(&Theme::Material) && line.takes_freely(0) {
            themes.push(Theme::HangingPiece);
        }
        if positions[0].occupied().count() * 3 <= army && !tables.has_reserve() {
            themes.push(Theme::Endgame);
        }
    });
    themes.sort();
    themes.dedup();
    themes
}

fn end(solution: &Solution) -> Option<Theme> {
    let last = solution.last();
    Some(match solution.game.outcome().map(|outcome| outcome.ending) {
        Some(Ending::Checkmate) => Theme::Mate,
        Some(Ending::RoyalCaptured) => Theme::RoyalCapture,
        Some(Ending::AllCaptured | Ending::Extinction) => Theme::WipeOut,
        Some(Ending::GoalReached) => Theme::Goal,
        Some(Ending::Checks) => Theme::LastCheck,
        Some(_) => Theme::Finish,
        None if matches!(last.score, Score::Mate(_)) => Theme::ForcedWin,
        None if last.gain.max(last.prospect) > 0 => Theme::Material,
        None => return None,
    })
}

fn marked(mark: MoveMark) -> Option<Theme> {
    Some(match mark {
        MoveMark::Castle => Theme::Castling,
        MoveMark::EnPassant => Theme::EnPassant,
        MoveMark::Swap => Theme::Swap,
        MoveMark::Super => Theme::Super,
        MoveMark::Lock => Theme::Lock,
        MoveMark::Drop => Theme::Drop,
        MoveMark::Gate => Theme::Gating,
        MoveMark::Pass => Theme::Pass,
        _ => return None,
    })
}

struct Moves<'a, W: Word> {
    tables: &'a Tables<W>,
    knowledge: &'a Knowledge,
    positions: &'a [Position<W>],
    moves: &'a [Move],
    solver: Side,
}

impl<W: Word> Moves<'_, W> {
    /// Those of the solver's move at `ply`.
    fn themes_at(&self, ply: usize) -> impl Iterator<Item = Theme> {
        let (tables, mv) = (self.tables, self.moves[ply]);
        let (before, after) = (&self.positions[ply], &self.positions[ply + 1]);
        let (captures, goes_on) = (before.victim(mv).is_some(), ply + 1 < self.moves.len());
        let worth = |&form: &Form| self.knowledge.worth(form);
        let dearest = tables.promotions(before.mover(mv)).iter().map(worth).max();
        let is_copier = self.copiers(before, self.solver).has(mv.from());
        let quiet =
            !captures && mv.promotion().is_none() && !self.royal_attacked(after, !self.solver);
        let flees = self.royal_attacked(before, self.solver);
        let tactical = !tables.pieces_are_a_burden();
        let behind = self.line_through(ply).filter(|_| tactical);
        [
            (Theme::Copier, is_copier),
            (Theme::Arming, self.freezes(ply) || is_copier && self.was_armed(ply)),
            (Theme::Disarming, self.changes_power(ply, !self.solver) && self.disarms(ply)),
            (Theme::Promotion, mv.promotion().is_some()),
            (Theme::Underpromotion, mv.promotion().is_some_and(|to| Some(worth(&to)) < dearest)),
            (Theme::Explosion, before.occupied().count() > after.occupied().count() + 1),
            (Theme::Ambush, !captures && self.strikes_otherwise(ply)),
            (Theme::DoubleCheck, after.checkers(tables, !self.solver).count() > 1),
            (Theme::Defence, ply == 0 && flees),
            (Theme::QuietMove, goes_on && quiet && !flees && !self.follows_up(ply, mv.to())),
            (Theme::Sacrifice, tactical && self.gives_up(ply)),
            (Theme::Fork, tactical && self.forks(ply)),
            (Theme::DiscoveredAttack, tactical && self.discovers(ply)),
            (Theme::Pin, behind == Some(Theme::Pin)),
            (Theme::Skewer, behind == Some(Theme::Skewer)),
        ]
        .into_iter()
        .filter_map(|(theme, holds)| holds.then_some(theme))
    }

    /// The solver's move after the one at `ply`, if it captures.
    fn next_capture(&self, ply: usize) -> Option<(&Position<W>, Move)> {
        let next =
            (ply + 1..self.moves.len()).find(|&it| self.positions[it].turn() == self.solver)?;
        let (position, mv) = (&self.positions[next], self.moves[next]);
        position.victim(mv).is_some().then_some((position, mv))
    }

    fn follows_up(&self, ply: usize, from: Square) -> bool {
        self.next_capture(ply).is_some_and(|(_, next)| next.from() == from)
    }

    fn targets(&self, position: &Position<W>, from: Square, occupied: W) -> W {
        match position.side(self.solver).has(from) {
            true => {
                self.tables.capture_reach(position.form_at(from), from, occupied)
                    & position.side(!self.solver)
            }
            false => W::ZERO,
        }
    }

    fn royal_attacked(&self, position: &Position<W>, side: Side) -> bool {
        let attacked = |at| position.attackers(self.tables, at, !side, position.occupied()).any();
        position.royal(side).is_some_and(attacked)
    }

    fn takes_freely(&self, ply: usize) -> bool {
        let (mv, after) = (self.moves[ply], &self.positions[ply + 1]);
        self.positions[ply].victim(mv).is_some()
            && !after.attackers(self.tables, mv.to(), !self.solver, after.occupied()).any()
    }

    fn gives_up(&self, ply: usize) -> bool {
        let lead = |position| lead(self.tables, self.knowledge, position, self.solver);
        let Some(&reply) = self.moves.get(ply + 1) else { return false };
        self.positions[ply + 1].turn() != self.solver
            && self.positions[ply + 1].victim(reply).is_some()
            && lead(&self.positions[ply + 2]) <= lead(&self.positions[0]) - SACRIFICE
            && (reply.to() == self.moves[ply].to() || !self.follows_on(ply, reply.to()))
    }

    fn follows_on(&self, ply: usize, to: Square) -> bool {
        self.next_capture(ply).is_some_and(|(_, next)| next.to() == to)
    }

    fn forks(&self, ply: usize) -> bool {
        let (at, after) = (self.moves[ply].to(), &self.positions[ply + 1]);
        let is_threat = |&target: &Square| {
            let risk = |at| self.knowledge.risk(after.form_at(at));
            let guarded =
                after.attackers(self.tables, target, !self.solver, after.occupied()).any();
            let small = self.tables.is_pawn_like(after.form_at(target))
                && !self.tables.is_pawn_like(after.form_at(at));
            !small && (risk(target) > risk(at) || !guarded)
        };
        let threats = W::of(self.targets(after, at, after.occupied()).squares().filter(is_threat));
        threats.count() > 1
            && self.next_capture(ply).is_some_and(|(_, it)| it.from() == at && threats.has(it.to()))
    }

    /// Whether the move clears a line on which the royal piece stands, or the next victim.
    fn discovers(&self, ply: usize) -> bool {
        let (mv, before, after) = (self.moves[ply], &self.positions[ply], &self.positions[ply + 1]);
        let victim = self.next_capture(ply).map(|(_, next)| next.to());
        [after.royal(!self.solver), victim].into_iter().flatten().any(|target| {
            let on =
                |it: &Position<W>| it.attackers(self.tables, target, self.solver, it.occupied());
            let stayed = !before.changed_squares(after);
            after.side(!self.solver).has(target)
                && (on(after) & !on(before) & stayed & !W::bit(mv.to())).any()
        })
    }

    /// A pin or a skewer: the piece that moved has two enemies in a row, and next takes one of them.
    fn line_through(&self, ply: usize) -> Option<Theme> {
        let (at, after) = (self.moves[ply].to(), &self.positions[ply + 1]);
        let next = self.next_capture(ply).map(|(_, next)| next).filter(|next| next.from() == at)?;
        let near = self.targets(after, at, after.occupied());
        near.squares().find_map(|front| {
            let far = self.targets(after, at, after.occupied() & !W::bit(front)) & !near;
            let (back, risk) = (far.squares().next()?, |at| self.knowledge.risk(after.form_at(at)));
            match risk(front) < risk(back) {
                true => (next.to() == front || next.to() == back).then_some(Theme::Pin),
                false => (next.to() == back).then_some(Theme::Skewer),
            }
        })
    }

    /// Whether the piece that moved next captures where it could not have gone quietly.
    fn strikes_otherwise(&self, ply: usize) -> bool {
        let at = self.moves[ply].to();
        self.next_capture(ply).is_some_and(|(position, next)| {
            let (form, cleared) = (position.mover(next), position.occupied() & !W::bit(next.to()));
            next.from() == at
                && !self.tables.is_pawn_like(form)
                && self.tables.capture_reach(form, at, cleared).has(next.to())
                && !self.tables.quiet_reach(form, at, cleared).has(next.to())
        })
    }

    fn copiers(&self, position: &Position<W>, side: Side) -> W {
        let copies = |&at: &Square| !self.tables.reactions_of(position.form_at(at)).is_empty();
        W::of(position.side(side).squares().filter(copies))
    }

    /// Whether the move at `ply` gives a copier of `side` another power.
    fn changes_power(&self, ply: usize, side: Side) -> bool {
        let (before, after) = (&self.positions[ply], &self.positions[ply + 1]);
        (self.copiers(before, side) & self.copiers(after, side) & after.changed_squares(before))
            .any()
    }

    /// Whether the enemy's copier attacked something with its old power, or would have after the move.
    fn disarms(&self, ply: usize) -> bool {
        let (before, after) = (&self.positions[ply], &self.positions[ply + 1]);
        (self.copiers(before, !self.solver) & after.side(!self.solver)).squares().any(|at| {
            let blocked = after.blocked(self.tables);
            let reach = |it: &Position<W>| self.tables.capture_reach(it.form_at(at), at, blocked);
            let mut spared = (reach(before) & !reach(after) & after.side(self.solver)).squares();
            spared.any(|at| !self.tables.is_pawn_like(after.form_at(at)))
        })
    }

    fn was_armed(&self, ply: usize) -> bool {
        ply > 0 && self.changes_power(ply - 1, self.solver)
    }

    /// Whether an answer to the move is illegal only because of the power that it would give.
    fn freezes(&self, ply: usize) -> bool {
        let (tables, after) = (self.tables, &self.positions[ply + 1]);
        let copiers = self.copiers(after, self.solver) & !after.checkers(tables, !self.solver);
        after.turn() != self.solver
            && copiers.squares().any(|at| {
                let mut answers = MoveList::new();
                after.with_pieces(tables, &[(at, Form::NONE)]).legal_moves(tables, &mut answers);
                answers.iter().any(|&answer| {
                    let (from, to) = (answer.from(), answer.to());
                    let (form, occupied) = (after.form_at(from), after.occupied());
                    let reach = tables.quiet_reach(form, from, occupied)
                        | tables.capture_reach(form, from, occupied) & after.side(self.solver);
                    let matters = after.in_check(tables) || to == self.moves[ply].to();
                    matters && to != at && reach.has(to) && {
                        let armed = after.play(tables, answer);
                        armed.form_at(at) != after.form_at(at)
                            && armed.checkers(tables, !self.solver).has(at)
                    }
                })
            })
    }
}
