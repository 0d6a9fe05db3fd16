//! One alpha-beta search for every game, and the threads that run it.

/// Evaluates `$work` with the best instructions that a searcher's CPU has. A recursive function has
/// to come through here each time.
macro_rules! accelerated {
    ($searcher:expr, $work:expr) => {{
        let cpu = $searcher.cpu;
        cpu.run(
            #[inline(always)]
            || $work,
        )
    }};
}

mod checks;
mod correction;
mod depth;
mod details;
mod exchange;
mod history;
mod lessons;
mod node;
mod pages;
mod picker;
mod pruning;
mod quiescence;
mod root;
mod searcher;
mod table;
mod technique;
mod timer;
pub(crate) mod value;
mod walls;

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};

use khagan_rules::{Game, Move};

pub(crate) use searcher::Memory;
use searcher::Searcher;
pub(crate) use table::Table;
pub(crate) use technique::Techniques;
pub(crate) use timer::{Allowance, DEFAULT_OVERHEAD};

use crate::eval::Knowledge;
use crate::{Analysis, Instant, Limits};

/// What is asked of one search.
#[derive(Clone, Copy)]
pub(crate) struct Request<'a> {
    pub limits: Limits,
    pub stop: &'a AtomicBool,
    /// While this is set the opponent is thinking, and the clock does not run.
    pub pondering: Option<&'a AtomicBool>,
    /// How many of the best moves get an exact value.
    pub lines: usize,
    /// If not empty, no other first move is searched.
    pub only: &'a [Move],
    /// Seeds a small liking for some first moves.
    pub variety: Option<u64>,
    /// Only the move matters, so a forced one is played at once.
    pub playing: bool,
    /// Judges by the evaluator derived from the rules even if there is a net, and takes nothing
    /// from the searches that did otherwise.
    pub intuition: bool,
}

impl<'a> Request<'a> {
    pub fn new(limits: Limits, stop: &'a AtomicBool) -> Request<'a> {
        Request {
            limits,
            stop,
            pondering: None,
            lines: 1,
            only: &[],
            variety: None,
            playing: false,
            intuition: false,
        }
    }
}

/// A request, with the means to answer it.
#[derive(Clone, Copy)]
pub(crate) struct Job<'a> {
    pub game: &'a Game,
    pub knowledge: &'a Knowledge,
    pub table: &'a Table,
    pub techniques: Techniques,
    pub request: Request<'a>,
    pub started: Instant,
}

/// What the threads of one search tell each other, beyond the table.
#[derive(Default)]
struct Team {
    finished: AtomicBool,
    helper_nodes: AtomicU64,
}

/// Searches with a thread for each memory. The helpers only fill the table (lazy SMP).
pub(crate) fn run(
    job: Job,
    memories: &mut [Memory],
    progress: &mut dyn FnMut(&Analysis),
) -> Analysis {
    let mut moves = job.game.legal_moves();
    if moves.iter().any(|mv| job.request.only.contains(mv)) {
        moves.retain(|mv| job.request.only.contains(mv));
    }
    let Some((own, helpers)) = memories.split_first_mut().filter(|_| !moves.is_empty()) else {
        return Analysis::default();
    };
    let (team, moves) = (&Team::default(), &moves);
    let work = move |memory: &mut Memory, leads: bool, progress: &mut dyn FnMut(&Analysis)| {
        with_board!(job.game, |tables, positions| {
            Searcher::new(job, tables, positions, memory, team, leads).deepen(moves, progress)
        })
    };
    std::thread::scope(|scope| {
        for memory in helpers {
            // A helper that the system refuses to start is only missed, as none has a part of its own.
            let _ = std::thread::Builder::new()
                .spawn_scoped(scope, move || work(memory, false, &mut |_| {}));
        }
        let analysis = work(own, true, progress);
        team.finished.store(true, Relaxed);
        analysis
    })
}
