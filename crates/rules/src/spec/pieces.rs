//! Checks each `[pieces.X]` table.

use super::{Holdings, Kind, KindId, Orthodox};
use crate::Side;
use crate::betza::Gait;
use crate::file::{Description, Fault, PerSide, Piece, fault, region};
use crate::grid::{Grid, Region};

const MAX_KINDS: usize = 32;

/// The file's piece letters, in the order of [`super::Spec::kinds`].
pub(crate) struct Letters<'a>(Vec<&'a str>);

impl<'a> Letters<'a> {
    pub fn of(file: &'a Description) -> Result<Self, Fault> {
        let mut letters: Vec<&str> = file.pieces.keys().collect();
        letters.sort_unstable();
        let is_letter = |text: &str| matches!(text.as_bytes(), [b'A'..=b'Z'] | [b'+', b'A'..=b'Z']);
        if let Some(bad) = letters.iter().find(|letter| !is_letter(letter)) {
            let message = "expected one capital letter, or \"+\" and one for a promoted form";
            return Err(fault(format!("pieces.{bad}"), message));
        }
        if !(1..=MAX_KINDS).contains(&letters.len()) {
            let message = format!("expected 1 to {MAX_KINDS} pieces, or `extends = \"chess\"`");
            return Err(fault("pieces", message));
        }
        Ok(Letters(letters))
    }

    pub fn find(&self, key: &str, letter: &str) -> Result<KindId, Fault> {
        self.0.iter().position(|&known| known == letter).ok_or_else(|| {
            let known = self.0.join(", ");
            fault(key, format!("no piece has the letter `{letter}`: expected one of {known}"))
        })
    }

    pub fn find_all(&self, key: &str, letters: &[String]) -> Result<Vec<KindId>, Fault> {
        let mut kinds = Vec::new();
        for letter in letters {
            let kind = self.find(key, letter)?;
            if kinds.contains(&kind) {
                return Err(fault(key, format!("`{letter}` is listed twice")));
            }
            kinds.push(kind);
        }
        Ok(kinds)
    }
}

pub(super) fn regions(
    grid: Grid,
    key: &str,
    written: Option<&PerSide<String>>,
) -> Result<Option<[Region; 2]>, Fault> {
    let parse = |written| region::for_sides(grid, written).map_err(|problem| fault(key, problem));
    written.map(parse).transpose()
}

pub(super) fn check(
    file: &Description,
    grid: Grid,
    letters: &Letters,
    holdings: &Holdings,
) -> Result<Vec<Kind>, Fault> {
    let mut pieces: Vec<&(String, Piece)> = file.pieces.iter().collect();
    pieces.sort_by_key(|(letter, _)| letter);
    let kinds = pieces
        .into_iter()
        .map(|(letter, piece)| Checker { grid, letters, holdings, letter, piece }.kind())
        .collect::<Result<Vec<_>, _>>()?;
    kinds.iter().try_for_each(|kind| refuse_clashes(kind, &kinds))?;
    Ok(kinds)
}

struct Checker<'a> {
    grid: Grid,
    letters: &'a Letters<'a>,
    holdings: &'a Holdings,
    letter: &'a str,
    piece: &'a Piece,
}

impl Checker<'_> {
    fn key(&self, name: &str) -> String {
        format!("pieces.{}.{name}", self.letter)
    }

    fn regions(
        &self,
        name: &str,
        written: &Option<PerSide<String>>,
    ) -> Result<Option<[Region; 2]>, Fault> {
        regions(self.grid, &self.key(name), written.as_ref())
    }

    fn gait(&self, name: &str, betza: &str) -> Result<Gait, Fault> {
        Gait::parse(betza).map_err(|problem| fault(self.key(name), problem))
    }

    fn kind(&self) -> Result<Kind, Fault> {
        let piece = self.piece;
        if piece.moves.is_none() && piece.copies.is_none() {
            let message = "missing: expected Betza notation such as \"N\", or \"\" for no move";
            return Err(fault(self.key("moves"), message));
        }
        let double_step = self.regions("double-step", &piece.double_step)?;
        let copied = piece.copies.as_ref().map_or(&[][..], |copies| &copies.enemy_pieces);
        if piece.copies.is_some() && copied.is_empty() {
            return Err(fault(self.key("copies.enemy-pieces"), "expected at least one letter"));
        }
        let owns_super = |side| {
            let owned: &Option<Vec<String>> = &self.holdings.supers[side];
            owned.as_ref().is_none_or(|owned| owned.iter().any(|letter| letter == self.letter))
        };
        let gait = self.gait("moves", piece.moves.as_deref().unwrap_or_default())?;
        Ok(Kind {
            orthodox: self.orthodox(&gait),
            letter: self.letter.into(),
            name: piece.name.clone().unwrap_or_else(|| self.letter.into()),
            file: piece.clone(),
            gait,
            super_gait: (piece.super_move.as_ref())
                .map(|held| self.gait("super.moves", &held.moves))
                .transpose()?,
            super_owned: Side::BOTH.map(owns_super),
            royal: piece.royal,
            pawn: piece.pawn,
            double_step: double_step.unwrap_or_default(),
            first_move_from: (self.regions("first-move-from", &piece.first_move_from)?)
                .or(double_step)
                .unwrap_or_default(),
            allowed: self
                .regions("confined-to", &piece.confined_to)?
                .unwrap_or([self.grid.all(); 2]),
            cannot_stop_on: self
                .regions("cannot-stop-on", &piece.cannot_stop_on)?
                .unwrap_or_default(),
            promotion_zone: self.promotion_zone()?,
            promotions: [self.promotions(Side::White)?, self.promotions(Side::Black)?],
            copies: self.letters.find_all(&self.key("copies.enemy-pieces"), copied)?,
            locks_on: self.lock_zone()?,
            duels: false,
            reaches_goal: false,
        })
    }

    fn orthodox(&self, gait: &Gait) -> Option<Orthodox> {
        use Orthodox::{Bishop, Knight, Pawn, Queen, Rook};
        let roles = [("fmWfcF", Pawn), ("N", Knight), ("B", Bishop), ("R", Rook), ("Q", Queen)];
        let (_, role) = roles.into_iter().find(|(betza, _)| gait.is(betza))?;
        let usual = self.piece.copies.is_none() && self.piece.promotes.is_some() == (role == Pawn);
        usual.then_some(role)
    }

    fn promotion_zone(&self) -> Result<[Region; 2], Fault> {
        let Some(promotes) = &self.piece.promotes else { return Ok([0; 2]) };
        let zone = promotes.on.clone().or(Some(PerSide::Both("last rank".into())));
        let zone = self.regions("promotes.on", &zone)?.unwrap_or_default();
        Ok(Side::BOTH.map(|side| if promotes.to.get(side).is_some() { zone[side] } else { 0 }))
    }

    fn promotions(&self, side: Side) -> Result<Vec<KindId>, Fault> {
        let Some(promotes) = &self.piece.promotes else { return Ok(Vec::new()) };
        let Some(offered) = promotes.to.get(side) else { return Ok(Vec::new()) };
        let mut kinds = self.letters.find_all(&self.key("promotes.to"), offered)?;
        let otherwise = (promotes.otherwise.as_ref())
            .map(|letter| self.letters.find(&self.key("promotes.otherwise"), letter))
            .transpose()?;
        if let Some(owned) = &self.holdings.promotions[side] {
            kinds.retain(|&kind| owned.iter().any(|letter| letter == self.letters.0[kind]));
        }
        if kinds.is_empty() {
            let message = "leaves nothing to promote to: expected a letter, or `otherwise`";
            kinds.push(otherwise.ok_or_else(|| fault(self.key("promotes.to"), message))?);
        }
        Ok(kinds)
    }

    fn lock_zone(&self) -> Result<[Region; 2], Fault> {
        let rank = self.piece.copies.as_ref().and_then(|copies| copies.locks_on_rank);
        let zone = rank.map(|rank| PerSide::Both(format!("rank {rank}")));
        Ok(self.regions("copies.locks-on-rank", &zone)?.unwrap_or_default())
    }
}

/// Mechanisms that cannot work together on one piece.
fn refuse_clashes(kind: &Kind, kinds: &[Kind]) -> Result<(), Fault> {
    let refuse =
        |name: &str, message: &str| Err(fault(format!("pieces.{}.{name}", kind.letter), message));
    let copier = !kind.copies.is_empty();
    let promotes = kind.file.promotes.is_some();
    let steps_twice = kind.double_step != [0; 2];
    if copier && (kind.royal.is_some() || kind.pawn || promotes || kind.super_gait.is_some()) {
        return refuse(
            "copies",
            "a copying piece cannot be royal or a pawn, promote or hold a Super",
        );
    }
    if kind.copies.iter().any(|&copied| !kinds[copied].copies.is_empty()) {
        return refuse("copies.enemy-pieces", "a copying piece cannot be copied");
    }
    if kind.royal.is_some() && (promotes || kind.pawn) {
        return refuse("royal", "a royal piece cannot promote or be a pawn");
    }
    if steps_twice && (!kind.pawn || kind.double_step_slants().next().is_none()) {
        return refuse("double-step", "expected a piece with `pawn = true` that steps forward");
    }
    if kind.file.promotion_limit == Some(0) {
        return refuse("promotion-limit", "expected 1 or more");
    }
    let first_only = kind.gait.strides.iter().any(|stride| stride.first_only);
    if first_only && kind.file.first_move_from.is_none() && !steps_twice {
        return refuse("moves", "`i` needs `first-move-from`, the squares that it applies on");
    }
    for side in Side::BOTH.into_iter().filter(|&side| kind.exists_for(side)) {
        let targets = || kind.promotions[side].iter().map(|&target| &kinds[target]);
        for target in targets() {
            if target.royal.is_some() || !target.copies.is_empty() {
                return refuse("promotes.to", "nothing can promote to a royal or a copying piece");
            }
            if !target.exists_for(side) {
                return refuse("promotes.to", &format!("{} has no {}", side.key(), target.name));
            }
        }
        if targets().filter(|target| target.letter.starts_with('+')).count() > 1 {
            return refuse("promotes.to", "expected at most one \"+\" form, as a move names none");
        }
    }
    Ok(())
}
