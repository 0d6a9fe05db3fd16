//! A link on loopback that can go silent, as when a cable is pulled.

use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering::SeqCst};

use tokio::net::{TcpListener, TcpStream};
use tokio::runtime::Runtime;

pub struct Proxy {
    pub port: u16,
    /// Odd while the link is silent. A connection works only in the era in which it was made.
    era: Arc<AtomicU32>,
    _runtime: Runtime,
}

impl Proxy {
    pub fn to(port: u16) -> Proxy {
        let mut runtime = tokio::runtime::Builder::new_multi_thread();
        let runtime = runtime.worker_threads(1).enable_all().build().unwrap();
        let listener = runtime.block_on(TcpListener::bind("127.0.0.1:0")).unwrap();
        let (own_port, era) = (listener.local_addr().unwrap().port(), Arc::<AtomicU32>::default());
        let shared = era.clone();
        runtime.spawn(async move {
            while let Ok((near, _)) = listener.accept().await {
                tokio::spawn(carry(near, port, shared.clone()));
            }
        });
        Proxy { port: own_port, era, _runtime: runtime }
    }

    /// From now on nothing passes, and neither end is told.
    pub fn go_silent(&self) {
        self.era.fetch_or(1, SeqCst);
    }

    /// New connections work. The old ones stay silent.
    pub fn come_back(&self) {
        self.era.fetch_add(1, SeqCst);
    }
}

async fn carry(near: TcpStream, port: u16, era: Arc<AtomicU32>) -> std::io::Result<()> {
    let born = era.load(SeqCst);
    let far = TcpStream::connect(("127.0.0.1", port)).await?;
    near.set_nodelay(true).and(far.set_nodelay(true))?;
    let works = || born.is_multiple_of(2) && era.load(SeqCst) == born;
    tokio::select! {
        ended = pass(&near, &far, &works) => ended,
        ended = pass(&far, &near, &works) => ended,
    }
}

async fn pass(from: &TcpStream, to: &TcpStream, works: &impl Fn() -> bool) -> std::io::Result<()> {
    use tokio::io::Interest;
    let mut buffer = vec![0; 16_384];
    loop {
        from.readable().await?;
        if !works() {
            return std::future::pending().await;
        }
        let mut left = match from.try_read(&mut buffer) {
            Ok(0) => return Ok(()),
            Ok(length) => &buffer[..length],
            Err(error) if error.kind() == std::io::ErrorKind::WouldBlock => continue,
            Err(error) => return Err(error),
        };
        while !left.is_empty() {
            left = &left[to.async_io(Interest::WRITABLE, || to.try_write(left)).await?..];
        }
    }
}
