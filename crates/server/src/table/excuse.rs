//! Why a challenge was turned down.

use serde::{Deserialize, Serialize};

/// The reasons are lichess's, and so are their stored names.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Excuse {
    #[default]
    Generic,
    Later,
    TooFast,
    TooSlow,
    TimeControl,
    Rated,
    Casual,
    Standard,
    Variant,
    NoBot,
    OnlyBot,
}

impl Excuse {
    pub fn sentence(self) -> &'static str {
        match self {
            Excuse::Generic => "The challenge was declined.",
            Excuse::Later => "The challenge was declined: try again later.",
            Excuse::TooFast => "The challenge was declined: try a slower clock.",
            Excuse::TooSlow => "The challenge was declined: try a faster clock.",
            Excuse::TimeControl => "The challenge was declined: try another clock.",
            Excuse::Rated => "The challenge was declined: they want a rated game.",
            Excuse::Casual => "The challenge was declined: they want an unrated game.",
            Excuse::Standard => "The challenge was declined: they play no variants.",
            Excuse::Variant => "The challenge was declined: try another game.",
            Excuse::NoBot => "The challenge was declined: they do not play bots.",
            Excuse::OnlyBot => "The challenge was declined: they play only bots.",
        }
    }
}
