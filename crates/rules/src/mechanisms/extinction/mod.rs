//! The game ends when a side runs out of a kind of piece.

mod pseudo_royal;
pub(crate) mod words;

use super::prelude::*;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, rename_all = "kebab-case")]
pub(crate) struct EndKeys {
    /// The game ends when a side runs out of a kind of piece.
    pub extinction: Option<ExtinctionKeys>,
}

/// The game ends when a side runs out of a kind of piece, on the board and in hand.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub(crate) struct ExtinctionKeys {
    /// Running out of any one entry is enough. An entry is a letter, several letters that are
    /// counted together, such as "K +E", or "all" for the whole army.
    pub pieces: Vec<String>,
    /// A side has run out when it has this many or fewer. The default is 0.
    #[serde(default, skip_serializing_if = "is_default")]
    pub down_to: u8,
    /// The result for the side that runs out. The default is a loss.
    pub result: Option<Verdict>,
    /// It counts only while the enemy has at least this many of the same entry.
    #[serde(default, skip_serializing_if = "is_default")]
    pub while_enemy_has: u8,
    /// The side that runs out gets one more move, if a capture could bring the enemy below
    /// `while-enemy-has`.
    #[serde(default)]
    pub after_reply: bool,
    /// Makes these pieces royal when a side cannot afford to lose one: they may not be left under
    /// attack, and the game ends by checkmate, or by an explosion.
    pub check: Option<Guarding>,
}

/// When the pieces of an extinction rule may not be left under attack.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Guarding {
    /// When losing one of them would end the game.
    Last,
    /// Then, and also when all of them are attacked at once.
    LastOrAll,
}

pub(crate) struct Extinction {
    keys: ExtinctionKeys,
    /// Each is counted by itself.
    groups: Vec<KindSet>,
    /// The kinds of all of them.
    members: KindSet,
    down_to: u32,
    result: Verdict,
    /// The kinds that can promote to a member, and for each side the squares from which they might.
    recruits: (KindSet, [Region; 2]),
}

impl Keyed for Extinction {
    type Top = NoKeys;
    type Piece = NoKeys;
    type Ends = EndKeys;

    fn check(keys: &KeysOf<Self>, spec: &mut Spec) -> Result<Option<Self>, Fault> {
        const KEY: &str = "ends.extinction.pieces";
        let Some(written) = &keys.ends.extinction else { return Ok(None) };
        if !(1..=32).contains(&written.pieces.len())
            || written.pieces.iter().any(|it| it.trim().is_empty())
        {
            return Err(fault(KEY, "expected 1 to 32 entries, such as [\"K\"] or [\"all\"]"));
        }
        let group = |entry: &String| match entry.as_str() {
            "all" => Ok(KindSet::ALL),
            _ => entry.split_whitespace().map(|letter| spec.find(KEY, letter)).collect(),
        };
        let groups: Vec<KindSet> = written.pieces.iter().map(group).collect::<Result<_, _>>()?;
        groups
            .iter()
            .filter(|&&group| group != KindSet::ALL)
            .for_each(|&group| spec.marked.add(group));
        Ok(Some(Extinction {
            members: groups.iter().flat_map(|group| group.iter()).collect(),
            groups,
            down_to: written.down_to.into(),
            result: written.result.unwrap_or(Verdict::Loss),
            recruits: Default::default(),
            keys: written.clone(),
        }))
    }

    fn follow(keys: &mut KeysOf<Self>, editing: &mut Editing) {
        let removed = editing.removed();
        let is_emptied = |entry: &mut String| {
            let mut letters: Vec<String> = entry.split_whitespace().map(String::from).collect();
            if letters.iter().any(|letter| removed.is(letter)) && !removed.leave(&mut letters) {
                *entry = letters.join(" ");
            }
            letters.is_empty() && !entry.trim().is_empty()
        };
        keys.ends.extinction.take_if(|rule| {
            rule.pieces.extract_if(.., is_emptied).count() > 0 && rule.pieces.is_empty()
        });
    }
}

impl Mechanism for Extinction {
    fn needs(&self) -> Needs {
        let guards = Does::GUARD | Does::FORBID | Does::FILTER | Does::HAMPER;
        let does = Does::END
            | Does::OWN_WIN
            | Does::WATCH
            | Does::UPSET_MATERIAL
            | guards.when(self.keys.check.is_some())
            | Does::BURDEN.when(self.result == Verdict::Win && self.groups.contains(&KindSet::ALL));
        Needs::new("ends.extinction", does)
    }

    fn finish(&mut self, spec: &mut Spec) -> Result<(), Fault> {
        self.recruits = pseudo_royal::recruits(spec, self.members);
        Ok(())
    }

    fn hash(&self, _: &Spec, lines: &mut Lines) {
        let keys = &self.keys;
        lines.add(40, "extinction", self.groups.iter().map(|group| group.0).collect::<Vec<_>>());
        let terms =
            (self.down_to, self.result as u8, u32::from(keys.while_enemy_has), keys.after_reply);
        lines.add(41, "extinction-terms", (terms, keys.check.map(|check| check as u8)));
    }

    fn page(&self, page: &mut Page) {
        words::page(self, page);
    }
}

impl Extinction {
    /// Whether a side has more than `least` of a group, on the board and in hand.
    #[inline(always)]
    fn exceeds<W: Word>(
        tables: &Tables<W>,
        position: &Position<W>,
        side: Side,
        group: KindSet,
        least: u32,
    ) -> bool {
        let pieces = position.pieces_of(tables, position.side(side), group);
        if least == 0 && pieces.any() {
            return true;
        }
        let held = position.held(tables, side).filter(|&(form, _)| group.has(tables.kind_of(form)));
        pieces.count() + held.map(|(_, count)| count).sum::<u32>() > least
    }

    /// The side and the group that has run out, if that ends the game.
    #[inline(always)]
    fn extinct<W: Word>(
        &self,
        tables: &Tables<W>,
        position: &Position<W>,
    ) -> Option<(Side, KindSet)> {
        // Pieces that may not be left under attack can be lost only in a blast.
        if self.keys.check.is_some() && !tables.does(Does::CLEAR_NEIGHBOURS) {
            return None;
        }
        for side in [!position.turn, position.turn] {
            // One look at an army serves all groups.
            if self.groups.len() > 1 && self.down_to == 0 {
                let kinds = position.kinds_on(tables, position.side(side));
                if self.groups.iter().all(|group| group.0 & kinds.0 != 0) {
                    continue;
                }
            }
            let needed = u32::from(self.keys.while_enemy_has)
                + u32::from(self.keys.after_reply && side == position.turn);
            for &group in &self.groups {
                if !Self::exceeds(tables, position, side, group, self.down_to)
                    && (needed == 0 || Self::exceeds(tables, position, !side, group, needed - 1))
                {
                    return Some((side, group));
                }
            }
        }
        None
    }
}

impl<W: Word> Hooks<W> for Extinction {
    fn outcome(&self, tables: &Tables<W>, position: &Position<W>) -> Option<Outcome> {
        self.extinct(tables, position)
            .map(|(side, _)| self.result.outcome(side, Ending::Extinction))
    }

    fn checked(&self, tables: &Tables<W>, position: &Position<W>, side: Side) -> W {
        let rivals = self.guarded(tables, position, !side).last;
        self.in_danger(tables, position, side, self.guarded(tables, position, side), rivals)
    }

    fn forbids(
        &self,
        tables: &Tables<W>,
        before: &Position<W>,
        tried: Move,
        after: &Position<W>,
    ) -> bool {
        self.endangered_by(tables, before, tried, after).is_some()
    }

    fn doubtful_walls(
        &self,
        tables: &Tables<W>,
        before: &Position<W>,
        bare: Move,
        after: &Position<W>,
    ) -> W {
        self.shields(tables, before, bare, after)
    }

    fn filter(&self, filter: &mut Filter<W>) {
        self.guard(filter);
    }
}
