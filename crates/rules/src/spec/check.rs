//! Checks a description as a whole.

use super::pieces::{self, Letters, regions};
use super::{Castling, Ends, Holdings, Kind, KindId, KindSet, Spec, Swap, hands, wins};
use crate::Side;
use crate::file::{self, Description, Fault, Progress, fault};
use crate::grid::Grid;
use crate::notation::placement::{self, Placed};

impl Spec {
    pub fn check(file: Description, holdings: &Holdings) -> Result<Spec, Fault> {
        let letters = Letters::of(&file)?;
        let start_fen = (file.start.clone())
            .ok_or_else(|| fault("start", "missing: expected the starting position as a FEN"))?;
        let board = start_fen.split_whitespace().next().unwrap_or_default();
        let (board, _) = placement::split_hands(board);
        let grid = placement::measure(board).map_err(|problem| fault("start", problem))?;
        let mut kinds = pieces::check(&file, grid, &letters, holdings)?;
        let walls = placement::walls(grid, board);
        kinds.iter_mut().for_each(|kind| kind.allowed = kind.allowed.map(|it| it & !walls));
        let start =
            placement::parse(grid, &kinds, board).map_err(|problem| fault("start", problem))?;
        let royals = [royal(&kinds, &start, Side::White)?, royal(&kinds, &start, Side::Black)?];
        if let Some(duel) = &file.duel {
            for kind in letters.find_all("duel.pieces", &duel.pieces)? {
                kinds[kind].duels = true;
            }
        }
        let wins = wins::check(&file.ends, &letters)?;
        for kind in wins.goal.kinds.iter().flat_map(|kinds| kinds.iter()) {
            kinds[kind].reaches_goal = true;
        }
        let spared = file.explosions.as_ref().map_or(&[][..], |explosions| &explosions.spare);
        check_clocks(&file.clocks)?;
        let mut spec = Spec {
            draft: None,
            en_passant: regions(grid, "en-passant", file.en_passant.as_ref())?.unwrap_or_default(),
            castling: (file.castling.as_ref())
                .map(|written| castling(written, grid, &letters, &kinds, &start))
                .transpose()?,
            swap: file.swap.as_ref().map(|written| swap(written, &letters, &kinds)).transpose()?,
            ends: ends(&file, grid, &letters, &kinds)?,
            hands: hands::check(&file, grid, &letters, &kinds)?,
            spared: letters.find_all("explosions.spare", spared)?.into_iter().collect(),
            wins,
            walls,
            file,
            grid,
            start_fen,
            start,
            kinds,
            royals,
        };
        spec.refuse_clashing_ends()?;
        spec.refuse_clashing_mechanisms()?;
        if spec.material_says_little() {
            spec.ends.insufficient_material = None;
        }
        spec.draft = crate::draft::Plan::check(&spec)?.map(Into::into);
        Ok(spec)
    }

    fn refuse_clashing_ends(&self) -> Result<(), Fault> {
        let copies = self.kinds.iter().any(|kind| !kind.copies.is_empty());
        let other_wins = self.ends.goal != [0; 2] || self.ends.stalemate != file::Verdict::Draw;
        if self.ends.armies_cannot_meet && (copies || self.swap.is_some() || other_wins) {
            let message =
                "cannot be judged with a copying piece, a swap, a goal or a won stalemate";
            return Err(fault("ends.armies-cannot-meet", message));
        }
        Ok(())
    }
}

fn royal(kinds: &[Kind], start: &[Placed], side: Side) -> Result<Option<KindId>, Fault> {
    let mut royals = start.iter().filter(|at| at.side == side && kinds[at.kind].royal.is_some());
    match (royals.next(), royals.next()) {
        (_, Some(_)) => Err(fault(
            "start",
            format!("{} has several royal pieces: expected one at most", side.key()),
        )),
        (first, None) => Ok(first.map(|at| at.kind)),
    }
}

fn castling(
    written: &file::Castling,
    grid: Grid,
    letters: &Letters,
    kinds: &[Kind],
    start: &[Placed],
) -> Result<Castling, Fault> {
    let rook = letters.find("castling.with", &written.with)?;
    let others = letters.find_all("castling.also-with", &written.also_with)?;
    let rooks: KindSet = others.into_iter().chain([rook]).collect();
    let unfit = |kind: &Kind| kind.royal.is_some() || !kind.copies.is_empty() || kind.pawn;
    if rooks.iter().any(|rook| unfit(&kinds[rook])) {
        return Err(fault(
            "castling.with",
            "expected a piece that is not royal, copying or a pawn",
        ));
    }
    let file_of = |letter: &String| grid.parse(&format!("{letter}1")).map(|at| grid.file(at));
    let king_files = match written.king_files.as_ref().map(|files| files.each_ref().map(file_of)) {
        None => [2.min(grid.files - 2), grid.files - 2],
        Some([Some(low), Some(high)]) if low < grid.files - 1 && high > 0 => [low, high],
        Some(_) => {
            let message = "expected two files with room for the rook, such as [\"c\", \"g\"]";
            return Err(fault("castling.king-files", message));
        }
    };
    let king = written.king.as_ref().map(|king| letters.find("castling.king", king)).transpose()?;
    if king.is_some_and(|king| unfit(&kinds[king]) || rooks.has(king) || written.from_any_file) {
        let message = "expected a piece that is not royal, copying, a pawn or the rook, \
                       and no `from-any-file`";
        return Err(fault("castling.king", message));
    }
    let king_homes = Side::BOTH.map(|side| {
        let own = || start.iter().filter(move |at| at.side == side);
        let mut others = own().filter(|at| Some(at.kind) == king);
        let other = others.next().filter(|_| others.next().is_none());
        own().find(|at| kinds[at.kind].royal.is_some()).or(other).map(|at| at.square)
    });
    let rook_homes = Side::BOTH.map(|side| {
        let Some(king) = king_homes[side] else { return [None; 2] };
        let rooks = start
            .iter()
            .filter(|at| {
                (at.side, grid.rank(at.square)) == (side, grid.rank(king)) && rooks.has(at.kind)
            })
            .map(|at| at.square);
        [rooks.clone().filter(|&at| at < king).min(), rooks.filter(|&at| at > king).max()]
    });
    Ok(Castling {
        rook,
        rooks,
        king,
        king_files,
        from_any_file: written.from_any_file,
        king_homes,
        rook_homes,
    })
}

fn swap(written: &file::Swap, letters: &Letters, kinds: &[Kind]) -> Result<Swap, Fault> {
    let pair = letters.find_all("swap.pieces", &written.pieces)?;
    let bound = |kind: &Kind| {
        kind.file.promotes.is_some() || !kind.copies.is_empty() || kind.file.confined_to.is_some()
    };
    if pair.iter().any(|&kind| bound(&kinds[kind])) {
        return Err(fault(
            "swap.pieces",
            "a piece that promotes, copies or is confined cannot swap",
        ));
    }
    Ok(Swap { kinds: [pair[0], pair[1]], under_attack: written.under_attack })
}

fn ends(file: &Description, grid: Grid, letters: &Letters, kinds: &[Kind]) -> Result<Ends, Fault> {
    let (written, has_hands) = (&file.ends, file.hands.is_some());
    if written.repetition.is_some_and(|times| times < 2) {
        return Err(fault("ends.repetition", "expected 2 or more, or false for no such draw"));
    }
    let no_progress = written.no_progress.as_ref();
    if no_progress.and_then(|rule| rule.moves).is_some_and(|moves| !(1..=1000).contains(&moves)) {
        return Err(fault("ends.no-progress.moves", "expected 1 to 1000 moves by each side"));
    }
    // With no such rule, the FEN's counter still runs as in chess.
    let resets = |what| no_progress.is_none_or(|rule| rule.reset_by.contains(&what));
    let pawns = match no_progress.and_then(|rule| rule.pawns.as_ref()) {
        Some(pawns) => letters.find_all("ends.no-progress.pawns", pawns)?.into_iter().collect(),
        None => (0..kinds.len()).filter(|&kind| kinds[kind].pawn).collect(),
    };
    let goal = written.goal.as_ref().map(|goal| &goal.squares);
    Ok(Ends {
        capture_all: written.capture_all,
        goal: regions(grid, "ends.goal.squares", goal)?.unwrap_or_default(),
        stalemate: written.stalemate,
        repetition: written.repetition,
        idle_plies: no_progress.and_then(|rule| rule.moves).map(|moves| moves * 2),
        capture_is_progress: resets(Progress::Capture),
        pawn_move_is_progress: resets(Progress::PawnMove),
        promotion_is_progress: resets(Progress::Promotion),
        drop_is_progress: has_hands && resets(Progress::Drop),
        pawns,
        insufficient_material: written.insufficient_material,
        armies_cannot_meet: written.armies_cannot_meet,
    })
}

fn check_clocks(clocks: &file::Clocks) -> Result<(), Fault> {
    let within = |text: &str, least| text.parse::<u8>().is_ok_and(|n| (least..=180).contains(&n));
    let check = |key, clock: &String| match clock.split_once('+') {
        Some((minutes, seconds)) if within(minutes, 1) && within(seconds, 0) => Ok(()),
        None if clock == "none" => Ok(()),
        _ => Err(fault(
            key,
            format!("`{clock}`: expected minutes+seconds, such as \"5+3\", or \"none\""),
        )),
    };
    clocks.offer.iter().try_for_each(|clock| check("clocks.offer", clock))?;
    let Some(default) = &clocks.default else { return Ok(()) };
    if !clocks.offer.is_empty() && !clocks.offer.contains(default) {
        return Err(fault("clocks.default", "expected one of the clocks in `offer`"));
    }
    check("clocks.default", default)
}
