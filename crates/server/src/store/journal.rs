//! SQLite's short cut for moves.
//!
//! `events` keeps each game together, so the moves of a thousand games rewrite a thousand pages.
//! At the end of `journal` they share a few. They are as safe there as anywhere, and are filed
//! later, all of a game's at once. Until then, readers find them in memory.

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::{Duration, Instant};

use foldhash::{HashMap, HashSet};
use parking_lot::RwLock;
use rusqlite::{Connection, OptionalExtension};

use super::{Append, Statement, Store, StoreError, StoreResult, rows, sql};
use crate::table::ENTRY_VERSION;
use crate::time::{Ms, SECOND};

/// A move is filed by the first commit after this. A server commits at least once a second.
const KEPT_FOR: Duration = Duration::from_secs(20);
/// From then on each commit files one tail early, so that those which began together, as after a
/// restart, do not all hold up the same moves.
const RIPE_AFTER: Duration = Duration::from_secs(12);
/// A move that sets a nearer deadline is filed at once.
pub(super) const NEAREST_DEADLINE: Ms = 25 * SECOND;

impl Store {
    /// Files all that is in the journal, on either database. No server may be keeping tails.
    pub async fn recover(&self) -> StoreResult<()> {
        let query = "SELECT place, version, entries FROM journal ORDER BY place LIMIT 500";
        loop {
            let commits: Vec<(i64, i64, String)> = self.all(sql!(query)).await?;
            let Some(commits) = commits.chunk_by(|a, b| a.1 == b.1).next() else { return Ok(()) };
            self.write(filing(commits)?).await?;
        }
    }
}

/// Files commits of one version, game by game, which rewrites each page once.
fn filing(commits: &[(i64, i64, String)]) -> StoreResult<Vec<Statement>> {
    let (mut entries, mut last_place, mut version) = (Vec::new(), 0, 0);
    for commit in commits {
        (last_place, version) = (commit.0, commit.1);
        let read = serde_json::from_str::<Vec<(String, u32, String, Ms, u32, u8)>>(&commit.2);
        entries.extend(read.map_err(|cause| {
            StoreError::Failed(format!(
                "row {last_place} of the table `journal` is damaged: {cause}"
            ))
        })?);
    }
    entries.sort_unstable();
    let newest = entries.chunk_by(|a, b| a.0 == b.0).filter_map(<[_]>::last);
    Ok(vec![
        sql!(
            "INSERT INTO events (game, seq, version, body)
             SELECT value ->> 0, CAST(value ->> 1 AS BIGINT), $2, value ->> 2 FROM ROWS
             WHERE (SELECT seq FROM live WHERE game = value ->> 0) < CAST(value ->> 1 AS BIGINT)",
            rows(entries.iter().map(|(game, seq, body, ..)| (game, seq, body))),
            version,
        ),
        sql!(
            "INSERT INTO live (game, seq, deadline, ply, turn)
             SELECT value ->> 0, CAST(value ->> 1 AS BIGINT), CAST(value ->> 3 AS BIGINT),
                 CAST(value ->> 4 AS BIGINT), CAST(value ->> 5 AS BIGINT) FROM ROWS
             WHERE (SELECT seq FROM live WHERE game = value ->> 0) < CAST(value ->> 1 AS BIGINT)
             ON CONFLICT (game) DO UPDATE SET seq = excluded.seq, deadline = excluded.deadline,
                 ply = excluded.ply, turn = excluded.turn",
            rows(newest),
        ),
        sql!("DELETE FROM journal WHERE place <= $1", last_place),
    ])
}

/// A game's row in `live`.
#[derive(Clone, Copy)]
pub(super) struct Standing {
    pub seq: u32,
    deadline: Ms,
    pub ply: u32,
    pub turn: u8,
}

impl Append {
    fn standing(&self) -> Option<Standing> {
        Some(Standing { seq: self.seq, deadline: self.deadline?, ply: self.ply, turn: self.turn })
    }
}

/// The entries of one game that are only in the journal.
#[derive(Clone)]
pub(super) struct Tail {
    first_place: i64,
    first_seq: u32,
    /// One a line.
    bodies: String,
    standing: Standing,
}

impl Tail {
    pub fn entries(&self) -> impl Iterator<Item = (u32, &str)> {
        (self.first_seq..).zip(self.bodies.lines())
    }
}

#[derive(Default)]
pub(super) struct Tails(RwLock<HashMap<String, Tail>>);

impl Tails {
    pub fn of(&self, game: &str) -> Option<Tail> {
        self.0.read().get(game).cloned()
    }

    pub fn standing(&self, game: &str) -> Option<Standing> {
        self.0.read().get(game).map(|tail| tail.standing)
    }
}

/// The writer's side of it.
pub(super) struct Journal {
    tails: Arc<Tails>,
    /// When and where each tail began, oldest first. Some have been filed since.
    beginnings: VecDeque<(Instant, i64, String)>,
}

/// What a transaction does to the tails, if it is committed.
pub(super) struct Changes<'a> {
    now: Instant,
    kept: Vec<(&'a Append, Standing)>,
    /// The journal's row for those.
    place: i64,
    filed: HashSet<String>,
    /// How many of the beginnings are done with.
    due: usize,
}

impl Journal {
    pub fn new(tails: Arc<Tails>) -> Journal {
        Journal { tails, beginnings: VecDeque::new() }
    }

    /// Stores entries, and files the tails that are due. Memory is left as it is.
    pub fn write<'a>(
        &self,
        on: &Connection,
        appends: impl Iterator<Item = &'a Append>,
        now: Instant,
    ) -> StoreResult<Changes<'a>> {
        let tails = self.tails.0.read();
        let older = |age| self.beginnings.partition_point(|(began, ..)| *began + age <= now);
        let due = older(RIPE_AFTER).min(older(KEPT_FOR) + 1);
        let mut changes =
            Changes { now, kept: Vec::new(), place: 0, filed: HashSet::default(), due };
        for (_, place, game) in self.beginnings.range(..due) {
            if let Some(tail) = tails.get(game).filter(|tail| tail.first_place == *place) {
                file(on, game, tail.entries(), Some(tail.standing))?;
                changes.filed.insert(game.clone());
            }
        }
        if due > 0 {
            // No tail that is left began before it.
            let oldest = self.beginnings.get(due).map_or(i64::MAX, |(_, place, _)| *place);
            on.prepare_cached("DELETE FROM journal WHERE place < ?1")?.execute([oldest])?;
        }
        let mut games = HashSet::default();
        for append in appends {
            let Append { game, seq, body, .. } = append;
            if !games.insert(game) {
                return Err(StoreError::Conflict);
            }
            let tail = tails.get(game).filter(|_| !changes.filed.contains(game));
            match append.standing() {
                // The journal has no key to collide on, so any doubt is left to that of `events`.
                Some(standing) if append.can_wait && last_seq(on, game, tail)? == Some(seq - 1) => {
                    changes.kept.push((append, standing));
                }
                standing => {
                    let earlier = tail.into_iter().flat_map(Tail::entries);
                    file(on, game, earlier.chain([(*seq, body.as_str())]), standing)?;
                    changes.filed.extend(tail.map(|_| game.clone()));
                }
            }
        }
        if !changes.kept.is_empty() {
            let entries = rows(changes.kept.iter().map(|(append, standing)| {
                (&append.game, append.seq, &append.body, standing.deadline, append.ply, append.turn)
            }));
            let mut keep = on.prepare_cached("INSERT INTO journal VALUES (NULL, ?1, ?2)")?;
            changes.place = keep.insert((ENTRY_VERSION, entries))?;
        }
        Ok(changes)
    }

    pub fn committed(&mut self, changes: Changes) {
        let mut tails = self.tails.0.write();
        self.beginnings.drain(..changes.due);
        for game in &changes.filed {
            tails.remove(game);
        }
        let place = changes.place;
        for (Append { game, seq, body, .. }, standing) in changes.kept {
            if let Some(tail) = tails.get_mut(game) {
                tail.bodies.extend(["\n", body]);
                tail.standing = standing;
            } else {
                let bodies = body.clone();
                tails.insert(
                    game.clone(),
                    Tail { first_place: place, first_seq: *seq, bodies, standing },
                );
                self.beginnings.push_back((changes.now, place, game.clone()));
            }
        }
    }
}

fn last_seq(on: &Connection, game: &str, tail: Option<&Tail>) -> rusqlite::Result<Option<u32>> {
    if let Some(tail) = tail {
        return Ok(Some(tail.standing.seq));
    }
    let mut query = on.prepare_cached("SELECT seq FROM live WHERE game = ?1")?;
    query.query_row([game], |row| row.get(0)).optional()
}

fn file<'a>(
    on: &Connection,
    game: &str,
    entries: impl Iterator<Item = (u32, &'a str)>,
    standing: Option<Standing>,
) -> rusqlite::Result<()> {
    let mut insert = on.prepare_cached("INSERT INTO events VALUES (?1, ?2, ?3, ?4)")?;
    for (seq, body) in entries {
        insert.execute((game, seq, ENTRY_VERSION, body))?;
    }
    if let Some(Standing { seq, deadline, ply, turn }) = standing {
        let save = "INSERT INTO live VALUES (?1, ?2, ?3, ?4, ?5)
                    ON CONFLICT (game) DO UPDATE SET seq = ?2, deadline = ?3, ply = ?4, turn = ?5";
        on.prepare_cached(save)?.execute((game, seq, deadline, ply, turn))?;
    }
    Ok(())
}
