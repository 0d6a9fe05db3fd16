//! A game's pieces, squares and sides as they stand in a sentence.

use super::Scene;
use super::danger::Attack;
use crate::Side;
use crate::betza::{Mode, words};
use crate::grid::{Grid, Region, Square};
use crate::moves::Form;
use crate::spec::{Kind, KindId, Spec};
use crate::view::Note;
use crate::word::Word;

/// `a Rook`, `an Archbishop`.
pub(crate) fn a(name: &str) -> String {
    let article =
        if name.starts_with(['A', 'E', 'I', 'O', 'a', 'e', 'i', 'o']) { "an" } else { "a" };
    format!("{article} {name}")
}

/// `x, y or z`, with `last_joint` as the `or`.
pub(crate) fn list<T: AsRef<str>>(items: impl IntoIterator<Item = T>, last_joint: &str) -> String {
    let items: Vec<T> = items.into_iter().collect();
    let items: Vec<&str> = items.iter().map(AsRef::as_ref).collect();
    match items.split_last() {
        None => String::new(),
        Some((only, [])) => (*only).into(),
        Some((last, others)) => format!("{} {last_joint} {last}", others.join(", ")),
    }
}

/// `a Knight, Bishop or Rook`.
pub(crate) fn any_of(spec: &Spec, kinds: &[KindId]) -> String {
    a(&list(kinds.iter().map(|&kind| &spec.kinds[kind].name), "or"))
}

/// `rank 8`, `ranks 1 and 2`, `d1 to f3` or single squares.
pub(crate) fn region(grid: Grid, region: Region) -> String {
    let squares: Vec<Square> = grid.squares().filter(|at| region & at.bit() != 0).collect();
    let (Some(&first), Some(&last)) = (squares.first(), squares.last()) else {
        return "no square".into();
    };
    let (files, ranks) = (grid.file(first)..=grid.file(last), grid.rank(first)..=grid.rank(last));
    let block = grid.region(|at| files.contains(&grid.file(at)) && ranks.contains(&grid.rank(at)));
    let (low, high) = (ranks.start() + 1, ranks.end() + 1);
    match (block == region, files.len() == usize::from(grid.files), high - low) {
        (true, true, 0) => format!("rank {low}"),
        (true, true, 1) => format!("ranks {low} and {high}"),
        (true, true, _) => format!("ranks {low} to {high}"),
        (true, false, _) if squares.len() > 2 => {
            format!("the squares from {} to {}", grid.name(first), grid.name(last))
        }
        _ => list(squares.iter().map(|&at| grid.name(at)), "and"),
    }
}

/// What follows "moves" or "captures". A rook is not said to move as a rook.
pub(crate) fn manner(kind: &Kind, mode: Mode) -> Option<String> {
    words::phrase(&kind.gait, mode).map(|phrase| spell_out(&phrase, &kind.name))
}

pub(crate) fn spell_out(text: &str, name: &str) -> String {
    let (likeness, meaning) = match name.to_lowercase().as_str() {
        "queen" => ("as a queen", "any distance along a rank, file or diagonal"),
        "rook" => ("as a rook", "any distance along a rank or file"),
        "bishop" => ("as a bishop", "any distance diagonally"),
        "knight" => ("as a knight", "by a leap of two squares one way and one the other"),
        _ => return text.into(),
    };
    text.replace(likeness, meaning)
}

impl<W: Word> Scene<'_, W> {
    pub(super) fn square(&self, square: Square) -> String {
        self.tables.spec.grid.name(square)
    }

    pub(super) fn side(&self, side: Side) -> &str {
        self.tables.spec.side_name(side)
    }

    pub(super) fn name(&self, form: Form) -> &str {
        &self.tables.kind(form).name
    }

    pub(super) fn name_at(&self, square: Square) -> &str {
        self.name(self.position.form_at(square))
    }

    /// `the Rook on a1`.
    pub(super) fn piece(&self, square: Square) -> String {
        format!("the {} on {}", self.name_at(square), self.square(square))
    }

    /// The royal piece of the side to move.
    pub(super) fn royal(&self) -> &str {
        let spec = &self.tables.spec;
        spec.royals[self.position.turn].map_or("royal piece", |kind| &spec.kinds[kind].name)
    }

    /// `a Knight`, for a copying piece that has that power.
    pub(super) fn power(&self, form: Form) -> Option<String> {
        self.tables.identity(form).power.map(|kind| a(&self.tables.spec.kinds[kind].name))
    }

    /// How a piece captures, if it is no pawn and that is not how it moves.
    pub(super) fn odd_capture(&self, form: Form) -> Option<String> {
        let kind = self.tables.kind(form);
        let differs = kind.gait.strides.iter().any(|stride| stride.moves != stride.captures);
        manner(kind, Mode::Capture).filter(|_| differs && !kind.pawn)
    }

    /// `the T3rminator on b5 (as a Bishop)`, `the Lancer on e8 (which captures as a rook)`.
    pub(super) fn attacker(&self, attack: Attack) -> String {
        let aside = (self.power(attack.form).map(|power| format!(" (as {power})"))).or_else(|| {
            self.odd_capture(attack.form).map(|how| format!(" (which captures {how})"))
        });
        format!("{}{}", self.piece(attack.from), aside.unwrap_or_default())
    }

    pub(super) fn note(&self, text: &str, attacks: &[Attack], squares: W) -> Note {
        let mut lines: Vec<[String; 2]> = Vec::new();
        for line in
            attacks.iter().map(|attack| [attack.from, attack.target].map(|at| self.square(at)))
        {
            if !lines.contains(&line) {
                lines.push(line);
            }
        }
        let squares = squares.squares().map(|square| self.square(square)).collect();
        Note { text: crate::game::capitalised(text), lines, squares }
    }
}
