//! How pieces in hand are counted: each side's counts share one 64-bit word.

use super::Tables;
use super::forms::Identity;
use crate::Side;
use crate::moves::Form;
use crate::spec::{KindId, other_face};
use crate::word::Word;

/// One kind that can be held.
#[derive(Clone, Debug)]
pub(crate) struct Pocket<W> {
    pub kind: KindId,
    pub endless: bool,
    /// For each side, the forms that it can be dropped as, with the squares open to each.
    pub drops: [Vec<(Form, W)>; 2],
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Pockets<W> {
    pub all: Vec<Pocket<W>>,
    /// By form: the pocket that it goes to when it is captured.
    pub of_form: Vec<Option<usize>>,
    /// The width of each count.
    pub bits: u32,
}

impl<W> Pockets<W> {
    pub fn capacity(&self) -> u32 {
        (1 << self.bits) - 1
    }
}

impl<W: Word> Tables<W> {
    pub(super) fn list_pockets(&self) -> Pockets<W> {
        let (spec, kinds) = (&self.spec, &self.spec.kinds);
        let Some(hands) = &spec.hands else { return Pockets::default() };
        let drops = |kind: KindId, side: Side| {
            let turned = other_face(kinds, kind).filter(|_| hands.file.drop_promoted);
            let face = |face: KindId| {
                let open = hands.regions[kind][side] & !kinds[face].cannot_stop_on[side];
                let form =
                    self.form_of(Identity::plain(side, face)).filter(|&it| !self.is_royal(it))?;
                Some((form, W::narrow(open)))
            };
            std::iter::once(kind).chain(turned).filter_map(face).collect()
        };
        let pocket = |&kind: &KindId| Pocket {
            kind,
            endless: hands.endless.has(kind),
            drops: Side::BOTH.map(|side| drops(kind, side)),
        };
        let returns_to = |form: Form| {
            let Identity { kind, promoted, .. } = self.identity(form);
            let base = other_face(kinds, kind).filter(|_| kinds[kind].is_special_form());
            let returned = hands.demote_to.filter(|_| promoted).or(base).unwrap_or(kind);
            hands.held.iter().position(|&held| held == returned)
        };
        Pockets {
            all: hands.held.iter().map(pocket).collect(),
            of_form: std::iter::once(None).chain(self.forms().map(returns_to)).collect(),
            bits: (u64::BITS / hands.held.len().max(1) as u32).min(8),
        }
    }

    /// The letter under which a piece lies in a hand.
    pub(crate) fn held_letter(&self, form: Form) -> &str {
        let pocket = self.pockets.of_form.get(form.index()).copied().flatten();
        pocket.map_or(self.letter(form), |at| &self.spec.kinds[self.pockets.all[at].kind].letter)
    }

    /// Whether a piece could end up in a pocket, after any promotions and changes of side.
    pub(crate) fn may_reach_pocket(&self, form: Form, pocket: usize) -> bool {
        let (mut seen, mut waiting) = (Vec::new(), vec![form]);
        while let Some(form) = waiting.pop() {
            if !seen.contains(&form) {
                seen.push(form);
                waiting.extend(self.promotions(form));
                let returned = self.pockets.of_form[form.index()].map(|at| &self.pockets.all[at]);
                waiting.extend(
                    returned.iter().flat_map(|it| it.drops.iter().flatten()).map(|it| it.0),
                );
            }
        }
        seen.iter().any(|form| self.pockets.of_form[form.index()] == Some(pocket))
    }
}
