//! The order in which Zen's threads take their work: every live game's move before any study.

use std::collections::VecDeque;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use khagan_zen::{Engine, Nets};
use parking_lot::{Condvar, Mutex};

const HASH_MB: usize = 16;
/// An idle thread then gives its engine's memory back.
const ENGINE_KEPT_FOR: Duration = Duration::from_secs(60);

pub(super) type Job = Box<dyn FnOnce(&mut Engine) + Send>;

/// The threads end when it is dropped.
pub(super) struct Queue(Arc<Shared>);

#[derive(Default)]
struct Shared {
    lanes: Mutex<Lanes>,
    arrival: Condvar,
}

#[derive(Default)]
struct Lanes {
    live: VecDeque<Job>,
    /// Each with the flag that makes it give way.
    study: VecDeque<(Job, Arc<AtomicBool>)>,
    studying: Vec<Arc<AtomicBool>>,
    idle: usize,
    threads: usize,
    closed: bool,
}

impl Queue {
    pub fn start(threads: usize, nets: &Nets) -> Queue {
        let shared = Arc::new(Shared::default());
        for _ in 0..threads {
            let (own, nets) = (shared.clone(), nets.clone());
            let thread = std::thread::Builder::new().name("zen".into()).stack_size(16 << 20);
            match thread.spawn(move || work(&own, &nets)) {
                Ok(_) => shared.lanes.lock().threads += 1,
                Err(error) => tracing::error!(%error, "could not start a thread for Zen"),
            }
        }
        Queue(shared)
    }

    /// Unless a thread is free for it, every study that is under way is told to stop.
    pub fn add_live(&self, job: Job) {
        self.add(|lanes| {
            lanes.live.push_back(job);
            if lanes.live.len() > lanes.idle {
                lanes.studying.iter().for_each(|stop| stop.store(true, Relaxed));
            }
        });
    }

    pub fn add_study(&self, job: Job, stop: Arc<AtomicBool>) {
        self.add(|lanes| lanes.study.push_back((job, stop)));
    }

    /// With no thread to take it, the job is dropped, and its caller sees that.
    fn add(&self, add: impl FnOnce(&mut Lanes)) {
        let mut lanes = self.0.lanes.lock();
        if lanes.threads > 0 {
            add(&mut lanes);
            self.0.arrival.notify_one();
        }
    }

    /// Waiting or under way.
    pub fn has_studies(&self) -> bool {
        let lanes = self.0.lanes.lock();
        !lanes.study.is_empty() || !lanes.studying.is_empty()
    }

    pub fn waiting_studies(&self) -> usize {
        self.0.lanes.lock().study.len()
    }
}

impl Drop for Queue {
    fn drop(&mut self) {
        self.0.lanes.lock().closed = true;
        self.0.arrival.notify_all();
    }
}

impl Lanes {
    fn take(&mut self) -> Option<(Job, Option<Arc<AtomicBool>>)> {
        if let Some(job) = self.live.pop_front() {
            return Some((job, None));
        }
        let (job, stop) = self.study.pop_front()?;
        self.studying.push(stop.clone());
        Some((job, Some(stop)))
    }
}

/// Lets the threads that serve moves go before this one.
pub(crate) fn lower_priority() {
    // On other kinds of Unix this call would lower the whole process.
    #[cfg(target_os = "linux")]
    if let Err(error) = rustix::process::setpriority_process(Some(rustix::thread::gettid()), 10) {
        tracing::debug!(%error, "a thread stays at normal priority");
    }
    #[cfg(windows)]
    {
        use windows_sys::Win32::System::Threading::{
            GetCurrentThread, SetThreadPriority, THREAD_PRIORITY_LOWEST,
        };
        // SAFETY: neither call takes a pointer, and a thread's handle to itself is always valid.
        if unsafe { SetThreadPriority(GetCurrentThread(), THREAD_PRIORITY_LOWEST) } == 0 {
            let error = std::io::Error::last_os_error();
            tracing::debug!(%error, "a thread stays at normal priority");
        }
    }
}

fn work(shared: &Shared, nets: &Nets) {
    lower_priority();
    let (mut engine, mut lanes) = (None, shared.lanes.lock());
    while !lanes.closed {
        if let Some((job, study)) = lanes.take() {
            drop(lanes);
            let mut own =
                engine.take().unwrap_or_else(|| Engine::new(HASH_MB).with_nets(nets.clone()));
            engine = catch_unwind(AssertUnwindSafe(|| job(&mut own))).ok().map(|()| own);
            lanes = shared.lanes.lock();
            lanes.studying.retain(|other| !study.as_ref().is_some_and(|it| Arc::ptr_eq(it, other)));
        } else {
            lanes.idle += 1;
            if shared.arrival.wait_for(&mut lanes, ENGINE_KEPT_FOR).timed_out() {
                engine = None;
            }
            lanes.idle -= 1;
        }
    }
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc;

    use super::*;

    /// The first review would never end by itself, so the move is served only if it gives way.
    #[test]
    fn a_live_move_is_served_before_ten_reviews_that_came_first() {
        let (queue, (served, order)) = (Queue::start(1, &Nets::none()), mpsc::channel());
        for review in 0..10 {
            let stop = Arc::new(AtomicBool::new(false));
            let (served, told) = (served.clone(), stop.clone());
            let search = move |_: &mut Engine| {
                served.send(format!("review {review}")).unwrap();
                while review == 0 && !told.load(Relaxed) {
                    std::thread::sleep(Duration::from_millis(1));
                }
            };
            queue.add_study(Box::new(search), stop);
        }
        let next = || order.recv_timeout(Duration::from_secs(60)).unwrap();
        assert_eq!(next(), "review 0");
        queue.add_live(Box::new(move |_| served.send("live move".to_owned()).unwrap()));
        assert_eq!(next(), "live move");
        (1..10).for_each(|review| assert_eq!(next(), format!("review {review}")));
    }
}
