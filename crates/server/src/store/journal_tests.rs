//! The journal against a plain list of what was committed.

use std::time::{Duration, Instant};

use super::journal::Journal;
use super::{Append, Store, StoreError, json, sql, sqlite};
use crate::table::{Entry, Event};

const GAMES: usize = 5;

fn entry(at: i64) -> Entry {
    Entry { at, events: vec![Event::Moved { uci: "\"\n".into(), clock: None }] }
}

/// Each game's entries, by their times.
type Model = [Vec<i64>; GAMES];

async fn assert_holds(store: &Store, model: &Model, seed: u64) {
    for (game, times) in model.iter().enumerate() {
        for after in [0, times.len() / 2, times.len()] {
            let read = store.entries(&game.to_string(), after as u32).await.unwrap();
            let expected: Vec<_> = times[after..].iter().copied().map(entry).collect();
            assert_eq!(read, expected, "seed {seed}, game {game}");
        }
    }
}

async fn assert_all_filed(store: &Store, model: &Model, seed: u64) {
    assert_eq!(store.count(sql!("SELECT COUNT(*) FROM journal")).await.unwrap(), 0, "seed {seed}");
    for (game, times) in model.iter().enumerate() {
        let query = sql!("SELECT seq, deadline FROM live WHERE game = $1", game.to_string());
        let expected = times.last().map(|at| (times.len() as i64, *at));
        assert_eq!(store.first(query).await.unwrap(), expected, "seed {seed}, game {game}");
    }
}

#[tokio::test]
async fn no_entry_is_lost_or_doubled_by_collisions_failed_commits_or_crashes() {
    let (mut collisions, mut recovered) = (0, 0);
    for seed in 0..8 {
        let mut rng = fastrand::Rng::with_seed(seed);
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("site");
        let mut store = Store::open_file(&file).await.unwrap();
        let mut journal = Journal::new(store.tails.clone());
        let on = sqlite::open(&file).unwrap();
        on.execute_batch("PRAGMA synchronous = OFF").unwrap();
        let (mut model, mut now) = (Model::default(), Instant::now());
        for at in 0..150 {
            now += Duration::from_millis(rng.u64(..4000));
            let (mut next, mut collides, mut appends) = (model.clone(), false, Vec::new());
            for game in rng.choose_multiple(0..GAMES, 3) {
                let times = &mut next[game];
                let is_stale = !times.is_empty() && rng.u8(..25) == 0;
                collides |= is_stale;
                times.push(at);
                let seq = if is_stale { rng.usize(1..times.len()) } else { times.len() } as u32;
                let (game, body, deadline) = (game.to_string(), json(&entry(at)), Some(at));
                let can_wait = rng.u8(..10) > 0;
                appends.push(Append { game, seq, body, deadline, ply: 0, turn: 0, can_wait });
            }
            on.execute_batch("BEGIN").unwrap();
            let written = journal.write(&on, appends.iter(), now);
            assert_eq!(matches!(written, Err(StoreError::Conflict)), collides, "seed {seed}");
            collisions += u32::from(collides);
            if collides || rng.u8(..10) == 0 {
                on.execute_batch("ROLLBACK").unwrap();
            } else {
                on.execute_batch("COMMIT").unwrap();
                journal.committed(written.unwrap());
                model = next;
            }
            if rng.u8(..40) == 0 {
                store.close().await;
                store = Store::open_file(&file).await.unwrap();
                recovered += store.count(sql!("SELECT COUNT(*) FROM journal")).await.unwrap();
                store.recover().await.unwrap();
                journal = Journal::new(store.tails.clone());
                assert_all_filed(&store, &model, seed).await;
            }
            assert_holds(&store, &model, seed).await;
        }
        let later = now + Duration::from_millis(super::journal::NEAREST_DEADLINE as u64 - 2000);
        journal.committed(journal.write(&on, [].iter(), later).unwrap());
        assert_all_filed(&store, &model, seed).await;
        assert_holds(&store, &model, seed).await;
    }
    assert!(collisions > 0 && recovered > 0);
}

#[tokio::test]
async fn a_damaged_row_is_named_and_kept() {
    let folder = tempfile::tempdir().unwrap();
    let store = Store::open_file(&folder.path().join("site")).await.unwrap();
    store.write(sql!("INSERT INTO journal VALUES (7, 1, '[[')")).await.unwrap();
    let said = store.recover().await.unwrap_err().to_string();
    assert!(said.contains("row 7 of the table `journal` is damaged"), "{said}");
    assert_eq!(store.count(sql!("SELECT COUNT(*) FROM journal")).await.unwrap(), 1);
}
