//! Judges a position without searching it: by a net if the game has one, else from its rules.

mod derived;
#[cfg(test)]
mod fit;
pub(crate) mod geometry;
mod hunt;
mod kings;
mod stakes;
mod terms;
mod worth;

use khagan_rules::engine::{Form, Position, Tables, Tally, Word};
use khagan_rules::{Game, Side};

use crate::net::relations::Controls;
use crate::net::{Accumulator, FittedNet};
use crate::search::value::MAX_ESTIMATE;
use derived::Derived;
pub(crate) use kings::{Kings, is_forced, is_sharp};
use terms::Terms;
use worth::Reaches;

/// With a correction on top, it must not make an estimate look like a win.
pub(crate) const LARGEST_DETAIL: i32 = 700;
const PRICELESS: i16 = 20_000;
/// How many grades of worth pieces are sorted into.
pub(crate) const TIERS: usize = 4;

/// What Zen has worked out about one set of rules.
pub(crate) struct Knowledge {
    pub play_hash: u64,
    /// In centipawns, by form.
    worths: [i16; 256],
    risks: [i16; 256],
    tiers: [u8; 256],
    pub kings: Kings,
    /// See [`is_sharp`].
    pub is_sharp: bool,
    /// By side: whether it has to make a capture if it can.
    pub must_capture: [bool; 2],
    terms: Terms,
    derived: Derived,
    /// Whether the game has anything for [`stakes::adjust`] to weigh.
    has_stakes: bool,
    net: Option<FittedNet>,
}

impl Knowledge {
    pub fn new(game: &Game, net: Option<FittedNet>) -> Knowledge {
        with_board!(Game::new(game.rules()), |tables, start| {
            let reaches = Reaches::measure(tables);
            Knowledge::by(&terms::FITTED, tables, &start[0], &reaches, game.rules().play_hash())
                .with(tables, net)
        })
    }

    fn by<W: Word>(
        terms: &Terms,
        tables: &Tables<W>,
        start: &Position<W>,
        reaches: &Reaches,
        play_hash: u64,
    ) -> Knowledge {
        let worths = worth::of_forms(tables, reaches, terms);
        Knowledge {
            play_hash,
            worths,
            risks: worths,
            tiers: [0; 256],
            kings: Kings::new(tables, start),
            is_sharp: is_sharp(tables, start),
            must_capture: Side::BOTH.map(|side| tables.captures_are_a_duty(side)),
            terms: *terms,
            derived: Derived::new(tables, start, reaches, &worths, terms),
            has_stakes: stakes::exist(tables, start),
            net: None,
        }
    }

    /// Exchanges are reckoned at the net's prices, where it has some.
    fn with<W: Word>(mut self, tables: &Tables<W>, net: Option<FittedNet>) -> Knowledge {
        for form in tables.forms() {
            let worth = &mut self.worths[form.index()];
            *worth = net.as_ref().and_then(|net| net.worth(form)).unwrap_or(*worth);
            self.risks[form.index()] = if tables.is_royal(form) { PRICELESS } else { *worth };
        }
        let mut forms: Vec<Form> = tables.forms().collect();
        forms.sort_by_key(|&form| self.risk(form));
        let (mut tier, mut cheapest) = (0, self.risk(forms[0]));
        for form in forms {
            if 5 * self.risk(form) > 7 * cheapest + 200 {
                (tier, cheapest) = (tier + 1, self.risk(form));
            }
            self.tiers[form.index()] = tier.min(TIERS - 1) as u8;
        }
        Knowledge { net, ..self }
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

    /// A piece is worth clearly more than those of a lower tier.
    #[inline(always)]
    pub fn tier(&self, form: Form) -> usize {
        usize::from(self.tiers[form.index()]) % TIERS
    }

    /// What a form on a square is worth to White, by `form * W::SQUARES + square`. A new net
    /// starts from this.
    pub fn placements(&self) -> impl Iterator<Item = i32> {
        self.derived.placements()
    }

    /// What a tally's rise from `count` is worth to its side, which a new net starts from too.
    pub fn rise(&self, tally: &Tally, count: usize) -> i32 {
        tally.form.map_or_else(
            || stakes::of_checks(&self.terms, count + 1) - stakes::of_checks(&self.terms, count),
            |form| self.worth(form),
        )
    }
}

pub(crate) struct Evaluator<'a, W: Word> {
    tables: &'a Tables<W>,
    knowledge: &'a Knowledge,
    net: Option<&'a FittedNet>,
    controls: Controls,
}

impl<'a, W: Word> Evaluator<'a, W> {
    pub fn new(tables: &'a Tables<W>, knowledge: &'a Knowledge, use_net: bool) -> Self {
        Evaluator {
            tables,
            knowledge,
            net: knowledge.net.as_ref().filter(|_| use_net),
            controls: Controls::NONE,
        }
    }

    /// The value of a position to the side to move. Fills its accumulator.
    pub fn begin(&mut self, position: &Position<W>, accumulator: &mut Accumulator) -> i32 {
        let value = match self.net {
            Some(net) => net.refresh(self.tables, position, accumulator),
            None => self.knowledge.derived.evaluate(self.tables, position),
        };
        self.finish(position, value) + faded(position, self.detail(position, accumulator))
    }

    /// The same for a position that follows one whose accumulator is `before`, but for its `detail`.
    #[inline(always)]
    pub fn advance(
        &self,
        parent: &Position<W>,
        child: &Position<W>,
        before: &Accumulator,
        after: &mut Accumulator,
    ) -> i32 {
        let value = match self.net {
            Some(net) => net.advance(self.tables, parent, child, before, after),
            None => self.knowledge.derived.evaluate(self.tables, child),
        };
        self.finish(child, value)
    }

    #[inline(always)]
    pub fn has_details(&self) -> bool {
        self.net.is_some_and(FittedNet::sees_relations)
    }

    /// The part of a value that takes the longest to work out, and is seldom more than two pawns.
    /// It has yet to be [`faded`].
    #[inline(always)]
    pub fn detail(&mut self, position: &Position<W>, accumulator: &Accumulator) -> i32 {
        let Some(net) = self.net else { return 0 };
        let detail = net.relate(self.tables, position, accumulator, &mut self.controls);
        detail.clamp(-LARGEST_DETAIL, LARGEST_DETAIL)
    }

    #[inline(always)]
    fn finish(&self, position: &Position<W>, value: i32) -> i32 {
        let value = match self.knowledge.has_stakes {
            true if self.net.is_some_and(FittedNet::sees_tallies) => value,
            true => {
                stakes::adjust(self.tables, self.knowledge, position, value, self.net.is_some())
            }
            false => value + hunt::bonus(self.tables, position, value),
        };
        faded(position, value.clamp(-MAX_ESTIMATE, MAX_ESTIMATE))
    }
}

/// A lead fades as the move counter runs, so that the side ahead gets on with it.
#[inline(always)]
pub(crate) fn faded<W: Word>(position: &Position<W>, value: i32) -> i32 {
    value * (256 - i32::from(position.idle_plies()).min(128)) / 256
}
