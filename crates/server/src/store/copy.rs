//! Copying a whole site, for backups, restores and moves. A copy has its source's format, so the
//! release that wrote the one opens the other. Every call blocks.

use std::fs::File;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::Path;
use std::time::Duration;

use super::connection::{Connection, Transaction, transact};
use super::open::create_private_file;
use super::postgres::{Link, Purpose};
use super::sqlite::{Sqlite, write_ahead_log};
use super::{FILE_NAME, Storage, StoreError, StoreResult, Value, migrations, open, sql};
use crate::ids;

/// These describe running servers, and mean nothing in a copy.
const NOT_COPIED: [&str; 3] = ["nodes", "presence", "attempts"];
/// A running server stores a sign of life within this time.
const SIGN_OF_LIFE: Duration = Duration::from_millis(1500);

/// A site that is open to be copied, in any format up to the present one.
pub(crate) struct Source(Box<dyn Connection>);

impl Source {
    pub fn site(storage: &Storage) -> StoreResult<Source> {
        Source::checked(open::existing(storage)?.0)
    }

    /// A backup, or a server's own file with the write-ahead log that lies beside it.
    pub fn file(file: &Path) -> StoreResult<Source> {
        let mut connection = Sqlite::open_to_read(file)?;
        if migrations::format(&mut connection)? == 0 {
            return Err(StoreError::Failed("it holds no site".into()));
        }
        Source::checked(Box::new(connection))
    }

    fn checked(mut connection: Box<dyn Connection>) -> StoreResult<Source> {
        connection.check()?;
        Ok(Source(connection))
    }

    /// Whether a server is storing signs of life in it. Finding out takes a moment.
    pub fn is_being_served(&mut self) -> StoreResult<bool> {
        let mut beat = || sql!("SELECT beat FROM pulse").number(&mut *self.0);
        let before = beat()?;
        std::thread::sleep(SIGN_OF_LIFE);
        Ok(beat()? != before)
    }

    /// Fills a folder or database that holds no site. Returns the number of games.
    pub fn copy_to(&mut self, target: &Storage) -> StoreResult<i64> {
        match target {
            Storage::Folder(folder) => {
                let file = folder.join(FILE_NAME);
                // SQLite would take a log that was left behind for the new file's own.
                let there = [write_ahead_log(&file), file.clone()];
                match there.iter().rfind(|file| file.metadata().is_ok_and(|about| about.len() > 0))
                {
                    Some(file) => Err(in_use(&file.display())),
                    None => self.copy_to_file(&file),
                }
            }
            Storage::Postgres(url) => {
                let mut target = Link::new(url)?.connection(Purpose::Upkeep)?;
                if migrations::format(&mut target)? > 0 {
                    return Err(in_use(&"the database"));
                }
                copy(&mut *self.0, &mut target)?;
                count_games(&mut target)
            }
        }
    }

    /// Writes a file that is whole, checked and on disk, or none. Returns the number of games.
    pub fn copy_to_file(&mut self, file: &Path) -> StoreResult<i64> {
        let partial = file.with_added_extension(format!("{}.partial", ids::number()));
        create_private_file(&partial)?;
        let written = self.fill(&partial).and_then(|games| {
            std::fs::rename(&partial, file)?;
            sync_folder_of(file);
            Ok(games)
        });
        written.inspect_err(|_| drop(std::fs::remove_file(&partial)))
    }

    fn fill(&mut self, file: &Path) -> StoreResult<i64> {
        let mut target = Sqlite::open(file)?;
        // With no second file, there is none to leave behind.
        target.script("PRAGMA journal_mode = MEMORY")?;
        let written = copy(&mut *self.0, &mut target)?;
        drop(target);
        let mut stored = Sqlite::open_to_read(file)?;
        stored.check()?;
        for (table, sum) in written {
            if read_table(&mut stored, table, |_| Ok(()))? != sum {
                return Err(StoreError::Failed(format!("`{table}` differs when it is read back")));
            }
        }
        count_games(&mut stored)
    }
}

fn in_use(what: &dyn std::fmt::Display) -> StoreError {
    StoreError::Failed(format!("{what} is already in use by a site, and is never overwritten"))
}

fn count_games(on: &mut dyn Connection) -> StoreResult<i64> {
    sql!("SELECT COUNT(*) FROM games").number(on)
}

/// Makes a new name last through a power cut, on the systems that can be asked to.
fn sync_folder_of(file: &Path) {
    let folder = std::path::absolute(file).ok().and_then(|file| File::open(file.parent()?).ok());
    let _ = folder.map(|folder| folder.sync_all());
}

/// Copies one moment's state of a site, which may be running. Returns each table's checksum.
fn copy(
    from: &mut dyn Connection,
    to: &mut dyn Connection,
) -> StoreResult<Vec<(&'static str, u64)>> {
    transact(from, Transaction::Snapshot, |from| {
        let format = migrations::format(from)?;
        transact(to, Transaction::Write, |to| {
            migrations::apply(to, format)?;
            to.script("DELETE FROM pulse")?;
            let mut sums = Vec::new();
            for table in migrations::tables(format) {
                if table == "identity" {
                    let site = sql!("SELECT site FROM identity").number(from)?;
                    sql!("INSERT INTO identity VALUES ($1, $2)", site, ids::number())
                        .execute(to)?;
                } else if !NOT_COPIED.contains(&table) {
                    sums.push((table, copy_table(table, from, to)?));
                }
            }
            Ok(sums)
        })
    })
}

fn copy_table(table: &str, from: &mut dyn Connection, to: &mut dyn Connection) -> StoreResult<u64> {
    let mut batch = Vec::new();
    let sum = read_table(from, table, |row| {
        batch.push(row);
        match batch.len() < to.dialect().rows_at_once {
            true => Ok(()),
            false => insert(to, table, std::mem::take(&mut batch)),
        }
    })?;
    insert(to, table, batch)?;
    Ok(sum)
}

/// Returns a checksum that does not depend on the rows' order.
fn read_table(
    on: &mut dyn Connection,
    table: &str,
    mut take: impl FnMut(Vec<Value>) -> StoreResult<()>,
) -> StoreResult<u64> {
    let mut sum = 0u64;
    on.each_row(&format!("SELECT * FROM {table}"), &[], &mut |row| {
        let mut hasher = DefaultHasher::new();
        row.hash(&mut hasher);
        sum = sum.wrapping_add(hasher.finish());
        take(row)
    })?;
    Ok(sum)
}

fn insert(to: &mut dyn Connection, table: &str, rows: Vec<Vec<Value>>) -> StoreResult<()> {
    if rows.is_empty() {
        return Ok(());
    }
    let mut arguments = Vec::new();
    // To PostgreSQL, even an argument that is NULL has a type.
    let mut placeholder = |value| match value {
        Value::Null => "NULL".to_owned(),
        value => {
            arguments.push(value);
            format!("${}", arguments.len())
        }
    };
    let tuple = |row: Vec<_>| row.into_iter().map(&mut placeholder).collect::<Vec<_>>().join(", ");
    let tuples = rows.into_iter().map(tuple).collect::<Vec<_>>().join("), (");
    to.execute(&format!("INSERT INTO {table} VALUES ({tuples})"), &arguments).map(drop)
}
