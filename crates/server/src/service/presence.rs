//! Who is connected to what. It is stored when it changes, so that every node knows.

use std::sync::Arc;

use foldhash::{HashMap, HashSet};
use khagan_rules::Side;
use parking_lot::Mutex;
use tokio::sync::Notify;

use super::Site;
use super::hub::{Hint, Topic};
use crate::ids::{self, UserId};
use crate::protocol::Phase;
use crate::store::{StoreResult, rows, sql};
use crate::table::Table;
use crate::time::{LONG_AGO, Ms};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Place {
    Site,
    Table(String),
    Arena(String),
}

impl Place {
    pub(super) fn key(&self) -> String {
        match self {
            Place::Site => "site".to_owned(),
            Place::Table(id) => id.clone(),
            Place::Arena(code) => format!("arena {code}"),
        }
    }
}

type Key = (UserId, Place);

#[derive(Default)]
pub(crate) struct Presence {
    state: Mutex<State>,
    unsaved: Notify,
}

#[derive(Default)]
struct State {
    /// A stay that has ended is kept until it is stored.
    stays: HashMap<Key, Stay>,
    unsaved: HashSet<Key>,
}

#[derive(Clone, Copy)]
struct Stay {
    connections: usize,
    /// The last sign of life of the connections that have closed.
    seen: Ms,
}

/// One connection's presence. Its holder drops it once the connection is closed or silent.
pub(crate) struct Visit {
    site: Arc<Site>,
    key: Key,
    silent_for: Ms,
}

impl Visit {
    pub fn begin(site: &Arc<Site>, user: UserId, place: Place) -> Visit {
        let key = (user, place);
        count(site, &key, |stay| stay.connections += 1);
        Visit { site: site.clone(), key, silent_for: 0 }
    }

    /// Ends a visit whose last sign of life was that long ago.
    pub fn end(mut self, silent_for: Ms) {
        self.silent_for = silent_for;
    }
}

impl Drop for Visit {
    fn drop(&mut self) {
        let seen = self.site.pulse.now() - self.silent_for;
        count(&self.site, &self.key, |stay| {
            stay.connections -= 1;
            stay.seen = stay.seen.max(seen);
        });
    }
}

fn count(site: &Site, key: &Key, change: impl FnOnce(&mut Stay)) {
    let mut state = site.presence.state.lock();
    let stay = state.stays.entry(key.clone()).or_insert(Stay { connections: 0, seen: 0 });
    let was_here = stay.connections > 0;
    change(stay);
    if was_here != (stay.connections > 0) {
        state.unsaved.insert(key.clone());
        drop(state);
        site.presence.unsaved.notify_one();
        if let Place::Table(id) = &key.1 {
            site.tables.attendance_changed(id);
        }
    }
}

impl Presence {
    fn stay(&self, table: &Table, side: Side) -> Option<Stay> {
        let key = (table.person(side)?.id, Place::Table(table.id.clone()));
        self.state.lock().stays.get(&key).copied()
    }

    /// For when another node has marked this one's visitors as gone.
    pub(super) fn save_all_again(&self) {
        let mut state = self.state.lock();
        state.unsaved = state.stays.keys().cloned().collect();
        self.unsaved.notify_one();
    }
}

/// Waits for changes, and stores them.
pub(super) async fn save(site: &Site) -> StoreResult<()> {
    let presence = &site.presence;
    presence.unsaved.notified().await;
    let changes: Vec<(Key, Stay)> = {
        let State { stays, unsaved } = &mut *presence.state.lock();
        unsaved.drain().filter_map(|key| stays.get(&key).map(|stay| (key, *stay))).collect()
    };
    let row = |((user, place), stay): &(Key, Stay)| {
        (*user, place.key(), u8::from(stay.connections > 0), stay.seen)
    };
    let write = sql!(
        "INSERT INTO presence (user_id, place, node, here, seen)
         SELECT CAST(value ->> 0 AS BIGINT), value ->> 1, $2, CAST(value ->> 2 AS BIGINT),
             CAST(value ->> 3 AS BIGINT) FROM ROWS WHERE true
         ON CONFLICT (user_id, place, node) DO UPDATE SET here = excluded.here, seen = excluded.seen",
        rows(changes.iter().map(row)),
        site.node,
    );
    if let Err(error) = site.store.write(write).await {
        presence.state.lock().unsaved.extend(changes.into_iter().map(|(key, _)| key));
        presence.unsaved.notify_one();
        return Err(error);
    }
    for (key, stay) in changes {
        let mut state = presence.state.lock();
        if stay.connections == 0 && !state.unsaved.contains(&key) {
            state.stays.remove(&key);
        }
        drop(state);
        if let Place::Table(id) = key.1 {
            site.bus.publish(|| Hint::Attendance(id));
        }
    }
    site.announce(Hint::Changed(Topic::Lobby));
    Ok(())
}

fn user_ids(table: &Table) -> [UserId; 2] {
    Side::BOTH.map(|side| table.person(side).map_or(0, |person| person.id))
}

/// Which sides are connected, through any node.
pub(super) async fn connected(site: &Site, table: &Table) -> StoreResult<[bool; 2]> {
    let stays = Side::BOTH.map(|side| site.presence.stay(table, side));
    let here = stays.map(|stay| stay.is_some_and(|stay| stay.connections > 0));
    if !site.store.is_shared() || here == [true; 2] {
        return Ok(here);
    }
    let users = user_ids(table);
    let query = "SELECT user_id FROM presence
                 WHERE user_id IN ($1, $2) AND place = $3 AND here = 1 AND node <> $4";
    let query = sql!(query, users[0], users[1], &table.id, site.node);
    let elsewhere = site.store.column::<i64>(query).await?;
    Ok(Side::BOTH.map(|side| here[side] || elsewhere.contains(&users[side])))
}

/// When each side last showed life. The creator of an open table may be anywhere on the site.
pub(super) async fn seen(site: &Site, table: &Table) -> StoreResult<[Ms; 2]> {
    let users = user_ids(table);
    let local = Side::BOTH.map(|side| site.presence.stay(table, side));
    let query = sql!(
        "SELECT user_id, place, node, here, presence.seen, nodes.seen
         FROM presence LEFT JOIN nodes ON nodes.id = node
         WHERE user_id IN ($1, $2) AND (place = $3 OR $4 = 1)",
        users[0],
        users[1],
        &table.id,
        table.phase == Phase::Open,
    );
    let stored: Vec<(UserId, String, i64, i64, Ms, Option<Ms>)> = site.store.all(query).await?;
    let (now, outage) = (site.pulse.now(), site.pulse.last_outage());
    // An entry's time can be a little ahead of this node's, and "here" must not read as earlier.
    let present = now.max(table.last_entry_at());
    Ok(Side::BOTH.map(|side| {
        let mut latest = match local[side] {
            Some(stay) if stay.connections > 0 => present,
            Some(stay) => stay.seen,
            None => LONG_AGO,
        };
        for (user, place, node, here, left, node_seen) in &stored {
            let outdated = *node == site.node && *place == table.id && local[side].is_some();
            let seen = match *node_seen {
                // A node that has not been heard from since an outage may not have survived it.
                Some(heard) if *here == 1 && heard <= outage.at && *node != site.node => heard,
                Some(_) if *here == 1 => present,
                _ => *left,
            };
            if *user == users[side] && !outdated {
                latest = latest.max(seen);
            }
        }
        latest
    }))
}

/// Marks a dead node's visitors as gone since its last sign of life, and returns the players.
pub(super) async fn strand(site: &Site, node: i64, seen: Ms) -> StoreResult<Vec<(UserId, String)>> {
    let leave = "UPDATE presence SET here = 0, seen = $2 WHERE node = $1 AND here = 1";
    site.store.write(sql!(leave, node, seen)).await?;
    let query = "SELECT user_id, place FROM presence WHERE node = $1 AND seen >= $2";
    let mut visitors: Vec<(UserId, String)> = site.store.all(sql!(query, node, seen)).await?;
    visitors.retain(|(_, place)| ids::is_table_id(place));
    Ok(visitors)
}

/// Whether someone is connected anywhere.
pub(crate) async fn is_online(site: &Site, user: UserId) -> StoreResult<bool> {
    let query = sql!("SELECT COUNT(*) FROM presence WHERE user_id = $1 AND here = 1", user);
    Ok(site.store.count(query).await? > 0)
}
