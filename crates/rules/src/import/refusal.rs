//! Why a game was not imported, told in terms of what its designer wrote.

use std::collections::BTreeMap;
use std::fmt;

use super::keys::ALIASES;
use crate::board::phrases::excerpt;

pub(super) const LACKED: &str = "Khagan has no such rule";
const CLASH: &str = "not supported together in this way";

#[derive(Clone, Debug, PartialEq, Eq)]
struct Blame {
    key: String,
    line: Option<usize>,
    reason: String,
}

/// Why a game cannot be expressed exactly: each key at fault, with the reason.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Refusal(Vec<Blame>);

impl Refusal {
    pub(super) fn new(faults: impl IntoIterator<Item = (String, String)>) -> Refusal {
        Refusal(faults.into_iter().map(|(key, reason)| Blame { key, line: None, reason }).collect())
    }

    /// The keys of the `variants.ini` that are at fault.
    pub fn keys(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(|blame| blame.key.as_str())
    }

    pub(super) fn line(&self) -> Option<usize> {
        self.0.first()?.line
    }

    fn groups(&self) -> impl Iterator<Item = &[Blame]> {
        self.0.chunk_by(|first, second| first.reason == second.reason)
    }

    /// Keeps the keys that are among the `written` ones. What is left is the parent's doing.
    pub(super) fn narrowed(&self, written: &BTreeMap<String, usize>, parent: &str) -> Refusal {
        let mut blames = Vec::new();
        for group in self.groups() {
            let is_named = |(key, _): &(&String, _)| group.iter().any(|it| sets(key, &it.key));
            let own: Vec<_> = written.iter().filter(is_named).collect();
            let (reason, parent) = (&group[0].reason, excerpt(parent));
            let blamed_keys = group.iter().filter(|it| own.iter().any(|own| sets(own.0, &it.key)));
            let reason = match blamed_keys.count() {
                0 if ["name", "rules"].contains(&&*group[0].key) => {
                    blames.extend_from_slice(group);
                    continue;
                }
                // What the parent lacks is its own fault. Anything else comes of some change to it.
                0 if reason != LACKED && !written.is_empty() => {
                    let reason = if reason == CLASH {
                        format!("these changes to `{parent}` are {CLASH}")
                    } else {
                        reason.clone()
                    };
                    blames.push(Blame { key: "rules".into(), line: None, reason });
                    continue;
                }
                0 => {
                    let keys: Vec<&str> = group.iter().take(3).map(|it| &*it.key).collect();
                    let reason = format!("`{parent}` brings {}: {reason}", keys.join(", "));
                    blames.push(Blame { key: "parent".into(), line: None, reason });
                    continue;
                }
                1 if reason == CLASH => {
                    format!("not supported beside the other rules of `{parent}`")
                }
                _ => reason.clone(),
            };
            let blame = |(key, &line): (&String, _)| Blame {
                key: key.clone(),
                line: Some(line),
                reason: reason.clone(),
            };
            blames.extend(own.into_iter().map(blame));
        }
        blames.sort_by_key(|blame| blame.line.unwrap_or(usize::MAX));
        Refusal(blames)
    }
}

/// Whether a key as it was written sets `stem`, for one side or piece or for all.
fn sets(written: &str, stem: &str) -> bool {
    let narrows = |long: &str, short: &str| {
        long.strip_prefix(short)
            .is_some_and(|rest: &str| rest.starts_with("White") || rest.starts_with("Black"))
    };
    let is_it = |key: &str| key == stem || narrows(key, stem) || narrows(stem, key);
    is_it(written)
        || ALIASES
            .iter()
            .any(|(alias, keys)| *alias == written && keys.iter().any(|key| is_it(key)))
}

impl fmt::Display for Refusal {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        // The first key's line is the import's own.
        let name = |blame: &Blame| match blame.line.filter(|_| blame.line != self.line()) {
            Some(line) => format!("{} (line {line})", blame.key),
            None => blame.key.clone(),
        };
        let groups = self.groups().map(|group| {
            format!(
                "{}: {}",
                group.iter().map(name).collect::<Vec<_>>().join(", "),
                group[0].reason
            )
        });
        formatter.write_str(&crate::text::line(&groups.collect::<Vec<_>>().join("; ")))
    }
}

impl std::error::Error for Refusal {}

pub(super) fn refuse<T>(keys: &[&str], reason: &str) -> Result<T, Refusal> {
    Err(Refusal::new(keys.iter().map(|&key| (key.into(), reason.into()))))
}

/// Refuses keys that we have, but whose behaviour together we have not matched.
pub(super) fn refuse_together(clash: bool, keys: &[&str]) -> Result<(), Refusal> {
    if clash { refuse(keys, CLASH) } else { Ok(()) }
}
