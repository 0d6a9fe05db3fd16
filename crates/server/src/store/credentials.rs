//! Sessions, API tokens and tries at passwords. Only the hash of a secret is stored.

use std::collections::{HashMap, HashSet};
use std::net::IpAddr;

use super::{Statement, Store, StoreResult, rows, sql};
use crate::ids::{self, UserId};
use crate::protocol::TokenInfo;
use crate::time::{self, Ms};
use crate::user::{Caller, User};

impl Store {
    pub async fn identify(
        &self,
        secret: &str,
        address: Option<IpAddr>,
    ) -> StoreResult<Option<Caller>> {
        let credential = ids::hash(secret);
        let query = sql!(
            "SELECT id, name, users.kind, rating, credentials.kind
         FROM credentials JOIN users ON users.id = user_id WHERE hash = $1 AND banned = 0",
            &credential,
        );
        let row: Option<(UserId, String, String, i64, String)> = self.all(query).await?.pop();
        Ok(row.map(|(id, name, kind, rating, shown)| Caller {
            user: User { address, ..(id, name, kind, rating).into() },
            credential,
            by_token: shown == "token",
        }))
    }

    /// For each of these secrets that is a valid token, the name of its owner.
    pub async fn token_owners(&self, secrets: &[&str]) -> StoreResult<Vec<Option<String>>> {
        let hashes: Vec<String> = secrets.iter().map(|secret| ids::hash(secret)).collect();
        let query = sql!(
        "SELECT hash, name FROM credentials JOIN users ON users.id = user_id
         WHERE hash IN (SELECT value ->> 0 FROM ROWS) AND credentials.kind = 'token' AND banned = 0",
        rows(hashes.iter().map(|hash| (hash,))),
    );
        let found: HashMap<String, String> = self.all(query).await?.into_iter().collect();
        Ok(hashes.iter().map(|hash| found.get(hash).cloned()).collect())
    }

    pub async fn tokens(&self, user: UserId) -> StoreResult<Vec<TokenInfo>> {
        let query = "SELECT hash, label, created_at FROM credentials
                 WHERE user_id = $1 AND kind = 'token' ORDER BY created_at";
        let info = |(id, label, created_at)| TokenInfo { id, label, created_at, secret: None };
        Ok(self.all(sql!(query, user)).await?.into_iter().map(info).collect())
    }

    /// Those of these hashes whose session or token has ended.
    pub async fn ended_credentials(&self, hashes: &[String]) -> StoreResult<HashSet<String>> {
        let query = "SELECT value ->> 0 FROM ROWS
                 WHERE (SELECT user_id FROM credentials WHERE hash = value ->> 0) IS NULL";
        let ended = self.column(sql!(query, rows(hashes.iter().map(|hash| (hash,))))).await?;
        Ok(ended.into_iter().collect())
    }

    pub async fn password_tries(&self, subject: &str) -> StoreResult<i64> {
        self.count(sql!("SELECT tries FROM attempts WHERE subject = $1", subject)).await
    }
}

pub(crate) fn issue(user: UserId, secret: &str, kind: &str, label: &str) -> Statement {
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

pub(crate) fn revoke(hash: &str) -> Statement {
    sql!("DELETE FROM credentials WHERE hash = $1", hash)
}

/// A conflict if there have been `most` already.
pub(crate) fn count_try(subject: &str, expires: Ms, most: i32) -> Statement {
    let count = "INSERT INTO attempts (subject, tries, expires) VALUES ($1, 1, $2)
             ON CONFLICT (subject) DO UPDATE SET tries = attempts.tries + 1
             WHERE attempts.tries < $3";
    sql!(count, subject, expires, most).guard()
}

pub(crate) fn refund_try(subject: &str) -> Statement {
    sql!("UPDATE attempts SET tries = tries - 1 WHERE subject = $1", subject)
}

pub(crate) fn forget_old_tries(now: Ms) -> Statement {
    sql!("DELETE FROM attempts WHERE expires < $1", now)
}
