//! One game, as PGN or as JSON.

use axum::Json;
use axum::extract::State;
use axum::http::{HeaderMap, header};
use axum::response::{IntoResponse, Response};
use khagan_rules::Side;
use khagan_rules::pgn::Record;
use serde::Deserialize;
use serde_json::{Value, json};

use super::request::{Flag, Form};
use super::shapes::{self, joined, present};
use super::variants;
use crate::games::tables::{self, Cached};
use crate::problem::Result;
use crate::protocol::Problem;
use crate::study::export;
use crate::time::SECOND;
use crate::transport::Shared;
use crate::transport::common::extract::{Path, text_of};

#[derive(Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Wishes {
    moves: Flag,
    tags: Flag,
    clocks: Flag,
    pgn_in_json: Flag,
}

impl Default for Wishes {
    fn default() -> Wishes {
        Wishes { moves: Flag(true), tags: Flag(true), clocks: Flag(true), pgn_in_json: Flag(false) }
    }
}

pub async fn game(
    State(site): Shared,
    Path(id): Path<String>,
    headers: HeaderMap,
    form: Form,
) -> Result<Response> {
    let wishes: Wishes = form.read()?;
    let slot = tables::find(&site.games, id.trim_end_matches(".pgn")).await?;
    let cached = slot.lock(&site.games).await?;
    if !cached.table.has_started() {
        return Err(Problem::not_found("That game has not begun."));
    }
    let record = export::record(&site.node, &cached.table, &cached.names);
    let wants_json = text_of(&headers, header::ACCEPT).is_some_and(|list| list.contains("json"));
    let described = wants_json.then(|| describe(&cached, &wishes));
    drop(cached);
    Ok(match described {
        Some(game) => {
            let pgn = wishes.pgn_in_json.0.then(|| pgn(record, &wishes));
            Json(joined(game, json!({ "pgn": pgn }))).into_response()
        }
        None => {
            let kind = [(header::CONTENT_TYPE, "application/x-chess-pgn; charset=utf-8")];
            (kind, pgn(record, &wishes)).into_response()
        }
    })
}

fn pgn(mut record: Record, wishes: &Wishes) -> String {
    if !wishes.clocks.0 {
        record.steps_mut().iter_mut().for_each(|step| step.clock = None);
    }
    let text = record.to_string();
    let (tags, moves) = text.split_once("\n\n").unwrap_or(("", &text));
    let tags = if wishes.tags.0 { format!("{tags}\n\n") } else { String::new() };
    let result = || format!("{}\n\n", record.result.map_or("*", |verdict| verdict.score()));
    tags + &if wishes.moves.0 { moves.to_owned() } else { result() }
}

fn describe(cached: &Cached, wishes: &Wishes) -> Value {
    let table = &cached.table;
    let played = || table.plies.iter().map(|ply| &ply.played);
    let moves = || played().map(|played| &*played.san).collect::<Vec<_>>().join(" ");
    let centiseconds = || played().filter_map(|played| Some(played.ms? / 10)).collect::<Vec<_>>();
    let clock = table.clock.as_ref().map(|clock| {
        json!({
            "initial": clock.control.initial / SECOND,
            "increment": clock.control.increment / SECOND,
            "totalTime": shapes::expected_length(table),
        })
    });
    let own = json!({
        "variant": variants::key_and_name(table).0,
        "createdAt": table.created_at,
        "lastMoveAt": table.last_move_date(),
        "status": shapes::status(table).1,
        "source": shapes::source(table),
        "winner": shapes::winner(table),
        "players": { "white": player(cached, Side::White), "black": player(cached, Side::Black) },
        "initialFen": shapes::initial_fen(table),
        "options": table.game.rules().options(),
        "moves": wishes.moves.0.then(moves),
        "clocks": (wishes.clocks.0 && clock.is_some()).then(centiseconds),
        "clock": clock,
    });
    joined(shapes::basics(table), own)
}

fn player(cached: &Cached, side: Side) -> Value {
    let seated = shapes::player(cached, side);
    if seated.get("aiLevel").is_some() {
        return json!({ "name": seated["name"], "aiLevel": seated["aiLevel"] });
    }
    present(json!({
        "user": present(json!({ "id": seated["id"], "name": seated["name"], "title": seated["title"] })),
        "rating": seated["rating"],
        "ratingDiff": shapes::rating_change(&cached.table, side),
    }))
}
