//! Lists every form that a game's pieces can take, and how each becomes another.

use crate::Side;
use crate::betza::Stride;
use crate::file::{Fault, fault};
use crate::moves::Form;
use crate::spec::{Kind, KindId, Spec};

/// What tells one form from another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Identity {
    pub side: Side,
    pub kind: KindId,
    pub has_super: bool,
    pub power: Option<KindId>,
    pub locked: bool,
    /// It came from a promotion, and is undone by its capture.
    pub promoted: bool,
}

impl Identity {
    pub const fn plain(side: Side, kind: KindId) -> Identity {
        Identity { side, kind, has_super: false, power: None, locked: false, promoted: false }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct FormInfo {
    pub identity: Identity,
    /// Its ordinary moves, with those of a power.
    pub strides: Vec<Stride>,
    pub super_strides: Vec<Stride>,
    /// What it is once its Super is spent or its power locked.
    pub changed: Form,
    pub promotions: Vec<Form>,
    /// The unlocked forms that a copier can take.
    pub powers: Vec<Form>,
}

impl FormInfo {
    pub fn all_strides(&self) -> impl Iterator<Item = &Stride> {
        self.strides.iter().chain(&self.super_strides)
    }
}

/// Indexed by [`Form`]. The order depends on no option, so a net serves them all.
pub(super) fn list(spec: &Spec) -> Result<Vec<FormInfo>, Fault> {
    let identities = identities(spec);
    if identities.len() > usize::from(u8::MAX) {
        let message = "too many Supers and powers: expected at most 255 states of pieces in all";
        return Err(fault("pieces", message));
    }
    let find = |wanted: Identity| {
        (1..=u8::MAX).zip(&identities).find(|&(_, &known)| known == wanted).map(|(at, _)| Form(at))
    };
    let empty = FormInfo {
        identity: Identity::plain(Side::White, 0),
        strides: Vec::new(),
        super_strides: Vec::new(),
        changed: Form::NONE,
        promotions: Vec::new(),
        powers: Vec::new(),
    };
    let forms = identities.iter().map(|&identity| describe(spec, identity, find));
    Ok(std::iter::once(empty).chain(forms).collect())
}

fn identities(spec: &Spec) -> Vec<Identity> {
    let mut identities = Vec::new();
    for side in Side::BOTH {
        for (id, kind) in spec.kinds.iter().enumerate().filter(|(_, kind)| kind.exists_for(side)) {
            let plain = Identity::plain(side, id);
            identities.push(plain);
            let leads_here =
                |pawn: &Kind| is_demotable(spec, pawn, id) && pawn.promotions[side].contains(&id);
            if spec.kinds.iter().any(leads_here) {
                identities.push(Identity { promoted: true, ..plain });
            }
            if kind.super_gait.is_some() {
                identities.push(Identity { has_super: true, ..plain });
            }
            for power in (0..spec.kinds.len()).filter(|power| kind.copies.contains(power)) {
                let active = Identity { power: Some(power), ..plain };
                identities.push(active);
                if kind.locks_on[side] != 0 {
                    identities.push(Identity { locked: true, ..active });
                }
            }
        }
    }
    identities
}

/// A "+" form needs no mark, as it says by itself what it came from.
fn is_demotable(spec: &Spec, mover: &Kind, target: KindId) -> bool {
    spec.hands.as_ref().is_some_and(|hands| hands.demote_to.is_some())
        && !mover.is_special_form()
        && !spec.kinds[target].is_special_form()
}

fn describe(spec: &Spec, identity: Identity, find: impl Fn(Identity) -> Option<Form>) -> FormInfo {
    let (side, kind) = (identity.side, &spec.kinds[identity.kind]);
    let borrowed = identity.power.iter().flat_map(|&power| &spec.kinds[power].gait.strides);
    let held = kind.super_gait.iter().filter(|_| identity.has_super);
    let changed = Identity { has_super: false, locked: identity.power.is_some(), ..identity };
    let promoted = |&target: &KindId| {
        let plain = Identity::plain(side, target);
        let has_super = identity.has_super && spec.kinds[target].super_owned[side];
        find(Identity { has_super, promoted: is_demotable(spec, kind, target), ..plain })
            .or(find(plain))
    };
    let powers = kind.copies.iter().filter(|_| !identity.locked);
    FormInfo {
        identity,
        strides: kind.gait.strides.iter().chain(borrowed).copied().collect(),
        super_strides: held.flat_map(|gait| gait.strides.clone()).collect(),
        changed: find(changed).or(find(identity)).unwrap_or_default(),
        promotions: kind.promotions[side].iter().filter_map(promoted).collect(),
        powers: powers
            .filter_map(|&power| find(Identity { power: Some(power), ..identity }))
            .collect(),
    }
}
