//! Judges a position without searching it: by a net if the game has one, else from its rules.

mod derived;
pub(crate) mod geometry;
mod hunt;
mod stakes;
mod worth;

use khagan_rules::Game;
use khagan_rules::engine::{Form, Position, Tables, Word};

use crate::net::{Accumulator, FittedNet};
use crate::search::value::MAX_ESTIMATE;
use derived::Derived;

const PRICELESS: i16 = 20_000;

/// What Zen has worked out about one set of rules.
pub(crate) struct Knowledge {
    pub play_hash: u64,
    /// In centipawns, by form.
    worths: [i16; 256],
    risks: [i16; 256],
    derived: Derived,
    /// Whether the game has anything for [`stakes::adjust`] to weigh.
    has_stakes: bool,
    net: Option<FittedNet>,
}

impl Knowledge {
    pub fn new(game: &Game, net: Option<FittedNet>) -> Knowledge {
        let start = Game::new(game.rules());
        with_board!(start, |tables, positions| {
            let reaches = worth::Reaches::measure(tables);
            let worths = worth::of_forms(tables, &reaches);
            let derived = Derived::new(tables, &positions[0], &reaches, &worths);
            let mut risks = worths;
            for royal in tables.forms().filter(|&form| tables.is_royal(form)) {
                risks[royal.index()] = PRICELESS;
            }
            Knowledge {
                play_hash: game.rules().play_hash(),
                worths,
                risks,
                derived,
                has_stakes: stakes::exist(tables, &positions[0]),
                net,
            }
        })
    }

    #[inline(always)]
    pub fn worth(&self, form: Form) -> i32 {
        i32::from(self.worths[form.index()])
    }

    /// What losing it in an exchange would cost: its worth, or for a royal piece more than any gain.
    #[inline(always)]
    pub fn risk(&self, form: Form) -> i32 {
        i32::from(self.risks[form.index()])
    }

    /// What a form on a square is worth to White, by `form * W::SQUARES + square`. A new net
    /// starts from this.
    pub fn placements(&self) -> impl Iterator<Item = i32> {
        self.derived.placements()
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Evaluator<'a, W: Word> {
    tables: &'a Tables<W>,
    knowledge: &'a Knowledge,
    net: Option<&'a FittedNet>,
}

impl<'a, W: Word> Evaluator<'a, W> {
    pub fn new(tables: &'a Tables<W>, knowledge: &'a Knowledge, use_net: bool) -> Self {
        Evaluator { tables, knowledge, net: knowledge.net.as_ref().filter(|_| use_net) }
    }

    /// The value of a position to the side to move. Fills its accumulator.
    pub fn begin(&self, position: &Position<W>, accumulator: &mut Accumulator) -> i32 {
        let value = match self.net {
            Some(net) => net.refresh(position, accumulator),
            None => self.knowledge.derived.evaluate(self.tables, position),
        };
        self.finish(position, value)
    }

    /// The same for a position that follows one whose accumulator is `before`.
    #[inline(always)]
    pub fn advance(
        &self,
        parent: &Position<W>,
        child: &Position<W>,
        before: &Accumulator,
        after: &mut Accumulator,
    ) -> i32 {
        let value = match self.net {
            Some(net) => net.advance(parent, child, before, after),
            None => self.knowledge.derived.evaluate(self.tables, child),
        };
        self.finish(child, value)
    }

    /// A lead fades as the move counter runs, so that the side ahead gets on with it.
    #[inline(always)]
    fn finish(&self, position: &Position<W>, value: i32) -> i32 {
        let value = match self.knowledge.has_stakes {
            true => {
                stakes::adjust(self.tables, self.knowledge, position, value, self.net.is_some())
            }
            false => value + hunt::bonus(self.tables, position, value),
        };
        let value = value.clamp(-MAX_ESTIMATE, MAX_ESTIMATE);
        let idle = i32::from(position.idle_plies()).min(128);
        value * (256 - idle) / 256
    }
}
