//! Hands out a position's moves, the most promising first, and generates no more than it must.

use std::hint::select_unpredictable;

use khagan_rules::Move;
use khagan_rules::engine::{Cpu, MoveList, Position, Word};

use super::table::Hint;
use super::technique::Technique;
use super::walls::Walls;
use super::{Searcher, exchange};

/// The scores of a list's moves, each with its index in the low bits, so that finding the best is
/// finding a maximum, which vectorises. Most nodes cut off early, so sorting would be wasted.
#[derive(Default)]
struct Ranking(Vec<i32>);

const INDEX_BITS: u32 = 12;
const INDICES: usize = 1 << INDEX_BITS;
const TAKEN: i32 = i32::MIN;
/// These are added to a quiet move's history.
const KILLER_SCORE: i32 = 21_000;
/// For leaving a square that a cheaper piece attacks, and for entering one.
const ESCAPE_SCORE: i32 = 10_000;
const EXPOSURE_SCORE: i32 = -8_000;
const CHECK_SCORE: i32 = 12_000;

/// The 32-bit numbers that one vector holds.
const LANES: usize = 8;

/// The greatest of some keys. The compiler does not find the vector code by itself.
#[inline(always)]
#[cfg_attr(not(target_arch = "x86_64"), allow(unused_variables))]
fn greatest(cpu: Cpu, keys: &[[i32; LANES]]) -> i32 {
    #[cfg(target_arch = "x86_64")]
    if let Some(avx2) = cpu.avx2() {
        use fearless_simd::{i32x8, prelude::*};
        let mut greatest = i32x8::splat(avx2, i32::MIN);
        for keys in keys {
            greatest = greatest.max(i32x8::from_slice(avx2, keys));
        }
        return greatest.reduce_max();
    }
    keys.as_flattened().iter().fold(i32::MIN, |greatest, &key| greatest.max(key))
}

impl Ranking {
    #[inline(always)]
    fn fill(&mut self, moves: &[Move], taken: Option<Move>, score: impl Fn(Move) -> i32) {
        // No move's bits are zero.
        let taken = taken.map_or(0, Move::to_bits);
        self.0.clear();
        self.0.resize(moves.len().next_multiple_of(LANES), TAKEN);
        // A loop, as an adaptor that is not inlined would lose the CPU's instructions.
        for (index, (key, &mv)) in self.0.iter_mut().zip(moves).enumerate() {
            let ranked = score(mv) << INDEX_BITS | (index % INDICES) as i32;
            *key = select_unpredictable(mv.to_bits() == taken, TAKEN, ranked);
        }
    }

    #[inline(always)]
    fn take_best(&mut self, cpu: Cpu, moves: &[Move]) -> Option<Move> {
        let best = greatest(cpu, self.0.as_chunks().0);
        if best == TAKEN {
            return None;
        }
        let mut index = best as usize % INDICES;
        while self.0[index] != best {
            index += INDICES;
        }
        self.0[index] = TAKEN;
        Some(moves[index])
    }
}

/// One ply's lists, kept between nodes so that the search allocates nothing.
#[derive(Default)]
pub(super) struct Lists {
    noisy: MoveList,
    quiet: MoveList,
    ranking: Ranking,
    losing: Vec<Move>,
    /// The places in `quiet` of the moves that give check.
    checks: Vec<usize>,
    /// The moves that were searched and caused no cutoff.
    pub tried: Vec<Pick>,
    pub walls: Walls,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Pick {
    pub mv: Move,
    /// A capture or a promotion.
    pub noisy: bool,
}

impl Pick {
    #[inline(always)]
    pub fn hint(self) -> Hint {
        Hint::new(self.mv, self.noisy)
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    Hinted,
    RankNoisy,
    Winning,
    Quiet,
    /// The quiet checks that are left, once the other quiet moves are skipped.
    Checks(usize),
    Losing(usize),
}

pub(super) struct Picker {
    stage: Stage,
    /// Which `Lists` are this picker's.
    slot: usize,
    hint: Hint,
    hinted: Option<Move>,
    killer: Option<Move>,
    ply: usize,
    has_noisy: bool,
    has_quiet: bool,
    pub skip_quiet: bool,
    /// Checks are not skipped with the other quiet moves.
    pub keep_checks: bool,
    pub skip_losing: bool,
    /// Captures that gain less are left out before their exchange is worked out.
    pub least_gain: i32,
    pub passed_over: bool,
    /// The last move, with another wall.
    again: Option<Pick>,
}

impl Picker {
    #[inline(always)]
    pub fn new(slot: usize, hint: Hint, killer: Option<Move>, ply: usize) -> Picker {
        Picker {
            stage: Stage::Hinted,
            slot,
            hint,
            hinted: None,
            killer,
            ply,
            has_noisy: false,
            has_quiet: false,
            skip_quiet: false,
            keep_checks: false,
            skip_losing: false,
            least_gain: i32::MIN,
            passed_over: false,
            again: None,
        }
    }

    /// Whether the last move handed out was a capture that loses nothing in the exchange.
    #[inline(always)]
    pub fn is_winning(&self) -> bool {
        self.stage == Stage::Winning
    }

    /// Whether the next move is the last one again, with another wall.
    #[inline(always)]
    pub fn repeats(&self) -> bool {
        self.again.is_some()
    }

    /// Hears that a move has been searched, and whether it is the best so far.
    #[inline(always)]
    pub fn searched<W: Word>(&mut self, searcher: &mut Searcher<W>, pick: Pick, is_best: bool) {
        if searcher.uses(Technique::Walls) {
            if is_best {
                searcher.note_answer(self.ply, self.slot, pick.mv);
            }
            let hindrances = searcher.hindrances[self.ply + 1];
            let other = searcher.memory.lists[self.slot].walls.another(pick.mv, hindrances);
            self.again = other.map(|mv| Pick { mv, ..pick });
        }
    }

    #[inline(always)]
    pub fn next<W: Word>(
        &mut self,
        searcher: &mut Searcher<W>,
        position: &Position<W>,
    ) -> Option<Pick> {
        if self.repeats() {
            return self.again.take();
        }
        loop {
            match self.stage {
                Stage::Hinted => {
                    self.stage = Stage::RankNoisy;
                    self.hinted = self.find_hinted(searcher, position);
                    if let Some(mv) = self.hinted {
                        return Some(Pick { mv, noisy: self.hint.is_noisy() });
                    }
                }
                Stage::RankNoisy => {
                    self.rank_noisy(searcher, position);
                    self.stage = Stage::Winning;
                }
                Stage::Winning => match searcher.memory.lists[self.slot].best_noisy(searcher.cpu) {
                    Some(mv)
                        if exchange::gain(searcher.tables, searcher.knowledge, position, mv)
                            < self.least_gain =>
                    {
                        self.passed_over = true;
                    }
                    Some(mv)
                        if searcher.exchange_wins(
                            position,
                            mv,
                            -searcher.noisy_history(position, mv) / 64,
                        ) =>
                    {
                        return Some(Pick { mv, noisy: true });
                    }
                    Some(mv) => searcher.memory.lists[self.slot].losing.push(mv),
                    None if self.skip_quiet && !self.keep_checks => self.stage = Stage::Losing(0),
                    None => {
                        self.rank_quiet(searcher, position);
                        self.stage = Stage::Quiet;
                    }
                },
                Stage::Quiet if self.skip_quiet && self.keep_checks => {
                    let Lists { checks, ranking, .. } = &mut searcher.memory.lists[self.slot];
                    checks.retain(|&index| ranking.0[index] != TAKEN);
                    self.stage = Stage::Checks(0);
                }
                Stage::Quiet if self.skip_quiet => self.stage = Stage::Losing(0),
                Stage::Checks(next) => {
                    let lists = &searcher.memory.lists[self.slot];
                    self.stage = Stage::Losing(0);
                    if let Some(&index) = lists.checks.get(next) {
                        self.stage = Stage::Checks(next + 1);
                        return Some(Pick { mv: lists.quiet[index], noisy: false });
                    }
                }
                Stage::Quiet => match searcher.memory.lists[self.slot].best_quiet(searcher.cpu) {
                    Some(mv) => return Some(Pick { mv, noisy: false }),
                    None => self.stage = Stage::Losing(0),
                },
                Stage::Losing(_) if self.skip_losing => return None,
                Stage::Losing(index) => {
                    self.stage = Stage::Losing(index + 1);
                    let mv = *searcher.memory.lists[self.slot].losing.get(index)?;
                    return Some(Pick { mv, noisy: true });
                }
            }
        }
    }

    #[inline(always)]
    fn generate<W: Word>(
        &mut self,
        searcher: &mut Searcher<W>,
        position: &Position<W>,
        noisy: bool,
    ) {
        let lists = &mut searcher.memory.lists[self.slot];
        if noisy && !std::mem::replace(&mut self.has_noisy, true) {
            lists.noisy.clear();
            position.noisy_moves(searcher.tables, &mut lists.noisy);
        } else if !noisy && !std::mem::replace(&mut self.has_quiet, true) {
            lists.quiet.clear();
            position.quiet_moves(searcher.tables, &mut lists.quiet);
        } else {
            return;
        }
        if searcher.uses(Technique::Walls) {
            self.thin(searcher, noisy);
        }
    }

    /// Leaves each move of a new list with one wall, which is one that has served before if it can.
    #[inline(never)]
    fn thin<W: Word>(&mut self, searcher: &mut Searcher<W>, noisy: bool) {
        let excluded = searcher.frames[self.ply].excluded;
        let lists = &mut searcher.memory.lists[self.slot];
        if !(self.has_noisy && self.has_quiet) {
            lists.walls.clear();
        }
        let moves = if noisy { &mut lists.noisy } else { &mut lists.quiet };
        let liking = |mv: Move| {
            2 * u8::from(Hint::new(mv, noisy) == self.hint || Some(mv) == excluded)
                + u8::from(Some(mv) == self.killer)
        };
        let kept = lists.walls.thin(moves, liking);
        moves.clear();
        kept.into_iter().for_each(|mv| moves.push(mv));
    }

    #[inline(always)]
    fn find_hinted<W: Word>(
        &mut self,
        searcher: &mut Searcher<W>,
        position: &Position<W>,
    ) -> Option<Move> {
        let noisy = self.hint.is_noisy();
        if self.hint == Hint::NONE || !noisy && self.skip_quiet {
            return None;
        }
        self.generate(searcher, position, noisy);
        let lists = &searcher.memory.lists[self.slot];
        let moves = if noisy { &lists.noisy } else { &lists.quiet };
        moves.iter().copied().find(|&mv| Hint::new(mv, noisy) == self.hint)
    }

    #[inline(always)]
    fn rank_noisy<W: Word>(&mut self, searcher: &mut Searcher<W>, position: &Position<W>) {
        self.generate(searcher, position, true);
        let (tables, knowledge) = (searcher.tables, searcher.knowledge);
        let history = &searcher.memory.history;
        let lists = &mut searcher.memory.lists[self.slot];
        lists.losing.clear();
        lists.ranking.fill(&lists.noisy, self.hinted, |mv| {
            16 * exchange::gain(tables, knowledge, position, mv)
                - knowledge.worth(position.form_at(mv.from()))
                + history.noisy(position, mv, position.victim(mv)) / 4
        });
    }

    #[inline(always)]
    fn rank_quiet<W: Word>(&mut self, searcher: &mut Searcher<W>, position: &Position<W>) {
        self.generate(searcher, position, false);
        let (attacked, context) = (searcher.attacked[self.ply], searcher.context(self.ply));
        let history = searcher.memory.history.quiet_scorer(position, attacked, context);
        let (lists, killer) =
            (&mut searcher.memory.lists[self.slot], self.killer.map_or(0, Move::to_bits));
        let (knowledge, outranked) = (searcher.knowledge, &searcher.outranked[self.ply]);
        // Where exchanges mean nothing, neither does a cheaper attacker.
        let trusted =
            W::all_if(searcher.job.techniques.has(Technique::Exchanges) && attacked.any());
        let outranked = outranked.map(|squares| squares & trusted);
        let score = move |mv: Move| {
            let danger = outranked[knowledge.tier(position.mover(mv))];
            history(mv)
                + KILLER_SCORE * i32::from(mv.to_bits() == killer)
                + ESCAPE_SCORE * i32::from(danger.has(mv.from()) & (mv.from() != mv.to()))
                + EXPOSURE_SCORE * i32::from(danger.has(mv.to()))
        };
        lists.ranking.fill(&lists.quiet, self.hinted, score);
        if searcher.uses(Technique::Checks) {
            self.favour_checks(searcher, position);
        }
    }

    /// Lists the quiet checks, and ranks the safe ones and the offers higher.
    #[inline(always)]
    fn favour_checks<W: Word>(&self, searcher: &mut Searcher<W>, position: &Position<W>) {
        let (tables, knowledge) = (searcher.tables, searcher.knowledge);
        let checks = searcher.checks(position, self.ply);
        let lists = &mut searcher.memory.lists[self.slot];
        lists.checks.clear();
        for (index, &mv) in lists.quiet.iter().enumerate() {
            if checks.include(mv) && Some(mv) != self.hinted {
                lists.checks.push(index);
                if checks.offers.any()
                    || !searcher.attacked[self.ply].has(mv.to())
                    || exchange::wins_at_least(tables, knowledge, position, mv, -75)
                {
                    lists.ranking.0[index] += CHECK_SCORE << INDEX_BITS;
                }
            }
        }
    }
}

impl Lists {
    /// Known once a move has been handed out.
    #[inline(always)]
    pub fn noisy_count(&self) -> usize {
        self.noisy.len()
    }

    #[inline(always)]
    fn best_noisy(&mut self, cpu: Cpu) -> Option<Move> {
        self.ranking.take_best(cpu, &self.noisy)
    }

    #[inline(always)]
    fn best_quiet(&mut self, cpu: Cpu) -> Option<Move> {
        self.ranking.take_best(cpu, &self.quiet)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_ranking_gives_every_other_move_once_and_the_best_first_however_many_there_are() {
        let moves: Vec<Move> = (1..INDICES as u32 + 100).map(Move::from_bits).collect();
        let score = |mv: Move| (mv.to_bits() * 7919 % 1000) as i32 - 500;
        for cpu in Cpu::available() {
            let mut ranking = Ranking::default();
            ranking.fill(&moves, Some(moves[0]), score);
            let mut taken: Vec<Move> =
                std::iter::from_fn(|| ranking.take_best(cpu, &moves)).collect();
            assert!(taken.is_sorted_by_key(|&mv| -score(mv)));
            taken.sort_by_key(|mv| mv.to_bits());
            assert_eq!(taken, moves[1..]);
        }
    }
}
