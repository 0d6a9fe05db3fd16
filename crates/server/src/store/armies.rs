//! Saved armies.

use khagan_rules::Side;
use khagan_rules::draft::Army;

use super::{Statement, Store, StoreResult, json, parse, sql};
use crate::ids::UserId;

pub(crate) struct Saved {
    pub name: String,
    pub side: Side,
    pub army: Army,
    pub created_at: i64,
}

/// One person's armies for one side of a game.
pub(crate) struct ArmyKey<'a> {
    pub user: UserId,
    pub game: &'a str,
    pub side: Side,
}

impl Store {
    /// The oldest first.
    pub async fn saved_armies(&self, user: UserId, game: &str) -> StoreResult<Vec<Saved>> {
        let query = "SELECT name, side, army, created_at FROM armies
                     WHERE user_id = $1 AND variant = $2 ORDER BY created_at, name";
        let saved = |(name, side, army, created_at): (String, String, String, i64)| {
            let side = if side == Side::White.key() { Side::White } else { Side::Black };
            Ok(Saved { name, side, army: parse(&army)?, created_at })
        };
        self.all(sql!(query, user, game)).await?.into_iter().map(saved).collect()
    }
}

impl ArmyKey<'_> {
    /// A conflict if the name is in use, or there are `most` already.
    pub fn add(&self, name: &str, army: &Army, created_at: i64, most: i64) -> Statement {
        let add = "INSERT INTO armies (user_id, variant, side, name, army, created_at)
                   SELECT $1, $2, $3, $4, $5, $6 WHERE $7 > (SELECT COUNT(*) FROM armies
                       WHERE user_id = $1 AND variant = $2 AND side = $3)";
        sql!(add, self.user, self.game, self.side.key(), name, json(army), created_at, most).guard()
    }

    pub fn delete(&self, name: &str) -> Statement {
        let delete =
            "DELETE FROM armies WHERE user_id = $1 AND variant = $2 AND side = $3 AND name = $4";
        sql!(delete, self.user, self.game, self.side.key(), name)
    }

    /// A conflict if it has changed since it was read.
    pub fn delete_unchanged(&self, saved: &Saved) -> Statement {
        let delete = "DELETE FROM armies
                      WHERE user_id = $1 AND variant = $2 AND side = $3 AND name = $4 AND army = $5";
        sql!(delete, self.user, self.game, self.side.key(), &saved.name, json(&saved.army)).guard()
    }
}
