//! The difference between two views, as sockets send it. `web/src/lib/patch.ts` applies it on the page.

use std::borrow::Cow;
use std::hash::Hash;

use serde::{Serialize, Serializer};
use serde_json::{Value, json};
use similar::{Algorithm, DiffTag, capture_diff_slices};

const SPLICE: &str = "$splice";
const UNSET: &str = "$unset";

/// Each key names a field of an object, or an index of a list. Its value replaces what is there,
/// unless it is an object and an object or a list is there: then it is a patch of that.
/// `$unset` names the fields that are gone. `$splice` comes before the indices, and lists in order
/// the edits of a list, each as `[index, how many to remove, ...items to insert]`.
#[derive(Clone, Debug, Default)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(
    test,
    ts(
        type = "{ $unset?: string[]; $splice?: [number, number, ...unknown[]][]; [key: string]: unknown }"
    )
)]
pub struct Patch(Vec<(Cow<'static, str>, Edit)>);

#[derive(Clone, Debug, Serialize)]
#[serde(untagged)]
enum Edit {
    Set(Value),
    Inner(Patch),
}

impl Serialize for Patch {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(key, edit)| (key, edit)))
    }
}

/// Notes in a patch those of the named fields that differ between two views.
macro_rules! compare {
    ($patch:expr, $old:expr, $new:expr, $($field:ident: $key:literal),+ $(,)?) => {
        $($patch.field($key, &$old.$field, &$new.$field);)+
    };
}
pub(crate) use compare;

impl Patch {
    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Sets a field, which must not be an object.
    pub(crate) fn set(&mut self, key: &'static str, new: impl Serialize) {
        self.0.push((key.into(), Edit::Set(json!(new))));
    }

    pub(crate) fn field<T: PartialEq + Serialize>(&mut self, key: &'static str, old: &T, new: &T) {
        if old != new {
            self.0.push((key.into(), Edit::between(json!(old), json!(new))));
        }
    }

    /// For a field that is left out when it has no value.
    pub(crate) fn optional<T: PartialEq + Serialize>(
        &mut self,
        key: &'static str,
        old: &Option<T>,
        new: &Option<T>,
    ) {
        match (old, new) {
            (Some(_), None) => self.push(UNSET, key.into()),
            _ => self.field(key, old, new),
        }
    }

    pub(crate) fn inner(&mut self, key: &'static str, patch: Patch) {
        if !patch.is_empty() {
            self.0.push((key.into(), Edit::Inner(patch)));
        }
    }

    /// Adds the edits of a patch of other fields.
    pub(crate) fn include(&mut self, other: &Patch) {
        self.0.extend_from_slice(&other.0);
    }

    pub(crate) fn splice(
        &mut self,
        at: usize,
        removed: usize,
        new: impl Iterator<Item: Serialize>,
    ) {
        let edit = [json!(at), json!(removed)].into_iter().chain(new.map(|item| json!(item)));
        self.push(SPLICE, edit.collect());
    }

    fn push(&mut self, key: &'static str, item: Value) {
        match self.0.iter_mut().find(|(other, _)| other == key) {
            Some((_, Edit::Set(Value::Array(items)))) => items.push(item),
            _ => self.0.push((key.into(), Edit::Set(Value::Array(vec![item])))),
        }
    }

    /// Of a list whose items are told apart by `name`, so that one that moves changes no other.
    pub(crate) fn of_list<'a, T: PartialEq + Serialize, K: Hash + Ord>(
        old: &'a [T],
        new: &'a [T],
        name: impl Fn(&'a T) -> K,
    ) -> Patch {
        let [old_names, new_names] = [old, new].map(|list| Vec::from_iter(list.iter().map(&name)));
        let (mut patch, mut at) = (Patch::default(), 0);
        for run in capture_diff_slices(Algorithm::Myers, &old_names, &new_names) {
            let (tag, gone, come) = run.as_tag_tuple();
            let (gone, come) = (&old[gone], &new[come]);
            if tag == DiffTag::Equal {
                for ((old, new), index) in gone.iter().zip(come).zip(at..) {
                    if old != new {
                        let edit = Edit::between(json!(old), json!(new));
                        patch.0.push((index.to_string().into(), edit));
                    }
                }
            } else {
                patch.splice(at, gone.len(), come.iter());
            }
            at += come.len();
        }
        patch
    }
}

impl Edit {
    fn between(old: Value, new: Value) -> Edit {
        let mut patch = Patch::default();
        match (old, new) {
            (Value::Object(mut old), Value::Object(new)) => {
                for (key, new) in new {
                    match old.remove(&key) {
                        Some(old) if old == new => {}
                        old => {
                            patch.0.push((key.into(), Edit::between(old.unwrap_or_default(), new)))
                        }
                    }
                }
                old.into_iter().for_each(|(key, _)| patch.push(UNSET, key.into()));
            }
            (Value::Array(old), Value::Array(new)) if !old.is_empty() && new.starts_with(&old) => {
                patch.splice(old.len(), 0, new[old.len()..].iter());
            }
            // An object in place of a list would be read as a patch of it. No view has such a field.
            (_, new) => return Edit::Set(new),
        }
        Edit::Inner(patch)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::protocol::client::apply;

    #[test]
    fn any_list_becomes_any_other() {
        let mut rng = fastrand::Rng::with_seed(1);
        for _ in 0..2000 {
            let mut list = || -> Vec<_> {
                let length = rng.usize(..9);
                let item =
                    |_| json!({ "name": rng.u8(..6), (["a", "b"][rng.usize(..2)]): rng.u8(..2) });
                (0..length).map(item).collect()
            };
            let (old, new) = (list(), list());
            let patch = json!(Patch::of_list(&old, &new, |item| item["name"].as_u64()));
            let mut patched = json!(old);
            apply(&mut patched, patch.clone()).unwrap();
            assert_eq!(patched, json!(new), "{patch} of {old:?}");
        }
    }

    #[test]
    fn an_item_that_moves_is_all_that_is_sent() {
        let old = Vec::from_iter(0..500);
        let mut new = old.clone();
        new[3..=400].rotate_right(1);
        let patch = json!(Patch::of_list(&old, &new, |item| item));
        assert_eq!(patch, json!({ "$splice": [[3, 0, 400], [401, 1]] }));
        assert!(apply(&mut json!([1, 2]), patch).is_none());
    }
}
