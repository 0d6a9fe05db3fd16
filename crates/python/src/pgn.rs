//! Records between PGN and Python. A line of moves crosses as a list of tuples.

use std::collections::VecDeque;
use std::io::{self, Read};
use std::sync::{Arc, Mutex, PoisonError};

use khagan_rules::pgn::{MAX_NESTING, Reader, Record, Step, Variation, Verdict};
use khagan_rules::{Game, Side};
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyList};

use crate::convert::{duration, follow};
use crate::errors::{PgnError, bad_move, bad_record, raise};
use crate::referee::Referee;
use crate::variant::{Variant, catalogue};

const UNKNOWN_RESULT: &str = "*";
const VERDICTS: [Verdict; 3] =
    [Verdict::Win(Side::White), Verdict::Win(Side::Black), Verdict::Draw];

/// The bytes that a Python function gives, until it gives none.
struct Chunks {
    next: Py<PyAny>,
    waiting: VecDeque<u8>,
    /// What the function raised, of which the reader would pass on only the text.
    raised: Arc<Mutex<Option<PyErr>>>,
}

impl Read for Chunks {
    fn read(&mut self, into: &mut [u8]) -> io::Result<usize> {
        if self.waiting.is_empty() {
            let fetched = Python::attach(|py| {
                // A stretch without games may be long.
                py.check_signals()?;
                self.waiting.extend(self.next.bind(py).call0()?.cast::<PyBytes>()?.as_bytes());
                Ok(())
            });
            fetched.map_err(|error: PyErr| {
                *self.raised.lock().unwrap_or_else(PoisonError::into_inner) = Some(error);
                io::Error::other("Python raised an exception")
            })?;
        }
        self.waiting.read(into)
    }
}

#[pyclass(module = "khagan._native")]
pub struct PgnReader {
    reader: Reader<Chunks>,
    raised: Arc<Mutex<Option<PyErr>>>,
}

/// The game, its tags, its result, its first comment and its steps.
type Parts<'py> = (Referee, Vec<(String, String)>, &'static str, String, Bound<'py, PyList>);

#[pymethods]
impl PgnReader {
    #[new]
    fn new(next_chunk: Py<PyAny>, variants: Vec<Py<Variant>>) -> PgnReader {
        let raised = Arc::default();
        let input =
            Chunks { next: next_chunk, waiting: VecDeque::new(), raised: Arc::clone(&raised) };
        PgnReader { reader: Reader::new(input, &catalogue(&variants)), raised }
    }

    /// `rules_of` gives the `Rules` for an id and options. `skip` hears of each faulty game.
    fn read<'py>(
        &mut self,
        rules_of: &Bound<'py, PyAny>,
        skip: Option<&Bound<'py, PyAny>>,
    ) -> PyResult<Option<Parts<'py>>> {
        let py = rules_of.py();
        let record = loop {
            let read = py.detach(|| self.reader.next());
            let raised = self.raised.lock().unwrap_or_else(PoisonError::into_inner).take();
            match (raised.map_or(Ok(read), Err)?, skip) {
                (None, _) => return Ok(None),
                (Some(Ok(record)), _) => break record,
                (Some(Err(error)), Some(skip)) if !error.fatal => {
                    skip.call1((bad_record(py, &error).into_value(py),))?;
                }
                (Some(Err(error)), _) => return Err(bad_record(py, &error)),
            }
        };
        let (game, rules) = (record.game(), record.game().rules());
        let rules = rules_of.call1((&rules.info().id, rules.options()))?.cast_into()?.unbind();
        Ok(Some((
            Referee::of(rules, game.clone()),
            record.tags().to_vec(),
            record.result.map_or(UNKNOWN_RESULT, Verdict::score),
            record.intro.clone(),
            give_line(py, &mut game.at(0), record.steps())?,
        )))
    }
}

/// Leaves `game` as it found it.
fn give_line<'py>(
    py: Python<'py>,
    game: &mut Game,
    steps: &[Step],
) -> PyResult<Bound<'py, PyList>> {
    let line = PyList::empty(py);
    for step in steps {
        let variations = (step.variations.iter())
            .map(|it| Ok((&it.intro, give_line(py, game, &it.steps)?)))
            .collect::<PyResult<Vec<_>>>()?;
        let clock = step.clock.map(|clock| clock.as_secs_f64());
        let nags = PyList::new(py, &step.nags)?;
        line.append((game.uci(step.played()), &step.comment, nags, clock, variations))?;
        game.play_unchecked(step.played());
    }
    take_back(game, steps.len());
    Ok(line)
}

fn take_back(game: &mut Game, plies: usize) {
    for _ in 0..plies {
        game.undo();
    }
}

/// Reads `khagan.Step`s, and leaves `game` as it found it.
fn take_line(game: &mut Game, steps: &Bound<PyAny>, depth: usize) -> PyResult<Vec<Step>> {
    if depth > MAX_NESTING {
        return Err(raise::<PgnError>(format!("variations may lie at most {MAX_NESTING} deep")));
    }
    let mut line = Vec::new();
    for given in steps.try_iter()? {
        let (given, mut variations) = (given?, Vec::new());
        for other in given.getattr("variations")?.try_iter()? {
            let (other, mut variation) = (other?, Variation::default());
            variation.intro = other.getattr("intro")?.extract()?;
            variation.steps = take_line(game, &other.getattr("steps")?, depth + 1)?;
            variations.push(variation);
        }
        let text: String = given.getattr("move")?.extract()?;
        let mut step = Step::new(follow(game, &text).map_err(|why| bad_move(given.py(), why))?);
        let clock: Option<f64> = given.getattr("clock")?.extract()?;
        step.clock = clock.map(|seconds| duration("clock", seconds)).transpose()?;
        step.comment = given.getattr("comment")?.extract()?;
        step.nags = given
            .getattr("nags")?
            .extract::<Vec<i64>>()?
            .into_iter()
            .map(nag)
            .collect::<PyResult<_>>()?;
        step.variations = variations;
        line.push(step);
    }
    take_back(game, line.len());
    Ok(line)
}

fn nag(number: i64) -> PyResult<u8> {
    let refusal = |_| raise::<PgnError>(format!("found the glyph {number}: expected 0 to 255"));
    u8::try_from(number).map_err(refusal)
}

fn verdict(result: &str) -> PyResult<Option<Verdict>> {
    match VERDICTS.into_iter().find(|verdict| verdict.score() == result) {
        None if result != UNKNOWN_RESULT => Err(raise::<PgnError>(format!(
            "found the result `{result}`: expected 1-0, 0-1, 1/2-1/2 or *"
        ))),
        found => Ok(found),
    }
}

/// The game as PGN. Without a result, it has the board's.
#[pyfunction]
pub fn write_record(
    game: &Referee,
    tags: Vec<(String, String)>,
    result: Option<&str>,
    intro: String,
    steps: &Bound<PyAny>,
) -> PyResult<String> {
    let game = game.snapshot();
    let mut record = Record::new(&game);
    record.intro = intro;
    record.result = result.map_or(Ok(record.result), verdict)?;
    for (name, value) in tags {
        record.set_tag(&name, value);
        if record.tag(&name).is_none() {
            return Err(raise::<PgnError>(format!(
                "the tag `{name}` cannot be set: expected a name of letters, digits and _, and \
                 none that comes from the game or its result"
            )));
        }
    }
    for (ply, step) in take_line(&mut game.at(0), steps, 0)?.into_iter().enumerate() {
        let own = record.steps_mut().get_mut(ply).filter(|own| own.played() == step.played());
        *own.ok_or_else(|| {
            raise::<PgnError>(format!("steps[{ply}] is not a move that the game played there"))
        })? = step;
    }
    Ok(record.to_string())
}
