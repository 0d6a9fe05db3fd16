//! How even a game's sides are, from the figures in its file.

use serde::Serialize;
use ts_rs::TS;

use crate::explain::names::list;
use crate::file::{Fault, fault, guide as keys};
use crate::game::capitalised;
use crate::options::{self, Options};
use crate::spec::Spec;
use crate::view::OptionInfo;
use crate::{Side, Variant};

/// A lead up to this is of the size that moving first gives in many games.
const EVEN_WITHIN: u8 = 9;

/// A measured balance, and the tables that it is true of.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Odds {
    /// Those that are not the defaults.
    pub options: Options,
    /// The lowest and the highest price limit.
    pub price_limits: Option<[u16; 2]>,
    pub collection: bool,
    /// Unset if the sides are about even.
    pub harder: Option<Side>,
    /// The tables in words, or nothing for the usual one.
    pub when: String,
    pub text: String,
}

pub(super) fn check(variant: &Variant, written: &keys::Balance) -> Result<(), Fault> {
    if written.white_scores > 100 {
        return Err(fault("white-scores", "expected a share from 0 to 100"));
    }
    if written.price_limits.is_some_and(|[least, most]| least > most) {
        return Err(fault("price-limits", "expected the lower limit first"));
    }
    let chosen = options::normalise(&variant.info().options, &written.options);
    chosen.map(drop).map_err(|error| fault("options", error.to_string()))
}

pub(crate) fn odds(spec: &Spec, offered: &[OptionInfo], written: &keys::Balance) -> Odds {
    let options = options::normalise(offered, &written.options).unwrap_or_default();
    let white = written.white_scores.min(100);
    let ahead = if white >= 50 { Side::White } else { Side::Black };
    let harder = (white.abs_diff(50) > EVEN_WITHIN).then_some(!ahead);
    let verdict = harder.map_or("The sides are about even".into(), |side| {
        format!("{} is the harder side", capitalised(spec.side_name(side)))
    });
    let (name, points) = (spec.side_name(ahead), white.max(100 - white));
    Odds {
        when: when(offered, &options, written),
        text: format!("{verdict}: {name} scores about {points}% when Zen plays itself."),
        price_limits: written.price_limits,
        collection: written.collection,
        options,
        harder,
    }
}

fn when(offered: &[OptionInfo], options: &Options, written: &keys::Balance) -> String {
    let accounts = written.collection.then(|| "two new accounts at a collection table".into());
    let limits = written.price_limits.map(|[least, most]| match least == most {
        true => format!("a price limit of {least}"),
        false => format!("a price limit of {least} to {most}"),
    });
    let chosen = offered
        .iter()
        .filter_map(|option| Some(format!("“{}: {}”", option.title, options.get(&option.key)?)));
    match list(accounts.into_iter().chain(limits).chain(chosen), "and") {
        none if none.is_empty() => none,
        terms => format!("With {terms}"),
    }
}
