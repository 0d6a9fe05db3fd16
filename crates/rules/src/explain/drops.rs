//! Why a piece may not be dropped on a square.

use super::Scene;
use super::danger::Danger;
use super::names::{a, region};
use super::reason::Reason;
use crate::file::Placing;
use crate::grid::Square;
use crate::movegen::drops;
use crate::moves::Move;
use crate::notation::excerpt;
use crate::spec::KindId;
use crate::view::Note;
use crate::word::Word;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum DropBar {
    NotInGame,
    NotHeld,
    Occupied,
    /// It may be dropped only on these squares.
    Outside(u128),
    FileFull,
    Placing,
    Unsafe(Danger),
}

impl Placing {
    /// What follows "must".
    pub(crate) fn demand(self) -> &'static str {
        match self {
            Placing::Stacked => "stand on rank 1, or just above another piece",
            Placing::Enclosing => "close in a row of enemy pieces against a piece of its own side",
            Placing::BesideOwn => "touch a piece of its own side",
            Placing::ClearOfEnemies => "have no enemy piece next to it on its rank or file",
        }
    }
}

impl<W: Word> Scene<'_, W> {
    /// For a drop that is not legal. `origin` is the piece's letter and `@`.
    pub(super) fn refuse_drop(&self, origin: &str, to: Square) -> Note {
        let letter = origin.trim_end_matches('@');
        match self.tables.spec.kind_of_letter(letter) {
            Some(kind) => self.word(self.drop_reason(kind, to)),
            None => Note::new(format!("No piece has the letter `{}`.", excerpt(letter))),
        }
    }

    pub(super) fn drop_reason(&self, kind: KindId, to: Square) -> Reason {
        let (tables, position, side) = (self.tables, self.position, self.position.turn);
        let held = tables.pockets.all.iter().enumerate().find_map(|(at, pocket)| {
            let face = pocket.drops[side].iter().find(|(form, _)| tables.kind_of(*form) == kind)?;
            (pocket.endless || position.in_pocket(tables, side, at) > 0)
                .then_some((pocket.kind, *face))
        });
        let bar = match held {
            None if !tables.has_hands => DropBar::NotInGame,
            None => DropBar::NotHeld,
            Some(_) if position.occupied().has(to) => DropBar::Occupied,
            Some((_, (_, open))) if !open.has(to) => DropBar::Outside(open.widen()),
            Some((base, _)) if drops::crowded_files(tables, position, base).has(to) => {
                DropBar::FileFull
            }
            Some(_) if !drops::placeable(tables, position).has(to) => DropBar::Placing,
            Some((_, (form, _))) => match self.danger(position, Move::drop(form, to)) {
                Some(danger) => DropBar::Unsafe(danger),
                None => return self.restricted(Move::drop(form, to)),
            },
        };
        Reason::Drop(kind, to, bar)
    }

    pub(super) fn word_drop(&self, kind: KindId, to: Square, bar: DropBar) -> Note {
        let (spec, mover) = (&self.tables.spec, self.side(self.position.turn));
        let (name, grid) = (&spec.kinds[kind].name, spec.grid);
        let text = match bar {
            DropBar::NotInGame => "No pieces are dropped in this game.".into(),
            DropBar::NotHeld => format!("{mover} has no {name} in hand."),
            DropBar::Occupied => {
                format!("A drop needs an empty square, and {} is there.", self.piece(to))
            }
            DropBar::Outside(0) => format!("{} can never be dropped.", a(name)),
            DropBar::Outside(open) => {
                format!("{} can be dropped only on {}.", a(name), region(grid, open))
            }
            DropBar::FileFull => {
                format!("{mover} may have no further {name} on the {}-file.", grid.file_letter(to))
            }
            DropBar::Placing => self.placing(),
            DropBar::Unsafe(Danger { attack, .. }) => {
                let text = format!(
                    "That drop leaves the {} in check from {}.",
                    self.royal(),
                    self.attacker(attack)
                );
                return self.note(&text, &[attack], W::ZERO);
            }
        };
        self.note(&text, &[], W::ZERO)
    }

    fn placing(&self) -> String {
        let (spec, hands) = (&self.tables.spec, self.tables.spec.hands.as_ref());
        let first = hands.map_or(0, |hands| hands.fill_first) & !self.position.occupied().widen();
        match hands.and_then(|hands| hands.file.placing) {
            Some(placing) if first == 0 => format!("A dropped piece must {}.", placing.demand()),
            _ => format!("Drops must first fill {}.", region(spec.grid, first)),
        }
    }
}
