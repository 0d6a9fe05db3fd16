//! Finds where each game of a file begins and ends.

use std::io::Read;

use super::lexer::{Lexer, Token};
use super::movetext::Movetext;
use super::{MAX_GAME_BYTES, MAX_TAGS, Record, Verdict, append, find_tag, setup, spelling};
use crate::Catalogue;

/// The games of a PGN file, one at a time. After a game that is wrong it goes on with the next.
pub struct Reader<R, F = fn(&[(String, String)]) -> Found> {
    lexer: Lexer<R>,
    catalogue: Catalogue,
    finder: F,
    games: u64,
}

type Found = Result<Option<Catalogue>, String>;
type Finder<'a> = dyn Fn(&[(String, String)]) -> Found + 'a;

/// Why a game could not be read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("game {game}, line {line}: {reason}")]
#[non_exhaustive]
pub struct PgnError {
    /// Its place in the file, from 1.
    pub game: u64,
    /// The line of the file at which it went wrong, from 1.
    pub line: u64,
    /// What is wrong there. It is safe to print.
    pub reason: String,
    /// The input itself failed, and nothing more will come.
    pub fatal: bool,
}

/// A line of the file, and what is wrong there.
pub(super) type Fault = (u64, String);

#[derive(Default)]
struct Header {
    tags: Vec<(String, String)>,
    lines: Vec<u64>,
    intro: String,
    fault: Option<Fault>,
}

impl Header {
    fn is_empty(&self) -> bool {
        self.tags.is_empty() && self.fault.is_none()
    }

    fn line_of(&self, name: &str) -> Option<u64> {
        let at = self.tags.iter().position(|(known, _)| known.eq_ignore_ascii_case(name))?;
        Some(self.lines[at])
    }

    fn refuse(&mut self, line: u64, reason: String) {
        self.fault.get_or_insert((line, reason));
    }
}

impl<R: Read> Reader<R> {
    /// Reads games that are played under any rules of `catalogue`. It buffers `input` itself.
    pub fn new(input: R, catalogue: &Catalogue) -> Self {
        let (lexer, catalogue) = (Lexer::new(input), catalogue.clone());
        Reader { lexer, catalogue, finder: |_| Ok(None), games: 0 }
    }

    /// Has `finder` look at each game's tags first. It may give other games to choose from, or the
    /// reason why this one cannot be read.
    pub fn asking<F: Fn(&[(String, String)]) -> Found>(self, finder: F) -> Reader<R, F> {
        Reader { lexer: self.lexer, catalogue: self.catalogue, finder, games: self.games }
    }
}

impl<R: Read, F: Fn(&[(String, String)]) -> Found> Reader<R, F> {
    fn header(&mut self, limit: u64) -> Header {
        let (mut header, mut last_line) = (Header::default(), 0);
        loop {
            let (token, line) = (self.lexer.next(), self.lexer.token_line);
            let after_gap = line > std::mem::replace(&mut last_line, line) + 1;
            match token {
                // A game may have no moves and no result: then only its tags tell it from the next.
                Token::Tag(ref name, _) if after_gap && header.line_of(name).is_some() => {
                    self.lexer.put_back(token);
                    return header;
                }
                Token::Tag(..) | Token::Comment if self.lexer.source.offset() > limit => {
                    header.refuse(line, too_large());
                }
                Token::Tag(..) if header.tags.len() == MAX_TAGS => {
                    header.refuse(line, format!("a game may have at most {MAX_TAGS} tags"));
                }
                Token::Tag(name, value) => {
                    if header.tags.is_empty() {
                        // Comments before a game's tags are about the file.
                        header.intro.clear();
                    }
                    header.tags.push((name, value));
                    header.lines.push(line);
                }
                Token::Wrapper { closes: false } => {}
                Token::Wrapper { closes: true } if header.is_empty() => self.lexer.pass_prose(),
                Token::BadTag(reason) => header.refuse(line, reason),
                Token::Comment => append(&mut header.intro, &self.lexer.text),
                _ => {
                    self.lexer.put_back(token);
                    return header;
                }
            }
        }
    }

    /// `None` at the end of the input.
    fn game(&mut self) -> Option<Result<Record, Fault>> {
        loop {
            let limit = self.lexer.source.offset() + MAX_GAME_BYTES as u64;
            let header = self.header(limit);
            let (untagged, first) = (header.is_empty(), self.lexer.next());
            if untagged && first == Token::End {
                return None;
            }
            let is_prose = first == Token::Move && !self.lexer.text.contains(char::is_numeric);
            self.lexer.put_back(first);
            let mut movetext = Movetext::new(&mut self.lexer, limit);
            let read = record(&self.catalogue, &self.finder, header, &mut movetext);
            // A title above a file's games is not one of them.
            let is_title = read.is_err() && !movetext.skip_rest() && untagged && is_prose;
            if !is_title || self.games == 0 && self.at_end() {
                return Some(read);
            }
        }
    }

    fn at_end(&mut self) -> bool {
        let token = self.lexer.next();
        let ended = token == Token::End;
        self.lexer.put_back(token);
        ended
    }
}

pub(super) fn too_large() -> String {
    format!("a game may have at most {MAX_GAME_BYTES} bytes")
}

fn record<R: Read>(
    catalogue: &Catalogue,
    finder: &Finder,
    mut header: Header,
    movetext: &mut Movetext<R>,
) -> Result<Record, Fault> {
    header.fault.take().map_or(Ok(()), Err)?;
    let found = finder(&header.tags);
    let found = found.map_err(|reason| (header.lines.first().copied().unwrap_or(1), reason))?;
    let mut game = setup::start(found.as_ref().unwrap_or(catalogue), &header.tags)
        .map_err(|(tag, reason)| (header.line_of(tag).unwrap_or(1), reason))?;
    let line = movetext.main_line(&mut game, header.intro)?;
    let tagged = find_tag(&header.tags, setup::RESULT).and_then(spelling::tagged_result);
    // The tag is wrong where the last word and the board both say otherwise.
    let witnessed = movetext.result.filter(|&last| Some(last) == Verdict::on_board(&game));
    let result = witnessed.or(tagged).or(movetext.result).or_else(|| Verdict::on_board(&game));
    header.tags.retain(|(name, _)| !setup::is_derived(name));
    Ok(Record { game, tags: header.tags, steps: line.steps, intro: line.intro, result })
}

impl<R: Read, F: Fn(&[(String, String)]) -> Found> Iterator for Reader<R, F> {
    type Item = Result<Record, PgnError>;

    fn next(&mut self) -> Option<Self::Item> {
        let read = self.game();
        let game = self.games + 1;
        if let Some(failure) = self.lexer.source.failure.take() {
            let reason = format!("cannot read the file: {failure}");
            return Some(Err(PgnError { game, line: self.lexer.token_line, reason, fatal: true }));
        }
        self.games = game;
        Some(read?.map_err(|(line, reason)| PgnError {
            game,
            line,
            reason: crate::text::line(&reason),
            fatal: false,
        }))
    }
}
