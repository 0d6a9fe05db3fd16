//! The terms of a challenge or a seek, as a request for a table.

use khagan_rules::Side;
use serde::Deserialize;

use super::request::{Flag, Form};
use super::variants;
use crate::problem::Result;
use crate::protocol::{NewDraft, NewTable, Opponent, Problem};
use crate::transport::Site;
use crate::workshop::designs;

pub(super) const UNTIMED: &str = "none";

#[derive(Deserialize)]
struct Terms {
    variant: Option<String>,
    fen: Option<String>,
    color: Option<Color>,
    #[serde(default)]
    rated: Flag,
    /// A challenge's clock is in seconds.
    #[serde(rename = "clock.limit")]
    seconds: Option<f64>,
    /// A seek's is in minutes.
    #[serde(rename = "time")]
    minutes: Option<f64>,
    #[serde(alias = "clock.increment")]
    increment: Option<f64>,
    days: Option<u8>,
    #[serde(rename = "draft.limit")]
    price_limit: Option<u16>,
    #[serde(rename = "draft.collection")]
    collection: Option<Flag>,
    #[serde(rename = "draft.timed")]
    timed_draft: Option<Flag>,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Color {
    White,
    Black,
    Random,
}

pub(super) async fn new_table(site: &Site, form: &Form, opponent: Opponent) -> Result<NewTable> {
    let terms: Terms = form.read()?;
    let mut options = form.under("options.");
    let game = variants::game_of(terms.variant.as_deref(), &mut options);
    let variant = designs::game(&site.workshop, &game, Problem::invalid).await?;
    let offered = &variant.info().clocks.offer;
    let may_be_untimed = matches!(opponent, Opponent::Zen { .. })
        || offered.is_empty()
        || offered.iter().any(|clock| clock == UNTIMED);
    Ok(NewTable {
        clock: terms.clock()?.or_else(|| may_be_untimed.then(|| UNTIMED.to_owned())),
        side: match terms.color {
            Some(Color::White) => Some(Side::White),
            Some(Color::Black) => Some(Side::Black),
            Some(Color::Random) | None => None,
        },
        draft: terms.draft(),
        rated: Some(terms.rated.0),
        fen: terms.fen.filter(|fen| fen != "startpos"),
        options: Some(options),
        game,
        opponent,
        ..NewTable::default()
    })
}

impl Terms {
    fn clock(&self) -> Result<Option<String>> {
        let minutes = self.minutes.or(self.seconds.map(|seconds| seconds / 60.0));
        match (minutes, self.increment, self.days) {
            (Some(minutes), Some(increment), None) => Ok(Some(format!("{minutes}+{increment}"))),
            (None, None, None) => Ok(None),
            (None, None, Some(1..=14)) => Ok(Some(UNTIMED.to_owned())),
            _ => Err(Problem::invalid(
                "Give either a clock's time and its increment, or `days` from 1 to 14.",
            )),
        }
    }

    fn draft(&self) -> Option<NewDraft> {
        let [collection, timed] = [self.collection, self.timed_draft].map(|flag| Some(flag?.0));
        let limit = self.price_limit;
        (limit.is_some() || collection.is_some() || timed.is_some()).then_some(NewDraft {
            limit,
            collection,
            timed,
        })
    }
}
