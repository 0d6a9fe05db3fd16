//! The nets that an engine may choose from.

use std::sync::OnceLock;

use khagan_rules::Rules;

use super::{FittedNet, Net, file};

macro_rules! built_in {
    ($($id:literal)*) => {
        const COUNT: usize = <[&str]>::len(&[$($id),*]);

        /// Each is found by the hash of its rules, whatever the game is called.
        static BUILT_IN: [&[u8]; COUNT] = [$(include_bytes!(concat!("../../nets/", $id, ".nnue"))),*];
    };
}

// A page fetches the one net that it needs.
#[cfg(target_family = "wasm")]
built_in! {}

#[cfg(not(target_family = "wasm"))]
built_in! {
    "3check" "antichess" "asean" "ataxx" "atomic" "cambodian" "cannonshogi" "capablanca" "capahouse"
    "chak" "chennis" "chess" "chess960" "crazyhouse" "cylinder" "dobutsu" "dragon" "duck" "empire"
    "fogofwar" "gorogoroplus" "grand" "grandhouse" "hoppelpoppel" "horde" "horde-riot" "illogichess"
    "janggi" "khans" "kingofthehill" "knightmate" "kyotoshogi" "losalamos" "makpong" "makruk"
    "manchu" "mansindam" "marseillais" "minishogi" "minixiangqi" "orda" "orda-mirror" "ordamirror"
    "placement" "racingkings" "seirawan" "shako" "shatranj" "shinobiplus" "shogi" "shogun"
    "shoshogi" "shouse" "sittuyin" "spartan" "synochess" "t3rminator-horde" "torishogi" "xiangfu"
    "xiangqi"
}

/// A built-in net is unpacked when a game first needs it, and then shared by every engine.
static UNPACKED: [OnceLock<Option<Net>>; COUNT] = [const { OnceLock::new() }; COUNT];

/// A collection of nets, for any number of games. Cloning is cheap.
///
/// ```
/// # use khagan_rules::{Catalogue, Options};
/// # use khagan_zen::{Engine, Net, Nets};
/// # let rules = Catalogue::built_in().get("chess")?.rules(&Options::new())?;
/// # let bytes = Net::built_in(&rules).unwrap().to_bytes();
/// assert!(!Engine::new(1).with_nets(Nets::none()).has_net(&rules));
///
/// let nets = Nets::none().with(Net::from_bytes(&bytes)?);
/// assert!(Engine::new(1).with_nets(nets).has_net(&rules));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Nets {
    added: Vec<Net>,
    built_in: bool,
}

impl Nets {
    /// The nets that come with Zen.
    pub fn built_in() -> Nets {
        Nets { added: Vec::new(), built_in: true }
    }

    /// No net, so that every game is judged by the evaluator derived from its rules.
    pub fn none() -> Nets {
        Nets { added: Vec::new(), built_in: false }
    }

    /// Adds a net, which goes before any earlier one for the same rules.
    #[must_use]
    pub fn with(mut self, net: Net) -> Nets {
        self.added.insert(0, net);
        self
    }

    /// A net for these very options if there is one, else one for the game's default options.
    pub(crate) fn find(&self, rules: &Rules) -> Option<FittedNet> {
        [rules.play_hash(), rules.default_play_hash()].into_iter().find_map(|hash| {
            let added = self.added.iter().filter(|net| net.0.play_hash == hash);
            let built_in = self.built_in.then(|| unpack(hash)).flatten();
            added.chain(built_in).find_map(|net| net.fit(rules).ok())
        })
    }
}

pub(super) fn unpack(play_hash: u64) -> Option<&'static Net> {
    let (bytes, slot) = BUILT_IN
        .iter()
        .zip(&UNPACKED)
        .find(|(bytes, _)| file::play_hash(bytes) == Ok(play_hash))?;
    slot.get_or_init(|| Net::from_bytes(bytes).ok()).as_ref()
}
