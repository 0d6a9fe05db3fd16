//! Who is connected to what, and through which node.

use super::{Statement, Store, StoreResult, rows, sql};
use crate::ids::{self, UserId};
use crate::time::Ms;

pub(crate) struct StoredStay {
    pub user: UserId,
    pub place: String,
    pub is_here: bool,
    /// The last sign of life of the connections that have closed.
    pub seen: Ms,
}

/// The node that stored a stay.
pub(crate) struct Through {
    pub id: i64,
    /// Its last sign of life, unless it is dead.
    pub seen: Option<Ms>,
}

impl Store {
    /// Whether someone is connected anywhere.
    pub async fn is_online(&self, user: UserId) -> StoreResult<bool> {
        let query = sql!("SELECT COUNT(*) FROM presence WHERE user_id = $1 AND here = 1", user);
        Ok(self.count(query).await? > 0)
    }

    pub async fn people_online(&self) -> StoreResult<i64> {
        self.count(sql!("SELECT COUNT(DISTINCT user_id) FROM presence WHERE here = 1")).await
    }

    /// Which of these two are at a place through any node but that one.
    pub async fn here_through_others(
        &self,
        users: [UserId; 2],
        place: &str,
        node: i64,
    ) -> StoreResult<Vec<UserId>> {
        let query = "SELECT user_id FROM presence
                 WHERE user_id IN ($1, $2) AND place = $3 AND here = 1 AND node <> $4";
        self.column(sql!(query, users[0], users[1], place, node)).await
    }

    /// The stays of these two at one place, or anywhere.
    pub async fn stays(
        &self,
        users: [UserId; 2],
        place: Option<&str>,
    ) -> StoreResult<Vec<(StoredStay, Through)>> {
        let query = "SELECT user_id, place, node, here, presence.seen, nodes.seen
         FROM presence LEFT JOIN nodes ON nodes.id = node
         WHERE user_id IN ($1, $2) AND (place = $3 OR $4 = 1)";
        let query = sql!(query, users[0], users[1], place.unwrap_or_default(), place.is_none());
        type Row = (UserId, String, i64, i64, Ms, Option<Ms>);
        let stay = |(user, place, node, here, seen, node_seen): Row| {
            (
                StoredStay { user, place, is_here: here == 1, seen },
                Through { id: node, seen: node_seen },
            )
        };
        Ok(self.all(query).await?.into_iter().map(stay).collect())
    }

    /// Marks a dead node's visitors as gone since its last sign of life, and returns the players.
    pub async fn strand(&self, node: i64, seen: Ms) -> StoreResult<Vec<(UserId, String)>> {
        let leave = "UPDATE presence SET here = 0, seen = $2 WHERE node = $1 AND here = 1";
        self.write(sql!(leave, node, seen)).await?;
        let query = "SELECT user_id, place FROM presence WHERE node = $1 AND seen >= $2";
        let mut visitors: Vec<(UserId, String)> = self.all(sql!(query, node, seen)).await?;
        visitors.retain(|(_, place)| ids::is_table_id(place));
        Ok(visitors)
    }
}

pub(crate) fn save_stays(node: i64, stays: impl Iterator<Item = StoredStay>) -> Statement {
    let save = "INSERT INTO presence (user_id, place, node, here, seen)
         SELECT CAST(value ->> 0 AS BIGINT), value ->> 1, $2, CAST(value ->> 2 AS BIGINT),
             CAST(value ->> 3 AS BIGINT) FROM ROWS WHERE true
         ON CONFLICT (user_id, place, node) DO UPDATE SET here = excluded.here, seen = excluded.seen";
    let row = |stay: StoredStay| (stay.user, stay.place, u8::from(stay.is_here), stay.seen);
    sql!(save, rows(stays.map(row)), node)
}

/// Forgets the stays that ended before that time.
pub(crate) fn forget_visits(before: Ms) -> Statement {
    sql!("DELETE FROM presence WHERE here = 0 AND seen < $1", before)
}
