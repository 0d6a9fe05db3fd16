//! Accounts, their tokens and what they are playing.

use std::cmp::Reverse;

use axum::Json;
use axum::extract::State;
use serde::Deserialize;
use serde_json::{Map, Value, json};

use super::request::{Flag, Form, Origin, Token, list};
use super::shapes::{self, SPEEDS, UNTIMED_SPEED, joined, present};
use super::stream::Lines;
use super::{Answer, games, ok};
use crate::accounts::bots;
use crate::games::tables;
use crate::problem::Result;
use crate::protocol::Record;
use crate::store::users::Status;
use crate::transport::common::extract::{Path, Upload};
use crate::transport::{Shared, Site};
use crate::user::User;

/// A token can do all that the API offers.
const SCOPES: &str = "board:play,bot:play,challenge:read,challenge:write";

#[derive(Deserialize)]
struct Count {
    nb: Option<u32>,
}

pub async fn own(State(site): Shared, Token(caller): Token, origin: Origin) -> Answer {
    profile(&site, &caller.user, &origin).await.map(Json)
}

pub async fn named(State(site): Shared, origin: Origin, Path(name): Path<String>) -> Answer {
    profile(&site, &site.node.store.user_named(&name).await?, &origin).await.map(Json)
}

async fn profile(site: &Site, user: &User, origin: &Origin) -> Result<Value> {
    let records = site.node.store.records(user.id).await?;
    let total = |part: fn(&Record) -> i64| records.iter().map(part).sum::<i64>();
    let games = games_in_progress(site, user).await?;
    let light = shapes::light_user(&user.name, user.kind);
    Ok(present(json!({
        "id": light["id"],
        "username": user.name,
        "title": light["title"],
        "createdAt": site.node.store.created_at(user.id).await?,
        "url": origin.profile(&user.name),
        "playing": games.first().map(|id| origin.table(id)),
        "perfs": perfs(site, user, &records),
        "count": {
            "all": total(played),
            "rated": site.node.store.rated_games(user).await?,
            "win": total(|record| record.wins),
            "draw": total(|record| record.draws),
            "loss": total(|record| record.losses),
            "playing": games.len(),
            "bookmark": 0,
            "import": 0,
            "me": 0,
        },
    })))
}

fn played(record: &Record) -> i64 {
    record.wins + record.draws + record.losses
}

/// The one rating, under each speed and each game. Games are not counted by speed.
fn perfs(site: &Site, user: &User, records: &[Record]) -> Map<String, Value> {
    let perf = |key: &str, games: i64| {
        (key.to_owned(), json!({ "games": games, "rating": user.rating, "rd": 0, "prog": 0 }))
    };
    let speeds = SPEEDS.iter().map(|speed| speed.0).chain([UNTIMED_SPEED.0]);
    let by_game = site.node.config.catalogue.iter().map(|variant| {
        perf(variant.id(), records.iter().find(|it| it.game == variant.id()).map_or(0, played))
    });
    speeds.map(|key| perf(key, records.iter().map(played).sum())).chain(by_game).collect()
}

async fn games_in_progress(site: &Site, user: &User) -> Result<Vec<String>> {
    let status = site.node.store.statuses(&[&user.name]).await?.pop();
    Ok(status.map(|status| status.games).unwrap_or_default())
}

pub async fn playing(State(site): Shared, Token(caller): Token, form: Form) -> Answer {
    let most = form.read::<Count>()?.nb.unwrap_or(9).clamp(1, 50);
    let mut found = Vec::new();
    for id in games_in_progress(&site, &caller.user).await? {
        let slot = tables::find(&site.games, &id).await?;
        let cached = slot.lock(&site.games).await?;
        let side = games::side_of(&cached.table, caller.user.id);
        found.extend(side.map(|side| shapes::game_info(&cached, side, site.node.clock.now())));
    }
    let is_my_turn = |game: &Value| game["isMyTurn"] == true;
    found.sort_by_key(|game| {
        (Reverse(is_my_turn(game)), game["secondsLeft"].as_i64().unwrap_or(i64::MAX))
    });
    let my_turn = found.iter().filter(|game| is_my_turn(game)).count();
    found.truncate(most as usize);
    // Lichess describes this list with a status's name alone.
    found.iter_mut().for_each(|game| game["status"] = game["status"]["name"].take());
    Ok(Json(json!({ "nowPlaying": found, "nbMyTurn": my_turn })))
}

pub async fn upgrade(State(site): Shared, Token(caller): Token) -> Answer {
    bots::upgrade(&site.node, &caller.user).await?;
    ok()
}

pub async fn online_bots(State(site): Shared, origin: Origin, form: Form) -> Result<Lines> {
    let most = form.read::<Count>()?.nb.unwrap_or(100).clamp(1, 512);
    let mut lines = Lines::default();
    for bot in site.node.store.online_bots(most).await? {
        lines.push(&profile(&site, &bot, &origin).await?);
    }
    Ok(lines)
}

pub async fn test_tokens(State(site): Shared, Upload(body): Upload) -> Answer {
    let text = String::from_utf8_lossy(&body);
    let tokens = list(&text, 1000, "tokens")?;
    let owners = site.node.store.token_owners(&tokens).await?;
    let describe = |name: String| json!({ "userId": name.to_ascii_lowercase(), "scopes": SCOPES, "expires": null });
    let verdicts = owners.into_iter().map(|owner| json!(owner.map(describe)));
    Ok(Json(tokens.into_iter().zip(verdicts).collect()))
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Whose {
    ids: String,
    #[serde(default)]
    with_game_ids: Flag,
}

pub async fn statuses(State(site): Shared, form: Form) -> Answer {
    let whose: Whose = form.read()?;
    let describe = |status: Status| {
        let flags = json!({
            "online": status.online.then_some(true),
            "playing": status.games.first().map(|_| true),
            "playingId": status.games.first().filter(|_| whose.with_game_ids.0),
        });
        joined(shapes::light_user(&status.user.name, status.user.kind), flags)
    };
    let found = site.node.store.statuses(&list(&whose.ids, 100, "players")?).await?;
    Ok(Json(found.into_iter().map(describe).collect()))
}
