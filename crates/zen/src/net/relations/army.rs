//! What one side's pieces do together.

use khagan_rules::Side;
use khagan_rules::engine::{Control, Square, Word};

use super::Scene;
use super::terrain::{NOWHERE, beyond};
use crate::eval::TIERS;

/// Room for what the officer on each square controls, on a board of any size.
pub(crate) struct Controls([Control<u128>; 128]);

impl Controls {
    pub const NONE: Controls = Controls([Control { steps: 0, attacks: 0 }; 128]);

    #[inline(always)]
    fn set<W: Word>(&mut self, at: Square, Control { steps, attacks }: Control<W>) {
        self.0[at.index()] = Control { steps: steps.widen(), attacks: attacks.widen() };
    }

    #[inline(always)]
    pub(super) fn get<W: Word>(&self, at: Square) -> Control<W> {
        let Control { steps, attacks } = self.0[at.index()];
        Control { steps: W::narrow(steps), attacks: W::narrow(attacks) }
    }
}

pub(super) struct Army<W> {
    pub side: Side,
    pub pawns: W,
    /// Every other piece, the king too.
    pub officers: W,
    /// Empty if it has none, or has two and can spare either.
    pub king: W,
    pub colour_bound: W,
    pub by_pawns: Control<W>,
    pub all: Control<W>,
    /// The squares that two of its pieces attack.
    pub twice: W,
    /// The squares that it attacks with a piece below each tier.
    pub outranked: [W; TIERS],
    /// The squares ahead of its pawns.
    pub spans: W,
}

#[derive(Clone, Copy)]
pub(super) struct Sides<'a, W> {
    pub own: &'a Army<W>,
    pub enemy: &'a Army<W>,
}

impl<W: Word> Army<W> {
    /// Also notes what each officer controls.
    #[inline(always)]
    pub fn new(scene: Scene<W>, side: Side, kings: W, controls: &mut Controls) -> Army<W> {
        let Scene { tables, cpu, position, .. } = scene;
        let own = position.side(side);
        let (pawns, kings) = (own & position.pawns(), own & kings);
        let (by_pawns, mut twice) = position.pawn_control(tables, side);
        let (mut all, mut colour_bound) = (by_pawns, W::ZERO);
        let mut by_tier = [by_pawns.attacks, W::ZERO, W::ZERO, W::ZERO];
        for at in (own ^ pawns).squares() {
            let (control, traits) = (position.control(tables, cpu, at), scene.traits(at));
            controls.set(at, control);
            twice |= all.attacks & control.attacks;
            all.attacks |= control.attacks;
            all.steps |= control.steps;
            by_tier[usize::from(traits.tier) % TIERS] |= control.attacks;
            colour_bound |= W::bit(at) & W::all_if(traits.is_colour_bound);
        }
        let [first, second, third, _] = by_tier;
        Army {
            side,
            pawns,
            officers: own ^ pawns,
            king: kings & W::all_if(!kings.several()),
            colour_bound,
            by_pawns,
            all,
            twice,
            outranked: [W::ZERO, first, first | second, first | second | third],
            spans: beyond(side, pawns),
        }
    }

    #[inline(always)]
    pub fn pieces(&self) -> W {
        self.pawns | self.officers
    }

    #[inline(always)]
    pub fn king_square(&self) -> usize {
        if self.king.any() { self.king.first().index() } else { NOWHERE }
    }
}
