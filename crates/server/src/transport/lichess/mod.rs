//! The Board and Bot API of lichess, over the same services as the page.
//!
//! `openapi.yaml` describes it. The tests hold every answer to that description.

mod accounts;
mod challenges;
mod events;
mod export;
mod game_stream;
mod games;
mod request;
mod shapes;
mod stream;
mod terms;
mod variants;

use std::sync::Arc;

use axum::extract::DefaultBodyLimit;
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use axum::{Extension, Json, Router, middleware};
use serde_json::{Value, json};

use super::Site;

/// Room for the 1,000 tokens that may be tested at once.
const LARGEST_TOKEN_LIST: usize = 64 * 1024;

pub(crate) fn routes() -> Router<Arc<Site>> {
    let test_tokens = post(accounts::test_tokens).layer(DefaultBodyLimit::max(LARGEST_TOKEN_LIST));
    Router::new()
        .route("/api/openapi.yaml", get(description))
        .route("/api/account", get(accounts::own))
        .route("/api/account/playing", get(accounts::playing))
        .route("/api/bot/account/upgrade", post(accounts::upgrade))
        .route("/api/bot/online", get(accounts::online_bots))
        .route("/api/token/test", test_tokens)
        .route("/api/user/{name}", get(accounts::named))
        .route("/api/users/status", get(accounts::statuses))
        .route("/api/stream/event", get(events::open))
        .route("/api/challenge", get(challenges::list))
        .route("/api/challenge/ai", post(challenges::play_zen))
        .route("/api/challenge/{name}", post(challenges::create))
        .route("/api/challenge/{id}/accept", post(challenges::accept))
        .route("/api/challenge/{id}/decline", post(challenges::decline))
        .route("/api/challenge/{id}/cancel", post(challenges::cancel))
        .route("/api/board/seek", post(challenges::seek))
        .nest("/api/board/game", game_routes())
        .nest("/api/bot/game", game_routes().layer(Extension(games::BotsOnly)))
        .route("/game/export/{id}", get(export::game))
        .route_layer(middleware::map_response(with_lichess_status))
}

fn game_routes() -> Router<Arc<Site>> {
    Router::new()
        .route("/stream/{id}", get(game_stream::open))
        .route("/{id}/move/{move}", post(games::make_move))
        .route("/{id}/abort", post(games::abort))
        .route("/{id}/resign", post(games::resign))
        .route("/{id}/claim-victory", post(games::claim))
        // As berserk spells it.
        .route("/{id}/claim-victory/", post(games::claim))
        .route("/{id}/draw/{accept}", post(games::draw))
        .route("/{id}/takeback/{accept}", post(games::take_back))
        .route("/{id}/chat", get(games::chat).post(games::say))
        .route("/{id}/army", post(games::army))
        .route("/{id}/supers", post(games::supers))
}

async fn description() -> impl IntoResponse {
    ([(header::CONTENT_TYPE, "application/yaml")], include_str!("openapi.yaml"))
}

/// Lichess answers a request that comes too late with 400. Our `code` still tells the two apart.
async fn with_lichess_status(mut response: Response) -> Response {
    if response.status() == StatusCode::CONFLICT {
        *response.status_mut() = StatusCode::BAD_REQUEST;
    }
    response
}

type Answer = crate::problem::Result<Json<Value>>;

fn ok() -> Answer {
    Ok(Json(json!({ "ok": true })))
}
