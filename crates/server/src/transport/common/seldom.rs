//! A future that is polled only when it has asked to be.

use std::pin::Pin;
use std::sync::Arc;
use std::task::{Context, Poll, Wake, Waker};

use futures_util::FutureExt;
use parking_lot::Mutex;

/// A task polls all that it waits for, whichever woke it. This spares it a poll that is costly, of
/// something that hardly ever happens.
pub(crate) struct Seldom<F> {
    future: F,
    alarm: Arc<Alarm>,
}

/// It holds the task to wake, and nothing once it has rung.
#[derive(Default)]
struct Alarm(Mutex<Option<Waker>>);

impl Wake for Alarm {
    fn wake(self: Arc<Alarm>) {
        let task = self.0.lock().take();
        task.into_iter().for_each(Waker::wake);
    }
}

impl<F> Seldom<F> {
    pub fn new(future: F) -> Seldom<F> {
        Seldom { future, alarm: Arc::default() }
    }
}

impl<F: Future + Unpin> Future for Seldom<F> {
    type Output = F::Output;

    fn poll(mut self: Pin<&mut Self>, context: &mut Context) -> Poll<F::Output> {
        match &mut *self.alarm.0.lock() {
            Some(task) => {
                task.clone_from(context.waker());
                return Poll::Pending;
            }
            rung => *rung = Some(context.waker().clone()),
        }
        let waker = Waker::from(self.alarm.clone());
        self.future.poll_unpin(&mut Context::from_waker(&waker))
    }
}
