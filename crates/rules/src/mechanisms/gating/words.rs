//! The gates in a FEN's castling field, and what is said of gating.

use super::Gating;
use crate::engine::spec::placement;
use crate::engine::tables::lanes::UNMOVED;
use crate::mechanisms::prelude::*;

#[derive(Clone, Copy, Debug)]
enum Refusal {
    NoGate(Square),
    NotHeld(KindId),
    NotThere(KindId, Square),
    NoDrop(KindId),
}

impl<W: Word> Objection<W> for Refusal {
    fn word(&self, scene: &Scene<W>) -> Note {
        let name = |kind: KindId| &scene.tables.spec.kinds[kind].name;
        scene.say(&match *self {
            Refusal::NoGate(at) => format!(
                "Nothing can come in on {}: that takes a piece's first move from the back rank.",
                scene.square(at)
            ),
            Refusal::NotHeld(kind) => format!("{} has no {} in hand.", scene.side(scene.position.turn), name(kind)),
            Refusal::NotThere(kind, at) => format!("The {} can't come in on {} with that move.", name(kind), scene.square(at)),
            Refusal::NoDrop(kind) => format!(
                "The {} is not dropped. It comes in when a piece first leaves its square on the back rank.",
                name(kind)
            ),
        })
    }
}

/// Where the king has a gate, a rook's gate stands for its right to castle, as in Chess960.
fn imply_castling<W: Word>(tables: &Tables<W>, position: &mut Position<W>, gates: W, side: Side) {
    let (Some(rule), Some(king)) = (&tables.spec.castling, position.castling_king(tables, side))
    else {
        return;
    };
    let rights = position.castling_rooks(tables, side);
    if !gates.has(king)
        || !rule.from_any_file && (rights.any() || rule.king_homes[side] != Some(king))
    {
        return;
    }
    let is_eligible =
        |rook: &Square| rule.from_any_file || rule.rook_homes[side].contains(&Some(*rook));
    for short in [false, true] {
        let rooks = position.pieces_of(tables, gates & position.side(side), rule.rooks);
        let on_wing = |rook: &Square| (*rook > king) == short;
        if let (None, Some(rook)) =
            (rights.squares().find(on_wing), rooks.squares().filter(is_eligible).find(on_wing))
        {
            position.lanes[UNMOVED] |= W::bit(king) | W::bit(rook);
        }
    }
}

impl<W: Word> Voice<W> for Gating {
    /// Takes the file letters out of the castling field. `K` and `Q` stay castling's.
    fn read_fen(
        &self,
        tables: &Tables<W>,
        position: &mut Position<W>,
        fields: &mut Fields,
    ) -> Result<(), FenError> {
        let (grid, mut gates) = (tables.spec.grid, W::ZERO);
        fields.castling.retain(|letter| {
            let side = if letter.is_ascii_uppercase() { Side::White } else { Side::Black };
            let named =
                grid.parse(&format!("{}{}", letter.to_ascii_lowercase(), [1, grid.ranks][side]));
            let Some(at) = named.filter(|_| !"KQkq".contains(letter)) else { return true };
            let scope = self.scope(tables, position, side);
            gates |= W::bit(at) & scope;
            // With nothing to bring in, a letter can only be a rook's in Chess960.
            !scope.any() && tables.spec.castling.as_ref().is_some_and(|rule| rule.from_any_file)
        });
        *position.set_mut(self.gates) = gates;
        Ok(())
    }

    fn finish_fen(
        &self,
        tables: &Tables<W>,
        position: &mut Position<W>,
        _: &Fields,
    ) -> Result<(), FenError> {
        for side in Side::BOTH {
            let castlers = position.lanes[UNMOVED] & self.scope(tables, position, side);
            *position.set_mut(self.gates) |= castlers;
            imply_castling(tables, position, position.set(self.gates), side);
        }
        Ok(())
    }

    fn lettered_moves(&self, tables: &Tables<W>, from: Square) -> Vec<(Form, W)> {
        let Some(rank) = self.back_ranks.map(W::narrow).into_iter().find(|it| it.has(from)) else {
            return Vec::new();
        };
        // Castling goes along the rank.
        let targets = tables.forms().fold(rank, |all, form| all | tables.destinations(form, from));
        tables.spec.reserve.entering().map(|form| (form, targets)).collect()
    }

    fn write_fen(&self, tables: &Tables<W>, position: &Position<W>, fields: &mut Fields) {
        let is_shuffled = tables.spec.castling.as_ref().is_some_and(|rule| rule.from_any_file);
        for side in Side::BOTH {
            let implied = if is_shuffled {
                position.castling_rooks(tables, side)
            } else {
                position.lanes[UNMOVED]
            };
            for at in (position.set(self.gates) & position.side(side) & !implied).squares() {
                fields.castling += &placement::cased(
                    &tables.spec.grid.file_letter(at).to_ascii_uppercase().to_string(),
                    side,
                );
            }
        }
        let (white, black): (String, String) =
            fields.castling.chars().partition(char::is_ascii_uppercase);
        fields.castling = white + &black;
    }

    fn refuse(&self, scene: &Scene<W>, attempt: Attempt) -> Option<Reason<W>> {
        let (tables, position) = (scene.tables, scene.position);
        let holds = |kind| {
            tables
                .spec
                .reserve
                .pockets
                .iter()
                .any(|pocket| pocket.kind == kind && position.holds(pocket))
        };
        let refusal = match attempt {
            Attempt::Drop { kind, .. } if !tables.does(Does::PLACE) && holds(kind) => {
                Refusal::NoDrop(kind)
            }
            Attempt::Suffix { near, letter: Some(letter) }
                if near.promotion().is_none()
                    && (!tables.kind(position.mover(near)).promotes()
                        || tables.spec.kind_of_letter(letter).is_some_and(holds)) =>
            {
                let (kind, at) = (tables.spec.kind_of_letter(letter)?, near.from());
                let laden =
                    position.entrants(tables, at).find(|&form| tables.kind_of(form) == kind);
                let laden = laden.map(|form| Move::new(at, near.to(), MoveKind::Enter(form)));
                match laden.filter(|laden| position.candidates(tables).contains(laden)) {
                    Some(laden) => return Some(scene.restricted(laden)),
                    None if !holds(kind) => Refusal::NotHeld(kind),
                    None if !position.set(self.gates).has(at) => Refusal::NoGate(at),
                    None => Refusal::NotThere(kind, at),
                }
            }
            _ => return None,
        };
        Some(Reason::rule(refusal))
    }

    fn report(&self, scene: &Scene<W>, last: &Last<W>, news: &mut News) {
        if let Some(form) = last.played.carried() {
            let (mover, at) = (scene.side(last.before.turn), last.played.from());
            let text = format!("{mover}'s {} came in on {}.", scene.name(form), scene.square(at));
            news.push((Section::Aftermath, scene.note(&text, &[], W::bit(at))));
        }
    }

    fn mark(&self, _: &Tables<W>, _: &Position<W>, one: Move) -> Option<MoveMark> {
        one.carried().map(|_| MoveMark::Gate)
    }
}
