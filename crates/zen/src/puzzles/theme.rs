//! What a puzzle is about, and how to say so in a game's own words.

use khagan_rules::view::GameInfo;
use serde::{Deserialize, Serialize};

/// In the order in which they are listed: a game's own mechanisms, tactics, ends, and lengths.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub enum Theme {
    /// The defence fails on the power that it gives a copying piece.
    Arming,
    /// The solver's move gives the enemy's copying piece another power.
    Disarming,
    /// A copying piece uses the power that it has.
    Copier,
    /// A copying piece's power is made to last.
    Lock,
    /// Two pieces change places.
    Swap,
    /// A Super is spent.
    Super,
    /// A piece comes in from the hand.
    Drop,
    /// A move leaves a new piece behind it.
    Gating,
    /// One capture removes several pieces.
    Explosion,
    /// A piece arrives one way, and then captures another.
    Ambush,
    /// The best move is none.
    Pass,
    /// A piece that has just stepped twice is taken.
    EnPassant,
    /// The solver castles.
    Castling,
    /// The strongest piece is the wrong one to promote to.
    Underpromotion,
    /// A piece is promoted on the way.
    Promotion,
    /// One piece attacks two.
    Fork,
    /// A piece cannot leave without exposing a dearer one.
    Pin,
    /// A piece must flee, and the one behind it falls.
    Skewer,
    /// One piece clears another's line.
    DiscoveredAttack,
    /// Two pieces give check at once.
    DoubleCheck,
    /// Something is given up to get more.
    Sacrifice,
    /// The key move neither captures nor checks.
    QuietMove,
    /// Something is there for the taking.
    HangingPiece,
    /// Only one way out of an attack wins.
    Defence,
    /// It ends in checkmate.
    Mate,
    /// It ends with a royal piece taken.
    RoyalCapture,
    /// It ends when the last piece that counts is gone.
    WipeOut,
    /// It ends with a piece on the goal.
    Goal,
    /// It ends with the check that wins the game.
    LastCheck,
    /// It ends with the game won by another rule.
    Finish,
    /// The game goes on, but nothing can save it.
    ForcedWin,
    /// The solver comes out well ahead.
    Material,
    /// Few pieces are left.
    Endgame,
    /// The solver has one move to find.
    OneMove,
    /// The solver has two moves to find.
    TwoMoves,
    /// The solver has three moves or more to find.
    Long,
}

impl Theme {
    /// Whether it comes from a rule that a game may or may not have.
    pub fn is_of_a_mechanism(self) -> bool {
        self <= Theme::Underpromotion
    }

    /// Its title, and a sentence that explains it.
    pub fn words(self, game: &GameInfo) -> (String, String) {
        let copier = game.pieces.iter().find(|piece| !piece.copies.is_empty());
        let copier = copier.map_or("copier", |piece| &piece.name);
        let (title, text) = match self {
            Theme::Arming => {
                ("Arming the {}", "The defence fails on the power that it gives the {}.")
            }
            Theme::Disarming => ("Changing the {}", "Your move gives the enemy {} another power."),
            Theme::Copier => ("The {} strikes", "Use the power that the {} has now."),
            Theme::Lock => ("The lock", "Make the power of the {} last."),
            Theme::Swap => ("The swap", "Swap places, to escape or to attack."),
            Theme::Super => ("A Super", "Spend a Super at the right moment."),
            Theme::Drop => ("A drop", "Bring a piece in from your hand."),
            Theme::Gating => ("Gating", "Leave a new piece behind as you move."),
            Theme::Explosion => ("Explosion", "One capture removes several pieces."),
            Theme::Ambush => ("Ambush", "A piece arrives one way, and then captures another."),
            Theme::Pass => ("A pass", "The best move is none."),
            Theme::EnPassant => ("En passant", "Capture a piece that has just stepped twice."),
            Theme::Castling => ("Castling", "Castling does two things at once."),
            Theme::Underpromotion => ("Underpromotion", "The strongest piece is the wrong choice."),
            Theme::Promotion => ("Promotion", "A piece is promoted on the way."),
            Theme::Fork => ("Fork", "One piece attacks two."),
            Theme::Pin => ("Pin", "A piece cannot leave without exposing a dearer one."),
            Theme::Skewer => ("Skewer", "A piece must flee, and the one behind it falls."),
            Theme::DiscoveredAttack => ("Discovered attack", "One piece clears another's line."),
            Theme::DoubleCheck => ("Double check", "Two pieces give check at once."),
            Theme::Sacrifice => ("Sacrifice", "Give something up to get more."),
            Theme::QuietMove => ("Quiet move", "The key move neither captures nor checks."),
            Theme::HangingPiece => ("Hanging piece", "Something is there for the taking."),
            Theme::Defence => ("Under attack", "Only one way out of the attack wins."),
            Theme::Mate => ("Checkmate", "It ends in checkmate."),
            Theme::RoyalCapture => ("Royal hunt", "Capture the piece that decides the game."),
            Theme::WipeOut => ("The last piece", "Win when the last piece that counts is gone."),
            Theme::Goal => ("Reaching the goal", "Get there first."),
            Theme::LastCheck => ("The last check", "Give the check that wins the game."),
            Theme::Finish => ("Finishing off", "It ends with the game won."),
            Theme::ForcedWin => ("Forced win", "After these moves, nothing can save the game."),
            Theme::Material => ("Winning material", "Come out well ahead."),
            Theme::Endgame => ("Endgame", "Few pieces are left."),
            Theme::OneMove => ("One move", "A single move does it."),
            Theme::TwoMoves => ("Two moves", "Find a move, and the one that follows it up."),
            Theme::Long => ("Three moves or more", "See it through to the end."),
        };
        (title.replace("{}", copier), text.replace("{}", copier))
    }
}
