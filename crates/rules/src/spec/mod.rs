//! A description that has passed its checks: letters are kinds, and regions are sets of squares.

mod check;
mod fingerprint;
mod hands;
mod kind_set;
mod mixing;
mod pieces;
mod wins;

pub(crate) use hands::{Hands, other_face};
pub(crate) use kind_set::KindSet;
pub(crate) use pieces::Letters;
pub(crate) use wins::{Extinction, Line, Wins};

use crate::Side;
use crate::betza::Gait;
use crate::file::{Description, Material, Piece, Royal, Verdict};
use crate::grid::{Grid, Region, Square};
use crate::notation::placement::Placed;

/// A kind's index in [`Spec::kinds`].
pub(crate) type KindId = usize;

#[derive(Clone, Debug)]
pub(crate) struct Spec {
    /// Names, pictures and the table's settings, which need no compiling.
    pub file: Description,
    pub grid: Grid,
    pub start_fen: String,
    pub start: Vec<Placed>,
    /// Sorted by letter, so that their order in the file affects nothing.
    pub kinds: Vec<Kind>,
    /// Each side's royal kind, if it starts with one.
    pub royals: [Option<KindId>; 2],
    /// The skipped squares on which each side's double step can be taken.
    pub en_passant: [Region; 2],
    pub castling: Option<Castling>,
    pub swap: Option<Swap>,
    pub ends: Ends,
    pub wins: Wins,
    pub hands: Option<Hands>,
    pub walls: Region,
    /// The kinds that survive an explosion next to them.
    pub spared: KindSet,
    pub draft: Option<std::sync::Arc<crate::draft::Plan>>,
}

#[derive(Clone, Debug)]
pub(crate) struct Kind {
    pub letter: String,
    pub name: String,
    pub file: Piece,
    pub gait: Gait,
    pub super_gait: Option<Gait>,
    /// Whether each side's promoted pieces of this kind may inherit a Super.
    pub super_owned: [bool; 2],
    pub royal: Option<Royal>,
    pub pawn: bool,
    pub double_step: [Region; 2],
    pub first_move_from: [Region; 2],
    pub allowed: [Region; 2],
    pub cannot_stop_on: [Region; 2],
    pub promotion_zone: [Region; 2],
    pub promotions: [Vec<KindId>; 2],
    pub copies: Vec<KindId>,
    pub locks_on: [Region; 2],
    pub duels: bool,
    pub reaches_goal: bool,
    /// The piece of chess that it moves as, for the rules of insufficient material.
    pub orthodox: Option<Orthodox>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Orthodox {
    Pawn,
    Knight,
    Bishop,
    Rook,
    Queen,
}

impl Kind {
    /// Whether its letter begins with "+".
    pub fn is_special_form(&self) -> bool {
        self.letter.starts_with('+')
    }

    pub fn takes_en_passant(&self) -> bool {
        self.pawn && !self.file.no_en_passant
    }

    /// Whether some move of it might be undone by another.
    pub fn has_way_back(&self) -> bool {
        self.gait.strides.iter().any(|stride| stride.moves && stride.forward <= 0)
    }

    pub fn exists_for(&self, side: Side) -> bool {
        self.file.side.is_none_or(|only| only == side)
    }

    /// The sideways parts of its double steps: straight if it can walk straight, else diagonal.
    pub fn double_step_slants(&self) -> impl Iterator<Item = i8> {
        let walks = |right: i8| {
            self.gait.strides.iter().any(|stride| {
                (stride.right, stride.forward, stride.range) == (right, 1, 1) && stride.moves
            })
        };
        let straight = walks(0);
        [-1, 0, 1].into_iter().filter(move |&right| walks(right) && (right == 0) == straight)
    }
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

#[derive(Clone, Copy, Debug)]
pub(crate) struct Swap {
    pub kinds: [KindId; 2],
    pub under_attack: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct Ends {
    pub capture_all: bool,
    pub goal: [Region; 2],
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
