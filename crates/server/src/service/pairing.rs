//! Pairs the free players of running arenas.

use std::sync::Arc;

use khagan_rules::Side;

use super::Site;
use super::accounts::User;
use super::opening::{Fresh, Plan};
use super::presence::Place;
use crate::ids::{self, UserId};
use crate::problem::Result;
use crate::protocol::{Settings, TableKind};
use crate::store::{StoreError, sql};
use crate::table::{Person, Seat};
use crate::time::{Ms, SECOND};

/// Two who have just played each other wait this long for someone else, if anyone else is playing.
const WAIT_FOR_VARIETY: Ms = 20 * SECOND;

#[derive(Clone, Copy, Debug)]
struct Entrant {
    person: Person,
    /// Games as White less games as Black.
    whites: i64,
    /// 1 for White, -1 for Black, 0 before their first game.
    last_side: i64,
    last_opponent: UserId,
    waited: Ms,
}

/// Pairs as White and Black, from those who are free, the longest waiting first.
fn pairs(mut free: Vec<Entrant>, others_are_playing: bool) -> Vec<[Entrant; 2]> {
    let mut pairs = Vec::new();
    while !free.is_empty() {
        let first = free.remove(0);
        let just_met = |other: &Entrant| {
            other.last_opponent == first.person.id && first.last_opponent == other.person.id
        };
        let must_wait = others_are_playing && first.waited < WAIT_FOR_VARIETY;
        let candidates =
            free.iter().enumerate().filter(|(_, other)| !(must_wait && just_met(other)));
        // Whoever had the other side last lets both alternate.
        let clash = |other: &Entrant| first.last_side * other.last_side;
        let best = candidates.min_by_key(|(_, other)| (just_met(other), clash(other)));
        if let Some(index) = best.map(|(index, _)| index) {
            let mut pair = [first, free.remove(index)];
            pair.sort_by_key(|entrant| (entrant.last_side, entrant.whites));
            pairs.push(pair);
        }
    }
    pairs
}

pub(super) async fn pair_all(site: Arc<Site>) -> Result<()> {
    let running = sql!("SELECT code, variant, clock FROM arenas WHERE ends > $1", site.pulse.now());
    for (code, game, clock) in site.store.all::<(String, String, String)>(running).await? {
        // A node that lacks the game leaves its arena to the others.
        let Ok(variant) = site.config.catalogue.get(&game) else { continue };
        let playing = sql!("SELECT COUNT(*) FROM entrants WHERE arena = $1 AND game <> ''", &code);
        let free = free_entrants(&site, &code).await?;
        let pairs = pairs(free, site.store.count(playing).await? > 0);
        let mut settings = Settings {
            title: None,
            game,
            kind: TableKind::Arena,
            clock,
            rated: site.rulebook.is_built_in(variant),
            fen: None,
            options: Default::default(),
            arena: Some(code.clone()),
            draft: None,
        };
        // Its tables are open, so that guests can play.
        let rules = variant.rules(&settings.options).map_err(crate::protocol::Problem::invalid)?;
        settings.draft = super::draft::settings(&rules, &settings, None, false)?;
        for pair in pairs {
            let id = ids::table_id(&ids::secret());
            let seats = pair.map(|entrant| Some(Seat::Person(entrant.person)));
            let plan = Plan { id: &id, variant, settings: settings.clone(), seats, invited: None };
            seat(&site, &code, plan, pair).await?;
        }
    }
    Ok(())
}

async fn free_entrants(site: &Site, code: &str) -> Result<Vec<Entrant>> {
    type Row = (UserId, String, i64, i64, i64, UserId, Ms);
    let query = sql!(
        "SELECT id, kind, rating, whites, last_side, last_opponent, free_since
         FROM entrants JOIN users ON users.id = entrants.user_id
         WHERE arena = $1 AND paused = 0 AND game = '' AND banned = 0 AND EXISTS (
             SELECT 1 FROM presence WHERE presence.user_id = id AND place = $2 AND here = 1)
         ORDER BY free_since",
        code,
        Place::Arena(code.to_owned()).key(),
    );
    let entrant = |(id, kind, rating, whites, last_side, last_opponent, free_since): Row| Entrant {
        person: User::from((id, String::new(), kind, rating)).person(),
        whites,
        last_side,
        last_opponent,
        waited: site.pulse.now() - free_since,
    };
    Ok(site.store.all(query).await?.into_iter().map(entrant).collect())
}

async fn seat(site: &Arc<Site>, code: &str, plan: Plan<'_>, pair: [Entrant; 2]) -> Result<()> {
    let id = plan.id;
    let mut fresh = Fresh::new(site, plan).await?;
    let mut write = std::mem::take(&mut fresh.write);
    for side in Side::BOTH {
        let take = sql!(
            "UPDATE entrants SET game = $3, whites = whites + $4, last_side = $4, last_opponent = $5
             WHERE arena = $1 AND user_id = $2 AND game = '' AND paused = 0",
            code,
            pair[side].person.id,
            id,
            if side == Side::White { 1 } else { -1 },
            pair[!side].person.id,
        );
        // If another node has just paired either of them, this game never was.
        write.statements.push(take.guard());
    }
    match site.store.write(write).await {
        Ok(()) => fresh.announce(site),
        Err(StoreError::Conflict) => {}
        Err(error) => return Err(error.into()),
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::protocol::PlayerKind;

    fn entrant(id: UserId, last_side: i64, last_opponent: UserId) -> Entrant {
        let person = Person { id, kind: PlayerKind::Member, rating: 1000 };
        Entrant { person, whites: last_side, last_side, last_opponent, waited: 0 }
    }

    fn paired(free: Vec<Entrant>, others_are_playing: bool) -> Vec<[UserId; 2]> {
        let ids = |pair: [Entrant; 2]| pair.map(|entrant| entrant.person.id);
        pairs(free, others_are_playing).into_iter().map(ids).collect()
    }

    #[test]
    fn everyone_changes_side_and_opponent() {
        let free = vec![entrant(1, 1, 2), entrant(2, -1, 1), entrant(3, 1, 4), entrant(4, -1, 3)];
        assert_eq!(paired(free, false), [[4, 1], [2, 3]]);
    }

    #[test]
    fn two_alone_play_again_at_once() {
        assert_eq!(paired(vec![entrant(1, 1, 2), entrant(2, -1, 1)], false), [[2, 1]]);
    }

    #[test]
    fn two_who_have_just_met_wait_a_little_for_others() {
        let mut free = vec![entrant(1, 1, 2), entrant(2, -1, 1)];
        assert!(paired(free.clone(), true).is_empty());
        free[0].waited = WAIT_FOR_VARIETY;
        assert_eq!(paired(free, true), [[2, 1]]);
    }
}
