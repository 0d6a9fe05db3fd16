//! A UCI engine in a process of its own.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdin, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

use khagan_rules::{Game, Rules};

use crate::uci::CHESS960;

/// How long an engine may take to start or to get ready.
const PATIENCE: Duration = Duration::from_secs(60);
/// How long an engine has to leave by itself.
const FAREWELL: Duration = Duration::from_millis(500);

/// How to start a UCI engine.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Program {
    /// The executable, which is looked up in `PATH` if it is a bare name.
    pub path: String,
    /// Passed as they are, through no shell.
    pub arguments: Vec<String>,
    /// UCI options, set in this order before the game is chosen.
    pub options: Vec<(String, String)>,
    /// The engine's name for the game, if that is not our id.
    pub variant: Option<String>,
}

impl Program {
    /// An engine with its own default options.
    pub fn new(path: String, arguments: Vec<String>) -> Program {
        Program { path, arguments, options: Vec::new(), variant: None }
    }
}

/// Why an engine gave no answer.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum EngineError {
    /// The system would not run it, for this reason.
    #[error("it cannot be started: {0}")]
    Start(String),
    /// Its input or output has closed.
    #[error("it has exited")]
    Gone,
    /// It never gave this answer.
    #[error("it did not say `{0}` in time")]
    Silent(&'static str),
    /// It declares no option of this name.
    #[error("it has no option {0:?}")]
    NoOption(String),
    /// A combo option does not have the value that was asked for.
    #[error("it does not offer {value:?} for {name}, only: {offered}")]
    NoChoice {
        /// The option.
        name: String,
        /// What was asked for.
        value: String,
        /// Its choices, with commas between them.
        offered: String,
    },
    /// It complained of a setting, in these words.
    #[error("it would not take an option: {0}")]
    Refused(String),
}

/// A running engine. Dropping it ends the process.
pub struct Process {
    child: Child,
    input: ChildStdin,
    /// Each line with the time of its arrival, so that a busy referee costs the engine nothing.
    lines: Receiver<(String, Instant)>,
    /// The options that it declares, each with its choices if it is a combo.
    declared: Vec<(String, Vec<String>)>,
    nodes: Option<u64>,
    score: Option<i32>,
}

/// An engine's answer to `go`.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Answer {
    /// The move as the engine wrote it, which may be no legal one.
    pub text: String,
    /// From the request to the arrival of the answer.
    pub time: Duration,
    /// The last count that it reported.
    pub nodes: Option<u64>,
    /// Its last word on its own position, in centipawns. A mate is beyond any such figure.
    pub score: Option<i32>,
}

impl Process {
    /// Starts an engine and sets its options.
    pub fn start(program: &Program) -> Result<Process, EngineError> {
        let failure = |cause: &dyn ToString| {
            EngineError::Start(format!("{}: {}", program.path, cause.to_string()))
        };
        let mut command = Command::new(&program.path);
        command.args(&program.arguments).stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut child = command.spawn().map_err(|cause| failure(&cause))?;
        let (input, output) =
            child.stdin.take().zip(child.stdout.take()).ok_or(EngineError::Gone)?;
        let (sender, lines) = mpsc::channel();
        std::thread::spawn(move || {
            let lines = BufReader::new(output).split(b'\n').map_while(Result::ok);
            let mut lines = lines.map(|line| String::from_utf8_lossy(&line).trim().to_owned());
            lines.try_for_each(|line| sender.send((line, Instant::now())))
        });
        let mut process =
            Process { child, input, lines, declared: Vec::new(), nodes: None, score: None };
        process.read_options()?;
        for (name, value) in &program.options {
            process.set_option(name, value)?;
            // A file of games changes what the engine offers.
            if name.eq_ignore_ascii_case("VariantPath") {
                process.read_options()?;
            }
        }
        Ok(process)
    }

    /// The values that a combo option takes. Empty for any other, and for none.
    pub fn choices(&self, name: &str) -> &[String] {
        self.declaration(name).unwrap_or_default()
    }

    /// The options that it declares, each with its choices if it is a combo.
    pub fn options(&self) -> &[(String, Vec<String>)] {
        &self.declared
    }

    fn declaration(&self, name: &str) -> Option<&[String]> {
        let found = self.declared.iter().rfind(|(declared, _)| declared.eq_ignore_ascii_case(name));
        found.map(|(_, choices)| &choices[..])
    }

    /// Sets an option, but only one that the engine declares. Engines pass over what they do not
    /// know, and would then play another game or another way.
    pub fn set_option(&mut self, name: &str, value: &str) -> Result<(), EngineError> {
        let choices = self.declaration(name).ok_or_else(|| EngineError::NoOption(name.into()))?;
        if !choices.is_empty() && !choices.iter().any(|choice| choice.eq_ignore_ascii_case(value)) {
            let offered = choices.join(", ");
            return Err(EngineError::NoChoice { name: name.into(), value: value.into(), offered });
        }
        self.send(&format!("setoption name {name} value {value}"))
    }

    /// Fairy-Stockfish goes back to chess on `uci`, so it is never sent once a game is chosen.
    fn read_options(&mut self) -> Result<(), EngineError> {
        self.send("uci")?;
        self.wait_for("uciok", PATIENCE).map(drop)
    }

    /// Chooses a game, by the engine's name for it, with the options that are not its defaults.
    pub fn choose_game(&mut self, variant: &str, rules: &Rules) -> Result<(), EngineError> {
        if variant != "chess" || self.declaration("UCI_Variant").is_some() {
            self.set_option("UCI_Variant", variant)?;
        }
        if rules.info().shuffles {
            self.set_option("UCI_Chess960", "true")?;
        }
        let mut others =
            rules.options().iter().filter(|(key, _)| *key != CHESS960 || !rules.info().shuffles);
        others.try_for_each(|(key, value)| self.set_option(key, value))
    }

    /// Sends `ucinewgame`, and waits until the engine is ready.
    pub fn new_game(&mut self) -> Result<(), EngineError> {
        self.send("ucinewgame")?;
        self.send("isready")?;
        self.wait_for("readyok", PATIENCE).map(drop)
    }

    /// Sends the game and `go` with these limits. Waits for at most `patience`.
    pub fn best_move(
        &mut self,
        game: &Game,
        limits: &str,
        patience: Duration,
    ) -> Result<Answer, EngineError> {
        let mut replay = game.at(0);
        let mut position = format!("position fen {}", game.start_fen());
        for (ply, &mv) in game.moves().iter().enumerate() {
            position += if ply == 0 { " moves " } else { " " };
            position += &replay.uci(mv);
            let _ = replay.play(mv);
        }
        self.search(&position, limits, patience)
    }

    /// The same for a game whose rules are not at hand: `position` is the whole UCI command.
    pub fn search(
        &mut self,
        position: &str,
        limits: &str,
        patience: Duration,
    ) -> Result<Answer, EngineError> {
        let asked = Instant::now();
        (self.nodes, self.score) = (None, None);
        self.send(&format!("{position}\ngo {limits}"))?;
        let (line, answered) = self.wait_for("bestmove", patience)?;
        let mv = line.split_whitespace().nth(1).unwrap_or_default();
        Ok(Answer {
            text: mv.into(),
            time: answered.saturating_duration_since(asked),
            nodes: self.nodes,
            score: self.score,
        })
    }

    fn send(&mut self, line: &str) -> Result<(), EngineError> {
        self.input.write_all(format!("{line}\n").as_bytes()).map_err(|_| EngineError::Gone)
    }

    fn wait_for(
        &mut self,
        word: &'static str,
        patience: Duration,
    ) -> Result<(String, Instant), EngineError> {
        let started = Instant::now();
        loop {
            let received = self.lines.recv_timeout(patience.saturating_sub(started.elapsed()));
            let (line, time) = received.map_err(|error| match error {
                RecvTimeoutError::Timeout => EngineError::Silent(word),
                RecvTimeoutError::Disconnected => EngineError::Gone,
            })?;
            if line.split_whitespace().next() == Some(word) {
                return Ok((line, time));
            }
            self.note(&line)?;
        }
    }

    fn note(&mut self, line: &str) -> Result<(), EngineError> {
        if let Some((name, kind)) =
            line.strip_prefix("option name ").and_then(|rest| rest.split_once(" type "))
        {
            let choices = kind.split(" var ").skip(1).map(String::from).collect();
            self.declared.retain(|(declared, _)| declared != name);
            self.declared.push((name.into(), choices));
        }
        let count =
            line.split_once(" nodes ").and_then(|(_, rest)| rest.split(' ').next()?.parse().ok());
        self.nodes = count.or(self.nodes);
        self.score = score_in(line).or(self.score);
        // Zen's own refusals: a match that went on would not measure what it was asked to.
        let refusal =
            |message: &&str| message.starts_with("setoption ") || message.contains(" is refused");
        line.strip_prefix("info string ")
            .filter(refusal)
            .map_or(Ok(()), |why| Err(EngineError::Refused(why.into())))
    }
}

/// The score of an `info` line about the best move.
fn score_in(line: &str) -> Option<i32> {
    const MATE: i32 = 1_000_000;
    let word_after = |key: &str| line.split_once(key)?.1.split(' ').next()?.parse::<i32>().ok();
    if word_after(" multipv ").is_some_and(|rank| rank > 1) {
        return None;
    }
    let mate = word_after(" score mate ").map(|moves| if moves > 0 { MATE } else { -MATE });
    mate.or(word_after(" score cp ").map(|score| score.clamp(-MATE, MATE)))
}

impl Drop for Process {
    fn drop(&mut self) {
        // Its output closes when it exits.
        let _ = self.send("quit").and_then(|()| self.wait_for("goodbye", FAREWELL));
        let _ = self.child.kill().and_then(|()| self.child.wait());
    }
}

#[cfg(test)]
mod tests {
    use super::score_in;

    #[test]
    fn a_score_is_read_from_the_best_line_only() {
        assert_eq!(score_in("info depth 3 multipv 1 score cp -45 upperbound pv e2e4"), Some(-45));
        assert_eq!(score_in("info depth 3 multipv 2 score cp 9 pv e2e4"), None);
        assert!(score_in("info depth 3 score mate -2").unwrap() < -i32::from(u16::MAX));
        assert_eq!(score_in("info depth 3 nodes 40"), None);
    }
}
