//! FEN: six fields, then `key=value` fields for any further state.

use super::{castling_rights, excerpt, hands, placement, state_fields};
use crate::Side;
use crate::file::Royal;
use crate::grid::Square;
use crate::movegen::walk;
use crate::position::{Position, midway};
use crate::tables::Tables;
use crate::tables::forms::Identity;
use crate::tables::lanes::{ROYAL, UNMOVED};
use crate::word::Word;

/// Why a FEN was refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("bad FEN, in its {field} field: {message}")]
#[non_exhaustive]
pub struct FenError {
    pub field: &'static str,
    pub message: String,
}

pub(super) fn in_field(field: &'static str) -> impl Fn(String) -> FenError {
    move |message| FenError { field, message }
}

/// How much is asked of a FEN.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Reading {
    /// It is given now, and can be mended.
    Strict,
    /// It is in a stored game or a variant file, which must open: what cannot be used is dropped.
    Stored,
}

/// The position and its move number. The two counters may be left out, and so may the two fields
/// before them in a game with no castling, as Fairy-Stockfish's definitions have it.
pub(crate) fn parse<W: Word>(
    tables: &Tables<W>,
    text: &str,
    reading: Reading,
) -> Result<(Position<W>, u32), FenError> {
    let mut fields = text.split_whitespace().peekable();
    let counts_checks = tables.spec.file.ends.checks.is_some();
    let has_checks =
        counts_checks && text.split_whitespace().nth(4).is_some_and(|it| it.contains('+'));
    let is_counter = |field: &str| field.bytes().all(|byte| byte.is_ascii_digit());
    let is_short =
        tables.spec.castling.is_none() && text.split_whitespace().nth(2).is_some_and(is_counter);
    let mut next = || fields.next_if(|field| !field.contains('='));
    let missing = |field, expected: &str| in_field(field)(format!("missing: expected {expected}"));
    let board = next().ok_or_else(|| missing("board", "the ranks, with `/` between them"))?;
    let mut position = set_up(tables, board).map_err(in_field("board"))?;
    position.turn = match next().ok_or_else(|| missing("side to move", "`w` or `b`"))? {
        "w" => Side::White,
        "b" => Side::Black,
        other => {
            return Err(in_field("side to move")(format!(
                "found `{}`: expected `w` or `b`",
                excerpt(other)
            )));
        }
    };
    let mut next_or_none = || if is_short { Some("-") } else { next() };
    let rights =
        next_or_none().ok_or_else(|| missing("castling", "`-`, or letters such as `KQkq`"))?;
    let skipped = next_or_none().ok_or_else(|| missing("en passant", "`-` or a square"))?;
    let checks = if has_checks { next() } else { None };
    position.checks_left = hands::read_checks(tables, checks).map_err(in_field("checks"))?;
    position.idle_plies = counter(next(), 0).map_err(in_field("halfmove clock"))?;
    let number = counter(next(), 1).map_err(in_field("move number"))?;
    state_fields::read(tables, &mut position, fields)?;
    position.lanes[UNMOVED] =
        castling_rights::read(tables, &position, rights).map_err(in_field("castling"))?;
    position
        .set_en_passant(en_passant(tables, &position, skipped).map_err(in_field("en passant"))?);
    check_armies(tables, &position).map_err(in_field("board"))?;
    if reading == Reading::Strict {
        castling_rights::check_at_home(tables, &position, rights).map_err(in_field("castling"))?;
        check_skipped_rank(tables, skipped).map_err(in_field("en passant"))?;
    }
    position.settle(tables);
    Ok((position, u32::from(number.max(1))))
}

fn counter(field: Option<&str>, absent: u16) -> Result<u16, String> {
    field.map_or(Ok(absent), |text| {
        text.parse().map_err(|_| {
            format!("found `{}`: expected a number from 0 to {}", excerpt(text), u16::MAX)
        })
    })
}

fn set_up<W: Word>(tables: &Tables<W>, board: &str) -> Result<Position<W>, String> {
    let mut position = Position::empty(Side::White);
    let (spec, (board, held)) = (&tables.spec, hands::split(tables, board));
    for placed in placement::parse(spec.grid, &spec.kinds, board)? {
        let plain = Identity::plain(placed.side, placed.kind);
        let form = tables.form_of(Identity { promoted: placed.promoted, ..plain });
        position.put(tables, placed.square, form.or(tables.form_of(plain)).unwrap_or_default());
    }
    if placement::walls(spec.grid, board) != spec.walls {
        return Err("expected `*` on just the squares where this game's start has it".into());
    }
    hands::read(tables, &mut position, held)?;
    Ok(position)
}

/// A square that no double step has just skipped is dropped, like one that nothing can take on.
fn en_passant<W: Word>(
    tables: &Tables<W>,
    position: &Position<W>,
    text: &str,
) -> Result<Option<(Square, Square)>, String> {
    if text == "-" {
        return Ok(None);
    }
    let grid = tables.spec.grid;
    let malformed =
        || format!("found `{}`: expected `-` or a square from {}", excerpt(text), grid.extent());
    let (skipped, rest) = grid.parse_prefix(text).ok_or_else(malformed)?;
    let stepper = match rest {
        "" => grid.offset(skipped, 0, [-1, 1][position.turn]),
        _ => Some(grid.parse(rest).ok_or_else(malformed)?),
    };
    let came_by = |&(skipped, stepper): &(Square, Square)| {
        let info = tables.info(position.form_at(stepper));
        let others = position.occupied() ^ W::bit(stepper);
        position.side(!position.turn).has(stepper)
            && grid.squares().any(|from| {
                midway(from, stepper) == skipped
                    && walk::double_steps(&tables.spec, info, from, others).has(stepper)
            })
    };
    // Fairy-Stockfish writes two squares from the lowest up, whichever was skipped.
    let turned = stepper.filter(|_| !rest.is_empty()).map(|other| (other, skipped));
    Ok(stepper.map(|stepper| (skipped, stepper)).into_iter().chain(turned).find(came_by))
}

fn check_skipped_rank<W: Word>(tables: &Tables<W>, text: &str) -> Result<(), String> {
    let grid = tables.spec.grid;
    let Some((first, rest)) = grid.parse_prefix(text) else { return Ok(()) };
    let ranks = [Some(first), grid.parse(rest)].map(|named| named.map(|at| grid.rank(at)));
    let skips = |form, from| {
        let mut ends = walk::double_steps(&tables.spec, tables.info(form), from, W::ZERO).squares();
        ends.any(|end| ranks.contains(&Some(grid.rank(midway(from, end)))))
    };
    if tables.forms().any(|form| grid.squares().any(|from| skips(form, from))) {
        return Ok(());
    }
    Err(format!(
        "found `{}`, but no double step skips rank {}: expected `-` or the square just skipped",
        excerpt(text),
        grid.rank(first) + 1
    ))
}

fn check_armies<W: Word>(tables: &Tables<W>, position: &Position<W>) -> Result<(), String> {
    let spec = &tables.spec;
    if !position.occupied().any() && !tables.has_aftermath {
        return Err("the board is empty: expected at least one piece".into());
    }
    for side in Side::BOTH {
        check_royal(tables, position, side)?;
        let copies = |&square: &Square| !tables.kind(position.form_at(square)).copies.is_empty();
        if position.side(side).squares().filter(copies).count() > 1 {
            return Err(format!(
                "found several copying pieces for {}: expected one at most",
                spec.side_name(side)
            ));
        }
    }
    for square in position.occupied().squares() {
        let form = position.form_at(square);
        let rule = tables.kind(form).file.promotes.as_ref();
        if tables.is_pawn_like(form)
            && !tables.has_hands
            && rule.is_some_and(|rule| !rule.optional && !rule.only_capturing)
            && (tables.promotion_zone(form) & far_rank(tables, tables.side_of(form))).has(square)
        {
            let (name, square) = (&tables.kind(form).name, spec.grid.name(square));
            return Err(format!(
                "the {name} on {square} is on its last rank: expected it to have promoted"
            ));
        }
    }
    Ok(())
}

fn far_rank<W: Word>(tables: &Tables<W>, side: Side) -> W {
    let grid = tables.spec.grid;
    W::narrow(grid.region(|square| grid.rank(square) == [grid.ranks - 1, 0][side]))
}

fn check_royal<W: Word>(
    tables: &Tables<W>,
    position: &Position<W>,
    side: Side,
) -> Result<(), String> {
    let spec = &tables.spec;
    let royals = position.lanes[ROYAL] & position.side(side);
    let (found, name) = (royals.count(), spec.side_name(side));
    let Some(kind) = spec.royals[side] else {
        return if royals.any() {
            Err(format!("found a royal piece for {name}: expected none in this game"))
        } else {
            Ok(())
        };
    };
    let just_lost = found == 0
        && spec.royalty(side) == Some(Royal::Capture)
        && position.royal(!side).is_some() == spec.royals[!side].is_some();
    if just_lost || found == 1 && tables.kind_of(position.form_at(royals.first())) == kind {
        return Ok(());
    }
    let royal = &spec.kinds[kind];
    Err(format!(
        "found {found} royal pieces for {name}: expected one {} (`{}`)",
        royal.name,
        placement::cased(&royal.letter, side)
    ))
}

pub(crate) fn write<W: Word>(
    tables: &Tables<W>,
    position: &Position<W>,
    move_number: u32,
) -> String {
    let grid = tables.spec.grid;
    let board = placement::write(grid, |square| {
        let form = position.form_at(square);
        match form.is_some() {
            true if tables.identity(form).promoted => Some(tables.label(form)),
            true => Some(placement::cased(tables.letter(form), tables.side_of(form))),
            false => (!tables.open_squares.has(square)).then(|| placement::WALL.into()),
        }
    });
    let (held, checks) = (hands::write(tables, position), hands::write_checks(tables, position));
    let skipped = match position.en_passant() {
        None => "-".into(),
        Some((skipped, stepper)) if grid.file(skipped) == grid.file(stepper) => grid.name(skipped),
        Some((skipped, stepper)) => grid.name(skipped) + &grid.name(stepper),
    };
    let (turn, rights) = (["w", "b"][position.turn], castling_rights::write(tables, position));
    let state = state_fields::write(tables, position);
    format!(
        "{board}{held} {turn} {rights} {skipped} {checks}{} {move_number}{state}",
        position.idle_plies
    )
}
