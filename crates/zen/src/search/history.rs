//! What the search has learned about moves: which cause cutoffs, and after which other moves.

use khagan_rules::Move;
use khagan_rules::engine::{Form, Position, Word};

use super::pages::Pages;

/// Games with more forms and squares than this share entries, which bounds a thread's memory.
const ARRIVALS: usize = 1024;
const ROUTES: usize = 1 << 17;
const VICTIMS: usize = 32;
const LIMIT: i32 = 16_384;

/// A piece and the square that it moves to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Arrival(u16);

impl Arrival {
    /// Stands for a pass, and for the moves before the root.
    pub const NONE: Arrival = Arrival(0);

    #[inline(always)]
    pub fn new<W: Word>(position: &Position<W>, mv: Move) -> Arrival {
        let index = position.mover(mv).index() * W::SQUARES + mv.to().index();
        Arrival((index % ARRIVALS) as u16)
    }

    #[inline(always)]
    pub fn index(self) -> usize {
        usize::from(self.0) % ARRIVALS
    }
}

/// A quiet move's two squares, and whether the enemy attacks each.
#[derive(Clone, Copy)]
pub(super) struct Route(u32);

impl Route {
    /// A drop's piece stands for its first square.
    #[inline(always)]
    pub fn new<W: Word>(position: &Position<W>, attacked: W, mv: Move) -> Route {
        let from =
            mv.dropped().map_or(mv.from().index(), |form| W::SQUARES - 1 - form.index() % 16);
        let is_drop = mv.from() == mv.to();
        let danger = 2 * usize::from(attacked.has(mv.from()) != is_drop)
            + usize::from(attacked.has(mv.to()));
        let start = (position.turn() as usize * 4 + danger) * W::SQUARES + from;
        Route((start * W::SQUARES + mv.to().index()) as u32)
    }

    #[inline(always)]
    fn index(self) -> usize {
        self.0 as usize % ROUTES
    }
}

/// The opponent's last move, and the mover's own last two.
pub(super) type Context = [Arrival; 3];

pub(super) struct History {
    routes: Box<[i16; ROUTES]>,
    continuations: Pages<[i16; ARRIVALS]>,
    captures: Box<[[i16; VICTIMS]; ARRIVALS]>,
}

pub(super) fn filled<T: Clone, const N: usize>(item: T) -> Box<[T; N]> {
    vec![item; N].try_into().unwrap_or_else(|_| unreachable!("the vector has N items"))
}

impl History {
    pub fn new() -> History {
        History {
            routes: filled(0),
            continuations: Pages::new(ARRIVALS).expect("the system is out of memory"),
            captures: filled([0; VICTIMS]),
        }
    }

    pub fn clear(&mut self) {
        self.routes.fill(0);
        self.continuations.as_flattened_mut().fill(0);
        self.captures.as_flattened_mut().fill(0);
    }

    /// Scores a position's quiet moves.
    #[inline(always)]
    pub fn quiet_scorer<W: Word>(
        &self,
        position: &Position<W>,
        attacked: W,
        context: Context,
    ) -> impl Fn(Move) -> i32 {
        let (routes, rows) = (&*self.routes, &*self.continuations);
        let [reply, follow_up, plan] = context.map(|earlier| &rows[earlier.index()]);
        move |mv| {
            let arrival = Arrival::new(position, mv).index();
            i32::from(routes[Route::new(position, attacked, mv).index()])
                + i32::from(reply[arrival])
                + i32::from(follow_up[arrival])
                + i32::from(plan[arrival]) / 2
        }
    }

    #[inline(always)]
    pub fn noisy<W: Word>(&self, position: &Position<W>, mv: Move, victim: Form) -> i32 {
        i32::from(self.captures[Arrival::new(position, mv).index()][victim.index() % VICTIMS])
    }

    pub fn reward_route(&mut self, route: Route, bonus: i32) {
        nudge(&mut self.routes[route.index()], bonus);
    }

    pub fn reward_continuation(&mut self, context: Context, arrival: Arrival, bonus: i32) {
        for (earlier, bonus) in context.into_iter().zip([bonus, bonus, bonus / 2]) {
            nudge(&mut self.continuations[earlier.index()][arrival.index()], bonus);
        }
    }

    pub fn reward_noisy<W: Word>(&mut self, position: &Position<W>, mv: Move, bonus: i32) {
        let victim = position.victim(mv).index() % VICTIMS;
        nudge(&mut self.captures[Arrival::new(position, mv).index()][victim], bonus);
    }
}

/// Moves an entry by less the nearer it is to the limit, so that old lessons fade.
#[inline(always)]
fn nudge(entry: &mut i16, bonus: i32) {
    let old = i32::from(*entry);
    *entry = (old + bonus - old * bonus.abs() / LIMIT) as i16;
}
