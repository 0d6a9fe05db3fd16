//! Reading requests as lichess's clients write them.

use std::collections::BTreeMap;
use std::sync::Arc;

use axum::extract::{FromRequest, FromRequestParts, Request};
use axum::http::header;
use axum::http::request::Parts;
use serde::de::{DeserializeOwned, Error};
use serde::{Deserialize, Deserializer};
use serde_json::{Map, Value};
use utoipa::ToSchema;

use crate::problem::Result;
use crate::protocol::Problem;
use crate::transport::Site;
use crate::transport::common::extract::{Client, Upload, bearer, parse_json, text_of};
use crate::user::Caller;

/// A caller who has shown a token. Opening a stream can act, so a cookie must not be enough.
pub(super) struct Token(pub Caller);

impl FromRequestParts<Arc<Site>> for Token {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, site: &Arc<Site>) -> Result<Token> {
        if bearer(&parts.headers).is_none() {
            return Err(Problem::sign_in("Send an API token as `Authorization: Bearer TOKEN`."));
        }
        Caller::from_request_parts(parts, site).await.map(Token)
    }
}

/// What links to this site begin with.
pub(super) struct Origin(String);

impl Origin {
    pub fn table(&self, id: &str) -> String {
        format!("{}/t/{id}", self.0)
    }

    pub fn profile(&self, name: &str) -> String {
        format!("{}/@/{name}", self.0)
    }
}

impl FromRequestParts<Arc<Site>> for Origin {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, site: &Arc<Site>) -> Result<Origin> {
        let client = Client::of(parts, site);
        let forwarded = text_of(&parts.headers, "x-forwarded-host").filter(|_| client.via_proxy);
        let host = forwarded.or_else(|| text_of(&parts.headers, header::HOST));
        let scheme = if client.https { "https" } else { "http" };
        let asked = || format!("{scheme}://{}", host.unwrap_or("localhost"));
        Ok(Origin(site.node.config.public_url.clone().unwrap_or_else(asked)))
    }
}

/// Yes or no, in any client's spelling.
#[derive(Clone, Copy, Default, ToSchema)]
pub(super) struct Flag(pub bool);

impl Flag {
    pub fn or(given: Option<Flag>, usually: bool) -> bool {
        given.map_or(usually, |Flag(yes)| yes)
    }
}

impl<'de> Deserialize<'de> for Flag {
    fn deserialize<D: Deserializer<'de>>(text: D) -> Result<Flag, D::Error> {
        match String::deserialize(text)?.to_ascii_lowercase().as_str() {
            "true" | "yes" | "on" | "1" => Ok(Flag(true)),
            "false" | "no" | "off" | "0" => Ok(Flag(false)),
            _ => Err(D::Error::custom("expected true or false, yes or no")),
        }
    }
}

/// A request's parameters, from its query and from a body that is a form or JSON.
/// An empty one counts as missing.
pub(super) struct Form(BTreeMap<String, String>);

impl Form {
    pub fn read<T: DeserializeOwned>(&self) -> Result<T> {
        let text = form_urlencoded::Serializer::new(String::new()).extend_pairs(&self.0).finish();
        let fields = serde_urlencoded::Deserializer::new(form_urlencoded::parse(text.as_bytes()));
        serde_path_to_error::deserialize(fields)
            .map_err(|error| Problem::invalid(format!("The request is malformed: {error}.")))
    }

    /// The parameters whose names begin so, without that beginning.
    pub fn under(&self, prefix: &str) -> BTreeMap<String, String> {
        let strip = |(name, value): (&String, &String)| {
            Some((name.strip_prefix(prefix)?.to_owned(), value.clone()))
        };
        self.0.iter().filter_map(strip).collect()
    }

    fn add_encoded(&mut self, text: &[u8]) {
        self.0.extend(form_urlencoded::parse(text).into_owned());
    }

    /// `{"clock": {"limit": 60}}` is `clock.limit=60`.
    fn add_json(&mut self, prefix: &str, fields: Map<String, Value>) {
        for (name, value) in fields {
            let text = match value {
                Value::Object(inner) => {
                    self.add_json(&format!("{prefix}{name}."), inner);
                    continue;
                }
                Value::Null => continue,
                Value::String(text) => text,
                other => other.to_string(),
            };
            self.0.insert(format!("{prefix}{name}"), text);
        }
    }
}

impl<S: Send + Sync> FromRequest<S> for Form {
    type Rejection = Problem;

    async fn from_request(request: Request, state: &S) -> Result<Form> {
        let mut form = Form(BTreeMap::new());
        form.add_encoded(request.uri().query().unwrap_or_default().as_bytes());
        let kind = text_of(request.headers(), header::CONTENT_TYPE).unwrap_or_default().to_owned();
        let Upload(body) = Upload::from_request(request, state).await?;
        let body = body.trim_ascii();
        if kind.starts_with("multipart/") {
            return Err(Problem::invalid("Send the parameters URL-encoded, or as JSON."));
        } else if body.starts_with(b"{") || (kind.contains("json") && !body.is_empty()) {
            form.add_json("", parse_json(body)?);
        } else {
            form.add_encoded(body);
        }
        form.0.retain(|_, value| !value.is_empty());
        Ok(form)
    }
}

/// The items of a list with commas between them.
pub(super) fn list<'a>(text: &'a str, most: usize, what: &str) -> Result<Vec<&'a str>> {
    let items: Vec<_> = text.split(',').map(str::trim).filter(|item| !item.is_empty()).collect();
    if items.len() > most {
        return Err(Problem::invalid(format!("Ask about at most {most} {what} at once.")));
    }
    Ok(items)
}
