//! What the page's routes and lichess's share.

pub(super) mod cookie;
pub(super) mod extract;
pub(super) mod guard;
mod seldom;
pub(super) mod websocket;

use axum::Json;
use axum::http::{HeaderValue, StatusCode, header};
use axum::response::{IntoResponse, Response};

use crate::protocol::{Problem, ProblemCode};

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
