//! The site's clock, and each node's last sign of life.

use super::{Statement, Store, StoreError, StoreResult, json, parse, sql};
use crate::time::{Ms, Outage};

/// The site's clock as it is stored, and the database's own.
pub(crate) struct Reading {
    pub beat: i64,
    pub site_time: Ms,
    pub wall_time: i64,
    pub outages: Vec<Outage>,
    pub wall_now: i64,
    /// The oldest of the other nodes' last signs of life.
    pub horizon: Option<Ms>,
    /// Whether the node that asks is known to be alive.
    pub is_listed: bool,
}

impl Store {
    pub async fn read_clock(&self, node: i64) -> StoreResult<Reading> {
        macro_rules! reading {
            ($seconds:literal) => {
                concat!(
                    "SELECT beat, site_time, wall_time, outages, CAST(1000 * ",
                    $seconds,
                    " AS BIGINT), (SELECT MIN(seen) FROM nodes WHERE id <> $1),
                 (SELECT COUNT(*) FROM nodes WHERE id = $1) FROM pulse"
                )
            };
        }
        let query = match self.is_shared() {
            true => reading!("EXTRACT(EPOCH FROM clock_timestamp())"),
            false => reading!("unixepoch('subsec')"),
        };
        type Row = (i64, Ms, i64, String, i64, Option<Ms>, i64);
        let row = self.urgently::<Row>(sql!(query, node)).await?.pop();
        let (beat, site_time, wall_time, outages, wall_now, horizon, listed) =
            row.ok_or_else(|| StoreError::Failed("the site's clock is missing".into()))?;
        let (outages, is_listed) = (parse(&outages)?, listed > 0);
        Ok(Reading { beat, site_time, wall_time, outages, wall_now, horizon, is_listed })
    }

    /// Each node, and its last sign of life.
    pub async fn nodes(&self) -> StoreResult<Vec<(i64, Ms)>> {
        self.all(sql!("SELECT id, seen FROM nodes")).await
    }

    pub async fn silent_nodes(&self, since: Ms, asker: i64) -> StoreResult<Vec<(i64, Ms)>> {
        self.all(sql!("SELECT id, seen FROM nodes WHERE seen < $1 AND id <> $2", since, asker))
            .await
    }
}

/// A conflict if another node has stored a beat since the one numbered `beat`.
pub(crate) fn save_beat(
    node: i64,
    beat: i64,
    site_time: Ms,
    wall_time: i64,
    outages: &[Outage],
) -> Vec<Statement> {
    let save = "UPDATE pulse SET beat = $1 + 1, site_time = $2, wall_time = $3, outages = $4
         WHERE beat = $1";
    let sign =
        "INSERT INTO nodes (id, seen) VALUES ($1, $2) ON CONFLICT (id) DO UPDATE SET seen = $2";
    vec![
        sql!(save, beat, site_time, wall_time, json(&outages)).guard(),
        sql!(sign, node, site_time),
    ]
}

/// It does nothing if the node has shown life since `seen`.
pub(crate) fn forget(node: i64, seen: Ms) -> Statement {
    sql!("DELETE FROM nodes WHERE id = $1 AND seen = $2", node, seen)
}

pub(crate) fn forget_all() -> Statement {
    sql!("DELETE FROM nodes")
}
