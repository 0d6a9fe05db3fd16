//! A club night: its host, its entrants and its standings. `pairing` makes its games.

use std::cmp::Reverse;

use super::accounts::User;
use super::hub::{Hint, Topic};
use super::limits::Allowance;
use super::{Site, accounts, lobby, opening};
use crate::ids::{self, UserId};
use crate::problem::{Result, plain_line};
use crate::protocol::{ArenaPhase, ArenaView, NewArena, Problem, Standing};
use crate::store::{Statement, StoreResult, sql};
use crate::time::{self, MINUTE, Ms};

const MOST_ENTRANTS: i64 = 500;

struct Arena {
    code: String,
    name: String,
    game: String,
    clock: String,
    minutes: i64,
    host: UserId,
    phase: ArenaPhase,
    left_ms: Ms,
}

async fn find(site: &Site, code: &str) -> Result<Arena> {
    let code = code.trim().to_ascii_uppercase();
    let query = "SELECT name, variant, clock, minutes, host, ends FROM arenas WHERE code = $1";
    let row = match ids::is_arena_code(&code) {
        true => site.store.first(sql!(query, &code)).await?,
        false => None,
    };
    let (name, game, clock, minutes, host, ends): (_, _, _, i64, _, Ms) =
        row.ok_or_else(|| Problem::not_found("No arena has that code."))?;
    let (phase, left_ms) = match ends - site.pulse.now() {
        _ if ends == 0 => (ArenaPhase::Gathering, minutes * MINUTE),
        left if left > 0 => (ArenaPhase::Running, left),
        _ => (ArenaPhase::Over, 0),
    };
    Ok(Arena { code, name, game, clock, minutes, host, phase, left_ms })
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
    let code = ids::arena_code(&ids::seed(host.id, wanted.key.as_deref()));
    let save = sql!(
        "INSERT INTO arenas (code, name, variant, clock, minutes, host, created_at, ends)
         VALUES ($1, $2, $3, $4, $5, $6, $7, 0) ON CONFLICT DO NOTHING",
        &code,
        name,
        variant.id(),
        clock,
        wanted.minutes,
        host.id,
        time::date(),
    );
    site.store.write(save).await?;
    if find(site, &code).await?.host != host.id {
        return Err(Problem::conflict("That code is taken. Open the form again."));
    }
    view(site, &code).await
}

async fn change(site: &Site, arena: &Arena, statement: Statement) -> Result<ArenaView> {
    site.store.write(statement).await?;
    site.announce(Hint::Changed(Topic::Arena(arena.code.clone())));
    view(site, &arena.code).await
}

pub(crate) async fn start(site: &Site, user: &User, code: &str) -> Result<ArenaView> {
    let arena = find(site, code).await?;
    if arena.host != user.id {
        return Err(Problem::forbidden("Only its host can start an arena."));
    }
    let ends = site.pulse.now() + arena.minutes * MINUTE;
    let start = sql!("UPDATE arenas SET ends = $2 WHERE code = $1 AND ends = 0", &arena.code, ends);
    change(site, &arena, start).await
}

pub(crate) async fn join(site: &Site, user: &User, code: &str) -> Result<ArenaView> {
    let arena = find(site, code).await?;
    if arena.phase == ArenaPhase::Over {
        return Err(Problem::conflict("This arena is over."));
    }
    let others = "SELECT COUNT(*) FROM entrants WHERE arena = $1 AND user_id <> $2";
    if site.store.count(sql!(others, &arena.code, user.id)).await? >= MOST_ENTRANTS {
        return Err(Problem::conflict("This arena has its 500 players."));
    }
    let join = sql!(
        "INSERT INTO entrants (arena, user_id, paused, game, wins, draws, losses, whites,
             last_side, last_opponent, free_since) VALUES ($1, $2, 0, '', 0, 0, 0, 0, 0, 0, $3)
         ON CONFLICT (arena, user_id) DO UPDATE SET paused = 0",
        &arena.code,
        user.id,
        site.pulse.now(),
    );
    change(site, &arena, join).await
}

pub(crate) async fn pause(site: &Site, user: &User, code: &str) -> Result<ArenaView> {
    let arena = find(site, code).await?;
    let pause = "UPDATE entrants SET paused = 1 WHERE arena = $1 AND user_id = $2";
    change(site, &arena, sql!(pause, &arena.code, user.id)).await
}

pub(crate) async fn view(site: &Site, code: &str) -> Result<ArenaView> {
    let Arena { code, name, game, clock, minutes, host, phase, left_ms } = find(site, code).await?;
    let tables = "SELECT DISTINCT game FROM entrants WHERE arena = $1 AND game <> '' ORDER BY game";
    Ok(ArenaView {
        host: accounts::names(&site.store, &[host]).await?.of(host).to_owned(),
        standings: standings(site, &code).await?,
        tables: lobby::summaries(site, sql!(tables, &code)).await?,
        minutes: minutes as u32,
        code,
        name,
        game,
        clock,
        phase,
        left_ms,
    })
}

async fn standings(site: &Site, code: &str) -> StoreResult<Vec<Standing>> {
    type Row = (UserId, String, String, i64, i64, String, i64, i64, i64);
    let query = "SELECT id, name, kind, rating, paused, game, wins, draws, losses
                 FROM entrants JOIN users ON users.id = user_id
                 WHERE arena = $1 AND banned = 0 ORDER BY name_key";
    let standing = |(id, name, kind, rating, paused, game, wins, draws, losses): Row| Standing {
        player: User::from((id, name, kind, rating)).player(),
        points: 2 * wins + draws,
        wins,
        draws,
        losses,
        paused: paused != 0,
        table: Some(game).filter(|game| !game.is_empty()),
    };
    let mut all: Vec<_> =
        site.store.all(sql!(query, code)).await?.into_iter().map(standing).collect();
    all.sort_by_key(|standing| (Reverse((standing.points, standing.wins)), standing.losses));
    Ok(all)
}
