//! The session's cookie.
//!
//! A browser shares a host's cookies between its ports, so each database writes under a name of its
//! own and touches no other. Until it has written one, it also reads the names that its visitors
//! may have been given earlier: by the site that it is a copy of, or when all sites shared one.

use axum::http::{HeaderMap, HeaderName, header};

use crate::store::Store;

const SHARED_NAME: &str = "khagan";
/// The longest that browsers keep a cookie.
const SECONDS: u32 = 400 * 24 * 60 * 60;
/// Each costs a query.
const MOST_EARLIER: usize = 4;

fn site_prefix(store: &Store) -> String {
    format!("{SHARED_NAME}-{}-", store.site_id())
}

fn own_name(store: &Store) -> String {
    site_prefix(store) + store.replica_id()
}

/// Names and values, the oldest first.
fn sent(headers: &HeaderMap) -> impl DoubleEndedIterator<Item = (&str, &str)> {
    let lists = headers.get_all(header::COOKIE).iter();
    // One cookie of another program's that is not ASCII must not hide the rest.
    let pairs = lists.flat_map(|list| list.as_bytes().split(|byte| *byte == b';'));
    pairs.filter_map(|pair| str::from_utf8(pair).ok()?.trim().split_once('='))
}

pub(crate) fn own<'a>(store: &Store, headers: &'a HeaderMap) -> Option<&'a str> {
    let own = own_name(store);
    sent(headers).find(|(name, _)| *name == own).map(|(_, secret)| secret)
}

/// Those that may be a session's here, the likeliest first.
pub(crate) fn secrets<'a>(store: &Store, headers: &'a HeaderMap) -> Vec<&'a str> {
    if let Some(secret) = own(store, headers) {
        return vec![secret];
    }
    let prefix = site_prefix(store);
    let earlier =
        sent(headers).rev().filter(|(name, _)| *name == SHARED_NAME || name.starts_with(&prefix));
    earlier.map(|(_, secret)| secret).take(MOST_EARLIER).collect()
}

/// An empty secret signs out. The cookie stays, so that an earlier one does not take its place.
pub(crate) fn set(store: &Store, secret: &str, https: bool) -> [(HeaderName, String); 1] {
    let (name, secure) = (own_name(store), if https { "; Secure" } else { "" });
    let cookie =
        format!("{name}={secret}; Path=/; Max-Age={SECONDS}; HttpOnly; SameSite=Lax{secure}");
    [(header::SET_COOKIE, cookie)]
}
