//! A player's stream of challenges and of games that start and finish.
//!
//! It keeps no queue. It compares the store with what it has told, so it works on any node.

use std::collections::{HashMap, VecDeque};
use std::sync::Arc;

use axum::extract::State;
use axum::response::Response;
use serde_json::{Value, json};
use tokio::sync::watch::Receiver;

use super::games::side_of;
use super::request::{Origin, Token};
use super::shapes::{self, Challenge, joined};
use super::stream::{self, Feed, Lines};
use crate::games::tables::{self, Cached};
use crate::ids::UserId;
use crate::node::connections;
use crate::node::presence::{Place, Visit};
use crate::node::pubsub::Topic;
use crate::problem::Result;
use crate::protocol::{Offer, OfferKind, Phase, Reason};
use crate::table::Excuse;
use crate::time::{self, MINUTE, Ms, SECOND};
use crate::transport::{Shared, Site};

/// How much older than the last look a table may be and yet not have been stored by then.
const STORING: Ms = 30 * SECOND;
/// How many finished games are watched for the offer of a rematch, and for how long.
const MOST_ENDED: usize = 8;
const REMATCH_WITHIN: Ms = 10 * MINUTE;

pub async fn open(State(site): Shared, Token(caller): Token, origin: Origin) -> Result<Response> {
    let pass = connections::admit(&site.node, Some(&caller), false).await?;
    let (user, now) = (caller.user.id, time::date());
    let feed = Events {
        changes: site.node.pubsub.subscribe(Topic::User(user)),
        _visit: Visit::begin(&site.node, user, Place::Site),
        told: HashMap::new(),
        ended: VecDeque::new(),
        opened: now,
        looked: now,
        site,
        user,
        origin,
    };
    Ok(stream::respond(feed, pass))
}

struct Events {
    site: Arc<Site>,
    user: UserId,
    origin: Origin,
    changes: Receiver<()>,
    _visit: Visit,
    /// Where each table stood when the client last heard of it.
    told: HashMap<String, Phase>,
    ended: VecDeque<Ended>,
    /// The dates of the stream's opening and of its last whole look.
    opened: i64,
    looked: i64,
}

struct Ended {
    id: String,
    at: i64,
    /// The rematch that the client has been told of.
    offer: Option<Offer>,
}

impl Feed for Events {
    async fn changed(&mut self) {
        // The hub keeps a topic's sender for as long as anyone listens.
        let _ = self.changes.changed().await;
    }

    async fn read(&mut self, lines: &mut Lines) -> Result<()> {
        let (site, now) = (self.site.clone(), time::date());
        // Tables that came and went between two looks are told of too.
        let since = (self.looked - STORING).max(self.opened);
        let listed = site.node.store.phases(self.user, since).await?;
        let mut unlisted = self.told.clone();
        let mut changed = Vec::new();
        for (id, phase) in listed {
            if unlisted.remove(&id) != Some(phase) {
                changed.push(id);
            }
        }
        let (forgotten, gone): (Vec<_>, _) =
            unlisted.into_iter().partition(|it| it.1 == Phase::Over);
        for id in gone.into_iter().map(|(id, _)| id).chain(changed) {
            self.tell(&*tables::find(&site.games, &id).await?.lock(&site.games).await?, lines);
        }
        for (id, _) in forgotten {
            self.told.remove(&id);
        }
        self.looked = now;
        self.tell_of_rematches(lines).await
    }
}

impl Events {
    /// Tells of each phase that a table has entered since the client last heard of it.
    fn tell(&mut self, cached: &Cached, lines: &mut Lines) {
        let table = &cached.table;
        let side = side_of(table, self.user);
        // A challenge is over for the one who was asked when Zen is given the seat.
        let phase = if table.has_started() && side.is_none() { Phase::Over } else { table.phase };
        let before = self.told.insert(table.id.clone(), phase);
        if before == Some(phase) {
            return;
        }
        if let Some(challenge) = Challenge::of(cached, self.user) {
            let is_news = table.created_at >= self.opened && table.seq > 1;
            if before.is_none() && (phase == Phase::Open || is_news) {
                lines.push(&self.made(&challenge));
            }
            if phase == Phase::Over && side.is_none() {
                let declined = table.end.is_some_and(|end| end.reason == Reason::Declined);
                lines.push(&self.closed(&challenge, declined.then_some(table.excuse)));
            }
        }
        let Some(side) = side else { return };
        let game = shapes::game_info(cached, side, self.site.node.clock.now());
        if before != Some(Phase::Playing) {
            lines.push(&json!({ "type": "gameStart", "game": game }));
        }
        if phase == Phase::Over {
            lines.push(&json!({ "type": "gameFinish", "game": game }));
            self.ended.truncate(MOST_ENDED - 1);
            self.ended.push_front(Ended { id: table.id.clone(), at: time::date(), offer: None });
        }
    }

    async fn tell_of_rematches(&mut self, lines: &mut Lines) -> Result<()> {
        self.ended.retain(|ended| ended.at + REMATCH_WITHIN > self.looked);
        for index in 0..self.ended.len() {
            let slot = tables::find(&self.site.games, &self.ended[index].id).await?;
            let cached = slot.lock(&self.site.games).await?;
            let offer = cached.table.pending(OfferKind::Rematch);
            let before = std::mem::replace(&mut self.ended[index].offer, offer);
            let challenge = |offer: Offer| Challenge::rematch(&cached, offer.by, self.user);
            if let Some(old) = before.filter(|_| before != offer && cached.table.rematch.is_none())
            {
                lines.push(&self.closed(&challenge(old), None));
            }
            if let Some(new) = offer.filter(|_| before != offer) {
                lines.push(&self.made(&challenge(new)));
            }
        }
        Ok(())
    }

    fn made(&self, challenge: &Challenge) -> Value {
        json!({
            "type": "challenge",
            "challenge": challenge.describe("created", &self.origin),
            "compat": { "bot": true, "board": true },
        })
    }

    /// With no excuse, it was cancelled.
    fn closed(&self, challenge: &Challenge, excuse: Option<Excuse>) -> Value {
        let (kind, status) = match excuse {
            Some(_) => ("challengeDeclined", "declined"),
            None => ("challengeCanceled", "canceled"),
        };
        let why =
            json!({ "declineReason": excuse.map(Excuse::sentence), "declineReasonKey": excuse });
        json!({ "type": kind, "challenge": joined(challenge.describe(status, &self.origin), why) })
    }
}
