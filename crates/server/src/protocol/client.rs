//! Follows a socket's changes as the page does, for the tests here and in `tests/site`.

use serde_json::{Value, json};

/// Applies a `Patch`, as a client does. One that does not fit gives nothing, and spoils `target`.
#[must_use]
pub fn apply(target: &mut Value, patch: Value) -> Option<()> {
    match (target, patch) {
        (Value::Object(fields), Value::Object(mut patch)) => {
            for key in items(patch.remove("$unset")) {
                fields.remove(key.as_str()?)?;
            }
            for (key, edit) in patch {
                apply(fields.entry(key).or_insert(Value::Null), edit)?;
            }
        }
        (Value::Array(list), Value::Object(mut patch)) => {
            for splice in items(patch.remove("$splice")) {
                let mut parts = items(Some(splice));
                let mut number = || usize::try_from(parts.next()?.as_u64()?).ok();
                let (at, removed) = (number()?, number()?);
                let end = at.checked_add(removed).filter(|end| *end <= list.len())?;
                list.splice(at..end, parts);
            }
            for (index, edit) in patch {
                apply(list.get_mut(index.parse::<usize>().ok()?)?, edit)?;
            }
        }
        (target, new) => *target = new,
    }
    Some(())
}

/// Brings a `TableState` up to date with a `TableChange`, as the page does.
#[must_use]
pub fn apply_to_table(state: &mut Value, mut change: Value) -> Option<()> {
    let mut part = |key| change.as_object_mut()?.remove(key);
    (part("after")? == state["table"]["seq"]).then_some(())?;
    apply(state.get_mut("table")?, part("table")?)?;
    let Some(patch) = part("position") else { return Some(()) };
    let position = state.get_mut("position")?;
    apply(position, patch)?;
    let position = position.as_object_mut()?;
    position.insert("moves".into(), items(part("moves")).map(move_view).collect());
    position.insert("premoves".into(), part("premoves").unwrap_or_else(|| json!({})));
    position.insert("stuck".into(), json!({}));
    position.remove("partners");
    position.extend(part("partners").map(|partners| ("partners".into(), partners)));
    Some(())
}

fn move_view(short: Value) -> Value {
    let mut view = json!({ "kind": "plain", "capture": false });
    let keys = ["uci", "san", "from", "to", "kind", "capture", "promotion"];
    let keys = keys.into_iter().chain(["native", "walls", "warning"]);
    for (key, value) in keys.zip(items(Some(short))) {
        if !value.is_null() && value != json!([]) {
            view[key] = value;
        }
    }
    view
}

fn items(list: Option<Value>) -> std::vec::IntoIter<Value> {
    match list {
        Some(Value::Array(items)) => items.into_iter(),
        _ => Default::default(),
    }
}
