//! Reads files as people save them: their encodings, and PGN.

use std::io::Cursor;

use khagan_rules::pgn::{Reader, Record, Step, Verdict};
use khagan_rules::{Game, Options, text};
use serde::Serialize;
use wasm_bindgen::prelude::*;

use crate::{Refusal, catalogue, json};

#[wasm_bindgen]
pub fn decode(file: &[u8]) -> Result<String, Refusal> {
    text::decode(file).map_err(|cause| Refusal::new("file", cause))
}

#[wasm_bindgen]
pub struct PgnReader {
    reader: Reader<Cursor<Vec<u8>>>,
}

#[wasm_bindgen]
impl PgnReader {
    #[wasm_bindgen(constructor)]
    pub fn new(file: Vec<u8>, sources: Vec<String>) -> Result<PgnReader, Refusal> {
        Ok(PgnReader { reader: Reader::new(Cursor::new(file), &catalogue(sources)?) })
    }

    /// The next game. After an error it goes on with the one that follows.
    pub fn read(&mut self) -> Result<Option<String>, Refusal> {
        let Some(record) = self.reader.next().transpose()? else { return Ok(None) };
        Ok(Some(json(&RecordView::of(&record))))
    }
}

#[derive(Serialize)]
struct RecordView<'a> {
    variant: &'a str,
    options: &'a Options,
    fen: String,
    tags: &'a [(String, String)],
    result: Option<&'static str>,
    #[serde(flatten)]
    line: LineView<'a>,
    pgn: String,
}

#[derive(Serialize)]
struct LineView<'a> {
    intro: &'a str,
    steps: Vec<StepView<'a>>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct StepView<'a> {
    r#move: String,
    san: String,
    nags: &'a [u8],
    comment: &'a str,
    clock_ms: Option<f64>,
    variations: Vec<LineView<'a>>,
}

impl RecordView<'_> {
    fn of(record: &Record) -> RecordView<'_> {
        let (game, rules) = (record.game(), record.game().rules());
        RecordView {
            variant: &rules.info().id,
            options: rules.options(),
            fen: game.start_fen(),
            tags: record.tags(),
            result: record.result.map(Verdict::score),
            line: line(&mut game.at(0), &record.intro, record.steps()),
            pgn: record.to_string(),
        }
    }
}

/// Leaves `game` as it found it.
fn line<'a>(game: &mut Game, intro: &'a str, steps: &'a [Step]) -> LineView<'a> {
    let mut views = Vec::new();
    for step in steps {
        let variations = step.variations.iter().map(|it| line(game, &it.intro, &it.steps));
        let variations = variations.collect();
        views.push(StepView {
            r#move: game.uci(step.played()),
            san: game.san(step.played()),
            nags: &step.nags,
            comment: &step.comment,
            clock_ms: step.clock.map(|left| left.as_millis() as f64),
            variations,
        });
        game.play_unchecked(step.played());
    }
    for _ in steps {
        game.undo();
    }
    LineView { intro, steps: views }
}
