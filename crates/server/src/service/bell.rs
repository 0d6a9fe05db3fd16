//! Tells a table's watchers that it has changed. Every move rings one, so it is lighter than a
//! `watch` channel, which spreads its listeners over eight lists.

use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::SeqCst;

use tokio::sync::Notify;

#[derive(Default)]
pub(super) struct Bell(Arc<Rings>);

#[derive(Default)]
struct Rings {
    count: AtomicU64,
    next: Notify,
}

pub(super) struct Listener {
    rings: Arc<Rings>,
    heard: u64,
}

impl Bell {
    pub fn ring(&self) {
        self.0.count.fetch_add(1, SeqCst);
        self.0.next.notify_waiters();
    }

    pub fn listen(&self) -> Listener {
        Listener { rings: self.0.clone(), heard: self.0.count.load(SeqCst) }
    }

    pub fn has_listeners(&self) -> bool {
        Arc::strong_count(&self.0) > 1
    }
}

impl Listener {
    pub fn catch_up(&mut self) {
        self.heard = self.rings.count.load(SeqCst);
    }

    /// Returns at once if the bell has rung since the last call. Safe to cancel.
    pub async fn rung(&mut self) {
        // First, so that a ring after the check is not missed.
        let next = self.rings.next.notified();
        if self.rings.count.load(SeqCst) == self.heard {
            next.await;
        }
        self.heard = self.rings.count.load(SeqCst);
    }
}

#[cfg(test)]
mod tests {
    use futures_util::FutureExt;

    use super::*;

    #[test]
    fn rings_are_heard_once_whether_or_not_anyone_was_waiting() {
        let bell = Bell::default();
        let mut listener = bell.listen();
        assert!(listener.rung().now_or_never().is_none());
        bell.ring();
        bell.ring();
        assert!(listener.rung().now_or_never().is_some());
        let mut waiting = Box::pin(listener.rung());
        assert!((&mut waiting).now_or_never().is_none());
        bell.ring();
        assert!(waiting.now_or_never().is_some());
        assert!(bell.has_listeners());
        drop(listener);
        assert!(!bell.has_listeners());
    }
}
