//! Hands out a position's moves, the most promising first, and generates no more than it must.

use khagan_rules::Move;
use khagan_rules::engine::{MoveList, Position, Word};

use super::history::Context;
use super::table::Hint;
use super::{Searcher, exchange};

/// A move under its score, so that the greatest number is the best move.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Ranked(i64);

impl Ranked {
    #[inline(always)]
    fn new(score: i32, mv: Move) -> Ranked {
        Ranked(i64::from(score) << 32 | i64::from(mv.to_bits()))
    }

    #[inline(always)]
    fn mv(self) -> Move {
        Move::from_bits(self.0 as u32)
    }
}

/// One ply's lists, kept between nodes so that the search allocates nothing.
#[derive(Default)]
pub(super) struct Lists {
    noisy: MoveList,
    quiet: MoveList,
    ranked: Vec<Ranked>,
    losing: Vec<Move>,
    /// The moves that were searched and caused no cutoff.
    pub tried: Vec<Pick>,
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
    Losing(usize),
}

const KILLER_SCORE: i32 = 1 << 20;

pub(super) struct Picker {
    stage: Stage,
    /// Which `Lists` are this picker's.
    slot: usize,
    hint: Hint,
    hinted: Option<Move>,
    killer: Option<Move>,
    context: Context,
    has_noisy: bool,
    has_quiet: bool,
    pub skip_quiet: bool,
    pub skip_losing: bool,
}

impl Picker {
    #[inline(always)]
    pub fn new(slot: usize, hint: Hint, killer: Option<Move>, context: Context) -> Picker {
        Picker {
            stage: Stage::Hinted,
            slot,
            hint,
            hinted: None,
            killer,
            context,
            has_noisy: false,
            has_quiet: false,
            skip_quiet: false,
            skip_losing: false,
        }
    }

    /// Whether the last move handed out was a capture that loses nothing in the exchange.
    #[inline(always)]
    pub fn is_winning(&self) -> bool {
        self.stage == Stage::Winning
    }

    #[inline(always)]
    pub fn next<W: Word>(
        &mut self,
        searcher: &mut Searcher<W>,
        position: &Position<W>,
    ) -> Option<Pick> {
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
                Stage::Winning => match take_best(&mut searcher.memory.lists[self.slot].ranked) {
                    Some(mv) if searcher.exchange_wins(position, mv, -25) => {
                        return Some(Pick { mv, noisy: true });
                    }
                    Some(mv) => searcher.memory.lists[self.slot].losing.push(mv),
                    None if self.skip_quiet => self.stage = Stage::Losing(0),
                    None => {
                        self.rank_quiet(searcher, position);
                        self.stage = Stage::Quiet;
                    }
                },
                Stage::Quiet if self.skip_quiet => self.stage = Stage::Losing(0),
                Stage::Quiet => match take_best(&mut searcher.memory.lists[self.slot].ranked) {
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

    #[inline]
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
        }
    }

    #[inline]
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

    #[inline]
    fn rank_noisy<W: Word>(&mut self, searcher: &mut Searcher<W>, position: &Position<W>) {
        self.generate(searcher, position, true);
        let (knowledge, history) = (searcher.knowledge, &searcher.memory.history);
        let lists = &mut searcher.memory.lists[self.slot];
        lists.ranked.clear();
        lists.losing.clear();
        for &mv in lists.noisy.iter().filter(|&&mv| Some(mv) != self.hinted) {
            let score = 16 * exchange::gain(knowledge, position, mv)
                - knowledge.worth(position.form_at(mv.from()))
                + history.noisy(position, mv, position.victim(mv)) / 4;
            lists.ranked.push(Ranked::new(score, mv));
        }
    }

    fn rank_quiet<W: Word>(&mut self, searcher: &mut Searcher<W>, position: &Position<W>) {
        self.generate(searcher, position, false);
        let history = &searcher.memory.history;
        let lists = &mut searcher.memory.lists[self.slot];
        lists.ranked.extend(lists.quiet.iter().map(|&mv| {
            let killer = KILLER_SCORE * i32::from(Some(mv) == self.killer);
            Ranked::new(killer + history.quiet(position, self.context, mv), mv)
        }));
        if self.hinted.is_some()
            && let Some(index) = lists.quiet.iter().position(|&mv| Some(mv) == self.hinted)
        {
            lists.ranked.swap_remove(index);
        }
    }
}

/// Most nodes cut off after a move or two, so sorting the whole list would be wasted.
#[inline(always)]
fn take_best(ranked: &mut Vec<Ranked>) -> Option<Move> {
    let (index, _) = ranked.iter().copied().enumerate().max_by_key(|&(_, ranked)| ranked)?;
    Some(ranked.swap_remove(index).mv())
}
