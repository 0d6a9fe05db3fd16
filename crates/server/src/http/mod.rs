//! The page's routes and sockets. `docs/protocol.md` describes them.

mod accounts;
mod arenas;
mod armoury;
pub(crate) mod extract;
mod guard;
mod learn;
mod line;
mod page;
mod seldom;
mod site_socket;
mod study;
mod table_socket;
mod tables;
mod workshop;

use std::sync::Arc;

use axum::extract::{DefaultBodyLimit, State};
use axum::http::{HeaderValue, StatusCode, header};
use axum::response::{IntoResponse, Response};
use axum::routing::{delete, get, post};
use axum::{Json, Router, middleware};

use crate::problem::Result;
use crate::protocol::{Problem, ProblemCode};
use crate::service::{Site, metrics};

pub(crate) type Shared = State<Arc<Site>>;

const LARGEST_BODY: usize = 16 * 1024;

pub(crate) fn routes(site: &Arc<Site>, others: Router<Arc<Site>>) -> Router {
    others
        .route("/health", get(health))
        .route("/metrics", get(metrics))
        .nest("/site", site_routes())
        .fallback(page::serve)
        .method_not_allowed_fallback(wrong_method)
        .layer(DefaultBodyLimit::max(LARGEST_BODY))
        .layer(middleware::from_fn_with_state(site.clone(), guard::guard))
        .with_state(site.clone())
}

fn site_routes() -> Router<Arc<Site>> {
    Router::new()
        .route("/games", get(tables::games))
        .route("/games/{id}", get(tables::game))
        .route("/games/{id}/guide", get(learn::guide))
        .route("/tables/{id}/attacks/{ply}", get(learn::attacks))
        .route("/tables", post(tables::create))
        .route("/tables/{id}", get(tables::state).post(tables::command))
        .route("/tables/{id}/positions/{ply}", get(tables::position))
        .route("/tables/{id}/why", get(tables::why))
        .route("/tables/{id}/socket", get(table_socket::open))
        .route("/tables/{id}/file", get(learn::pinned_file))
        .merge(study::routes())
        .merge(workshop::routes())
        .route("/lobby", get(tables::lobby))
        .route("/mine", get(tables::mine))
        .route("/socket", get(site_socket::open))
        .route("/session", post(accounts::session))
        .route("/sign-up", post(accounts::sign_up))
        .route("/sign-in", post(accounts::sign_in))
        .route("/sign-out", post(accounts::sign_out))
        .route("/account/password", post(accounts::change_password))
        .route("/account/data", get(accounts::download))
        .route("/account/delete", post(accounts::delete))
        .route("/account/tokens", get(accounts::tokens).post(accounts::make_token))
        .route("/account/tokens/{id}", delete(accounts::revoke_token))
        .route("/players/{name}", get(accounts::profile))
        .route("/names/{name}", get(accounts::named))
        .route("/leaderboard", get(accounts::leaderboard))
        .route("/armoury/{game}", get(armoury::view))
        .route("/armoury/{game}/unlock", post(armoury::unlock))
        .route("/armoury/{game}/save", post(armoury::save))
        .route("/armoury/{game}/forget", post(armoury::forget))
        .route("/armoury/{game}/try", post(armoury::try_on))
        .route("/arenas", get(arenas::mine).post(arenas::create))
        .route("/arenas/{code}", get(arenas::view))
        .route("/arenas/{code}/join", post(arenas::join))
        .route("/arenas/{code}/pause", post(arenas::pause))
        .route("/arenas/{code}/start", post(arenas::start))
}

async fn health(State(site): Shared) -> Result<&'static str> {
    if site.pulse.is_up() { Ok("ok\n") } else { Err(Problem::store_down()) }
}

async fn metrics(State(site): Shared) -> Result<String> {
    if !site.config.metrics {
        return Err(Problem::not_found("Metrics are off. Start the server with --metrics."));
    }
    metrics::render(&site).map_err(Problem::unavailable)
}

async fn wrong_method() -> Response {
    let problem = Problem::invalid("This route does not take that method.");
    (StatusCode::METHOD_NOT_ALLOWED, Json(problem)).into_response()
}

/// The one place where problems become statuses.
impl IntoResponse for Problem {
    fn into_response(self) -> Response {
        let (status, retry_after) = match self.code {
            ProblemCode::Invalid => (StatusCode::BAD_REQUEST, None),
            ProblemCode::SignIn => (StatusCode::UNAUTHORIZED, None),
            ProblemCode::Forbidden => (StatusCode::FORBIDDEN, None),
            ProblemCode::NotFound => (StatusCode::NOT_FOUND, None),
            ProblemCode::Conflict => (StatusCode::CONFLICT, None),
            ProblemCode::TooLarge => (StatusCode::PAYLOAD_TOO_LARGE, None),
            ProblemCode::RateLimited => (StatusCode::TOO_MANY_REQUESTS, Some("60")),
            ProblemCode::Unavailable => (StatusCode::SERVICE_UNAVAILABLE, Some("2")),
        };
        let mut response = (status, Json(self)).into_response();
        if let Some(seconds) = retry_after {
            response.headers_mut().insert(header::RETRY_AFTER, HeaderValue::from_static(seconds));
        }
        response
    }
}
