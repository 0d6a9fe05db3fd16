//! Stored games as PGN.

use std::time::Duration;

use khagan_rules::Side;
use khagan_rules::pgn::{Record, Verdict};
use time::OffsetDateTime;

use crate::games::{Games, tables};
use crate::ids::UserId;
use crate::node::Node;
use crate::problem::Result;
use crate::protocol::{Phase, Problem, Reason};
use crate::table::{End, Names, Table};
use crate::workshop::isolation;

/// A player's download holds this many games, the newest first.
const MOST_GAMES: i64 = 1000;

/// A table's game so far, with its players and clock times. `to_string` gives its PGN.
pub(crate) fn record(node: &Node, table: &Table, names: &Names) -> Record {
    let mut record = Record::new(&table.game);
    let manner = if table.settings.rated { "Rated" } else { "Casual" };
    record.set_tag("Event", format!("{manner} game of {}", table.game.rules().info().title));
    let address = node.config.public_url.as_deref().map(|url| url.trim_end_matches('/'));
    record.set_tag("Site", address.map_or("Khagan".into(), |url| format!("{url}/t/{}", table.id)));
    record.set_tag("GameId", &table.id);
    set_date(&mut record, table.created_at);
    for (side, tag) in Side::BOTH.into_iter().zip(["White", "Black"]) {
        let Some(player) = table.seats[side].map(|seat| names.player(seat)) else { continue };
        record.set_tag(tag, player.name);
        player.rating.into_iter().for_each(|rating| record.set_tag(&format!("{tag}Elo"), rating));
    }
    let control = table.clock.as_ref().map(|clock| clock.control);
    let seconds = control.map(|it| format!("{}+{}", it.initial / 1000, it.increment / 1000));
    record.set_tag("TimeControl", seconds.as_deref().unwrap_or("-"));
    record.set_tag("Termination", termination(table.end));
    record.result = table.end.filter(|end| end.counts()).map(|end| Verdict::of(end.winner));
    for (step, ply) in record.steps_mut().iter_mut().zip(&table.plies) {
        step.clock = ply.played.ms.map(|ms| Duration::from_millis(ms.max(0) as u64));
    }
    if let Some((last, result)) = record.steps_mut().last_mut().zip(table.result()) {
        last.comment = result.text;
    }
    record
}

fn set_date(record: &mut Record, created_at: i64) {
    let Ok(at) = OffsetDateTime::from_unix_timestamp(created_at / 1000) else { return };
    let date = format!("{}.{:02}.{:02}", at.year(), u8::from(at.month()), at.day());
    record.set_tag("Date", &date);
    record.set_tag("UTCDate", date);
    record.set_tag("UTCTime", format!("{:02}:{:02}:{:02}", at.hour(), at.minute(), at.second()));
}

fn termination(end: Option<End>) -> &'static str {
    match end.map(|end| end.reason) {
        None => "Unterminated",
        Some(Reason::Time) => "Time forfeit",
        Some(Reason::Abandonment | Reason::CalledOff | Reason::Declined) => "Abandoned",
        Some(_) => "Normal",
    }
}

pub(crate) async fn of_table(games: &Games, id: &str) -> Result<Record> {
    let slot = tables::find(games, id).await?;
    let cached = slot.lock(games).await?;
    if cached.table.phase == Phase::Open || cached.table.is_drafting() {
        return Err(Problem::conflict("That game has not begun."));
    }
    Ok(record(&games.node, &cached.table, &cached.names))
}

/// A player's finished games as one file.
pub(crate) async fn of_player(games: &Games, name: &str, viewer: Option<UserId>) -> Result<String> {
    let user = games.node.store.user_named(name).await?;

    let mut file = String::new();
    for id in games.node.store.finished_game_ids(user.id, viewer, MOST_GAMES).await? {
        let table = tables::load(games, &id).await?;
        let record = record(&games.node, &table, &games.node.store.names(&table.users()).await?);
        file +=
            &isolation::apart(table.game.rules().clone(), move || Ok(record.to_string())).await?;
    }
    Ok(file)
}
