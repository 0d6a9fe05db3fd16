//! Annotated games, between PGN and the flat list of moves that the page is sent.

use std::time::{Duration, Instant};

use khagan_rules::pgn::{MAX_NESTING, Reader, Record, Step, Variation, Verdict};
use khagan_rules::{Game, Side};

use super::finder::{Finder, RULES_TAG};
use super::{LONGEST_LINE, play, start};
use crate::games::Games;
use crate::problem::Result;
use crate::protocol::{GameRecord, ImportedGames, PositionQuery, Problem, RecordedMove};
use crate::table::is_mid_turn;
use crate::workshop::{designs, isolation};

const MOST_GAMES: usize = 500;
/// An import ends with the game that takes it past this.
const MOST_MOVES: usize = 60_000;
/// Or with the one that ends after this, since a player's game can be far slower.
const LONGEST_IMPORT: Duration = Duration::from_secs(20);
const VERDICTS: [Verdict; 3] =
    [Verdict::Win(Side::White), Verdict::Win(Side::Black), Verdict::Draw];

pub(crate) fn import(games: &Games, file: &[u8]) -> ImportedGames {
    let (mut imported, mut moves) = (ImportedGames::default(), 0);
    let began = Instant::now();
    let finder = Finder::new(games);
    let find = |tags: &[(String, String)]| finder.find(tags).map_err(|problem| problem.error);
    for (index, read) in Reader::new(file, &games.node.config.catalogue).asking(find).enumerate() {
        if index == MOST_GAMES || moves > MOST_MOVES || began.elapsed() > LONGEST_IMPORT {
            imported.more = true;
            break;
        }
        match read.map(|record| flatten(&record, finder.table())) {
            Ok(Ok(game)) => {
                moves += game.moves.len();
                imported.games.push(game);
            }
            Ok(Err(problem)) => imported.errors.push(format!("game {}: {problem}", index + 1)),
            Err(error) => imported.errors.push(error.to_string()),
        }
    }
    imported
}

/// `table` is the one whose rules the game is played by.
pub(crate) fn flatten(record: &Record, table: Option<String>) -> Result<GameRecord> {
    let (mut game, mut moves) = (record.game().at(0), Vec::new());
    let start = PositionQuery {
        source: None,
        game: Some(game.rules().info().id.clone()),
        options: Some(game.rules().options().clone()),
        fen: Some(game.fen()),
        moves: None,
        table,
    };
    flatten_line(&mut game, record.steps(), None, &mut moves)?;
    let result = record.result.map(|verdict| verdict.score().into());
    Ok(GameRecord { start, tags: record.tags().into(), intro: record.intro.clone(), result, moves })
}

fn said(text: &str) -> Option<String> {
    (!text.is_empty()).then(|| text.into())
}

/// Leaves `game` as it found it.
fn flatten_line(
    game: &mut Game,
    steps: &[Step],
    mut parent: Option<u32>,
    moves: &mut Vec<RecordedMove>,
) -> Result<()> {
    if game.ply() + steps.len() > LONGEST_LINE {
        return Err(Problem::invalid(format!("a line may have at most {LONGEST_LINE} moves")));
    }
    for step in steps {
        let index = moves.len() as u32;
        moves.push(RecordedMove {
            parent,
            uci: game.uci(step.played()),
            san: game.san(step.played()),
            native: None,
            again: is_mid_turn(game),
            intro: None,
            comment: said(&step.comment),
            nags: (!step.nags.is_empty()).then(|| step.nags.clone()),
            ms: step.clock.map(|clock| clock.as_millis() as u64),
        });
        for variation in &step.variations {
            let first = moves.len();
            flatten_line(game, &variation.steps, parent, moves)?;
            moves.get_mut(first).into_iter().for_each(|it| it.intro = said(&variation.intro));
        }
        let recorded = &mut moves[index as usize];
        game.play_on();
        // Only a null move is in a record without being legal.
        if game.play(step.played()).is_err() {
            play(game, &recorded.uci)?;
        }
        recorded.native = game.native_at(game.ply() - 1);
        parent = Some(index);
    }
    (0..steps.len()).for_each(|_| _ = game.undo());
    Ok(())
}

pub(crate) async fn export(games: &Games, records: Vec<GameRecord>) -> Result<String> {
    let moves: usize = records.iter().map(|game| game.moves.len()).sum();
    if records.len() > 2 * MOST_GAMES || moves > 3 * MOST_MOVES {
        return Err(Problem::invalid("That is too much for one file. Save fewer games at once."));
    }
    let mut file = String::new();
    for mut game in records {
        game.start.moves = Some(Vec::new());
        let start = start(games, &game.start).await?;
        if let Some(table) = &game.start.table
            && designs::is_id(&start.rules().info().id)
            && !game.tags.iter().any(|(_, value)| value == table)
        {
            game.tags.push((RULES_TAG.into(), table.clone()));
        }
        file +=
            &isolation::apart(start.rules().clone(), move || Ok(build(start, game)?.to_string()))
                .await?;
    }
    Ok(file)
}

/// The moves that follow the start, then those that follow each move.
struct Tree<'a> {
    moves: &'a [RecordedMove],
    children: Vec<Vec<usize>>,
}

fn build(mut game: Game, flat: GameRecord) -> Result<Record> {
    let mut tree = Tree { moves: &flat.moves, children: vec![Vec::new(); flat.moves.len() + 1] };
    for (index, recorded) in flat.moves.iter().enumerate() {
        let place = recorded.parent.map_or(0, |parent| parent as usize + 1);
        let siblings = tree.children[..=index].get_mut(place);
        siblings.ok_or_else(|| Problem::invalid("A move must come after its parent."))?.push(index);
    }
    let mut intro = flat.intro;
    let steps = tree.line(&mut game, &mut intro, &tree.children[0], 0)?;
    let mut record = Record::new(&game);
    record.steps_mut().iter_mut().zip(steps).for_each(|(bare, annotated)| *bare = annotated);
    flat.tags
        .iter()
        .take(khagan_rules::pgn::MAX_TAGS)
        .for_each(|(tag, it)| record.set_tag(tag, it));
    let stated = VERDICTS.into_iter().find(|it| Some(it.score()) == flat.result.as_deref());
    (record.intro, record.result) = (intro, stated.or(record.result));
    Ok(record)
}

impl<'a> Tree<'a> {
    /// The line that begins with the first of `choices`. It leaves `game` at its end.
    /// The words before its first move go to `intro`, and those before a later one follow the move before.
    fn line(
        &'a self,
        game: &mut Game,
        intro: &mut String,
        mut choices: &'a [usize],
        depth: usize,
    ) -> Result<Vec<Step>> {
        if depth > MAX_NESTING {
            return Err(Problem::invalid(format!(
                "Variations may lie at most {MAX_NESTING} deep."
            )));
        }
        let mut steps: Vec<Step> = Vec::new();
        while let [first, others @ ..] = choices {
            let variations = others.iter().map(|other| self.variation(game, other, depth + 1));
            let (variations, recorded) = (variations.collect::<Result<_>>()?, &self.moves[*first]);
            let before = steps.last_mut().map_or(&mut *intro, |step| &mut step.comment);
            if let Some(words) = &recorded.intro {
                *before = format!("{before} {words}").trim().into();
            }
            let mut step = Step::new(play(game, &recorded.uci)?);
            step.variations = variations;
            step.nags = recorded.nags.clone().unwrap_or_default();
            step.comment = recorded.comment.clone().unwrap_or_default();
            step.clock = recorded.ms.map(Duration::from_millis);
            steps.push(step);
            choices = &self.children[first + 1];
        }
        Ok(steps)
    }

    fn variation(&'a self, game: &mut Game, first: &'a usize, depth: usize) -> Result<Variation> {
        let mut variation = Variation::default();
        variation.steps =
            self.line(game, &mut variation.intro, std::slice::from_ref(first), depth)?;
        (0..variation.steps.len()).for_each(|_| _ = game.undo());
        Ok(variation)
    }
}
