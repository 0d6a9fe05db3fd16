//! Sessions and API tokens. Only the hash of a secret is stored.

use std::collections::HashMap;
use std::net::IpAddr;

use super::Site;
use super::accounts::User;
use super::hub::Hint;
use crate::ids::{self, UserId};
use crate::problem::{Result, plain_line};
use crate::protocol::{Problem, TokenInfo};
use crate::store::{Statement, StoreResult, rows, sql};
use crate::time;

const MOST_TOKENS: usize = 20;

/// Someone who has shown a session's secret or a token.
#[derive(Clone, Debug)]
pub(crate) struct Caller {
    pub user: User,
    /// The hash of what they showed.
    pub credential: String,
    by_token: bool,
}

impl Caller {
    /// A leaked token must not be enough to take an account over.
    pub fn in_person(&self) -> Result<&User> {
        if self.by_token {
            return Err(Problem::forbidden("A token cannot do that. Sign in on the page."));
        }
        Ok(&self.user)
    }

    pub fn member(&self) -> Result<&User> {
        if self.user.is_guest() {
            return Err(Problem::sign_in("That needs an account. Sign up or sign in."));
        }
        self.in_person()
    }
}

fn issue(user: UserId, secret: &str, kind: &str, label: &str) -> Statement {
    sql!(
        "INSERT INTO credentials (hash, user_id, kind, label, created_at)
         VALUES ($1, $2, $3, $4, $5)",
        ids::hash(secret),
        user,
        kind,
        label,
        time::date(),
    )
}

/// A secret, and the statement that makes it valid.
pub(crate) fn new_session(user: UserId) -> (String, Statement) {
    let secret = ids::secret();
    let statement = issue(user, &secret, "session", "");
    (secret, statement)
}

pub(crate) fn new_token(user: UserId, label: &str) -> (String, Statement) {
    let secret = format!("khagan_{}", ids::secret());
    let statement = issue(user, &secret, "token", label);
    (secret, statement)
}

pub(crate) async fn identify(
    site: &Site,
    secret: &str,
    address: Option<IpAddr>,
) -> StoreResult<Option<Caller>> {
    let credential = ids::hash(secret);
    let query = sql!(
        "SELECT id, name, users.kind, rating, credentials.kind
         FROM credentials JOIN users ON users.id = user_id WHERE hash = $1 AND banned = 0",
        &credential,
    );
    let row: Option<(UserId, String, String, i64, String)> = site.store.look_up(query).await?.pop();
    Ok(row.map(|(id, name, kind, rating, shown)| Caller {
        user: User { address, ..(id, name, kind, rating).into() },
        credential,
        by_token: shown == "token",
    }))
}

/// For each of these secrets that is a valid token, the name of its owner.
pub(crate) async fn owners(site: &Site, secrets: &[&str]) -> StoreResult<Vec<Option<String>>> {
    let hashes: Vec<String> = secrets.iter().map(|secret| ids::hash(secret)).collect();
    let query = sql!(
        "SELECT hash, name FROM credentials JOIN users ON users.id = user_id
         WHERE hash IN (SELECT value ->> 0 FROM ROWS) AND credentials.kind = 'token' AND banned = 0",
        rows(hashes.iter().map(|hash| (hash,))),
    );
    let found: HashMap<String, String> = site.store.all(query).await?.into_iter().collect();
    Ok(hashes.iter().map(|hash| found.get(hash).cloned()).collect())
}

pub(crate) async fn sign_out(site: &Site, caller: &Caller) -> Result<()> {
    site.store.write(sql!("DELETE FROM credentials WHERE hash = $1", &caller.credential)).await?;
    site.announce(Hint::Revoked);
    Ok(())
}

pub(crate) async fn tokens(site: &Site, user: UserId) -> StoreResult<Vec<TokenInfo>> {
    let query = "SELECT hash, label, created_at FROM credentials
                 WHERE user_id = $1 AND kind = 'token' ORDER BY created_at";
    let info = |(id, label, created_at)| TokenInfo { id, label, created_at, secret: None };
    Ok(site.store.all(sql!(query, user)).await?.into_iter().map(info).collect())
}

pub(crate) async fn make_token(site: &Site, caller: &Caller, label: &str) -> Result<TokenInfo> {
    let user = caller.member()?.id;
    let label = plain_line("A token's label", label, 60)?.to_owned();
    if tokens(site, user).await?.len() >= MOST_TOKENS {
        return Err(Problem::conflict("You have 20 tokens. Revoke one first."));
    }
    let (secret, statement) = new_token(user, &label);
    site.store.write(statement).await?;
    Ok(TokenInfo { id: ids::hash(&secret), label, created_at: time::date(), secret: Some(secret) })
}

pub(crate) async fn revoke_token(site: &Site, caller: &Caller, id: &str) -> Result<()> {
    if !tokens(site, caller.member()?.id).await?.iter().any(|token| token.id == id) {
        return Err(Problem::not_found("You have no such token."));
    }
    site.store.write(sql!("DELETE FROM credentials WHERE hash = $1", id)).await?;
    site.announce(Hint::Revoked);
    Ok(())
}
