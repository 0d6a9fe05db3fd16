//! Who is connected to what. It is stored when it changes, so that every node knows.

use std::sync::Arc;

use foldhash::{HashMap, HashSet};
use khagan_rules::Side;
use parking_lot::Mutex;
use tokio::sync::Notify;

use super::Node;
use super::pubsub::{Hint, Topic};
use crate::ids::UserId;
use crate::protocol::Phase;
use crate::store::StoreResult;
use crate::store::presence::{StoredStay, save_stays};
use crate::table::Table;
use crate::time::{LONG_AGO, Ms};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Place {
    Site,
    Table(String),
    Arena(String),
}

impl Place {
    pub fn key(&self) -> String {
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
    node: Arc<Node>,
    key: Key,
    silent_for: Ms,
}

impl Visit {
    pub fn begin(node: &Arc<Node>, user: UserId, place: Place) -> Visit {
        let key = (user, place);
        count(node, &key, |stay| stay.connections += 1);
        Visit { node: node.clone(), key, silent_for: 0 }
    }

    /// Ends a visit whose last sign of life was that long ago.
    pub fn end(mut self, silent_for: Ms) {
        self.silent_for = silent_for;
    }
}

impl Drop for Visit {
    fn drop(&mut self) {
        let seen = self.node.clock.now() - self.silent_for;
        count(&self.node, &self.key, |stay| {
            stay.connections -= 1;
            stay.seen = stay.seen.max(seen);
        });
    }
}

fn count(node: &Node, key: &Key, change: impl FnOnce(&mut Stay)) {
    let mut state = node.presence.state.lock();
    let stay = state.stays.entry(key.clone()).or_insert(Stay { connections: 0, seen: 0 });
    let was_here = stay.connections > 0;
    change(stay);
    if was_here != (stay.connections > 0) {
        state.unsaved.insert(key.clone());
        drop(state);
        node.presence.unsaved.notify_one();
        if let Place::Table(id) = &key.1 {
            node.table_listener.attendance_changed(id);
        }
    }
}

impl Presence {
    fn stay(&self, table: &Table, side: Side) -> Option<Stay> {
        let key = (table.person(side)?.id, Place::Table(table.id.clone()));
        self.state.lock().stays.get(&key).copied()
    }

    /// For when another node has marked this one's visitors as gone.
    pub fn save_all_again(&self) {
        let mut state = self.state.lock();
        state.unsaved = state.stays.keys().cloned().collect();
        self.unsaved.notify_one();
    }
}

/// Waits for changes, and stores them.
pub(crate) async fn save(node: &Node) -> StoreResult<()> {
    let presence = &node.presence;
    presence.unsaved.notified().await;
    let changes: Vec<(Key, Stay)> = {
        let State { stays, unsaved } = &mut *presence.state.lock();
        unsaved.drain().filter_map(|key| stays.get(&key).map(|stay| (key, *stay))).collect()
    };
    let stored = |((user, place), stay): &(Key, Stay)| StoredStay {
        user: *user,
        place: place.key(),
        is_here: stay.connections > 0,
        seen: stay.seen,
    };
    let write = save_stays(node.id, changes.iter().map(stored));
    if let Err(error) = node.store.write(write).await {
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
            node.nats.publish(|| Hint::Attendance(id));
        }
    }
    node.announce(Hint::Changed(Topic::Lobby));
    Ok(())
}

fn user_ids(table: &Table) -> [UserId; 2] {
    Side::BOTH.map(|side| table.person(side).map_or(0, |person| person.id))
}

/// Which sides are connected, through any node.
pub(crate) async fn connected(node: &Node, table: &Table) -> StoreResult<[bool; 2]> {
    let stays = Side::BOTH.map(|side| node.presence.stay(table, side));
    let here = stays.map(|stay| stay.is_some_and(|stay| stay.connections > 0));
    if !node.store.is_shared() || here == [true; 2] {
        return Ok(here);
    }
    let users = user_ids(table);
    let elsewhere = node.store.here_through_others(users, &table.id, node.id).await?;
    Ok(Side::BOTH.map(|side| here[side] || elsewhere.contains(&users[side])))
}

/// When each side last showed life. The creator of an open table may be anywhere on the site.
pub(crate) async fn seen(node: &Node, table: &Table) -> StoreResult<[Ms; 2]> {
    let users = user_ids(table);
    let local = Side::BOTH.map(|side| node.presence.stay(table, side));
    let place = (table.phase != Phase::Open).then_some(&*table.id);
    let stored = node.store.stays(users, place).await?;
    let (now, outage) = (node.clock.now(), node.clock.last_outage());
    // An entry's time can be a little ahead of this node's, and "here" must not read as earlier.
    let present = now.max(table.last_entry_at());
    Ok(Side::BOTH.map(|side| {
        let mut latest = match local[side] {
            Some(stay) if stay.connections > 0 => present,
            Some(stay) => stay.seen,
            None => LONG_AGO,
        };
        for (stay, through) in stored.iter().filter(|(stay, _)| stay.user == users[side]) {
            let is_own = through.id == node.id;
            let seen = match through.seen.filter(|_| stay.is_here) {
                // A node that has not been heard from since an outage may not have survived it.
                Some(heard) if heard <= outage.at && !is_own => heard,
                Some(_) => present,
                None => stay.seen,
            };
            let outdated = is_own && stay.place == table.id && local[side].is_some();
            if !outdated {
                latest = latest.max(seen);
            }
        }
        latest
    }))
}
