//! Pawnpoints and what they have unlocked.

use khagan_rules::draft::{Army, Unlock};
use serde_json::{Value, json};

use super::{Statement, Store, StoreResult, parse, sql};
use crate::ids::UserId;
use crate::problem::Result;

impl Store {
    pub async fn unlocked(&self, user: UserId, game: &str) -> StoreResult<Vec<Unlock>> {
        let query = "SELECT letter, is_super FROM unlocks WHERE user_id = $1 AND variant = $2";
        let item = |(letter, is_super): (String, i64)| Unlock { letter, is_super: is_super == 1 };
        Ok(self.all(sql!(query, user, game)).await?.into_iter().map(item).collect())
    }

    pub async fn pawnpoints(&self, user: UserId, game: &str) -> StoreResult<i64> {
        let query = "SELECT pawnpoints FROM purses WHERE user_id = $1 AND variant = $2";
        self.count(sql!(query, user, game)).await
    }

    /// Every row that is about a person, also for games that the server no longer has.
    pub async fn whole_collection(&self, user: UserId) -> Result<Value> {
        let purses = sql!("SELECT variant, pawnpoints FROM purses WHERE user_id = $1", user);
        let unlocks =
            sql!("SELECT variant, letter, is_super FROM unlocks WHERE user_id = $1", user);
        let armies = sql!(
            "SELECT variant, side, name, army, created_at FROM armies WHERE user_id = $1",
            user
        );
        let purse = |(game, points): (String, i64)| json!({ "game": game, "pawnpoints": points });
        let unlock = |(game, letter, is_super): (String, String, i64)| json!({ "game": game, "letter": letter, "super": is_super == 1 });
        let army = |(game, side, name, army, at): (String, String, String, String, i64)| {
            let army: Army = parse(&army)?;
            Ok(json!({ "game": game, "side": side, "name": name, "army": army, "createdAt": at }))
        };
        Ok(json!({
            "purses": self.all(purses).await?.into_iter().map(purse).collect::<Vec<_>>(),
            "unlocks": self.all(unlocks).await?.into_iter().map(unlock).collect::<Vec<_>>(),
            "armies": self.all(armies).await?.into_iter().map(army).collect::<Result<Vec<_>>>()?,
        }))
    }
}

/// A conflict if they own it already, or cannot pay.
pub(crate) fn buy(user: UserId, game: &str, item: &Unlock, cost: u32) -> Vec<Statement> {
    let own = "INSERT INTO unlocks (user_id, variant, letter, is_super) VALUES ($1, $2, $3, $4)";
    let pay = "UPDATE purses SET pawnpoints = pawnpoints - $3
                   WHERE user_id = $1 AND variant = $2 AND pawnpoints >= $3";
    let mut statements = vec![sql!(own, user, game, &item.letter, item.is_super)];
    statements.extend((cost > 0).then(|| sql!(pay, user, game, cost).guard()));
    statements
}
