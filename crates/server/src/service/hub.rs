//! Tells whoever is waiting that something has changed. They read the new state for themselves.

use foldhash::HashMap;
use parking_lot::Mutex;
use serde::{Deserialize, Serialize};
use tokio::sync::watch;

use super::Site;
use crate::ids::UserId;
use crate::table::Entry;

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) enum Topic {
    Lobby,
    /// One person's account, tables and challenges.
    User(UserId),
    Arena(String),
}

/// News of something that is already stored. Losing one delays a client, and no more.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) enum Hint {
    Changed(Topic),
    Entry {
        game: String,
        seq: u32,
        entry: Entry,
    },
    /// Who is connected to this table has changed.
    Attendance(String),
    /// Their name or kind of account has changed, or their data has been erased.
    Renamed(UserId),
    /// Some sessions or tokens have ended.
    Revoked,
}

#[derive(Default)]
pub(crate) struct Hub {
    topics: Mutex<HashMap<Topic, watch::Sender<()>>>,
}

impl Hub {
    pub fn subscribe(&self, topic: Topic) -> watch::Receiver<()> {
        self.topics.lock().entry(topic).or_default().subscribe()
    }

    fn notify(&self, topic: &Topic) {
        if let Some(sender) = self.topics.lock().get(topic) {
            sender.send_replace(());
        }
    }

    /// For when hints may have been lost.
    pub(super) fn notify_all(&self) {
        self.topics.lock().values().for_each(|sender| sender.send_replace(()));
    }

    pub(super) fn forget_unheard(&self) {
        self.topics.lock().retain(|_, sender| sender.receiver_count() > 0);
    }
}

impl Site {
    /// Tells this node and every other.
    pub fn announce(&self, hint: Hint) {
        self.hear(&hint);
        self.bus.publish(|| hint);
    }

    pub(super) fn hear(&self, hint: &Hint) {
        match hint {
            Hint::Changed(topic) => self.hub.notify(topic),
            Hint::Entry { game, seq, entry } => self.tables.deliver(game, *seq, entry),
            Hint::Attendance(game) => self.tables.attendance_changed(game),
            Hint::Renamed(user) => {
                self.tables.reload_those_of(*user);
                self.hub.notify(&Topic::User(*user));
                self.hub.notify(&Topic::Lobby);
            }
            Hint::Revoked => self.doors.recheck.notify_one(),
        }
    }
}
