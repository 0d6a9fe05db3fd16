//! The search's techniques by name, so that a match can measure each.

use khagan_rules::Game;

use crate::eval::Knowledge;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Technique {
    Aspiration,
    NullMove,
    Reductions,
    Futility,
    LateMoves,
    Exchanges,
    History,
    Continuations,
    Singular,
    Corrections,
    Threats,
    Checks,
    Walls,
    ProbCut,
    Lazy,
}

const NAMES: [(&str, Technique); 15] = [
    ("aspiration", Technique::Aspiration),
    ("null-move", Technique::NullMove),
    ("probcut", Technique::ProbCut),
    ("reductions", Technique::Reductions),
    ("futility", Technique::Futility),
    ("late-moves", Technique::LateMoves),
    ("exchanges", Technique::Exchanges),
    ("history", Technique::History),
    ("continuations", Technique::Continuations),
    ("singular", Technique::Singular),
    ("corrections", Technique::Corrections),
    ("threats", Technique::Threats),
    ("checks", Technique::Checks),
    ("walls", Technique::Walls),
    ("lazy", Technique::Lazy),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Techniques(u16);

impl Techniques {
    pub const ALL: Techniques = Techniques(u16::MAX);

    /// Without those that leave moves out or cut them short, and so could miss a problem's only solution.
    pub fn exhaustive(self) -> Techniques {
        use Technique::{
            Exchanges, Futility, LateMoves, NullMove, ProbCut, Reductions, Singular, Walls,
        };
        [Exchanges, Futility, LateMoves, NullMove, ProbCut, Reductions, Singular, Walls]
            .into_iter()
            .fold(self, Techniques::less)
    }

    /// An exchange says nothing where a captor can move on before any reply, wall itself in, or has
    /// no choice.
    pub fn for_game(self, game: &Game, knowledge: &Knowledge) -> Techniques {
        let is_bound = knowledge.must_capture.contains(&true);
        let (trades_freely, has_roaming_wall) = with_board!(game, |tables, _positions| {
            let is_free = !(tables.has_long_turns() || tables.pieces_are_a_burden() || is_bound);
            (is_free, tables.has_roaming_wall())
        });
        [
            (Technique::Exchanges, trades_freely && !has_roaming_wall),
            (Technique::Checks, knowledge.is_sharp || is_bound),
            (Technique::Walls, has_roaming_wall),
        ]
        .into_iter()
        .fold(self, |kept, (technique, pays)| if pays { kept } else { kept.less(technique) })
    }

    fn less(self, technique: Technique) -> Techniques {
        Techniques(self.0 & !(1 << technique as u16))
    }

    /// Every technique but those of a list such as `null-move,singular`.
    pub fn without(list: &str) -> Result<Techniques, String> {
        let mut names = list.split([',', ' ']).filter(|name| !name.is_empty());
        names.try_fold(Techniques::ALL, |kept, name| {
            let (_, technique) =
                NAMES.iter().find(|(known, _)| *known == name).ok_or_else(|| {
                    let known = NAMES.map(|(known, _)| known).join(", ");
                    format!("there is no technique {name:?}: expected any of {known}")
                })?;
            Ok(kept.less(*technique))
        })
    }

    #[inline(always)]
    pub fn has(self, technique: Technique) -> bool {
        self.0 & (1 << technique as u16) != 0
    }
}
