//! The `key=value` fields after a FEN's sixth: `power`, `supers` and `visited`.

use super::excerpt;
use super::fen::{FenError, in_field};
use crate::Side;
use crate::grid::{Grid, Square};
use crate::position::Position;
use crate::tables::Tables;
use crate::tables::forms::Identity;
use crate::word::Word;

pub(super) fn read<'a, W: Word>(
    tables: &Tables<W>,
    position: &mut Position<W>,
    fields: impl Iterator<Item = &'a str>,
) -> Result<(), FenError> {
    let mut seen = Vec::new();
    for field in fields {
        let (key, value) = field.split_once('=').unwrap_or(("", field));
        match key {
            _ if seen.contains(&key) => {
                Err(in_field("last")(format!("found `{key}` twice: expected it once")))
            }
            "power" => read_powers(tables, position, value).map_err(in_field("power")),
            "supers" => read_supers(tables, position, value).map_err(in_field("supers")),
            "visited" => read_visited(tables, position, value).map_err(in_field("visited")),
            _ => Err(in_field("last")(format!(
                "found `{}`: expected `power=`, `supers=` or `visited=`",
                excerpt(field)
            ))),
        }?;
        seen.push(key);
    }
    Ok(())
}

/// White's copier, then Black's, of those on the board.
fn copiers<W: Word>(tables: &Tables<W>, position: &Position<W>) -> Vec<Square> {
    let copies = |&square: &Square| !tables.kind(position.form_at(square)).copies.is_empty();
    Side::BOTH.iter().filter_map(|&side| position.side(side).squares().find(copies)).collect()
}

fn read_powers<W: Word>(
    tables: &Tables<W>,
    position: &mut Position<W>,
    text: &str,
) -> Result<(), String> {
    let copiers = copiers(tables, position);
    if text.split('/').count() != copiers.len() {
        return Err(match copiers.len() {
            0 => "no piece on the board copies: expected no such field".into(),
            1 => "expected one power, such as `N` or `N!`".into(),
            _ => "expected White's power, `/` and Black's, such as `N/` or `N/B!`".into(),
        });
    }
    for (&square, written) in copiers.iter().zip(text.split('/')) {
        if written.is_empty() && copiers.len() > 1 {
            continue;
        }
        let dormant = position.form_at(square);
        let power = tables.spec.kind_of_letter(written.strip_suffix('!').unwrap_or(written));
        let wanted = Identity { power, locked: written.ends_with('!'), ..tables.identity(dormant) };
        let form = power.and(tables.form_of(wanted)).ok_or_else(|| {
            let copied =
                tables.kind(dormant).copies.iter().map(|&kind| &*tables.spec.kinds[kind].letter);
            let copied = copied.collect::<Vec<_>>().join(", ");
            format!(
                "found `{}`: expected one of {copied}, with `!` if it is locked",
                excerpt(written)
            )
        })?;
        position.put(tables, square, form);
    }
    Ok(())
}

fn read_supers<W: Word>(
    tables: &Tables<W>,
    position: &mut Position<W>,
    text: &str,
) -> Result<(), String> {
    for square in read_squares::<W>(tables.spec.grid, text)?.squares() {
        let holder = position.form_at(square);
        let armed = tables.form_of(Identity { has_super: true, ..tables.identity(holder) });
        let armed = armed.filter(|_| holder.is_some()).ok_or_else(|| {
            format!("expected a piece that can hold a Super on {}", tables.spec.grid.name(square))
        })?;
        position.put(tables, square, armed);
    }
    Ok(())
}

fn read_visited<W: Word>(
    tables: &Tables<W>,
    position: &mut Position<W>,
    text: &str,
) -> Result<(), String> {
    let (white, black) = text
        .split_once('/')
        .ok_or("expected White's squares, `/` and Black's, such as `a1,b3/h8`")?;
    let visited: [W; 2] =
        [read_squares(tables.spec.grid, white)?, read_squares(tables.spec.grid, black)?];
    if position.in_duel(tables) {
        position.spare = visited;
    } else if (visited[0] | visited[1]).any() {
        return Err("the position is no duel: expected no such field".into());
    }
    Ok(())
}

fn read_squares<W: Word>(grid: Grid, text: &str) -> Result<W, String> {
    text.split(',').filter(|_| !text.is_empty()).try_fold(W::ZERO, |set, name| {
        match grid.parse(name) {
            Some(square) => Ok(set | W::bit(square)),
            None => {
                Err(format!("found `{}`: expected a square from {}", excerpt(name), grid.extent()))
            }
        }
    })
}

/// Each field that has something to say, after a space.
pub(super) fn write<W: Word>(tables: &Tables<W>, position: &Position<W>) -> String {
    let identity = |square| tables.identity(position.form_at(square));
    let list = |squares: &mut dyn Iterator<Item = Square>| {
        squares.map(|square| tables.spec.grid.name(square)).collect::<Vec<_>>().join(",")
    };
    let powers = copiers(tables, position).into_iter().map(identity).map(|copier| {
        let letter = copier.power.map_or("", |power| &tables.spec.kinds[power].letter);
        format!("{letter}{}", if copier.locked { "!" } else { "" })
    });
    let fields = [
        ("power", powers.collect::<Vec<_>>().join("/")),
        ("supers", list(&mut position.occupied().squares().filter(|&at| identity(at).has_super))),
        (
            "visited",
            Side::BOTH.map(|side| list(&mut position.visited(tables, side).squares())).join("/"),
        ),
    ];
    let mut text = String::new();
    for (key, value) in fields.iter().filter(|(_, value)| !matches!(value.as_str(), "" | "/")) {
        text += &format!(" {key}={value}");
    }
    text
}
