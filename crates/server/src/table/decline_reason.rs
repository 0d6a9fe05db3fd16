//! Why a challenge was turned down.

use serde::{Deserialize, Serialize};

/// The reasons are lichess's, and so are their stored names.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum DeclineReason {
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

impl DeclineReason {
    pub fn sentence(self) -> &'static str {
        match self {
            DeclineReason::Generic => "The challenge was declined.",
            DeclineReason::Later => "The challenge was declined: try again later.",
            DeclineReason::TooFast => "The challenge was declined: try a slower clock.",
            DeclineReason::TooSlow => "The challenge was declined: try a faster clock.",
            DeclineReason::TimeControl => "The challenge was declined: try another clock.",
            DeclineReason::Rated => "The challenge was declined: they want a rated game.",
            DeclineReason::Casual => "The challenge was declined: they want an unrated game.",
            DeclineReason::Standard => "The challenge was declined: they play no variants.",
            DeclineReason::Variant => "The challenge was declined: try another game.",
            DeclineReason::NoBot => "The challenge was declined: they do not play bots.",
            DeclineReason::OnlyBot => "The challenge was declined: they play only bots.",
        }
    }
}
