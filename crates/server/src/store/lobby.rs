//! Lists of tables.

use super::{Statement, Store, StoreResult, arenas, sql};
use crate::ids::UserId;
use crate::protocol::{Phase, Settings, TableSummary};
use crate::table::{CONNECTED_FOR, Outline};
use crate::time;

/// A timed seek shows only while its creator is there. `$1` is the date of a seek so new that
/// making it was itself a sign of life.
macro_rules! seeks_on_show {
    ($rest:literal) => {
        concat!(
            "SELECT game FROM seeks WHERE kind = 'lobby' AND (clock = 'none' OR COALESCE(
                 (SELECT MAX(here) FROM presence WHERE presence.user_id = seeks.user_id
                     AND (here = 1 OR place IN ('site', seeks.game))),
                 CASE WHEN created_at > $1 THEN 1 ELSE 0 END) = 1) ",
            $rest
        )
    };
}

fn just_now() -> i64 {
    time::date() - CONNECTED_FOR
}

impl Store {
    pub async fn open_tables(&self) -> StoreResult<Vec<TableSummary>> {
        self.summaries(sql!(seeks_on_show!("ORDER BY created_at DESC LIMIT 100"), just_now())).await
    }

    pub async fn newest_games(&self) -> StoreResult<Vec<TableSummary>> {
        let query = "SELECT id FROM games WHERE on_show = 1 ORDER BY created_at DESC LIMIT 20";
        self.summaries(sql!(query)).await
    }

    pub async fn arena_tables(&self, code: &str) -> StoreResult<Vec<TableSummary>> {
        self.summaries(arenas::live_tables(code)).await
    }

    /// A page of someone's finished games, from before a date.
    pub async fn finished_games(
        &self,
        user: UserId,
        before: Option<i64>,
    ) -> StoreResult<Vec<TableSummary>> {
        let query =
            "SELECT game FROM seats WHERE user_id = $1 AND state = 'finished' AND created_at < $2
         ORDER BY created_at DESC LIMIT 30";
        self.summaries(sql!(query, user, before.unwrap_or(i64::MAX))).await
    }

    /// Other people's open tables for this game and clock, the longest waiting first.
    pub async fn seeks_like(&self, user: UserId, wanted: &Settings) -> StoreResult<Vec<Outline>> {
        let query = seeks_on_show!(
            "AND variant = $2 AND clock = $3 AND user_id <> $4 ORDER BY created_at LIMIT 50"
        );
        self.outlines(sql!(query, just_now(), &wanted.game, &wanted.clock, user)).await
    }

    /// Those that are not over, and the latest with an offer of a rematch.
    pub async fn own_tables(&self, user: UserId) -> StoreResult<Vec<Outline>> {
        let ids = sql!(
            // Of the latest games that are over, only those with an offer are worth reading.
            r#"SELECT game FROM (
               SELECT game, created_at FROM seats
               WHERE user_id = $1 AND state IN ('active', 'invited')
               UNION ALL SELECT game, created_at FROM (
                   SELECT * FROM (SELECT game, created_at FROM seats WHERE user_id = $1
                       AND state = 'finished' ORDER BY created_at DESC LIMIT 20) AS finished
                   UNION ALL SELECT * FROM (SELECT game, created_at FROM seats WHERE user_id = $1
                       AND state = 'void' ORDER BY created_at DESC LIMIT 5) AS called_off
               ) AS latest WHERE (SELECT outline FROM games WHERE id = game) LIKE '%"offers":[%'
           ) AS own ORDER BY created_at DESC LIMIT 200"#,
            user,
        );
        self.outlines(ids).await
    }

    /// The tables at which someone sits, and that are not over.
    pub async fn active_tables(&self, user: UserId) -> StoreResult<Vec<Outline>> {
        self.outlines(sql!("SELECT game FROM seats WHERE user_id = $1 AND state = 'active'", user))
            .await
    }

    /// Where each of someone's tables stands: those that are not over, and any made since a date.
    pub async fn phases(&self, user: UserId, since: i64) -> StoreResult<Vec<(String, Phase)>> {
        let query =
            "SELECT seats.game, CASE WHEN seeks.game IS NULL THEN 1 ELSE 0 END, seats.created_at
                 FROM seats LEFT JOIN seeks ON seeks.game = seats.game
                 WHERE seats.user_id = $1 AND state IN ('active', 'invited')
                 UNION ALL SELECT game, 2, created_at FROM seats
                 WHERE user_id = $1 AND state IN ('finished', 'void') AND created_at >= $2
                 ORDER BY 3";
        let phase = |(id, number, _): (String, i64, i64)| match number {
            0 => (id, Phase::Open),
            1 => (id, Phase::Playing),
            _ => (id, Phase::Over),
        };
        Ok(self.all(sql!(query, user, since)).await?.into_iter().map(phase).collect())
    }

    /// The ids of someone's newest tables that are over.
    pub async fn lately_over(&self, user: UserId) -> StoreResult<Vec<String>> {
        let query = "SELECT game FROM seats WHERE user_id = $1 AND state IN ('finished', 'void')
                 ORDER BY created_at DESC LIMIT 200";
        self.column(sql!(query, user)).await
    }

    /// The oldest first.
    pub async fn all_table_ids(&self, user: UserId) -> StoreResult<Vec<String>> {
        let query = "SELECT game FROM seats WHERE user_id = $1 ORDER BY created_at";
        self.column(sql!(query, user)).await
    }

    /// Those to which someone is invited are among them.
    pub async fn unfinished_table_ids(&self, user: UserId) -> StoreResult<Vec<String>> {
        let query = "SELECT game FROM seats WHERE user_id = $1 AND state IN ('active', 'invited')";
        self.column(sql!(query, user)).await
    }

    /// The newest first.
    pub async fn finished_game_ids(&self, user: UserId, most: i64) -> StoreResult<Vec<String>> {
        let query = "SELECT game FROM seats WHERE user_id = $1 AND state = 'finished'
         ORDER BY created_at DESC LIMIT $2";
        self.column(sql!(query, user, most)).await
    }

    /// The tables whose ids a query gives, in its order.
    async fn summaries(&self, ids: Statement) -> StoreResult<Vec<TableSummary>> {
        let outlines = self.outlines(ids).await?;
        let names = self.names_in(&outlines).await?;
        Ok(outlines.into_iter().map(|outline| outline.summary(&names)).collect())
    }
}
