//! Making tables: seeks, challenges, quick pairing, games against Zen and rematches.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use khagan_rules::{Game, Side, Variant};

use super::accounts::{self, User};
use super::limits::Allowance;
use super::tables::{self, Cached};
use super::{Site, designs, draft, lobby, play, zen};
use crate::ids::{self, UserId};
use crate::problem::Result;
use crate::protocol::{
    Command, NewTable, Opponent, Phase, PlayerKind, Problem, ProblemCode, Settings, TableKind,
};
use crate::store::{StoreError, Write, log, sql};
use crate::table::{Moment, Opening, Outline, Seat, Table, TimeControl};
use crate::time;

const MOST_OPEN_TABLES: i64 = 100;
const MOST_REPLACED: usize = 8;

/// A table that is not yet stored.
pub(super) struct Fresh {
    table: Table,
    pub write: Write,
}

/// Who sits down at a new table, and on what terms.
pub(super) struct Plan<'a> {
    pub id: &'a str,
    pub variant: &'a Variant,
    pub settings: Settings,
    pub seats: [Option<Seat>; 2],
    pub invited: Option<UserId>,
}

impl Fresh {
    pub async fn new(site: &Site, plan: Plan<'_>) -> Result<Fresh> {
        let Plan { id, variant, settings, seats, invited } = plan;
        site.rulebook.pin(&site.store, variant).await?;
        let now = site.pulse.certain_now(&site.store).await?;
        let mut moment = Moment::at(now, &[]);
        if settings.draft.is_some() && seats.iter().all(Option::is_some) {
            let rules = variant.rules(&settings.options).map_err(Problem::invalid)?;
            let people = seats.iter().filter_map(|seat| Some((*seat)?.person()?.id)).collect();
            moment.supplies = draft::supplies(site, &rules, &settings, people).await?;
        }
        let opening = Opening {
            settings,
            rules: variant.content_hash().to_owned(),
            seats,
            invited,
            created_at: time::date(),
            outage: site.pulse.last_outage().number,
        };
        let (table, entry) = Table::open(id, variant, opening, moment)?;
        let write = log::append(&table, &entry, table.deadline(&Moment::at(now, &[])));
        Ok(Fresh { table, write })
    }

    /// Follows the storing of its write.
    pub fn announce(self, site: &Arc<Site>) {
        site.tables.live.fetch_add(1, Relaxed);
        play::announce_lists(site, &self.table, true);
        let slot = site.tables.slot(&self.table.id);
        zen::consider(site, &slot, &self.table);
        // Anyone who has been quicker has read the table from the log, and may have moved it on.
        if let Ok(mut cell) = slot.cell.try_lock()
            && slot.seq() == 0
        {
            slot.put(&mut cell, Cached::new(self.table));
        }
    }
}

/// Makes a table and returns its id, or the id of the one that the same request has made before.
pub(crate) async fn create(site: &Arc<Site>, user: &User, request: &NewTable) -> Result<String> {
    let variant = &designs::for_table(site, request).await?;
    let mut settings = settings(site, user, variant, request)?;
    let id = ids::table_id(&ids::seed(user.id, request.key.as_deref()));
    admit(site, user, &request.opponent).await?;
    let (mut other, mut invited, mut accounts) = (None, None, !user.is_guest());
    match &request.opponent {
        Opponent::Zen { level } => other = Some(Seat::Zen(*level)),
        Opponent::Local => other = Some(Seat::Person(user.person())),
        Opponent::Named { name } => {
            let named = accounts::named(&site.store, name).await?;
            accounts &= !named.is_guest();
            settings.rated &= named.kind == PlayerKind::Member;
            invited = Some(named.id);
        }
        _ => {}
    }
    if invited == Some(user.id) {
        return Err(Problem::invalid("You cannot challenge yourself."));
    }
    let rules = variant.rules(&settings.options).map_err(Problem::invalid)?;
    settings.draft = draft::settings(&rules, &settings, request.draft, accounts)?;
    let insists = request.draft.is_some_and(|draft| draft.collection.is_some());
    if let Some(draft) = &mut settings.draft {
        draft.opens_for_guest = draft.collection && !insists && request.opponent == Opponent::Quick;
    }
    for key in request.replaces.iter().flatten().take(MOST_REPLACED) {
        close_earlier(site, user, key).await?;
    }
    let mut seats = [other; 2];
    let side = request.side.unwrap_or_else(|| Side::BOTH[fastrand::usize(..2)]);
    seats[side] = Some(Seat::Person(user.person()));
    let plan = Plan { id: &id, variant, settings, seats, invited };
    match request.opponent {
        Opponent::Quick => pair_quickly(site, user, request, plan).await,
        _ => store(site, user, request, plan).await,
    }
}

/// Closes the table that a request with this key has made, if no other person has sat down at it.
async fn close_earlier(site: &Arc<Site>, user: &User, key: &str) -> Result<()> {
    let slot = match tables::find(site, &ids::table_id(&ids::seed(user.id, Some(key)))).await {
        Err(problem) if problem.code == ProblemCode::NotFound => return Ok(()),
        found => found?,
    };
    if slot.lock(site).await?.table.is_online() {
        return play::withdraw(site, &slot).await;
    }
    match play::command(site, &slot, user, Command::CallOff).await {
        // It has been played in another tab.
        Err(problem) if problem.code == ProblemCode::Conflict => Ok(()),
        answer => answer,
    }
}

async fn admit(site: &Site, user: &User, opponent: &Opponent) -> Result<()> {
    if site.tables.live.load(Relaxed) >= site.config.max_tables {
        return Err(Problem::unavailable("The server has no room for another table just now."));
    }
    site.limits.spend(Allowance::Tables, user)?;
    if let Opponent::Zen { .. } = opponent {
        return zen::admit(site, user);
    }
    let query = sql!("SELECT COUNT(*) FROM seeks WHERE user_id = $1", user.id);
    match site.store.look_up(query).await?[..] {
        [(MOST_OPEN_TABLES..,)] => {
            Err(Problem::conflict("You have 100 open tables. Close one first."))
        }
        _ => Ok(()),
    }
}

async fn store(
    site: &Arc<Site>,
    user: &User,
    request: &NewTable,
    plan: Plan<'_>,
) -> Result<String> {
    let mut fresh = Fresh::new(site, plan).await?;
    let id = fresh.table.id.clone();
    // One person may invite two friends, and a program may send the same challenge twice.
    let repeatable = match request.opponent {
        Opponent::Friend => true,
        Opponent::Named { .. } => request.key.is_none(),
        _ => false,
    };
    let terms = log::terms(&fresh.table, request.side, repeatable);
    if fresh.table.phase == Phase::Open {
        fresh.write.statements.push(log::seek(&fresh.table, user.id, &terms));
    }
    match site.store.write(std::mem::take(&mut fresh.write)).await {
        Err(StoreError::Conflict) => {
            let query = "SELECT id FROM games WHERE id = $1
                         UNION ALL SELECT game FROM seeks WHERE user_id = $2 AND terms = $3";
            let earlier = site.store.first(sql!(query, id, user.id, terms)).await?;
            earlier.map(|(id,)| id).ok_or(StoreError::Conflict.into())
        }
        stored => {
            stored?;
            fresh.announce(site);
            Ok(id)
        }
    }
}

/// Checks a request against its game, and fills in the defaults.
fn settings(site: &Site, user: &User, variant: &Variant, request: &NewTable) -> Result<Settings> {
    let kind = match request.opponent {
        Opponent::Anyone | Opponent::Quick => TableKind::Lobby,
        Opponent::Friend => TableKind::Friend,
        Opponent::Named { .. } => TableKind::Challenge,
        Opponent::Zen { .. } => TableKind::Zen,
        Opponent::Local => TableKind::Local,
    };
    let online = !matches!(kind, TableKind::Zen | TableKind::Local);
    let rules = variant.rules(&request.options.clone().unwrap_or_default());
    let rules = rules.map_err(Problem::invalid)?;
    let start = request.fen.as_ref().map(|fen| Game::from_fen(&rules, fen)).transpose();
    let start = start.map_err(Problem::invalid)?.map(|game| game.fen());
    let fen = start.filter(|fen| *fen != Game::new(&rules).fen());
    let can_be_rated = online && fen.is_none() && user.kind == PlayerKind::Member;
    Ok(Settings {
        game: variant.id().to_owned(),
        title: designs::title(variant),
        kind,
        clock: clock(variant, request.clock.as_deref(), online)?,
        rated: request.rated != Some(false) && can_be_rated && site.rulebook.is_built_in(variant),
        fen,
        options: rules.options().clone(),
        arena: None,
        draft: None,
    })
}

/// A clock in its usual spelling, if the game allows it.
pub(super) fn clock(variant: &Variant, wanted: Option<&str>, online: bool) -> Result<String> {
    let info = variant.info();
    let control = TimeControl::parse(wanted.unwrap_or(&info.clocks.default))?;
    let offer = &info.clocks.offer;
    let offered = offer.iter().any(|clock| TimeControl::parse(clock) == Ok(control));
    if online && !offer.is_empty() && !offered {
        let (title, clocks) = (&info.title, offer.join(", "));
        return Err(Problem::invalid(format!("Online, {title} has these clocks: {clocks}.")));
    }
    Ok(control.map_or_else(|| "none".to_owned(), |control| control.to_string()))
}

async fn pair_quickly(
    site: &Arc<Site>,
    user: &User,
    request: &NewTable,
    plan: Plan<'_>,
) -> Result<String> {
    let _one_at_a_time = site.lobby.pairing.lock().await;
    if let Some(id) = site.lobby.paired_before(plan.id) {
        return Ok(id);
    }
    if site.store.count(sql!("SELECT COUNT(*) FROM games WHERE id = $1", plan.id)).await? > 0 {
        return Ok(plan.id.to_owned());
    }
    let (key, wanted) = (plan.id, plan.settings.clone());
    let suits = |open: &Outline| {
        let theirs = &open.settings;
        (&theirs.fen, &theirs.options) == (&wanted.fen, &wanted.options)
            && draft::suits(theirs, &wanted, request.draft)
            && request.rated.is_none_or(|_| theirs.rated == wanted.rated)
            && request.side.is_none_or(|side| open.seats[side].is_none())
    };
    let mut id = join_first(site, user, &wanted, suits).await?;
    if id.is_none() {
        let own = store(site, user, request, plan).await?;
        // Someone may have done the same on another node. Of the two, one gives up their table.
        if site.store.is_shared() {
            id = join_first(site, user, &wanted, |open| open.id < own && suits(open)).await?;
        }
        let Some(_) = id else { return Ok(own) };
        let _ = play::command(site, &site.tables.slot(&own), user, Command::CallOff).await;
    }
    let id = id.unwrap_or_default();
    site.lobby.remember_pairing(key, &id);
    Ok(id)
}

async fn join_first(
    site: &Arc<Site>,
    user: &User,
    wanted: &Settings,
    suits: impl Fn(&Outline) -> bool,
) -> Result<Option<String>> {
    for open in lobby::seeks_like(site, user.id, wanted).await? {
        if suits(&open) {
            let slot = tables::find(site, &open.id).await?;
            if play::command(site, &slot, user, Command::Join).await.is_ok() {
                return Ok(Some(open.id));
            }
        }
    }
    Ok(None)
}

/// The same table again, with the sides changed and today's ratings.
pub(super) async fn rematch(site: &Site, old: &Table, id: &str) -> Result<Fresh> {
    let mut seats = [old.seats[1], old.seats[0]];
    for seat in seats.iter_mut().flatten() {
        if let Seat::Person(person) = seat {
            *person = accounts::by_id(&site.store, person.id).await?.person();
        }
    }
    let settings = old.settings.clone();
    Fresh::new(site, Plan { id, variant: &old.variant, settings, seats, invited: None }).await
}
