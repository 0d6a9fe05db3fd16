//! The lists of tables: everyone's, and each person's own.

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Duration;

use parking_lot::Mutex;
use tokio::sync::watch;

use super::Site;
use super::accounts::{self, User};
use super::hub::{Hint, Topic};
use crate::ids::UserId;
use crate::problem::Result;
use crate::protocol::{Lobby, Mine, Phase, Settings, TableSummary};
use crate::store::{Statement, StoreResult, sql};
use crate::table::{CONNECTED_FOR, Outline};
use crate::time;

/// However busy the site is, the lobby is read once in this time for all who watch it.
const SHORTEST_GAP: Duration = Duration::from_millis(250);
const LONGEST_GAP: Duration = Duration::from_secs(5);
const PAIRINGS_REMEMBERED: usize = 1000;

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

#[derive(Default)]
pub(crate) struct Feed {
    latest: watch::Sender<Option<Arc<Lobby>>>,
    /// Held while pairing quickly, so that two who ask at once find each other.
    pub(super) pairing: tokio::sync::Mutex<()>,
    /// Recent requests for quick pairing that took a seat, and where.
    pairings: Mutex<VecDeque<(String, String)>>,
}

impl Feed {
    /// Gives each new state of the lobby. There is none while nobody is watching.
    pub fn subscribe(&self) -> watch::Receiver<Option<Arc<Lobby>>> {
        self.latest.subscribe()
    }

    /// Has the lobby read for a new subscriber, unless others have kept it current.
    pub fn wanted(&self, site: &Site) {
        if self.latest.borrow().is_none() {
            site.hear(&Hint::Changed(Topic::Lobby));
        }
    }

    pub(super) fn paired_before(&self, request: &str) -> Option<String> {
        self.pairings.lock().iter().find(|(key, _)| key == request).map(|(_, id)| id.clone())
    }

    pub(super) fn remember_pairing(&self, request: &str, id: &str) {
        let mut pairings = self.pairings.lock();
        pairings.truncate(PAIRINGS_REMEMBERED);
        pairings.push_front((request.to_owned(), id.to_owned()));
    }
}

pub(super) async fn feed(site: Arc<Site>) {
    let mut changes = site.hub.subscribe(Topic::Lobby);
    let latest = &site.lobby.latest;
    loop {
        let _ = tokio::time::timeout(LONGEST_GAP, changes.changed()).await;
        if latest.receiver_count() == 0 {
            latest.send_replace(None);
        } else if let Ok(lobby) = lobby(&site).await
            && latest.borrow().as_deref() != Some(&lobby)
        {
            latest.send_replace(Some(Arc::new(lobby)));
        }
        tokio::time::sleep(SHORTEST_GAP).await;
    }
}

pub(crate) async fn lobby(site: &Site) -> StoreResult<Lobby> {
    let open = sql!(seeks_on_show!("ORDER BY created_at DESC LIMIT 100"), just_now());
    let playing = sql!("SELECT id FROM games WHERE on_show = 1 ORDER BY created_at DESC LIMIT 20");
    let online = sql!("SELECT COUNT(DISTINCT user_id) FROM presence WHERE here = 1");
    Ok(Lobby {
        open: summaries(site, open).await?,
        playing: summaries(site, playing).await?,
        online: site.store.count(online).await?,
    })
}

fn just_now() -> i64 {
    time::date() - CONNECTED_FOR
}

/// Other people's open tables for this game and clock, the longest waiting first.
pub(super) async fn seeks_like(
    site: &Site,
    user: UserId,
    wanted: &Settings,
) -> StoreResult<Vec<Outline>> {
    let query = seeks_on_show!(
        "AND variant = $2 AND clock = $3 AND user_id <> $4 ORDER BY created_at LIMIT 50"
    );
    site.store.outlines(sql!(query, just_now(), &wanted.game, &wanted.clock, user)).await
}

pub(crate) async fn mine(site: &Site, user: &User) -> Result<Mine> {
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
        user.id,
    );
    let outlines = site.store.outlines(ids).await?;
    let names = accounts::names_in(&site.store, &outlines).await?;
    let me = user.afresh(&site.store).await?.player();
    let mut mine = Mine { me, tables: Vec::new(), challenges: Vec::new(), rematches: Vec::new() };
    for outline in outlines {
        let asked = outline.invited == Some(user.id) && outline.seats.contains(&None);
        let list = match outline.phase {
            Phase::Over if outline.offers.is_empty() => continue,
            Phase::Over => &mut mine.rematches,
            _ if asked => &mut mine.challenges,
            _ => &mut mine.tables,
        };
        list.push(outline.seen_by(user.id).summary(&names));
    }
    Ok(mine)
}

/// Where each of someone's tables stands: those that are not over, and any made since a date.
pub(crate) async fn phases(
    site: &Site,
    user: UserId,
    since: i64,
) -> StoreResult<Vec<(String, Phase)>> {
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
    Ok(site.store.all(sql!(query, user, since)).await?.into_iter().map(phase).collect())
}

/// The ids of someone's newest tables that are over.
pub(crate) async fn lately_over(site: &Site, user: UserId) -> StoreResult<Vec<String>> {
    let query = "SELECT game FROM seats WHERE user_id = $1 AND state IN ('finished', 'void')
                 ORDER BY created_at DESC LIMIT 200";
    site.store.column(sql!(query, user)).await
}

/// The tables whose ids a query gives, in its order.
pub(crate) async fn summaries(site: &Site, ids: Statement) -> StoreResult<Vec<TableSummary>> {
    let outlines = site.store.outlines(ids).await?;
    let names = accounts::names_in(&site.store, &outlines).await?;
    Ok(outlines.into_iter().map(|outline| outline.summary(&names)).collect())
}
