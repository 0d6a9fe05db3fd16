//! Tells whoever is waiting that something has changed. They read the new state for themselves.

use std::sync::Arc;

use foldhash::HashMap;
use khagan_rules::Side;
use parking_lot::Mutex;
use serde::{Deserialize, Serialize};
use tokio::sync::{broadcast, watch};

use super::Node;
use crate::ids::UserId;

/// Whoever is more moves behind reads their list of tables anew.
const MOVES_KEPT: usize = 16;

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) enum Topic {
    Lobby,
    /// One person's account, tables and challenges, but for what [`Moved`] tells.
    User(UserId),
    Arena(String),
}

/// News of something that is already stored. Losing one delays a client, and no more.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) enum Hint {
    Changed(Topic),
    Moved(Arc<Moved>),
    /// A game's log has an entry of this number. What it says is read from the log alone.
    Entry {
        game: String,
        seq: u32,
    },
    /// Who is connected to this table has changed.
    Attendance(String),
    /// Their name or kind of account has changed, or their data has been erased.
    Renamed(UserId),
    /// Some sessions or tokens have ended.
    Revoked,
}

/// A move that has changed nothing else in its players' lists of tables.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Moved {
    pub game: String,
    pub users: Vec<UserId>,
    pub ply: u32,
    pub turn: Side,
}

/// The tables that a node keeps in memory, which must hear of what concerns them.
pub(crate) trait TableListener: Send + Sync {
    fn log_grew(&self, id: &str, seq: u32);
    fn attendance_changed(&self, id: &str);
    fn reload_those_of(&self, user: UserId);
}

#[derive(Default)]
pub(crate) struct PubSub {
    topics: Mutex<HashMap<Topic, watch::Sender<()>>>,
    moves: Mutex<HashMap<UserId, broadcast::Sender<Arc<Moved>>>>,
}

impl PubSub {
    pub fn subscribe(&self, topic: Topic) -> watch::Receiver<()> {
        self.topics.lock().entry(topic).or_default().subscribe()
    }

    pub fn subscribe_to_moves(&self, user: UserId) -> broadcast::Receiver<Arc<Moved>> {
        let mut moves = self.moves.lock();
        moves.entry(user).or_insert_with(|| broadcast::Sender::new(MOVES_KEPT)).subscribe()
    }

    fn notify_of_move(&self, moved: &Arc<Moved>) {
        let moves = self.moves.lock();
        for sender in moved.users.iter().filter_map(|user| moves.get(user)) {
            // They may have left.
            let _ = sender.send(moved.clone());
        }
    }

    fn notify(&self, topic: &Topic) {
        if let Some(sender) = self.topics.lock().get(topic) {
            sender.send_replace(());
        }
    }

    /// For when hints may have been lost.
    pub fn notify_all(&self) {
        self.topics.lock().values().for_each(|sender| sender.send_replace(()));
    }

    pub fn forget_unheard(&self) {
        self.topics.lock().retain(|_, sender| sender.receiver_count() > 0);
        self.moves.lock().retain(|_, sender| sender.receiver_count() > 0);
    }
}

impl Node {
    /// Tells this node and every other.
    pub fn announce(&self, hint: Hint) {
        self.hear(&hint);
        self.nats.publish(|| hint);
    }

    pub fn hear(&self, hint: &Hint) {
        match hint {
            Hint::Changed(topic) => self.pubsub.notify(topic),
            Hint::Moved(moved) => self.pubsub.notify_of_move(moved),
            Hint::Entry { game, seq } => self.table_listener.log_grew(game, *seq),
            Hint::Attendance(game) => self.table_listener.attendance_changed(game),
            Hint::Renamed(user) => {
                self.table_listener.reload_those_of(*user);
                self.pubsub.notify(&Topic::User(*user));
                self.pubsub.notify(&Topic::Lobby);
            }
            Hint::Revoked => self.connections.recheck.notify_one(),
        }
    }
}
