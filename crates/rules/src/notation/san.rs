//! Moves as SAN: `Nf3`, `exd6`, `a8=+W`, `O-O`, `N@e4`, `U-P` for a swap and `--` for a pass.

use crate::grid::Square;
use crate::moves::{Form, Manner, Move};
use crate::outcome::Ending;
use crate::position::Position;
use crate::spec::{KindId, Spec};
use crate::tables::Tables;
use crate::word::Word;

/// The replies that one list of moves tries in telling mates from checks. Past them, which takes
/// dozens of mates against a full hand, a listed mate has `+`. A played one always has `#`.
const MOST_REPLIES_TRIED: usize = 20_000;

/// The one kind that SAN leaves unnamed.
fn unnamed_kind(spec: &Spec) -> Option<KindId> {
    spec.kind_of_letter("P").filter(|&kind| spec.kinds[kind].pawn)
}

pub(crate) fn write<W: Word>(
    tables: &Tables<W>,
    position: &Position<W>,
    legal: &[Move],
    played: Move,
) -> String {
    write_within(tables, position, legal, played, &mut { usize::MAX })
}

/// Every legal move's SAN, in time that grows only in step with their number.
pub(crate) fn write_all<W: Word>(
    tables: &Tables<W>,
    position: &Position<W>,
    legal: &[Move],
) -> Vec<String> {
    // A move can be mistaken only for another piece's to the same square, and a swap for a swap.
    let group = |one: Move| if one.is(Manner::Swap) { W::SQUARES } else { one.to().index() };
    let mut rivals: Vec<Vec<Move>> = vec![Vec::new(); W::SQUARES + 1];
    for &one in legal.iter().filter(|one| !one.is(Manner::Drop)) {
        let known = &mut rivals[group(one)];
        let way = |it: &Move| (it.from(), it.to(), it.manner());
        if known.last().map(way) != Some(way(&one)) {
            known.push(one);
        }
    }
    let mut tries = MOST_REPLIES_TRIED;
    let write = |&one: &Move| write_within(tables, position, &rivals[group(one)], one, &mut tries);
    legal.iter().map(write).collect()
}

fn write_within<W: Word>(
    tables: &Tables<W>,
    position: &Position<W>,
    legal: &[Move],
    played: Move,
    tries: &mut usize,
) -> String {
    let mut text = match played.manner() {
        Manner::Castle if played.to() > played.from() => "O-O".into(),
        Manner::Castle => "O-O-O".into(),
        Manner::Swap => write_swap(tables, position, legal, played),
        Manner::Pass => "--".into(),
        Manner::Drop => format!(
            "{}@{}",
            tables.letter(position.mover(played)),
            tables.spec.grid.name(played.to())
        ),
        _ => write_ordinary(tables, position, legal, played),
    };
    let after = position.play(tables, played);
    if after.in_check(tables) && after.decided(tables).is_none() {
        let mate = after.has_legal_move_within(tables, tries) == Some(false)
            && after.without_moves(tables).ending == Ending::Checkmate;
        text.push(if mate { '#' } else { '+' });
    }
    text
}

fn write_swap<W: Word>(
    tables: &Tables<W>,
    position: &Position<W>,
    legal: &[Move],
    played: Move,
) -> String {
    let end = |square_of: fn(Move) -> Square| {
        let square = square_of(played);
        let unique =
            legal.iter().all(|&other| !other.is(Manner::Swap) || square_of(other) == square);
        let name = if unique { String::new() } else { tables.spec.grid.name(square) };
        format!("{}{name}", tables.letter(position.form_at(square)))
    };
    format!("{}-{}", end(Move::from), end(Move::to))
}

fn write_ordinary<W: Word>(
    tables: &Tables<W>,
    position: &Position<W>,
    legal: &[Move],
    played: Move,
) -> String {
    let (grid, from) = (tables.spec.grid, played.from());
    let kind = tables.kind_of(position.form_at(from));
    let captures = position.victim(played).is_some();
    let unnamed = unnamed_kind(&tables.spec) == Some(kind);
    let rivals = legal.iter().filter(|other| {
        other.to() == played.to()
            && other.from() != from
            && (other.is_simple() || other.is(Manner::EnPassant))
            && tables.kind_of(position.form_at(other.from())) == kind
            && position.victim(**other).is_some() == captures
    });
    let shares_file = rivals.clone().any(|other| grid.file(other.from()) == grid.file(from));
    let shares_rank = rivals.clone().any(|other| grid.rank(other.from()) == grid.rank(from));
    let mut text = if unnamed { String::new() } else { tables.spec.kinds[kind].letter.clone() };
    if unnamed && (captures || shares_file) || rivals.count() > 0 && (!shares_file || shares_rank) {
        text.push(grid.file_letter(from));
    }
    if shares_file {
        text += &(grid.rank(from) + 1).to_string();
    }
    if captures {
        text.push('x');
    }
    text += &grid.name(played.to());
    if let Some(form) = played.promotion() {
        text += &format!("={}", tables.letter(form));
    }
    text
}

/// A move's text, read without a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum San {
    Castle { short: bool },
    Swap([(KindId, Option<Square>); 2]),
    Drop(KindId, Square),
    Pass,
    Ordinary(Ordinary),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Ordinary {
    /// Left out, it is any kind of pawn, the unnamed one first.
    pub kind: Option<KindId>,
    pub file: Option<u8>,
    pub rank: Option<u8>,
    pub captures: bool,
    pub to: Square,
    pub promotion: Option<KindId>,
}

/// The piece letter that `text` begins with, and what follows it.
fn kind_prefix<'a>(spec: &Spec, text: &'a str) -> Option<(KindId, &'a str)> {
    (0..).zip(&spec.kinds).find_map(|(id, kind)| Some((id, text.strip_prefix(&kind.letter)?)))
}

impl San {
    /// Takes the ways in which people write: `0-0`, `e8Q`, `Ng1-f3`, `exd6e.p.`, `Nf3!?`.
    pub fn parse(spec: &Spec, text: &str) -> Option<San> {
        let text = text.trim_end_matches(['+', '#', '!', '?']);
        let text = text.strip_suffix("e.p.").unwrap_or(text).trim_end_matches([' ', '+', '#']);
        match text {
            "O-O" | "0-0" | "o-o" => Some(San::Castle { short: true }),
            "O-O-O" | "0-0-0" | "o-o-o" => Some(San::Castle { short: false }),
            "--" | "pass" | "Pass" => Some(San::Pass),
            _ if text.contains('@') => Self::parse_drop(spec, text),
            _ => Self::parse_ordinary(spec, text).or_else(|| Self::parse_swap(spec, text)),
        }
    }

    /// With no letter, it is the piece `P`.
    fn parse_drop(spec: &Spec, text: &str) -> Option<San> {
        let (letter, square) = text.split_once('@')?;
        let kind = spec.kind_of_letter(if letter.is_empty() { "P" } else { letter })?;
        Some(San::Drop(kind, spec.grid.parse(square)?))
    }

    fn parse_swap(spec: &Spec, text: &str) -> Option<San> {
        let end = |text| match kind_prefix(spec, text)? {
            (kind, "") => Some((kind, None)),
            (kind, square) => Some((kind, Some(spec.grid.parse(square)?))),
        };
        let (first, second) = text.split_once('-')?;
        Some(San::Swap([end(first)?, end(second)?]))
    }

    fn parse_ordinary(spec: &Spec, text: &str) -> Option<San> {
        let (kind, rest) =
            kind_prefix(spec, text).map_or((None, text), |(kind, rest)| (Some(kind), rest));
        let (squares, suffix) =
            rest.split_at(rest.rfind(|letter: char| letter.is_ascii_digit())? + 1);
        let promotion = match suffix.trim_matches(['=', '(', ')', '/']) {
            "" if suffix.is_empty() => None,
            letter => {
                Some(spec.kinds.iter().position(|kind| kind.letter.eq_ignore_ascii_case(letter))?)
            }
        };
        let (origin, target) =
            squares.split_at(squares.rfind(|letter: char| letter.is_ascii_lowercase())?);
        let captures = origin.ends_with(['x', ':']);
        let origin = origin.strip_suffix(['x', ':', '-']).unwrap_or(origin);
        let (file, rank) = match origin.as_bytes() {
            [letter @ b'a'..=b'l', ..] => (Some(letter - b'a'), &origin[1..]),
            _ => (None, origin),
        };
        let rank =
            if rank.is_empty() { None } else { Some(rank.parse::<u8>().ok()?.checked_sub(1)?) };
        let to = spec.grid.parse(target)?;
        Some(San::Ordinary(Ordinary { kind, file, rank, captures, to, promotion }))
    }

    /// The legal moves that the text could mean; exactly one, if it was written well.
    pub fn matches<W: Word>(
        self,
        tables: &Tables<W>,
        position: &Position<W>,
        legal: &[Move],
    ) -> Vec<Move> {
        let mut found: Vec<Move> =
            legal.iter().copied().filter(|&one| self.fits(tables, position, one)).collect();
        if let San::Ordinary(written) = self {
            let mut prefer = |wanted: &dyn Fn(Move) -> bool| {
                if found.len() > 1 && found.iter().any(|&one| wanted(one)) {
                    found.retain(|&one| wanted(one));
                }
            };
            prefer(&|one| {
                Some(tables.kind_of(position.form_at(one.from()))) == unnamed_kind(&tables.spec)
            });
            prefer(&|one| position.victim(one).is_some() == written.captures);
        }
        found
    }

    pub fn fits<W: Word>(self, tables: &Tables<W>, position: &Position<W>, legal: Move) -> bool {
        let kind = |form: Form| tables.kind_of(form);
        let stands = |(wanted, named): (KindId, Option<Square>), square| {
            kind(position.form_at(square)) == wanted && named.is_none_or(|named| named == square)
        };
        match (self, legal.manner()) {
            (San::Castle { short }, Manner::Castle) => short == (legal.to() > legal.from()),
            (San::Pass, Manner::Pass) => true,
            (San::Drop(wanted, to), Manner::Drop) => {
                (wanted, to) == (kind(position.mover(legal)), legal.to())
            }
            (San::Swap([first, second]), Manner::Swap) => {
                stands(first, legal.from()) && stands(second, legal.to())
                    || stands(second, legal.from()) && stands(first, legal.to())
            }
            (San::Ordinary(written), Manner::Plain | Manner::DoubleStep | Manner::EnPassant) => {
                legal.to() == written.to
                    && written.could_move_from(tables, position, legal.from())
                    && written.promotion == legal.promotion().map(kind)
                    && match position.victim(legal).is_some() {
                        // A bare square is a pawn's step, never its capture.
                        true => {
                            written.captures || written.kind.is_some() || written.file.is_some()
                        }
                        false => !written.captures,
                    }
            }
            _ => false,
        }
    }
}

impl Ordinary {
    /// Whether the piece on `from` is one that the text could name.
    pub fn could_move_from<W: Word>(
        self,
        tables: &Tables<W>,
        position: &Position<W>,
        from: Square,
    ) -> bool {
        let (grid, form) = (tables.spec.grid, position.form_at(from));
        let names_square = self.file.is_some() && self.rank.is_some();
        self.kind
            .map_or(names_square || tables.is_pawn_like(form), |kind| kind == tables.kind_of(form))
            && self.file.is_none_or(|file| file == grid.file(from))
            && self.rank.is_none_or(|rank| rank == grid.rank(from))
    }
}
