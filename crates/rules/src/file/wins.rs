//! The keys of the rarer ways in which a game ends.

use serde::Deserialize;

use super::Verdict;

/// The game ends when a side runs out of a kind of piece, on the board and in hand.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub(crate) struct Extinction {
    /// Running out of any one entry is enough. An entry is a letter, several letters that are
    /// counted together, such as "K +E", or "all" for the whole army.
    pub pieces: Vec<String>,
    /// A side has run out when it has this many or fewer. The default is 0.
    #[serde(default)]
    pub down_to: u8,
    /// The result for the side that runs out. The default is a loss.
    pub result: Option<Verdict>,
    /// It counts only while the enemy has at least this many of the same entry.
    #[serde(default)]
    pub while_enemy_has: u8,
    /// The side that runs out gets one more move, if a capture could bring the enemy below
    /// `while-enemy-has`.
    #[serde(default)]
    pub after_reply: bool,
    /// Makes these pieces royal when a side cannot afford to lose one: they may not be left under
    /// attack, and the game ends by checkmate, or by an explosion.
    pub check: Option<Guarding>,
}

/// When the pieces of an extinction rule may not be left under attack.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Guarding {
    /// When losing one of them would end the game.
    Last,
    /// Then, and also when all of them are attacked at once.
    LastOrAll,
}

/// When a side that stands on its goal wins.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub(crate) enum GoalTiming {
    /// As soon as it gets there.
    #[default]
    AtOnce,
    /// As soon as it is there and not under attack. If both sides are, it is a draw.
    IfSafe,
    /// If it is still there after the enemy's next move.
    AfterReply,
    /// At once if it is not under attack, and else if it is still there after the enemy's reply.
    IfSafeOrAfterReply,
    /// At once, but Black draws by getting there on the move straight after White.
    UnlessBlackTies,
}

/// The game ends when the side that has just moved has its pieces in a row or a block.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Line {
    /// How many pieces make a row.
    pub length: Option<u8>,
    /// The row's pieces need not stand next to each other.
    pub gaps: bool,
    /// The lines on which a row counts. The default is all three.
    pub along: Option<Vec<Axis>>,
    /// A filled square block, this many squares wide, counts too.
    pub square: Option<u8>,
    /// The letters of the pieces that count. The default is all.
    pub pieces: Option<Vec<String>>,
    /// The result for the side that makes it. The default is a win.
    pub result: Option<Verdict>,
}

/// A kind of straight line.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Axis {
    /// Left to right.
    Ranks,
    /// Up and down.
    Files,
    /// Both slants.
    Diagonals,
}

/// Who wins by repetition.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub(crate) enum RepetitionWinner {
    /// The player whose move repeats the position.
    Repeater,
    /// The other player.
    Opponent,
    /// White, whoever repeats.
    White,
    /// Black, whoever repeats.
    Black,
}

/// Who wins a game that would be drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Tiebreak {
    /// Always White.
    White,
    /// Always Black.
    Black,
    /// The side with more pieces on the board. With equal numbers it stays a draw.
    MorePieces,
}
