//! Zen gives nobody advice on a game that they are playing against a person.

use std::ops::RangeInclusive;

use khagan_rules::Game;

use crate::games::{Games, tables};
use crate::node::aside;
use crate::problem::Result;
use crate::protocol::{Phase, Problem, TableKind};
use crate::user::User;

/// A board that differs in no more squares than this is the same game in disguise.
const NEARLY_SAME: usize = 4;
/// Before this, too many other games have come the same way for the way to tell anything.
const TELLING_PLY: usize = 4;

/// Refuses to look at those positions of `asked` that belong to a game of the user's that is on.
pub(super) async fn check(
    games: &Games,
    user: &User,
    asked: &Game,
    plies: RangeInclusive<usize>,
) -> Result<()> {
    let (live, asked) = (live_games(games, user).await?, asked.clone());
    if live.is_empty() {
        return Ok(());
    }
    aside(move || {
        let line = boards(&asked);
        if live.iter().any(|live| belongs_to(live, &line, plies.clone())) {
            return Err(Problem::forbidden(
                "This position is in, or close to, a game that you are playing. \
                 Zen will look at it once that game is over.",
            ));
        }
        Ok(())
    })
    .await
}

async fn live_games(games: &Games, user: &User) -> Result<Vec<Game>> {
    let mut live = Vec::new();
    for outline in games.node.store.active_tables(user.id).await? {
        let against_a_person = !matches!(outline.settings.kind, TableKind::Zen | TableKind::Local);
        if against_a_person && outline.phase == Phase::Playing {
            live.push(
                tables::find(games, &outline.id).await?.lock(games).await?.table.game.clone(),
            );
        }
    }
    Ok(live)
}

/// What stands on each square. Rules, turn and rights are left out, as a paste can change them.
type Board = Vec<u8>;

fn boards(game: &Game) -> Vec<Board> {
    let mut game = game.clone();
    let mut boards = vec![board(&game.fen())];
    while game.undo().is_some() {
        boards.push(board(&game.fen()));
    }
    boards.reverse();
    boards
}

fn board(fen: &str) -> Board {
    let (mut squares, mut empty) = (Vec::new(), 0);
    for byte in fen.bytes().take_while(|byte| !b" [".contains(byte)) {
        if byte.is_ascii_digit() {
            empty = empty * 10 + usize::from(byte - b'0');
        } else {
            squares.resize(squares.len() + std::mem::take(&mut empty), b' ');
            squares.extend(byte.is_ascii_alphabetic().then_some(byte));
        }
    }
    squares.resize(squares.len() + empty, b' ');
    squares
}

fn belongs_to(live: &Game, line: &[Board], plies: RangeInclusive<usize>) -> bool {
    let played = boards(live);
    let Some(present) = played.last() else { return false };
    let earlier = &played[usize::from(live.has_usual_start())..];
    let is_near = |board: &Board| {
        let changed = board.iter().zip(present).filter(|(one, other)| one != other).count();
        board.len() == present.len() && changed <= NEARLY_SAME
    };
    let way_tells = live.ply() >= TELLING_PLY || !live.has_usual_start();
    let follows_on = way_tells && line[..=*plies.end()].contains(present);
    follows_on || line[plies].iter().any(|board| is_near(board) || earlier.contains(board))
}
