//! Accounts that are shut out, and names that are blocked.

use super::{Store, StoreResult, sql};
use crate::ids;

impl Store {
    /// Ends an account's sessions and tokens and refuses it from now on. A free name is blocked.
    pub async fn ban(&self, name: &str) -> StoreResult<()> {
        let key = name.to_ascii_lowercase();
        let ban = sql!(
            "INSERT INTO users (id, name, name_key, kind, password, rating, banned, created_at, seen)
             VALUES ($1, $2, $3, 'blocked', '', 0, 1, 0, 0)
             ON CONFLICT (name_key) DO UPDATE SET banned = 1",
            ids::number(),
            name,
            &key,
        );
        let sign_out = sql!(
            "DELETE FROM credentials WHERE user_id IN (SELECT id FROM users WHERE name_key = $1)",
            &key,
        );
        self.write(vec![ban, sign_out]).await
    }

    /// Returns whether the name was banned.
    pub async fn unban(&self, name: &str) -> StoreResult<bool> {
        let key = name.to_ascii_lowercase();
        let banned = sql!("SELECT COUNT(*) FROM users WHERE name_key = $1 AND banned = 1", &key);
        if self.count(banned).await? == 0 {
            return Ok(false);
        }
        let free = sql!("DELETE FROM users WHERE name_key = $1 AND kind = 'blocked'", &key);
        let allow = sql!("UPDATE users SET banned = 0 WHERE name_key = $1", &key);
        self.write(vec![free, allow]).await.map(|()| true)
    }
}
