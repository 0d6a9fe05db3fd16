//! What an engine may ask of the rules, so that it never asks which game this is.

use super::Tables;
use super::lanes::{DIAGONAL, LEAP, PAWNS, ROYAL, SINGLE, STRAIGHT};
use crate::board::betza::Mode;
use crate::board::form::Form;
use crate::board::grid::Square;
use crate::board::side::Side;
use crate::board::word::Word;
use crate::engine::moves::Classes;
use crate::engine::position::Position;
use crate::engine::spec::{Does, Identity};
use crate::format::Verdict;

impl<W: Word> Tables<W> {
    /// The board's width.
    pub fn files(&self) -> u8 {
        self.spec.grid.files
    }

    /// The board's height.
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
        self.spec.forms.len()
    }

    /// Every form but [`Form::NONE`].
    pub fn forms(&self) -> impl Iterator<Item = Form> + Clone + use<W> {
        self.spec.forms()
    }

    /// The side that owns a form.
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
        self.spec.fen_letter(form) + &self.spec.state(form).mark
    }

    /// Whether it is its side's royal piece, as a king is in chess.
    #[inline]
    pub fn is_royal(&self, form: Form) -> bool {
        self.traits[form.index()].lanes[ROYAL].any()
    }

    /// Whether its file counts it as a pawn, however it moves.
    pub fn is_pawn_like(&self, form: Form) -> bool {
        self.kind(form).pawn
    }

    /// The same piece in the same state, for the other side.
    pub fn opposite(&self, form: Form) -> Option<Form> {
        self.spec.form_of(Identity { side: !self.side_of(form), ..self.identity(form) })
    }

    /// The empty squares that it could move to, double steps and pins aside.
    #[inline]
    pub fn quiet_reach(&self, form: Form, from: Square, occupied: W) -> W {
        self.reach_among(form, from, occupied, Mode::Quiet) & !occupied
    }

    /// The squares that it attacks, whatever stands on them.
    #[inline(always)]
    pub fn capture_reach(&self, form: Form, from: Square, occupied: W) -> W {
        let reach = self.reach(form, from);
        if reach.span == reach.leaps[Mode::Capture as usize] {
            reach.span
        } else {
            self.reach_among(form, from, occupied, Mode::Capture)
        }
    }

    /// Every square that it could attack, were the right pieces in between.
    #[inline(always)]
    pub fn capture_span(&self, form: Form, from: Square) -> W {
        self.reach(form, from).span
    }

    /// Whether it attacks one of `targets`, which are few.
    #[inline(always)]
    pub fn attacks_any(&self, form: Form, from: Square, occupied: W, targets: W) -> bool {
        let reach = self.reach(form, from);
        let (leaps, slides) =
            (reach.leaps[Mode::Capture as usize], reach.slides[Mode::Capture as usize]);
        let spanned = reach.span & targets;
        if (spanned & !(leaps | slides)).any() {
            return (self.reach_among(form, from, occupied, Mode::Capture) & targets).any();
        }
        for target in spanned.squares() {
            if leaps.has(target) || !(self.geometry.between(target, from) & occupied).any() {
                return true;
            }
        }
        false
    }

    /// The squares between two that are on one line.
    #[inline(always)]
    pub fn between(&self, one: Square, other: Square) -> W {
        self.geometry.between(one, other)
    }

    /// Whether there is a wall that every move takes elsewhere, so that it hinders only the reply.
    pub fn has_roaming_wall(&self) -> bool {
        self.spec.placed_walls.as_ref().is_some_and(|walls| walls.roams)
    }

    /// The squares next to any of these.
    #[inline(always)]
    pub fn around(&self, squares: W) -> W {
        self.spec.shifts.around(squares)
    }

    /// Whether a capture also removes the capturing piece and its neighbours.
    #[inline(always)]
    pub fn captures_clear_neighbours(&self) -> bool {
        self.does(Does::CLEAR_NEIGHBOURS)
    }

    /// Whether a side that can capture has to.
    #[inline]
    pub fn captures_are_a_duty(&self, side: Side) -> bool {
        self.spec.duties[side].contains(&Classes::CAPTURES)
    }

    #[inline]
    fn reach_among(&self, form: Form, from: Square, occupied: W, mode: Mode) -> W {
        self.routines.reach(self, form, from, occupied)[mode as usize]
    }

    /// The squares that it promotes on.
    #[inline]
    pub fn promotion_zone(&self, form: Form) -> W {
        self.traits[form.index()].promotion_zone
    }

    /// The forms that it may promote to.
    #[inline]
    pub fn promotions(&self, form: Form) -> &[Form] {
        &self.info(form).promotions
    }

    /// The forms that other pieces' moves can give it.
    #[inline]
    pub fn reactions_of(&self, form: Form) -> &[Form] {
        &self.info(form).reactions
    }

    /// Whether listing a position's moves is sure to take no more than microseconds.
    pub fn lists_moves_quickly(&self) -> bool {
        !self.is_filtered() && !self.has_reserve()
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

    /// Whether it wins on its side's [`Tables::goal`].
    pub fn reaches_goal(&self, form: Form) -> bool {
        self.spec.runners[self.side_of(form)].has(self.kind_of(form))
    }

    /// Whether a side has no royal piece, and loses with its last piece instead.
    pub fn loses_when_all_captured(&self, side: Side) -> bool {
        self.spec.ends.capture_all && self.spec.royals[side].is_none()
    }

    /// Whether pieces can wait off the board.
    #[inline]
    pub fn has_reserve(&self) -> bool {
        !self.spec.reserve.pockets.is_empty()
    }

    /// The letter under which a piece lies in a reserve.
    pub(crate) fn held_letter(&self, form: Form) -> &str {
        let pocket = self.spec.reserve.pocket_of(form);
        pocket.map_or(self.letter(form), |pocket| &self.spec.kinds[pocket.kind].letter)
    }

    /// Whether a side may have the move twice running.
    #[inline]
    pub fn has_long_turns(&self) -> bool {
        self.does(Does::CONTINUE_TURN)
    }

    /// Whether a side may not see all of the board.
    pub fn hides_squares(&self) -> bool {
        self.does(Does::HIDE)
    }

    /// Whether a captured piece goes to its captor's reserve.
    #[inline]
    pub fn keeps_captures(&self) -> bool {
        self.does(Does::RECYCLE)
    }

    /// Whether a player is, as a rule, better off with fewer pieces.
    pub fn pieces_are_a_burden(&self) -> bool {
        self.does(Does::BURDEN)
    }

    /// The checks that a side still has to give, in a game that is won so.
    #[inline]
    pub fn checks_left(&self, position: &Position<W>, side: Side) -> Option<u8> {
        self.spec.countdown.map(|counters| position.count(counters[side]))
    }

    /// Whether [`Position::repeated`] looks at the positions in between.
    pub fn judges_the_past(&self) -> bool {
        self.spec.file.ends.perpetual_check_loses || self.does(Does::JUDGE_PAST)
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
            && !self.captures_are_a_duty(position.turn)
            && self.spec.ends.stalemate != Verdict::Win
            && (self.is_filtered() || position.occupied().count() > self.hooks.filters_within)
    }
}
