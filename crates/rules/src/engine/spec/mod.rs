//! A description that has passed its checks: letters are kinds, and regions are sets of squares.
//!
//! The common keys fill it in first, and then each mechanism adds what the engine needs of it.

mod allotment;
mod check;
mod fingerprint;
mod forms;
mod kind;
mod kind_set;
mod needs;
mod pieces;
pub(crate) mod placement;
mod reserve;

pub(crate) use allotment::{Allotment, Allotted, Counter, Flag, SLOTS, SetSlot};
pub(crate) use fingerprint::Lines;
pub(crate) use forms::{FormInfo, Identity};
pub(crate) use kind::{Kind, Orthodox, Promotion, Reaction, State};
pub(crate) use kind_set::KindSet;
pub(crate) use needs::{Does, Needs};
use placement::Placed;
pub(crate) use reserve::{Pocket, Reserve};

use super::moves::{Classes, Special};
use crate::board::grid::{Grid, Region, Square};
use crate::board::shifts::Shifts;
use crate::board::side::Side;
use crate::format::{Common, Fault, Material, Ordered, PerSide, Royal, Verdict, fault, region};

/// A kind's index in [`Spec::kinds`].
pub(crate) type KindId = usize;

#[derive(Clone, Debug)]
pub(crate) struct Spec {
    /// Names, pictures and the table's settings, which need no compiling.
    pub file: Common,
    pub grid: Grid,
    pub shifts: Shifts,
    pub start_fen: String,
    pub start: Vec<Placed>,
    /// Sorted by letter, so that their order in the file affects nothing.
    pub kinds: Vec<Kind>,
    /// Indexed by [`Form`](crate::board::form::Form). Empty until [`Spec::complete`].
    pub forms: Vec<FormInfo>,
    /// Each side's royal kind, if it starts with one.
    pub royals: [Option<KindId>; 2],
    pub walls: Region,
    pub placed_walls: Option<PlacedWalls>,
    /// The squares between which steps that are `on_lines` go.
    pub lines: Region,
    pub ends: Ends,
    pub holdings: Holdings,
    /// What all of the rules do. Empty until [`Spec::complete`].
    pub does: Does,
    pub allotment: Allotment,
    /// The kinds that mechanisms look for in every position, which have a lane.
    pub marked: KindSet,
    /// By side. A player who has a move of one of these classes must make one, the first class first.
    pub duties: [Vec<Classes>; 2],
    pub reserve: Reserve,
    pub captures_undo_promotions: bool,
    /// The skipped squares on which each side's double step can be taken.
    pub en_passant: [Region; 2],
    pub castling: Option<Castling>,
    /// For each side, the squares on which its `runners` might win.
    pub goal: [Region; 2],
    pub runners: [KindSet; 2],
    /// For each side, a count that wins when it is down to zero.
    pub countdown: Option<[Counter; 2]>,
    /// A kind of move that may leave the royal piece under attack, as it ends the game.
    pub heedless: Option<Special>,
}

/// The walls that moves put on the board.
#[derive(Clone, Debug)]
pub(crate) struct PlacedWalls {
    pub squares: SetSlot,
    pub name: String,
    /// There is one, and every move takes it to any other empty square.
    pub roams: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct Castling {
    pub rook: KindId,
    /// `rook`, and any others that can take its part.
    pub rooks: KindSet,
    /// The piece that castles for a side with no royal piece.
    pub king: Option<KindId>,
    /// Where the king lands: towards the a-file, then away from it.
    pub king_files: [u8; 2],
    pub from_any_file: bool,
    pub king_homes: [Option<Square>; 2],
    /// For each side, towards the a-file and then away from it.
    pub rook_homes: [[Option<Square>; 2]; 2],
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Ends {
    pub capture_all: bool,
    pub stalemate: Verdict,
    pub repetition: Option<u8>,
    pub idle_plies: Option<u16>,
    pub capture_is_progress: bool,
    pub pawn_move_is_progress: bool,
    pub promotion_is_progress: bool,
    pub drop_is_progress: bool,
    /// The kinds that `pawn_move_is_progress` is about.
    pub pawns: KindSet,
    pub insufficient_material: Option<Material>,
    pub armies_cannot_meet: bool,
}

/// What options leave each side: `None` is everything.
#[derive(Clone, Debug, Default)]
pub(crate) struct Holdings {
    pub promotions: [Option<Vec<String>>; 2],
    pub supers: [Option<Vec<String>>; 2],
}

impl Spec {
    pub fn kind_of_letter(&self, letter: &str) -> Option<KindId> {
        self.kinds.iter().position(|kind| kind.letter == letter)
    }

    /// The kinds that other programs write with this letter.
    pub fn kinds_also_written(&self, letter: &str) -> Vec<KindId> {
        self.kinds_where(|kind| kind.file.also_written.as_deref() == Some(letter))
    }

    /// The piece letter that `text` begins with, and what follows it.
    pub fn kind_prefix<'a>(&self, text: &'a str) -> Option<(KindId, &'a str)> {
        (0..).zip(&self.kinds).find_map(|(id, kind)| Some((id, text.strip_prefix(&kind.letter)?)))
    }

    pub fn find(&self, key: &str, letter: &str) -> Result<KindId, Fault> {
        self.kind_of_letter(letter).ok_or_else(|| {
            let known: Vec<&str> = self.kinds.iter().map(|kind| &*kind.letter).collect();
            let known = known.join(", ");
            fault(key, format!("no piece has the letter `{letter}`: expected one of {known}"))
        })
    }

    pub fn find_all(&self, key: &str, letters: &[String]) -> Result<Vec<KindId>, Fault> {
        let mut kinds = Vec::new();
        for letter in letters {
            let kind = self.find(key, letter)?;
            if kinds.contains(&kind) {
                return Err(fault(key, format!("`{letter}` is listed twice")));
            }
            kinds.push(kind);
        }
        Ok(kinds)
    }

    /// Each piece that has a mechanism's keys, with them.
    pub fn with_keys<'a, T>(&self, pieces: &'a Ordered<T>) -> Vec<(KindId, &'a T)> {
        pieces
            .iter()
            .filter_map(|(letter, keys)| Some((self.kind_of_letter(letter)?, keys)))
            .collect()
    }

    /// The dotted path of one of a piece's keys.
    pub fn key(&self, kind: KindId, name: &str) -> String {
        format!("pieces.{}.{name}", self.kinds[kind].letter)
    }

    /// Each side's squares, as a key names them.
    pub fn regions(
        &self,
        key: &str,
        written: Option<&PerSide<String>>,
    ) -> Result<Option<[Region; 2]>, Fault> {
        let parse =
            |written| region::for_sides(self.grid, written).map_err(|problem| fault(key, problem));
        written.map(parse).transpose()
    }

    /// The kinds of which something holds, in the order of the file.
    pub fn kinds_where(&self, holds: impl Fn(&Kind) -> bool) -> Vec<KindId> {
        let in_order = self.file.pieces.keys().filter_map(|letter| self.kind_of_letter(letter));
        in_order.filter(|&kind| holds(&self.kinds[kind])).collect()
    }

    /// Whether any of the rules does any of these.
    #[inline(always)]
    pub fn does(&self, any: Does) -> bool {
        self.does.intersects(any)
    }

    /// Whether either side has a royal piece that may not be left under attack.
    pub fn has_check(&self) -> bool {
        Side::BOTH.iter().any(|&side| self.royalty(side) == Some(Royal::Checkmate))
    }

    pub fn royalty(&self, side: Side) -> Option<Royal> {
        self.royals[side].and_then(|kind| self.kinds[kind].royal)
    }

    /// As it stands inside a sentence: `White`, `the Horde`.
    pub fn side_name(&self, side: Side) -> &str {
        match side {
            Side::White => self.file.sides.white.name.as_deref().unwrap_or("White"),
            Side::Black => self.file.sides.black.name.as_deref().unwrap_or("Black"),
        }
    }
}
