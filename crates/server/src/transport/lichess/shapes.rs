//! Tables in lichess's words.
//!
//! While armies are being chosen a table's game holds nothing secret, so neither does any of this.

use khagan_rules::{Ending, Side};
use serde_json::{Value, json};

use super::request::Origin;
use super::variants;
use crate::games::tables::Cached;
use crate::ids::{self, UserId};
use crate::protocol::{PlayerKind, Reason, TableKind, ZenLevel};
use crate::table::{Names, Seat, Table};
use crate::time::{Ms, SECOND};

/// Each speed, and the length in seconds that its games of 40 moves stay under.
pub(super) const SPEEDS: [(&str, &str, Ms); 5] = [
    ("ultraBullet", "UltraBullet", 30),
    ("bullet", "Bullet", 180),
    ("blitz", "Blitz", 480),
    ("rapid", "Rapid", 1500),
    ("classical", "Classical", Ms::MAX),
];
pub(super) const UNTIMED_SPEED: (&str, &str) = ("correspondence", "Correspondence");

/// Leaves out the fields that are null, as lichess does.
pub(super) fn present(mut object: Value) -> Value {
    if let Some(fields) = object.as_object_mut() {
        fields.retain(|_, value| !value.is_null());
    }
    object
}

/// One object with the fields of both that are not null.
pub(super) fn joined(mut first: Value, second: Value) -> Value {
    if let (Some(fields), Value::Object(more)) = (first.as_object_mut(), present(second)) {
        fields.extend(more);
    }
    first
}

/// The length of a game of 40 moves, in seconds.
pub(super) fn expected_length(table: &Table) -> Option<Ms> {
    let control = table.clock.as_ref()?.control;
    Some((control.initial + 40 * control.increment) / SECOND)
}

/// A key and a name.
pub(super) fn speed(table: &Table) -> (&'static str, &'static str) {
    let fitting = |length| SPEEDS.into_iter().find(|&(_, _, under)| length < under);
    expected_length(table).and_then(fitting).map_or(UNTIMED_SPEED, |(key, name, _)| (key, name))
}

/// The key and name of the rating that lichess would play this table for.
pub(super) fn perf(table: &Table) -> (&str, &str) {
    match variants::key_and_name(table) {
        (key, _) if variants::is_rated_by_speed(key) => speed(table),
        variant => variant,
    }
}

/// A number and a name.
pub(super) fn status(table: &Table) -> (u8, &'static str) {
    let Some(end) = table.end else { return (20, "started") };
    match (end.reason, end.ending, end.winner) {
        (Reason::CalledOff | Reason::Declined, ..) => (25, "aborted"),
        (Reason::Resignation, ..) => (31, "resign"),
        (Reason::Abandonment, ..) => (33, "timeout"),
        (Reason::Time, ..) => (35, "outoftime"),
        (_, Some(Ending::Checkmate), _) => (30, "mate"),
        (_, Some(Ending::Stalemate), None) => (32, "stalemate"),
        (_, _, None) => (34, "draw"),
        (_, _, Some(_)) => (60, "variantEnd"),
    }
}

pub(super) fn winner(table: &Table) -> Option<&'static str> {
    table.end?.winner.map(Side::key)
}

pub(super) fn source(table: &Table) -> &'static str {
    match table.settings.kind {
        TableKind::Lobby => "lobby",
        TableKind::Arena => "arena",
        TableKind::Zen => "ai",
        _ => "friend",
    }
}

pub(super) fn initial_fen(table: &Table) -> Option<String> {
    (!variants::has_usual_start(table)).then(|| table.game.start_fen())
}

pub(super) fn rating_change(table: &Table, side: Side) -> Option<i32> {
    Some(table.end?.rating_change?[side])
}

pub(super) fn light_user(name: &str, kind: PlayerKind) -> Value {
    let title = (kind == PlayerKind::Bot).then_some("BOT");
    present(json!({ "id": name.to_ascii_lowercase(), "name": name, "title": title }))
}

fn user(names: &Names, id: UserId) -> Value {
    light_user(names.of(id), names.0.get(&id).map_or(PlayerKind::Guest, |(_, kind)| *kind))
}

/// Lichess's levels 1 to 4 are Calm, and 5 to 8 are Master.
pub(super) fn zen_level(level: u8) -> Option<ZenLevel> {
    match level {
        1..=4 => Some(ZenLevel::Calm),
        5..=8 => Some(ZenLevel::Master),
        _ => None,
    }
}

/// Whoever sits on a side, with `aiLevel` for Zen and `rating` for anyone else.
pub(super) fn player(Cached { table, names, .. }: &Cached, side: Side) -> Value {
    match table.seats[side] {
        Some(Seat::Person(person)) => {
            joined(user(names, person.id), json!({ "rating": person.rating }))
        }
        Some(seat @ Seat::Zen(level)) => {
            let level = if level == ZenLevel::Calm { 1 } else { 8 };
            json!({ "id": "zen", "name": names.player(seat).name, "aiLevel": level })
        }
        None => Value::Null,
    }
}

/// The fields that most descriptions of a game share.
pub(super) fn basics(table: &Table) -> Value {
    json!({
        "id": table.id,
        "variant": variants::describe(table),
        "speed": speed(table).0,
        "perf": perf(table).0,
        "rated": table.settings.rated,
    })
}

/// A game in the lists and events of the player on `side`.
pub(super) fn game_info(cached: &Cached, side: Side, now: Ms) -> Value {
    let table = &cached.table;
    let other = player(cached, !side);
    let mut opponent = present(json!({
        "username": other["name"],
        "rating": other["rating"],
        "ratingDiff": rating_change(table, !side),
        "ai": other["aiLevel"],
    }));
    opponent["id"] = if table.zen_seat().is_some() { Value::Null } else { other["id"].clone() };
    let (number, name) = status(table);
    let own = json!({
        "gameId": table.id,
        "fullId": table.id,
        "color": side.key(),
        "fen": table.game.fen(),
        "lastMove": table.plies.last().map_or("", |ply| &ply.played.uci),
        "hasMoved": table.plies.iter().any(|ply| ply.by == side),
        "isMyTurn": table.is_under_way() && table.game.turn() == side,
        "secondsLeft": table.clock.as_ref().map(|clock| clock.left(side, now) / SECOND),
        "source": source(table),
        "status": { "id": number, "name": name },
        "opponent": opponent,
        "rating": table.person(side).map(|person| person.rating),
        "ratingDiff": rating_change(table, side),
        "winner": winner(table),
        "tournamentId": table.settings.arena,
        "options": table.game.rules().options(),
        "compat": { "bot": true, "board": true },
    });
    joined(basics(table), own)
}

/// An invitation from the player on one side of a table, as one of the two people sees it.
pub(super) struct Challenge<'a> {
    cached: &'a Cached,
    from: Side,
    viewer: UserId,
    is_rematch: bool,
}

impl<'a> Challenge<'a> {
    /// The challenge that a table was opened as, if it was.
    pub fn of(cached: &'a Cached, viewer: UserId) -> Option<Challenge<'a>> {
        let (table, invited) = (&cached.table, cached.table.invited?);
        let asks = |side: &Side| table.person(*side).is_some_and(|person| person.id != invited);
        let from = Side::BOTH.into_iter().find(asks)?;
        Some(Challenge { cached, from, viewer, is_rematch: false })
    }

    /// Lichess's clients know the offer of a rematch only as a challenge.
    pub fn rematch(cached: &'a Cached, from: Side, viewer: UserId) -> Challenge<'a> {
        Challenge { cached, from, viewer, is_rematch: true }
    }

    pub fn is_incoming(&self) -> bool {
        self.cached.table.person(self.from).is_none_or(|person| person.id != self.viewer)
    }

    pub fn describe(&self, status: &str, origin: &Origin) -> Value {
        let Cached { table, names, .. } = self.cached;
        let (id, side, asked) = match self.is_rematch {
            true => (ids::rematch_id(&table.id), !self.from, player(self.cached, !self.from)),
            false => (table.id.clone(), self.from, json!(table.invited.map(|id| user(names, id)))),
        };
        let both_are_members = names.0.values().all(|(_, kind)| *kind == PlayerKind::Member);
        let own = json!({
            "id": id,
            "url": origin.table(&table.id),
            "status": status,
            "challenger": player(self.cached, self.from),
            "destUser": asked,
            "direction": if self.is_incoming() { "in" } else { "out" },
            "rated": table.settings.rated && both_are_members,
            "timeControl": time_control(table),
            "color": side.key(),
            "finalColor": side.key(),
            "perf": { "icon": "", "name": perf(table).1 },
            "initialFen": table.settings.fen,
            "options": table.settings.options,
            "draft": table.settings.draft,
            "rematchOf": self.is_rematch.then_some(&table.id),
        });
        joined(basics(table), own)
    }
}

fn time_control(table: &Table) -> Value {
    let Some(clock) = &table.clock else { return json!({ "type": "unlimited" }) };
    json!({
        "type": "clock",
        "limit": clock.control.initial / SECOND,
        "increment": clock.control.increment / SECOND,
        "show": table.settings.clock,
    })
}
