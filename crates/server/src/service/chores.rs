//! What every node does in the background. Any number may do the same chore at once.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use futures_util::{StreamExt, stream};

use super::hub::{Hint, Topic};
use super::pulse::LONGEST_SILENCE;
use super::tables::Slot;
use super::{Site, doors, lobby, pairing, personal_data, play, presence, pulse};
use crate::problem::Result;
use crate::protocol::ProblemCode;
use crate::store::{StoreResult, rows, sql};
use crate::table::Input;
use crate::time::{DAY, MINUTE, Ms};

/// How many tables a chore works on at once, so that players' own commands still get through.
const AT_ONCE: usize = 64;

pub(super) async fn start(site: &Arc<Site>) -> StoreResult<()> {
    site.store.recover().await?;
    if !site.store.is_shared() {
        // Whichever node is listed is this one's former life.
        for (node, seen) in site.store.all(sql!("SELECT id, seen FROM nodes")).await? {
            presence::strand(site, node, seen).await?;
        }
        site.store.write(sql!("DELETE FROM nodes")).await?;
    }
    pulse::beat(site).await?;
    site.spawn(keep_time(site.clone()));
    site.spawn(lobby::feed(site.clone()));
    repeat(site, "sweep", 200, sweep);
    repeat(site, "presence", 20, |site| async move { Ok(presence::save(&site).await?) });
    repeat(site, "sessions", 200, |site| async move { Ok(doors::close_revoked(&site).await?) });
    repeat(site, "pairing", 500, pairing::pair_all);
    repeat(site, "tidying", 10_000, tidy);
    if site.store.is_shared() {
        repeat(site, "dead nodes", 250, bury_dead_nodes);
        site.spawn(poll(site.clone()));
    }
    Ok(())
}

/// Does a chore over and over, with a rest of so many milliseconds, while the store is up.
fn repeat<F>(site: &Arc<Site>, name: &'static str, rest: u64, chore: fn(Arc<Site>) -> F)
where
    F: Future<Output = Result<()>> + Send + 'static,
{
    let own = site.clone();
    site.spawn(async move {
        loop {
            if own.pulse.is_up()
                && let Err(problem) = chore(own.clone()).await
            {
                tracing::warn!(chore = name, problem = problem.error, "a chore failed");
            }
            tokio::time::sleep(Duration::from_millis(rest)).await;
        }
    });
}

async fn keep_time(site: Arc<Site>) {
    loop {
        site.pulse.rest().await;
        let (was_up, outage) = (site.pulse.is_up(), site.pulse.last_outage());
        match pulse::beat(&site).await {
            Ok(true) => site.presence.save_all_again(),
            Err(error) if was_up => tracing::error!(%error, "the store is down"),
            _ => {}
        }
        if was_up != site.pulse.is_up() {
            site.tables.watched().iter().for_each(|slot| slot.wake());
        }
        if outage != site.pulse.last_outage() {
            tracing::warn!("resuming after an outage, which counts against nobody");
            // Those who stayed connected are back as of now.
            let ticks = site.tables.watched().into_iter().map(|slot| (slot, Input::Tick)).collect();
            site.spawn(submit_all(site.clone(), ticks));
        }
    }
}

async fn submit_all(site: Arc<Site>, inputs: Vec<(Arc<Slot>, Input)>) {
    let submit = |(slot, input): (Arc<Slot>, Input)| {
        let site = site.clone();
        async move {
            let Err(problem) = play::submit(&site, &slot, input).await else { return };
            tracing::warn!(table = slot.id, problem = problem.error, "a table missed its tick");
            if problem.code != ProblemCode::Unavailable {
                // A table that cannot be read must not keep the others waiting.
                let later = "UPDATE live SET deadline = $2 WHERE game = $1";
                let _ = site.store.write(sql!(later, &slot.id, site.pulse.now() + MINUTE)).await;
            }
        }
    };
    stream::iter(inputs).for_each_concurrent(AT_ONCE, submit).await;
}

/// Ticks the tables whose deadlines have passed.
async fn sweep(site: Arc<Site>) -> Result<()> {
    let until = site.pulse.now().min(site.pulse.horizon());
    let query = "SELECT game, seq FROM live WHERE deadline <= $1 ORDER BY deadline LIMIT 1000";
    let due: Vec<(String, i64)> = site.store.all(sql!(query, until)).await?;
    let tick = |(game, seq): (String, i64)| {
        let slot = site.tables.slot(&game);
        if i64::from(slot.seq()) < seq {
            slot.doubt();
        }
        (slot, Input::Tick)
    };
    submit_all(site.clone(), due.into_iter().map(tick).collect()).await;
    Ok(())
}

/// Stops the clocks of a silent node's players. Until its row is gone, no flag can fall.
async fn bury_dead_nodes(site: Arc<Site>) -> Result<()> {
    let dead_before = site.pulse.now() - LONGEST_SILENCE;
    if site.pulse.horizon() >= dead_before {
        return Ok(());
    }
    let query =
        sql!("SELECT id, seen FROM nodes WHERE seen < $1 AND id <> $2", dead_before, site.node);
    for (node, since) in site.store.all::<(i64, Ms)>(query).await? {
        let players = presence::strand(&site, node, since).await?;
        tracing::warn!(node, players = players.len(), "a node has gone silent");
        let stranded = |(user, game): (i64, String)| {
            let slot = site.tables.slot(&game);
            site.announce(Hint::Attendance(game));
            (slot, Input::Stranded { user, since })
        };
        submit_all(site.clone(), players.into_iter().map(stranded).collect()).await;
        site.store
            .write(sql!("DELETE FROM nodes WHERE id = $1 AND seen = $2", node, since))
            .await?;
        site.announce(Hint::Changed(Topic::Lobby));
    }
    Ok(())
}

/// Finds what other nodes have stored without this one's hearing of it.
async fn poll(site: Arc<Site>) {
    const ROUNDS_A_CHECK: u32 = 8;
    let mut was_deaf = false;
    for round in (0..ROUNDS_A_CHECK).cycle() {
        tokio::time::sleep(Duration::from_millis(250)).await;
        let deaf = !site.bus.is_connected();
        was_deaf |= deaf;
        if (deaf || round == 0)
            && site.pulse.is_up()
            && let Err(error) = catch_up(&site).await
        {
            tracing::warn!(%error, "could not poll for other nodes' moves");
        }
        if was_deaf && round == 0 {
            site.hub.notify_all();
            site.tables.watched().iter().for_each(|slot| site.tables.attendance_changed(&slot.id));
            was_deaf = deaf;
        }
    }
}

async fn catch_up(site: &Site) -> StoreResult<()> {
    let watched = site.tables.watched();
    if watched.is_empty() {
        return Ok(());
    }
    let query = sql!(
        "SELECT value ->> 0 FROM ROWS WHERE (SELECT seq FROM events
             WHERE game = value ->> 0 AND seq = CAST(value ->> 1 AS BIGINT) + 1) IS NOT NULL",
        rows(watched.iter().map(|slot| (&slot.id, slot.seq()))),
    );
    for game in site.store.column::<String>(query).await? {
        let slot = site.tables.slot(&game);
        slot.doubt();
        slot.wake();
    }
    Ok(())
}

/// Forgets what is no longer needed, in memory and in the store.
async fn tidy(site: Arc<Site>) -> Result<()> {
    site.tables.evict();
    site.hub.forget_unheard();
    site.limits.forget_idle();
    let live = site.store.count(sql!("SELECT COUNT(*) FROM live")).await?;
    site.tables.live.store(live as usize, Relaxed);
    let now = site.pulse.now();
    let old_visits = sql!("DELETE FROM presence WHERE here = 0 AND seen < $1", now - 15 * MINUTE);
    let old_attempts = sql!("DELETE FROM attempts WHERE expires < $1", now);
    site.store.write(vec![old_visits, old_attempts]).await?;
    personal_data::expire_guests(&site, now - 30 * DAY).await
}
