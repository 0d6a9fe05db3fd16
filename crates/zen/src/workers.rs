//! Numbered jobs on several threads, with their results gathered on the caller's.

use std::ops::ControlFlow;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc;

/// Does jobs `0..count`, each thread with a `state` of its own, until `gather` breaks off.
/// On one thread the outcome is repeatable.
pub(crate) fn run<S, T: Send, B>(
    threads: usize,
    count: u64,
    state: impl Fn() -> S + Sync,
    job: impl Fn(&mut S, u64) -> T + Sync,
    mut gather: impl FnMut(T) -> ControlFlow<B>,
) -> Option<B> {
    if threads <= 1 {
        let mut state = state();
        return (0..count).try_for_each(|number| gather(job(&mut state, number))).break_value();
    }
    let next = AtomicU64::new(0);
    std::thread::scope(|scope| {
        let (sender, results) = mpsc::sync_channel(threads);
        for _ in 0..threads {
            let (sender, next, state, job) = (sender.clone(), &next, &state, &job);
            scope.spawn(move || {
                let mut state = state();
                let numbers = std::iter::repeat_with(|| next.fetch_add(1, Relaxed));
                numbers
                    .take_while(|&number| number < count)
                    .try_for_each(|number| sender.send(job(&mut state, number)).ok());
            });
        }
        drop(sender);
        results.into_iter().try_for_each(gather).break_value()
    })
}
