//! A game's options: checking what a table chose, and applying it to the file.

use std::collections::BTreeMap;

use toml::Table;

use crate::Side;
use crate::file::{Description, Fault, GameOption, Limited, fault, read, suggest};
use crate::notation::excerpt;
use crate::spec::Holdings;
use crate::text;
use crate::view::OptionInfo;

const MAX_OPTIONS: usize = 12;
const MAX_CHOICES: usize = 12;

/// Option names and their values. One that is left out has its default.
pub type Options = BTreeMap<String, String>;

/// Why a choice of options was refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct OptionError(pub(crate) String);

/// Checks the file's `[options]`.
pub(crate) fn offered(file: &Description) -> Result<Vec<OptionInfo>, Fault> {
    if file.options.len() > MAX_OPTIONS {
        return Err(fault("options", format!("expected at most {MAX_OPTIONS} options")));
    }
    let describe = |(key, option): &(String, GameOption)| {
        describe(file, key, option).map_err(|problem| fault(format!("options.{key}"), problem))
    };
    file.options.iter().map(describe).collect()
}

fn describe(file: &Description, key: &str, option: &GameOption) -> Result<OptionInfo, String> {
    let choices: Vec<String> = option.choices.keys().map(String::from).collect();
    let (default, letters) = match (option.limits, option.side, &option.default) {
        (Some(limited), Some(side), None) if choices.is_empty() => {
            let letters = letters(file, limited, side);
            (list(letters.iter()), letters)
        }
        (None, None, Some(default))
            if choices.contains(default) && choices.len() <= MAX_CHOICES =>
        {
            (default.clone(), Vec::new())
        }
        _ => {
            return Err(format!(
                "expected up to {MAX_CHOICES} `choices` and a `default` among them, or else `limits` and `side`"
            ));
        }
    };
    let title = option.title.clone().unwrap_or_else(|| key.into());
    Ok(OptionInfo { key: key.into(), title, default, choices, letters })
}

fn letters(file: &Description, limited: Limited, side: Side) -> Vec<String> {
    let offered =
        || file.pieces.iter().filter_map(|(_, piece)| piece.promotes.as_ref()?.to.get(side));
    let listed = file.pieces.iter().filter(|(letter, piece)| match limited {
        Limited::Promotions => offered().flatten().any(|target| target == letter),
        Limited::Supers => piece.super_move.is_some(),
    });
    listed.map(|(letter, _)| letter.clone()).filter(|letter| letter.len() == 1).collect()
}

fn list<'a>(letters: impl Iterator<Item = &'a String>) -> String {
    let joined: String = letters.map(String::as_str).collect();
    if joined.is_empty() { "none".into() } else { joined }
}

/// The same choice in one spelling, without the defaults.
pub(crate) fn normalise(offered: &[OptionInfo], chosen: &Options) -> Result<Options, OptionError> {
    let mut normal = Options::new();
    for (key, value) in chosen {
        // A stored game names its options as its file wrote them.
        let (key, value) = (&text::line(key), &text::line(value));
        let option = offered
            .iter()
            .find(|option| option.key == *key)
            .ok_or_else(|| unknown(offered, key))?;
        let value = normal_value(option, value).map_err(|expected| {
            OptionError(format!("option `{key}` is `{}`: expected {expected}", excerpt(value)))
        })?;
        if value != option.default {
            normal.insert(key.clone(), value);
        }
    }
    Ok(normal)
}

fn normal_value(option: &OptionInfo, value: &str) -> Result<String, String> {
    if !option.choices.is_empty() {
        let choice = option.choices.iter().find(|choice| *choice == value);
        return choice.cloned().ok_or_else(|| option.choices.join(" or "));
    }
    let (all, wanted) = (option.letters.concat(), value.to_ascii_uppercase());
    match value {
        "none" => Ok(value.into()),
        "all" => Ok(option.default.clone()),
        _ if !value.is_empty() && wanted.chars().all(|letter| all.contains(letter)) => {
            Ok(list(option.letters.iter().filter(|letter| wanted.contains(*letter))))
        }
        _ => Err(format!("some of the letters {all}, or `none`")),
    }
}

fn unknown(offered: &[OptionInfo], key: &str) -> OptionError {
    let keys: Vec<&str> = offered.iter().map(|option| option.key.as_str()).collect();
    let advice = match suggest(key, keys.iter().copied()) {
        Some(meant) => format!("did you mean `{meant}`?"),
        None if keys.is_empty() => "this game has none".into(),
        None => format!("expected one of {}", keys.join(", ")),
    };
    OptionError(format!("unknown option `{}`: {advice}", excerpt(key)))
}

/// The file as it reads under normalised options, and what they leave each side.
pub(crate) fn apply(table: &Table, file: &Description, chosen: &Options) -> (Table, Holdings) {
    let (mut table, mut holdings) = (table.clone(), Holdings::default());
    for (key, option) in file.options.iter() {
        let Some(value) = chosen.get(key).or(option.default.as_ref()) else { continue };
        let owned =
            || Some(value.chars().filter(char::is_ascii_uppercase).map(String::from).collect());
        match (option.limits, option.side, option.choices.get(value)) {
            (Some(Limited::Promotions), Some(side), _) => holdings.promotions[side] = owned(),
            (Some(Limited::Supers), Some(side), _) => holdings.supers[side] = owned(),
            (_, _, Some(changes)) => read::patch(&mut table, changes),
            _ => {}
        }
    }
    (table, holdings)
}
