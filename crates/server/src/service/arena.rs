//! A club night: its host, its entrants and its standings. `pairing` makes its games.

use super::accounts::User;
use super::hub::{Hint, Topic};
use super::limits::Allowance;
use super::{Site, accounts, lobby, opening};
use crate::ids::{self, UserId};
use crate::problem::{Result, plain_line};
use crate::protocol::{ArenaPhase, ArenaSummary, ArenaView, NewArena, Problem, Standing};
use crate::store::Statement;
use crate::store::arenas::{self, Arena, Line};
use crate::table::Names;
use crate::time::{self, MINUTE, Ms};

const MOST_ENTRANTS: i64 = 500;

async fn find(site: &Site, code: &str) -> Result<Arena> {
    let code = code.trim().to_ascii_uppercase();
    let arena = if ids::is_arena_code(&code) { site.store.arena(&code).await? } else { None };
    arena.ok_or_else(|| Problem::not_found("No arena has that code."))
}

/// Its phase, and the time that it has left.
fn progress(site: &Site, arena: &Arena) -> (ArenaPhase, Ms) {
    match arena.ends - site.pulse.now() {
        _ if arena.ends == 0 => (ArenaPhase::Gathering, arena.minutes * MINUTE),
        left if left > 0 => (ArenaPhase::Running, left),
        _ => (ArenaPhase::Over, 0),
    }
}

pub(crate) async fn create(site: &Site, host: &User, wanted: &NewArena) -> Result<ArenaView> {
    let name = plain_line("An arena's name", &wanted.name, 60)?;
    let variant = site.config.catalogue.get(&wanted.game).map_err(Problem::invalid)?;
    let clock = opening::clock(variant, Some(&wanted.clock), true)?;
    if clock == "none" {
        return Err(Problem::invalid("An arena needs a clock."));
    }
    if !(1..=720).contains(&wanted.minutes) {
        return Err(Problem::invalid("An arena lasts from 1 to 720 minutes."));
    }
    site.limits.spend(Allowance::Tables, host)?;
    let arena = Arena {
        code: ids::arena_code(&ids::seed(host.id, wanted.key.as_deref())),
        name: name.to_owned(),
        game: variant.id().to_owned(),
        clock,
        minutes: wanted.minutes.into(),
        host: host.id,
        created_at: time::date(),
        ends: 0,
    };
    let view = change(site, &arena, arenas::save(&arena)).await?;
    if find(site, &arena.code).await?.host != host.id {
        return Err(Problem::conflict("That code is taken. Open the form again."));
    }
    Ok(view)
}

async fn change(site: &Site, arena: &Arena, statement: Statement) -> Result<ArenaView> {
    site.store.write(statement).await?;
    site.announce(Hint::Changed(Topic::Arena(arena.code.clone())));
    view(site, &arena.code).await
}

pub(crate) async fn start(site: &Site, user: &User, code: &str) -> Result<ArenaView> {
    let arena = find(site, code).await?;
    if arena.host != user.id && !view(site, code).await?.host_has_left {
        return Err(Problem::forbidden("Only its host can start an arena."));
    }
    let ends = site.pulse.now() + arena.minutes * MINUTE;
    change(site, &arena, arenas::start(&arena.code, ends)).await
}

pub(crate) async fn join(site: &Site, user: &User, code: &str) -> Result<ArenaView> {
    let arena = find(site, code).await?;
    if progress(site, &arena).0 == ArenaPhase::Over {
        return Err(Problem::conflict("This arena is over."));
    }
    if site.store.other_entrants(&arena.code, user.id).await? >= MOST_ENTRANTS {
        return Err(Problem::conflict("This arena has its 500 players."));
    }
    change(site, &arena, arenas::join(&arena.code, user.id, site.pulse.now())).await
}

pub(crate) async fn pause(site: &Site, user: &User, code: &str) -> Result<ArenaView> {
    let arena = find(site, code).await?;
    change(site, &arena, arenas::pause(&arena.code, user.id)).await
}

/// Those that someone hosts or has entered: the unfinished ones, then the rest, the newest first.
pub(crate) async fn of_user(site: &Site, user: UserId) -> Result<Vec<ArenaSummary>> {
    let summary = |arena: Arena| ArenaSummary {
        phase: progress(site, &arena).0,
        hosting: arena.host == user,
        minutes: arena.minutes as u32,
        code: arena.code,
        name: arena.name,
        game: arena.game,
        clock: arena.clock,
        created_at: arena.created_at,
    };
    let mut all: Vec<_> = site.store.arenas_of(user).await?.into_iter().map(summary).collect();
    all.sort_by_key(|arena| arena.phase == ArenaPhase::Over);
    Ok(all)
}

pub(crate) async fn view(site: &Site, code: &str) -> Result<ArenaView> {
    let arena = find(site, code).await?;
    let (phase, left_ms) = progress(site, &arena);
    let Arena { code, name, game, clock, minutes, host, .. } = arena;
    let names = accounts::names(&site.store, &[host]).await?;
    Ok(ArenaView {
        host: names.of(host).to_owned(),
        host_has_left: names.0.is_empty(),
        standings: site.store.arena_lines(&code).await?.into_iter().map(standing).collect(),
        tables: lobby::summaries(site, arenas::live_tables(&code)).await?,
        minutes: minutes as u32,
        code,
        name,
        game,
        clock,
        phase,
        left_ms,
    })
}

fn standing(Line { user, paused, table, wins, draws, losses }: Line) -> Standing {
    let former = || (0, Names::default().of(0).to_owned(), String::new(), 0);
    let player = User::from(user.unwrap_or_else(former)).player();
    Standing { player, points: 2 * wins + draws, wins, draws, losses, paused, table }
}
