//! The check of a request's origin, and the security headers of every answer.

use axum::extract::{Request, State};
use axum::http::request::Parts;
use axum::http::{HeaderName, HeaderValue, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};

use super::extract::{Client, text_of};
use crate::protocol::Problem;
use crate::transport::{Shared, Site};

const CONTENT_POLICY: &str = "default-src 'self'; img-src 'self' data:; \
    style-src-attr 'unsafe-inline'; object-src 'none'; base-uri 'none'; form-action 'self'; \
    frame-ancestors 'none'";

static HEADERS: [(HeaderName, &str); 5] = [
    (header::CONTENT_SECURITY_POLICY, CONTENT_POLICY),
    (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    (header::X_FRAME_OPTIONS, "DENY"),
    (header::REFERRER_POLICY, "same-origin"),
    (header::CACHE_CONTROL, "no-store"),
];

/// For every route that reads a cookie.
pub(crate) async fn own_pages_only(State(site): Shared, request: Request, next: Next) -> Response {
    let (parts, body) = request.into_parts();
    let acts = !parts.method.is_safe() || parts.headers.contains_key(header::UPGRADE);
    if acts && !comes_from_this_site(&parts, &site, Client::of(&parts, &site)) {
        return Problem::forbidden("That request came from another site's page.").into_response();
    }
    next.run(Request::from_parts(parts, body)).await
}

pub(crate) async fn add_headers(State(site): Shared, request: Request, next: Next) -> Response {
    let (parts, body) = request.into_parts();
    let client = Client::of(&parts, &site);
    let mut response = next.run(Request::from_parts(parts, body)).await;
    let headers = response.headers_mut();
    for (name, value) in &HEADERS {
        headers.entry(name).or_insert(HeaderValue::from_static(value));
    }
    if client.https {
        let year = HeaderValue::from_static("max-age=31536000");
        headers.insert(header::STRICT_TRANSPORT_SECURITY, year);
    }
    response
}

/// Browsers name the page behind a request, and no page can stop them. Programs name none.
fn comes_from_this_site(parts: &Parts, site: &Site, client: Client) -> bool {
    let headers = &parts.headers;
    if !headers.contains_key(header::ORIGIN) {
        return !matches!(text_of(headers, "sec-fetch-site"), Some("cross-site" | "same-site"));
    }
    let origin = text_of(headers, header::ORIGIN).unwrap_or_default();
    if site.node.config.public_url.as_deref().is_some_and(|url| url.eq_ignore_ascii_case(origin)) {
        return true;
    }
    let forwarded = text_of(headers, "x-forwarded-host").filter(|_| client.via_proxy);
    let host = forwarded.or_else(|| text_of(headers, header::HOST));
    let named = origin.split_once("://").map(|(_, host)| host);
    named.zip(host).is_some_and(|(named, host)| named.eq_ignore_ascii_case(host))
}
