//! Reading requests. Whatever is wrong with one becomes a [`Problem`].

use std::net::{IpAddr, SocketAddr};
use std::sync::Arc;
use std::time::Duration;

use axum::body::Bytes;
use axum::extract::{
    self, ConnectInfo, FromRequest, FromRequestParts, OptionalFromRequestParts, Request,
};
use axum::http::request::Parts;
use axum::http::{HeaderMap, StatusCode, header};
use serde::de::DeserializeOwned;

use super::cookie;
use crate::problem::Result;
use crate::protocol::{Problem, ProblemCode};
use crate::transport::Site;
use crate::user::Caller;

const BODY_PATIENCE: Duration = Duration::from_secs(20);

/// A JSON body.
pub(crate) struct Body<T>(pub T);
/// A body as it came.
pub(crate) struct Upload(pub Bytes);
pub(crate) struct Path<T>(pub T);
pub(crate) struct Query<T>(pub T);

/// Where a request came from, with a trusted proxy's word taken for it.
#[derive(Clone, Copy)]
pub(crate) struct Client {
    pub address: IpAddr,
    pub via_proxy: bool,
    pub https: bool,
}

pub(crate) fn text_of(headers: &HeaderMap, name: impl header::AsHeaderName) -> Option<&str> {
    headers.get(name)?.to_str().ok()
}

impl Client {
    pub fn of(parts: &Parts, site: &Site) -> Client {
        let trusted = |address: IpAddr| site.node.config.trusted_proxies.contains(&address);
        let peer = parts.extensions.get::<ConnectInfo<SocketAddr>>();
        let mut address = peer.map_or([0, 0, 0, 0].into(), |peer| peer.ip().to_canonical());
        let via_proxy = trusted(address);
        // Each proxy adds to the right, and all to the left of ours is the client's own word.
        let lists = parts.headers.get_all("x-forwarded-for").iter().rev();
        for hop in lists.flat_map(|list| list.to_str().unwrap_or("").rsplit(',')) {
            match hop.trim().parse::<IpAddr>() {
                Ok(earlier) if trusted(address) => address = earlier.to_canonical(),
                _ => break,
            }
        }
        let public = site.node.config.public_url.as_deref();
        let https = public.is_some_and(|url| url.starts_with("https:"))
            || (via_proxy && text_of(&parts.headers, "x-forwarded-proto") == Some("https"));
        Client { address, via_proxy, https }
    }
}

impl FromRequestParts<Arc<Site>> for Client {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, site: &Arc<Site>) -> Result<Client> {
        Ok(Client::of(parts, site))
    }
}

pub(crate) fn bearer(headers: &HeaderMap) -> Option<&str> {
    let (scheme, token) = text_of(headers, header::AUTHORIZATION)?.split_once(' ')?;
    scheme.eq_ignore_ascii_case("bearer").then(|| token.trim())
}

/// A session that has ended is nobody. A token that is wrong is an error.
impl OptionalFromRequestParts<Arc<Site>> for Caller {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, site: &Arc<Site>) -> Result<Option<Caller>> {
        let (store, address) = (&site.node.store, Some(Client::of(parts, site).address));
        if let Some(token) = bearer(&parts.headers) {
            let caller = store.identify(token, address).await?;
            return caller.ok_or_else(|| Problem::sign_in("No such token")).map(Some);
        }
        for secret in cookie::secrets(store, &parts.headers) {
            if let Some(caller) = store.identify(secret, address).await? {
                return Ok(Some(caller));
            }
        }
        Ok(None)
    }
}

impl FromRequestParts<Arc<Site>> for Caller {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, site: &Arc<Site>) -> Result<Caller> {
        let caller = Option::<Caller>::from_request_parts(parts, site).await?;
        caller.ok_or_else(nobody)
    }
}

pub(crate) fn nobody() -> Problem {
    Problem::sign_in("That needs a session or a token. Reload the page, or sign in.")
}

impl<T: DeserializeOwned, S: Send + Sync> FromRequest<S> for Body<T> {
    type Rejection = Problem;

    async fn from_request(request: Request, state: &S) -> Result<Body<T>> {
        parse_json(&Upload::from_request(request, state).await?.0).map(Body)
    }
}

impl<S: Send + Sync> FromRequest<S> for Upload {
    type Rejection = Problem;

    async fn from_request(request: Request, state: &S) -> Result<Upload> {
        let read = tokio::time::timeout(BODY_PATIENCE, Bytes::from_request(request, state)).await;
        let read = read.map_err(|_| Problem::invalid("The request took too long to arrive."))?;
        let bytes = read.map_err(|rejection| match rejection.status() {
            StatusCode::PAYLOAD_TOO_LARGE => {
                Problem::new(ProblemCode::TooLarge, "The request is too large.")
            }
            _ => Problem::invalid(rejection.body_text()),
        })?;
        Ok(Upload(bytes))
    }
}

pub(crate) fn parse_json<T: DeserializeOwned>(bytes: &[u8]) -> Result<T> {
    let malformed = |error| Problem::invalid(format!("The request is malformed: {error}."));
    serde_json::from_slice(bytes).map_err(malformed)
}

impl<T: DeserializeOwned + Send, S: Send + Sync> FromRequestParts<S> for Path<T> {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, state: &S) -> Result<Path<T>> {
        let read =
            <extract::Path<T> as FromRequestParts<S>>::from_request_parts(parts, state).await;
        read.map(|path| Path(path.0)).map_err(|rejection| Problem::invalid(rejection.body_text()))
    }
}

impl<T: DeserializeOwned, S: Send + Sync> FromRequestParts<S> for Query<T> {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Query<T>> {
        let read = extract::Query::try_from_uri(&parts.uri);
        read.map(|query| Query(query.0))
            .map_err(|rejection| Problem::invalid(rejection.body_text()))
    }
}
