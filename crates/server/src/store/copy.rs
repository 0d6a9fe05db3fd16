//! Copying a whole site between databases, for backups, restores and moves.

use std::path::Path;

use futures_util::TryStreamExt;
use sqlx::any::AnyRow;
use sqlx::{AnyConnection, AssertSqlSafe, Column, Row, ValueRef};

use super::statement::bind;
use super::{Argument, MIGRATIONS, Store, StoreError, StoreResult, sql};

const ROWS_AT_ONCE: usize = 50;

/// These describe running servers, and mean nothing in a copy.
const NOT_COPIED: [&str; 3] = ["nodes", "presence", "attempts"];

fn table_names() -> impl Iterator<Item = &'static str> {
    let lines = MIGRATIONS.iter().flat_map(|(_, text)| text.lines());
    let names = lines.filter_map(|line| line.strip_prefix("CREATE TABLE ")?.split(' ').next());
    names.filter(|name| !NOT_COPIED.contains(name))
}

impl Store {
    /// Opens a file that must already hold a site, where opening any other would make one.
    pub async fn open_backup(file: &Path) -> StoreResult<Store> {
        let store = Store::open_file(file).await?;
        let used = "SELECT (SELECT COUNT(*) FROM users) + (SELECT beat FROM pulse)";
        match store.count(sql!(used)).await? {
            0 => Err(StoreError::Failed("it holds no site".into())),
            _ => Ok(store),
        }
    }

    pub async fn copy_to_file(&self, file: &Path) -> StoreResult<i64> {
        let target = Store::open_file(file).await?;
        let copied = self.copy_to(&target).await;
        target.close().await;
        copied
    }

    /// Copies one moment's state of a site, which may be running, into one that has never run.
    /// Returns the number of games.
    pub async fn copy_to(&self, target: &Store) -> StoreResult<i64> {
        let used = "SELECT (SELECT COUNT(*) FROM users) + (SELECT COUNT(*) FROM nodes)";
        if target.count(sql!(used)).await? > 0 {
            return Err(StoreError::Failed("the target is already in use by a site".into()));
        }
        let snapshot = match self.is_shared() {
            true => "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY",
            false => "BEGIN",
        };
        let mut reading = self.pool.begin_with(snapshot).await?;
        let mut writing = target.pool.begin().await?;
        sqlx::query("DELETE FROM pulse").execute(&mut *writing).await?;
        sqlx::query("DELETE FROM rules").execute(&mut *writing).await?;
        for table in table_names() {
            copy_table(table, &mut reading, &mut writing).await?;
        }
        writing.commit().await?;
        target.recover().await?;
        target.count(sql!("SELECT COUNT(*) FROM games")).await
    }
}

async fn copy_table(
    table: &str,
    from: &mut AnyConnection,
    to: &mut AnyConnection,
) -> sqlx::Result<()> {
    let mut rows = sqlx::query(AssertSqlSafe(format!("SELECT * FROM {table}"))).fetch(from);
    let mut batch = Vec::new();
    while let Some(row) = rows.try_next().await? {
        batch.push(row);
        if batch.len() == ROWS_AT_ONCE {
            insert(table, &std::mem::take(&mut batch), to).await?;
        }
    }
    insert(table, &batch, to).await
}

async fn insert(table: &str, rows: &[AnyRow], to: &mut AnyConnection) -> sqlx::Result<()> {
    let Some(first) = rows.first() else { return Ok(()) };
    let columns: Vec<_> = first.columns().iter().map(Column::name).collect();
    let mut arguments = Vec::new();
    let mut tuples = Vec::new();
    for row in rows {
        let cells = (0..columns.len()).map(|index| placeholder(row, index, &mut arguments));
        tuples.push(format!("({})", cells.collect::<sqlx::Result<Vec<_>>>()?.join(", ")));
    }
    let text = format!("INSERT INTO {table} ({}) VALUES {}", columns.join(", "), tuples.join(", "));
    sqlx::query_with(AssertSqlSafe(text), bind(&arguments)?).execute(to).await.map(drop)
}

fn placeholder(row: &AnyRow, index: usize, arguments: &mut Vec<Argument>) -> sqlx::Result<String> {
    if row.try_get_raw(index)?.is_null() {
        return Ok("NULL".to_owned());
    }
    let text = || row.try_get(index).map(Argument::Text);
    arguments.push(row.try_get(index).map(Argument::Integer).or_else(|_| text())?);
    Ok(format!("${}", arguments.len()))
}
