//! The built page's files. Any other path that is not a route is one of the page's own views.

use axum::extract::State;
use axum::http::{HeaderMap, HeaderValue, Method, StatusCode, Uri, header};
use axum::response::{IntoResponse, Response};

use crate::problem::Result;
use crate::protocol::Problem;
use crate::transport::Shared;
use crate::transport::common::extract::text_of;

/// Paths under these are routes or files, and a missing one must not look like a page.
const NEVER_A_VIEW: [&str; 4] = ["site/", "api/", "assets/", "pieces/"];

pub async fn serve(
    State(site): Shared,
    method: Method,
    uri: Uri,
    headers: HeaderMap,
) -> Result<Response> {
    let file = |wanted: &str| site.node.config.page.iter().find(|(path, _)| *path == wanted);
    let path = uri.path().trim_start_matches('/');
    let is_view = !NEVER_A_VIEW.iter().any(|prefix| path.starts_with(prefix));
    if !matches!(method, Method::GET | Method::HEAD) || (file(path).is_none() && !is_view) {
        return Err(Problem::not_found("There is no such route."));
    }
    let &(path, plain) = file(path).or_else(|| file("index.html")).ok_or_else(|| {
        Problem::not_found("This server was built without its page (--no-default-features).")
    })?;
    let accepts_gzip = text_of(&headers, header::ACCEPT_ENCODING).is_some_and(|list| {
        list.split(',').any(|coding| coding.contains("gzip") && !coding.trim().ends_with("q=0"))
    });
    let zipped = file(&format!("{path}.gz")).filter(|_| accepts_gzip).map(|(_, bytes)| *bytes);
    let tag = entity_tag(zipped.unwrap_or(plain));
    let unchanged =
        text_of(&headers, header::IF_NONE_MATCH).is_some_and(|tags| tags.contains(&tag));
    let about = [
        (header::CONTENT_TYPE, content_type(path)),
        (header::CACHE_CONTROL, caching(path).to_owned()),
        (header::VARY, "accept-encoding".to_owned()),
        (header::ETAG, tag),
    ];
    if unchanged {
        return Ok((StatusCode::NOT_MODIFIED, about).into_response());
    }
    let mut response = (about, zipped.unwrap_or(plain)).into_response();
    if zipped.is_some() {
        response.headers_mut().insert(header::CONTENT_ENCODING, HeaderValue::from_static("gzip"));
    }
    Ok(response)
}

fn entity_tag(bytes: &[u8]) -> String {
    use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
    format!("\"{:x}\"", BuildHasherDefault::<DefaultHasher>::default().hash_one(bytes))
}

fn content_type(path: &str) -> String {
    match mime_guess::from_path(path).first_raw().unwrap_or("application/octet-stream") {
        text if text.starts_with("text/") => format!("{text}; charset=utf-8"),
        other => other.to_owned(),
    }
}

fn caching(path: &str) -> &'static str {
    match path {
        "index.html" => "no-cache",
        // Their names hold a hash of their content.
        _ if path.starts_with("assets/") => "public, max-age=31536000, immutable",
        _ => "public, max-age=3600",
    }
}
