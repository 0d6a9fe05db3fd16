//! The way of every command: decide, store, and only then tell.

use std::sync::Arc;
use std::time::{Duration, Instant};

use khagan_rules::Side;

use super::accounts::User;
use super::hub::{Hint, Topic};
use super::limits::Allowance;
use super::tables::Slot;
use super::{Site, draft, opening, presence, zen};
use crate::problem::Result;
use crate::protocol::{Command, DraftChoice, Phase, Problem};
use crate::store::{Statement, StoreError, log, sql};
use crate::table::{Entry, Event, Excuse, Input, Moment, Table};
use crate::time::{Ms, Outage};

/// Tries at a command that collides with another node's, or waits for news of one.
const MOST_TRIES: usize = 100;
const HORIZON_POLL: Duration = Duration::from_millis(100);

/// Carries out a person's command, and returns once it is on disk. It is seen through even if the
/// caller stops waiting.
pub(crate) async fn command(
    site: &Arc<Site>,
    slot: &Arc<Slot>,
    user: &User,
    command: Command,
) -> Result<()> {
    let (site, slot, user) = (site.clone(), slot.clone(), user.clone());
    detached(async move { awaited_command(&site, &slot, &user, command, 0).await }).await
}

/// The same without a task of its own, for a caller that always waits to the end.
pub(crate) async fn awaited_command(
    site: &Arc<Site>,
    slot: &Arc<Slot>,
    user: &User,
    command: Command,
    lag: Ms,
) -> Result<()> {
    let began = Instant::now();
    let mut who = user.person();
    match command {
        Command::Say { .. } | Command::Chat { .. } => site.limits.spend(Allowance::Chat, user)?,
        Command::Draft { choice: DraftChoice::Suggest { .. }, .. } => {
            site.limits.spend(Allowance::Armies, user)?
        }
        Command::SeatZen { .. } => zen::admit(site, user)?,
        // A socket may have been open since before their last game.
        Command::Join => who = Box::pin(user.afresh(&site.store)).await?.person(),
        _ => {}
    }
    let answer = see_through(site, slot, Input::Person { who, command, lag }).await;
    site.metrics.count_command(began.elapsed(), answer.is_ok());
    answer
}

/// Turns a challenge down, and says why.
pub(crate) async fn decline(
    site: &Arc<Site>,
    slot: &Arc<Slot>,
    user: &User,
    excuse: Excuse,
) -> Result<()> {
    submit(site, slot, Input::Decline { user: user.id, excuse }).await
}

/// Closes a table if its seat is still free. Unlike calling it off, this never ends a game.
pub(crate) async fn withdraw(site: &Arc<Site>, slot: &Arc<Slot>) -> Result<()> {
    site.store.write(sql!("DELETE FROM seeks WHERE game = $1", &slot.id)).await?;
    submit(site, slot, Input::Tick).await
}

/// Gives a table an input. It is seen through even if the caller stops waiting.
pub(super) async fn submit(site: &Arc<Site>, slot: &Arc<Slot>, input: Input) -> Result<()> {
    let (site, slot) = (site.clone(), slot.clone());
    detached(async move { see_through(&site, &slot, input).await }).await
}

async fn detached(work: impl Future<Output = Result<()>> + Send + 'static) -> Result<()> {
    let finished = tokio::spawn(work).await;
    finished.unwrap_or_else(|_| Err(Problem::unavailable("The server failed at that command.")))
}

enum Attempt {
    Answered(Result<()>),
    /// Nothing came of it, but the cache may have been behind another node.
    Unchanged(Result<()>),
    Collided,
    /// Time seems to have run out, but a node that has gone quiet may be the cause.
    TooEarly,
}

async fn see_through(site: &Arc<Site>, slot: &Arc<Slot>, input: Input) -> Result<()> {
    let arrived = site.pulse.certain_now(&site.store).await?;
    let mut cache_is_sure = !site.store.is_shared() || matches!(input, Input::Tick);
    for _ in 0..MOST_TRIES {
        match attempt(site, slot, &input, arrived).await? {
            Attempt::Answered(answer) => return answer,
            Attempt::Unchanged(answer) if cache_is_sure => return answer,
            Attempt::Unchanged(_) => {
                slot.doubt();
                cache_is_sure = true;
            }
            Attempt::Collided => slot.wake(),
            Attempt::TooEarly if matches!(input, Input::Tick) => return Ok(()),
            Attempt::TooEarly => {
                Box::pin(tokio::time::sleep(HORIZON_POLL)).await;
                slot.doubt();
            }
        }
    }
    Err(Problem::unavailable("The table is busy. Try again."))
}

async fn attempt(
    site: &Arc<Site>,
    slot: &Arc<Slot>,
    input: &Input,
    arrived: Ms,
) -> Result<Attempt> {
    let mut cell = slot.cell.lock().await;
    let mut cached = slot.take(site, &mut cell).await?;
    let table = &mut cached.table;
    // An outage since the command arrived has turned site time back.
    let now = arrived.min(site.pulse.now());
    let unsure = |end: Ms| site.pulse.horizon() < end && end <= now;
    if table.earliest_end().is_some_and(unsure) && !matches!(input, Input::Stranded { .. }) {
        slot.put(&mut cell, cached);
        return Ok(Attempt::TooEarly);
    }
    let outages = site.pulse.outages();
    let mut moment = moment(site, table, now, &outages).await?;
    if table.settings.draft.is_some() && !table.is_under_way() {
        moment.supplies = Box::pin(draft::supplies_at(site, table, input)).await?;
    }
    let decision = table.handle(input, moment.clone());
    let deadline = table.deadline(&moment);
    let attempt = match decision.entry {
        Some(entry) => {
            if !commit(site, table, entry, deadline).await.inspect_err(|_| slot.wake())? {
                return Ok(Attempt::Collided);
            }
            Attempt::Answered(decision.answer)
        }
        None => {
            if let (Input::Tick, Some(deadline)) = (input, deadline) {
                let postpone = "UPDATE live SET deadline = $3 WHERE game = $1 AND seq <= $2";
                Box::pin(site.store.write(sql!(postpone, &table.id, table.seq, deadline))).await?;
            }
            Attempt::Unchanged(decision.answer)
        }
    };
    zen::consider(site, slot, table);
    let advanced = table.seq != slot.seq();
    slot.put(&mut cell, cached);
    drop(cell);
    if advanced {
        slot.wake();
    }
    Ok(attempt)
}

async fn moment<'a>(
    site: &Site,
    table: &Table,
    now: Ms,
    outages: &'a [Outage],
) -> Result<Moment<'a>> {
    let mut moment = Moment::at(now, outages);
    if table.needs_presence(&moment) {
        moment.seen = Box::pin(presence::seen(site, table)).await?;
    }
    if table.phase == Phase::Open {
        // A table that has started has no seek either, but then this node's entry collides.
        let seek = sql!("SELECT created_at FROM seeks WHERE game = $1", &table.id);
        moment.withdrawn = Box::pin(site.store.look_up::<(i64,)>(seek)).await?.is_empty();
    }
    Ok(moment)
}

/// Stores and announces an entry. Returns false if another writer was first.
async fn commit(
    site: &Arc<Site>,
    table: &mut Table,
    mut entry: Entry,
    deadline: Option<Ms>,
) -> Result<bool> {
    let guards = match entry.ends_a_rated_game() {
        true => Box::pin(add_ratings(site, table, &mut entry)).await?,
        false => Vec::new(),
    };
    let mut write = log::append(table, &entry, deadline);
    write.statements.splice(..0, guards);
    let mut rematch = None;
    if let Some(Event::Rematched { id }) = entry.events.last() {
        // Boxed, as every move would otherwise have room for a second table.
        let mut fresh = Box::new(Box::pin(opening::rematch(site, table, id)).await?);
        write.extend(std::mem::take(&mut fresh.write));
        rematch = Some(fresh);
    }
    match site.store.write(write).await {
        Err(StoreError::Conflict) => return Ok(false),
        stored => stored?,
    }
    if let Some(fresh) = rematch {
        fresh.announce(site);
    }
    site.metrics.count_entry(&entry);
    announce_lists(site, table, log::changes_outline(&entry));
    site.bus.publish(|| Hint::Entry { game: table.id.clone(), seq: table.seq, entry });
    Ok(true)
}

/// Puts the players' new ratings in a game's last entry. The guards that it returns make the write
/// collide if another game has changed one of them meanwhile.
async fn add_ratings(site: &Site, table: &mut Table, entry: &mut Entry) -> Result<Vec<Statement>> {
    let (mut present, mut guards) = ([0; 2], Vec::new());
    for side in Side::BOTH {
        let Some(person) = table.person(side) else { continue };
        let query = sql!("SELECT rating FROM users WHERE id = $1", person.id);
        let stored = site.store.column::<i64>(query).await?.pop();
        present[side] = stored.map_or(person.rating, |rating| rating as i32);
        let unchanged = "UPDATE users SET rating = $2 WHERE id = $1 AND rating = $2";
        guards.extend(stored.map(|rating| sql!(unchanged, person.id, rating).guard()));
    }
    table.add_ratings(entry, present);
    Ok(guards)
}

/// Tells those whose lists show this table.
pub(super) fn announce_lists(site: &Site, table: &Table, outline_changed: bool) {
    for user in table.users() {
        site.announce(Hint::Changed(Topic::User(user)));
    }
    if outline_changed {
        site.announce(Hint::Changed(Topic::Lobby));
        if let Some(code) = &table.settings.arena {
            site.announce(Hint::Changed(Topic::Arena(code.clone())));
        }
    }
}
