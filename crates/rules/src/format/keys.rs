//! From a table to typed keys, and back. The top of a file, each piece and `[ends]` are shared between the
//! common keys and the mechanisms, so each takes its own out of them.

use serde::de::{self, DeserializeOwned, Deserializer, Visitor};
use serde::{Deserialize, Serialize};
use toml::{Table, Value};

use super::{Common, Ends, Fault, Ordered, Piece, fault, suggest};

/// For a part of the file in which a mechanism has no key.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct NoKeys {}

/// One mechanism's keys: at the top of the file, in each piece that has any, and in `[ends]`.
#[derive(Clone, Debug, Default)]
pub(crate) struct Keys<T, P, E> {
    pub top: T,
    pub pieces: Ordered<P>,
    pub ends: E,
}

/// The names of the keys in those three places.
#[derive(Default)]
pub(crate) struct Names {
    pub top: Vec<&'static str>,
    pub piece: Vec<&'static str>,
    pub ends: Vec<&'static str>,
}

impl Names {
    pub fn common() -> Names {
        let mut names = Names::default();
        Keys::<Common, Piece, Ends>::name(&mut names);
        names
    }

    pub fn refuse_unknown(&self, file: &Table) -> Result<(), Fault> {
        let within = |path: &str, table: Option<&Table>, known: &[&str]| {
            let mut keys = table.into_iter().flat_map(Table::keys);
            keys.find(|key| !known.contains(&key.as_str())).map_or(Ok(()), |key| {
                let known = known.join("`, `");
                let message = format!("unknown key `{key}`, expected one of `{known}`");
                Err(fault(format!("{path}{key}"), reword(&message)))
            })
        };
        within("", Some(file), &self.top)?;
        for (letter, piece) in file.get("pieces").and_then(Value::as_table).into_iter().flatten() {
            within(&format!("pieces.{letter}."), piece.as_table(), &self.piece)?;
        }
        within("ends.", file.get("ends").and_then(Value::as_table), &self.ends)
    }
}

impl<T, P, E> Keys<T, P, E>
where
    T: Serialize + DeserializeOwned + Default,
    P: Serialize + DeserializeOwned,
    E: Serialize + DeserializeOwned + Default,
{
    pub fn name(names: &mut Names) {
        names.top.extend(names_of::<T>());
        names.piece.extend(names_of::<P>());
        names.ends.extend(names_of::<E>());
    }

    /// Reads these keys, and removes them from the file.
    pub fn take(file: &mut Table) -> Result<Self, Fault> {
        let mut pieces = Vec::new();
        for (letter, piece) in
            file.get_mut("pieces").and_then(Value::as_table_mut).into_iter().flatten()
        {
            let keys = take(piece.as_table_mut(), &["pieces", letter])?;
            pieces.extend(keys.map(|keys| (letter.clone(), keys)));
        }
        let ends = take(file.get_mut("ends").and_then(Value::as_table_mut), &["ends"])?;
        Ok(Keys {
            top: take(Some(file), &[])?.unwrap_or_default(),
            pieces: pieces.into_iter().collect(),
            ends: ends.unwrap_or_default(),
        })
    }

    /// Adds these keys to a file that has the common ones. Those of a piece that it lacks are lost.
    pub fn put(&self, file: &mut Table) {
        file.extend(write(&self.top));
        for (letter, keys) in self.pieces.iter() {
            put(file.get_mut("pieces").and_then(|all| all.get_mut(letter)), write(keys));
        }
        put(file.get_mut("ends"), write(&self.ends));
    }
}

#[inline(never)]
fn put(place: Option<&mut Value>, keys: Table) {
    if let Some(Value::Table(table)) = place {
        table.extend(keys);
    }
}

/// The inverse of [`read`].
#[inline(never)]
pub(crate) fn write(keys: &impl Serialize) -> Table {
    let mut table = Table::try_from(keys).expect("keys hold nothing that TOML lacks");
    drop_idle_switches(&mut table);
    table
}

fn drop_idle_switches(table: &mut Table) {
    table.retain(|_, value| value.as_bool() != Some(false));
    // Choices are patches, so their `false` must stay.
    for (_, value) in table.iter_mut().filter(|(key, _)| *key != "choices") {
        let items = match value {
            Value::Array(items) => &mut items[..],
            one => std::slice::from_mut(one),
        };
        items.iter_mut().filter_map(Value::as_table_mut).for_each(drop_idle_switches);
    }
}

/// Leaves a key with a default out of what is written. An `Option` or a `bool` does not need it.
pub(crate) fn is_default<T: Default + Serialize>(value: &T) -> bool {
    Value::try_from(value).ok() == Value::try_from(T::default()).ok()
}

fn take<T: DeserializeOwned>(table: Option<&mut Table>, path: &[&str]) -> Result<Option<T>, Fault> {
    let own = table.map(|table| split_off(table, names_of::<T>())).filter(|own| !own.is_empty());
    own.map(|own| read(own, path)).transpose()
}

#[inline(never)]
fn split_off(table: &mut Table, names: &[&str]) -> Table {
    names.iter().filter_map(|name| table.remove_entry(*name)).collect()
}

/// Reads the table that stands at `path`. Inlined for each mechanism, it would only slow the build.
#[inline(never)]
pub(crate) fn read<T: DeserializeOwned>(table: Table, path: &[&str]) -> Result<T, Fault> {
    serde_path_to_error::deserialize(Value::Table(table)).map_err(|error| {
        let inner = (error.path().iter().len() > 0).then(|| error.path().to_string());
        let key: Vec<&str> = path.iter().copied().chain(inner.as_deref()).collect();
        fault(key.join("."), reword(error.inner().message()))
    })
}

/// The keys of a struct, which it tells a deserialiser before it reads anything.
fn names_of<T: DeserializeOwned>() -> &'static [&'static str] {
    struct Listener<'a>(&'a mut &'static [&'static str]);

    impl<'de> Deserializer<'de> for Listener<'_> {
        type Error = de::value::Error;

        fn deserialize_any<V: Visitor<'de>>(self, _: V) -> Result<V::Value, Self::Error> {
            Err(de::Error::custom(""))
        }

        fn deserialize_struct<V: Visitor<'de>>(
            self,
            _: &'static str,
            names: &'static [&'static str],
            visitor: V,
        ) -> Result<V::Value, Self::Error> {
            *self.0 = names;
            self.deserialize_any(visitor)
        }

        serde::forward_to_deserialize_any! {
            bool i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str string bytes byte_buf option unit
            unit_struct newtype_struct seq tuple tuple_struct map enum identifier ignored_any
        }
    }

    let mut names: &[&str] = &[];
    drop(T::deserialize(Listener(&mut names)));
    names
}

/// Serde's messages, in a designer's words.
fn reword(message: &str) -> String {
    let message = message
        .replace("unknown field", "unknown key")
        .replace("missing field", "missing key")
        .replace("unknown variant", "unknown value")
        .replace("invalid type:", "found")
        .replace("a sequence", "a list in [brackets]")
        .replace("expected a string", "expected text in \"quotes\"")
        .replace("expected a boolean", "expected true or false")
        .replace("expected u8", "expected a whole number from 0 to 255")
        .replace("expected u16", "expected a whole number from 0 to 65535");
    // The name of the type would follow.
    if let Some((found, _)) = message.rsplit_once("expected struct ") {
        return format!("{found}expected a table of keys");
    }
    let mut quoted = message.split('`').skip(1).step_by(2);
    let meant = quoted.next().and_then(|written| suggest(written, quoted));
    match meant {
        Some(meant) if message.starts_with("unknown") => {
            let unknown = message.split(", expected").next().unwrap_or_default();
            let cased = unknown.contains(char::is_uppercase)
                && unknown.to_lowercase().contains(&format!("`{meant}`"));
            let hint = if cased { " Values like this and keys are in lower case." } else { "" };
            format!("{unknown}: did you mean `{meant}`?{hint}")
        }
        _ => message,
    }
}
