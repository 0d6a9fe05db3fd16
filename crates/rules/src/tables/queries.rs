//! What an engine may ask of the rules, so that it never asks which game this is.

use super::Tables;
use super::forms::Identity;
use super::lanes::{DIAGONAL, LEAP, PAWNS, ROYAL, SINGLE, STRAIGHT};
use crate::Side;
use crate::betza::Mode;

use crate::file::Verdict;
use crate::grid::Square;
use crate::movegen::walk;
use crate::moves::Form;
use crate::notation::placement;
use crate::position::Position;
use crate::spec::KindSet;
use crate::word::Word;

impl<W: Word> Tables<W> {
    pub fn files(&self) -> u8 {
        self.spec.grid.files
    }

    pub fn ranks(&self) -> u8 {
        self.spec.grid.ranks
    }

    /// The square on a file and a rank of the board, both counted from zero.
    pub fn square(&self, file: u8, rank: u8) -> Square {
        self.spec.grid.at(file, rank)
    }

    /// Every square of the board.
    pub fn board(&self) -> W {
        W::narrow(self.spec.grid.all())
    }

    /// Every form's index is below this. It counts [`Form::NONE`].
    pub fn form_count(&self) -> usize {
        self.infos.len()
    }

    /// Every form but [`Form::NONE`].
    pub fn forms(&self) -> impl Iterator<Item = Form> + Clone + use<W> {
        (1..self.infos.len()).map(|index| Form(index as u8))
    }

    #[inline]
    pub fn side_of(&self, form: Form) -> Side {
        self.identity(form).side
    }

    /// The same number for a piece of either side, in any state.
    #[inline]
    pub fn kind_of(&self, form: Form) -> usize {
        self.identity(form).kind
    }

    /// The upper-case letter of its kind.
    pub fn letter(&self, form: Form) -> &str {
        &self.kind(form).letter
    }

    /// A name that no release or option changes: `P`, `p`, `N*` with a Super, `T=N!` with a
    /// locked power, `Q~` for a promoted piece that its capture would undo.
    pub fn label(&self, form: Form) -> String {
        let Identity { side, has_super, power, locked, promoted, .. } = self.identity(form);
        let power =
            power.map(|kind| format!("={}", self.spec.kinds[kind].letter)).unwrap_or_default();
        let mark = if has_super {
            "*"
        } else if locked {
            "!"
        } else if promoted {
            "~"
        } else {
            ""
        };
        format!("{}{power}{mark}", placement::cased(self.letter(form), side))
    }

    #[inline]
    pub fn is_royal(&self, form: Form) -> bool {
        self.traits[form.index()].lanes[ROYAL].any()
    }

    pub fn is_pawn_like(&self, form: Form) -> bool {
        self.kind(form).pawn
    }

    /// The same piece in the same state, for the other side.
    pub fn opposite(&self, form: Form) -> Option<Form> {
        self.form_of(Identity { side: !self.side_of(form), ..self.identity(form) })
    }

    /// The empty squares that it could move to, double steps and pins aside.
    #[inline]
    pub fn quiet_reach(&self, form: Form, from: Square, occupied: W) -> W {
        self.reach_among(form, from, occupied, Mode::Quiet) & !occupied
    }

    /// The squares that it attacks, whatever stands on them.
    #[inline]
    pub fn capture_reach(&self, form: Form, from: Square, occupied: W) -> W {
        self.reach_among(form, from, occupied, Mode::Capture)
    }

    fn reach_among(&self, form: Form, from: Square, occupied: W, mode: Mode) -> W {
        if self.tabled {
            self.routines.reach(self, form, from, occupied)[mode as usize]
        } else {
            let info = self.info(form);
            walk::reach(&self.spec, info, info.all_strides().copied(), mode, from, occupied)
        }
    }

    #[inline]
    pub fn promotion_zone(&self, form: Form) -> W {
        self.traits[form.index()].promotion_zone
    }

    #[inline]
    pub fn promotions(&self, form: Form) -> &[Form] {
        &self.info(form).promotions
    }

    /// The forms that the enemy's moves can give a copier. None once it is locked.
    #[inline]
    pub fn powers(&self, form: Form) -> &[Form] {
        &self.info(form).powers
    }

    /// Whether listing a position's moves is sure to take no more than microseconds.
    pub fn lists_moves_quickly(&self) -> bool {
        self.tuned && !self.has_hands
    }

    /// Whether a side has a royal piece that may not be left under attack.
    #[inline]
    pub fn has_check(&self, side: Side) -> bool {
        self.masks[side].checked.any()
    }

    /// The squares on which a piece for which [`Tables::reaches_goal`] holds wins.
    pub fn goal(&self, side: Side) -> W {
        self.goals[side]
    }

    pub fn reaches_goal(&self, form: Form) -> bool {
        self.spec.wins.goal.kinds[self.side_of(form)].has(self.kind_of(form))
    }

    pub fn loses_when_all_captured(&self, side: Side) -> bool {
        self.spec.ends.capture_all && self.spec.royals[side].is_none()
    }

    /// Whether pieces can be held and dropped.
    #[inline]
    pub fn has_hands(&self) -> bool {
        self.has_hands
    }

    /// Whether a captured piece goes to its captor's hand.
    #[inline]
    pub fn keeps_captures(&self) -> bool {
        self.has_hands && self.spec.hands.as_ref().is_some_and(|hands| hands.file.keep_captures)
    }

    /// Whether a player is, as a rule, better off with fewer pieces.
    pub fn pieces_are_a_burden(&self) -> bool {
        let rule = self.spec.wins.extinction.as_ref();
        rule.is_some_and(|rule| rule.result == Verdict::Win && rule.groups.contains(&KindSet::ALL))
    }

    /// The checks that a side still has to give, in a game that is won so.
    #[inline]
    pub fn checks_left(&self, position: &Position<W>, side: Side) -> Option<u8> {
        self.has_aftermath
            .then_some(self.spec.file.ends.checks)
            .flatten()
            .map(|_| position.checks_left[side])
    }

    /// How many times a position must occur for a draw.
    #[inline]
    pub fn repetition_limit(&self) -> Option<u8> {
        self.spec.ends.repetition
    }

    /// The [`Position::idle_plies`] that draw the game.
    #[inline]
    pub fn no_progress_limit(&self) -> Option<u16> {
        self.spec.ends.idle_plies
    }

    /// Whether having the move is, as a rule, no burden for the side to move.
    #[inline]
    pub fn pass_is_safe(&self, position: &Position<W>) -> bool {
        let lanes = &position.lanes;
        let movers = lanes[LEAP] | lanes[STRAIGHT] | lanes[DIAGONAL];
        let officers =
            position.side(position.turn) & movers & !(lanes[ROYAL] | lanes[SINGLE] | lanes[PAWNS]);
        officers.any()
            && !self.spec.file.must_capture
            && self.spec.ends.stalemate != Verdict::Win
            && !position.in_duel(self)
    }
}
