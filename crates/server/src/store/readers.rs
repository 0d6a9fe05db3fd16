//! Threads that answer queries, each on a connection of its own.

use tokio::sync::oneshot;

use super::connection::Connection;
use super::workers::{Workers, stopped};
use super::{PATIENCE, Row, Statement, StoreError, StoreResult};

type Read = Box<dyn FnOnce(&mut dyn Connection) + Send>;

pub(super) struct Readers(Workers<Read>);

impl Readers {
    pub fn start<C: Connection + 'static>(
        threads: usize,
        connect: impl Fn() -> StoreResult<C>,
    ) -> StoreResult<Readers> {
        let connections = (0..threads).map(|_| connect()).collect::<StoreResult<Vec<_>>>()?;
        let reader = |mut connection: C| {
            move |reads: flume::Receiver<Read>| reads.iter().for_each(|read| read(&mut connection))
        };
        Workers::start("store-reader", connections.into_iter().map(reader)).map(Readers)
    }

    pub async fn read<T: Row>(&self, statement: Statement) -> StoreResult<Vec<T>> {
        let (done, answer) = oneshot::channel();
        let asked = std::time::Instant::now();
        self.0.give(Box::new(move |connection| {
            // Whoever asked may have stopped waiting.
            if done.is_closed() {
                return;
            }
            // While the database is silent, the queue would otherwise grow without end.
            let _ = done.send(match asked.elapsed() < PATIENCE {
                true => statement.query(connection),
                false => Err(StoreError::Failed("a read waited too long".into())),
            });
        }))?;
        answer.await.map_err(|_| stopped())?
    }

    pub async fn close(&self) {
        self.0.close().await;
    }
}
