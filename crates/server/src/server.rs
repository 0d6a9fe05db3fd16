//! Starting and stopping.

use std::fs::File;
use std::net::{SocketAddr, TcpListener};
use std::sync::Arc;
use std::time::Duration;

use axum::serve::ListenerExt;
use futures_util::future::BoxFuture;
use tokio::task::JoinHandle;

use crate::games::Games;
use crate::games::tables::Tables;
use crate::node::{Node, nats};
use crate::puzzles::Puzzles;
use crate::store::{self, Store};
use crate::transport::{self, Site};
use crate::workshop::Workshop;
use crate::zen::Pool;
use crate::{Config, Error, Storage, jobs};

/// How long a stop waits for requests that are under way.
const PATIENCE: Duration = Duration::from_secs(3);

/// A site whose data is open and whose clocks are running.
pub struct Server {
    site: Arc<Site>,
    _folder_lock: Option<File>,
}

// An `async fn` is compiled by the crate that awaits it, with all that it spawns. These hand their
// work to boxed futures, so that the site is compiled once, and as this crate is optimised.
impl Server {
    /// Opens the data, creating or migrating it as needed.
    pub async fn open(config: Config) -> Result<Server, Error> {
        Server::opening(config).await
    }

    /// Serves until `stop` completes, then finishes what is under way and closes the data.
    pub async fn serve(
        self,
        listener: TcpListener,
        stop: impl Future<Output = ()>,
    ) -> std::io::Result<()> {
        let serving = self.listen(listener)?;
        stop.await;
        self.stopping(serving).await;
        Ok(())
    }

    #[inline(never)]
    fn opening(config: Config) -> BoxFuture<'static, Result<Server, Error>> {
        Box::pin(async move {
            let folder_lock = match &config.storage {
                Storage::Folder(folder) => Some(store::lock(folder)?),
                Storage::Postgres(_) => None,
            };
            raise_file_limit();
            let store = Store::open(&config.storage).await;
            let store = store.map_err(|cause| config.storage.cannot_open(cause))?;
            Ok(Server { site: start(config, store).await?, _folder_lock: folder_lock })
        })
    }

    fn listen(&self, listener: TcpListener) -> std::io::Result<JoinHandle<std::io::Result<()>>> {
        listener.set_nonblocking(true)?;
        let listener = tokio::net::TcpListener::from_std(listener)?.tap_io(|stream| {
            // A connection that refuses an option still works, only with more delay.
            let _ = stream.set_nodelay(true);
            // A client's only sign of life on a stream is that it acknowledges what is sent.
            #[cfg(target_os = "linux")]
            let _ = socket2::SockRef::from(&*stream).set_tcp_user_timeout(Some(
                Duration::from_millis(crate::table::CONNECTED_FOR.unsigned_abs()),
            ));
        });
        let site = self.site.clone();
        let routes = transport::routes(&site).into_make_service_with_connect_info::<SocketAddr>();
        let serving = axum::serve(listener, routes)
            .with_graceful_shutdown(async move { site.node.stopped().await });
        Ok(tokio::spawn(serving.into_future()))
    }

    #[inline(never)]
    fn stopping(self, serving: JoinHandle<std::io::Result<()>>) -> BoxFuture<'static, ()> {
        Box::pin(async move {
            // Named whole, so that the folder stays locked until the data is closed.
            let server = self;
            let node = &server.site.node;
            tracing::info!("stopping");
            node.stop();
            let finishing = async {
                let _ = serving.await;
                node.connections.emptied().await;
                node.store.close().await;
            };
            if tokio::time::timeout(PATIENCE, finishing).await.is_err() {
                tracing::warn!("stopped without waiting for every connection");
            }
        })
    }
}

/// Puts the subjects together, and sets their jobs going.
async fn start(config: Config, store: Store) -> Result<Arc<Site>, Error> {
    let zen = Arc::new(Pool::new(config.zen_threads, config.nets.clone()));
    let tables = Arc::new(Tables::default());
    let node = Arc::new(Node::new(config, store, tables.clone()));
    let workshop = Arc::new(Workshop::new(node.clone()));
    let games = Arc::new(Games::new(node.clone(), workshop.clone(), zen, tables));
    nats::start(&node).await?;
    jobs::start(&games).await?;
    let puzzles = Arc::new(Puzzles::new(games.clone()));
    Ok(Arc::new(Site { node, workshop, games, puzzles, arenas: Default::default() }))
}

/// The usual soft limit of 1,024 open files would be the limit on sockets.
fn raise_file_limit() {
    #[cfg(unix)]
    {
        use rustix::process::{Resource, getrlimit, setrlimit};
        let mut limit = getrlimit(Resource::Nofile);
        limit.current = limit.maximum;
        if let Err(error) = setrlimit(Resource::Nofile, limit) {
            tracing::debug!(%error, "could not raise the limit on open files");
        }
    }
}
