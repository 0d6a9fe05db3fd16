//! Long work without the GIL. It gets a thread of its own, as Python's must stay free for Ctrl-C.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use pyo3::prelude::*;

const POLL: Duration = Duration::from_millis(10);
const STACK_BYTES: usize = 16 << 20;

/// Waits for `work`, which must end soon after its flag is set. `watch` is called with each of its
/// reports, and with `None` now and then, and says whether to set the flag. An exception from
/// there or from a signal's handler sets it too, and is raised once the work has ended.
pub fn run<T: Send, Report: Send>(
    py: Python,
    work: impl FnOnce(&AtomicBool, &dyn Fn(Report)) -> T + Send,
    mut watch: impl FnMut(Option<Report>) -> PyResult<bool>,
) -> PyResult<T> {
    let stop = &AtomicBool::new(watch(None)?);
    let (sender, mut receiver) = mpsc::channel();
    std::thread::scope(|scope| {
        let builder = std::thread::Builder::new().name("khagan".into()).stack_size(STACK_BYTES);
        let worker =
            builder.spawn_scoped(scope, move || work(stop, &|report| drop(sender.send(report))))?;
        let watched = loop {
            let receiver = &mut receiver;
            let report = match py.detach(move || receiver.recv_timeout(POLL)) {
                Err(RecvTimeoutError::Disconnected) => break Ok(()),
                report => report.ok(),
            };
            match py.check_signals().and_then(|()| watch(report)) {
                Ok(enough) => stop.fetch_or(enough, Ordering::Relaxed),
                Err(error) => break Err(error),
            };
        };
        stop.store(true, Ordering::Relaxed);
        let done = py.detach(|| worker.join());
        watched.map(|()| done.unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
    })
}
