//! `khagan play`: a game in the terminal.

mod board;

use std::io::{self, BufRead, IsTerminal, Write};
use std::ops::ControlFlow::{self, Break, Continue};
use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};

use anyhow::{Result, bail};
use khagan_rules::view::{GameInfo, MoveMark, PositionView};
use khagan_rules::{Catalogue, Game, Move, Side};
use khagan_zen::{Engine, Level, Limits};

use super::game_args::GameArgs;
use super::nets::NetArgs;
use board::Board;

const HASH_MB: usize = 32;
/// Clears the screen and what has scrolled off it.
const CLEAR: &str = "\x1b[H\x1b[2J\x1b[3J";
const HELP: &str = "\
Type a move in SAN (Nf3, exd5, e8=Q) or UCI (g1f3), or one of these:
  moves [SQUARE]  the legal moves, or one piece's      hint    ask Zen
  rules           the rules and the pieces             undo    take back your move
  board, flip     draw the board again, or turn it     fen     the position as text
  resign          give the game up                     quit    leave";

#[derive(clap::Args)]
pub struct Args {
    /// The game's id, such as orda-mirror
    variant: String,
    #[command(flatten)]
    game: GameArgs,
    /// Your side: white, black, the game's own name for one, random, or both for two people
    #[arg(long, default_value = "white")]
    side: String,
    /// How well Zen plays: 1 to 8, or calm, casual, steady, keen, sharp, strong, expert or master
    #[arg(long, default_value = "calm")]
    level: Level,
    /// The longest that Zen thinks about a move, in milliseconds
    #[arg(long, value_name = "MS")]
    move_time: Option<u64>,
    #[command(flatten)]
    nets: NetArgs,
}

pub fn run(args: Args, catalogue: Catalogue) -> Result<()> {
    let game = args.game.table_start(&catalogue, &args.variant)?;
    let person = side_named(&args.side, game.rules().info())?;
    let engine = Engine::new(HASH_MB).with_nets(args.nets.load_for(game.rules()));
    let limits = Limits::default();
    let mut table = Table {
        zen: person.map(|side| !side),
        viewer: person.unwrap_or(Side::White),
        level: args.level,
        limits: args.move_time.map_or(limits, |ms| limits.move_time(Duration::from_millis(ms))),
        on_screen: io::stdout().is_terminal(),
        out: io::stdout().lock(),
        asked: None,
        covered: false,
        resigned: false,
        engine,
        game,
    };
    table.play(io::stdin().lock())
}

/// `None` for both.
fn side_named(name: &str, info: &GameInfo) -> Result<Option<Side>> {
    let own_name = |side: Side| info.sides[side].name.trim_start_matches("the ").to_lowercase();
    let name = name.to_lowercase();
    match Side::BOTH.into_iter().find(|&side| name == side.key() || name == own_name(side)) {
        Some(side) => Ok(Some(side)),
        None if name == "random" => Ok(fastrand::choice(Side::BOTH)),
        None if name == "both" => Ok(None),
        None => bail!("--side {name:?}: expected white, black, random or both"),
    }
}

struct Table {
    game: Game,
    engine: Engine,
    zen: Option<Side>,
    viewer: Side,
    level: Level,
    limits: Limits,
    on_screen: bool,
    /// A Super that waits for a yes.
    asked: Option<Move>,
    /// Two people share the screen, and the board waits until the next has taken it.
    covered: bool,
    resigned: bool,
    out: io::StdoutLock<'static>,
}

impl Table {
    fn play(&mut self, input: impl BufRead) -> Result<()> {
        self.welcome()?;
        let mut lines = input.split(b'\n');
        while self.game.outcome().is_none() {
            if self.zen == Some(self.game.turn()) {
                self.let_zen_move()?;
                continue;
            }
            let mover = self.name(self.game.turn());
            match self.asked {
                Some(_) => write!(self.out, "Play it? (yes or no)> ")?,
                None if self.covered => write!(self.out, "{mover}, press Enter to see> ")?,
                None => write!(self.out, "{mover} to move> ")?,
            }
            self.out.flush()?;
            let line = lines.next().transpose()?;
            if !self.on_screen || line.is_none() {
                writeln!(self.out)?;
            }
            let line =
                line.map_or("quit".into(), |line| String::from_utf8_lossy(&line).into_owned());
            if self.obey(line.trim())?.is_break() {
                break;
            }
        }
        if let Some(outcome) = self.game.outcome() {
            writeln!(self.out, "{} {}", outcome.score(), self.game.describe(outcome))?;
        }
        Ok(())
    }

    fn welcome(&mut self) -> Result<()> {
        let info = self.game.rules().info();
        writeln!(self.out, "{}\n{}\n", info.title, info.summary.join("\n"))?;
        if let Some(zen) = self.zen {
            let case = if zen == Side::Black { "capital" } else { "small" };
            let own = &info.sides[!zen].name;
            writeln!(self.out, "You play {own} ({case} letters) against Zen at {}.", self.level)?;
        }
        writeln!(self.out, "Type a move, or help.")?;
        self.show()
    }

    fn obey(&mut self, line: &str) -> Result<ControlFlow<()>> {
        let words = line.to_lowercase();
        if self.covered && !matches!(words.as_str(), "quit" | "exit") {
            (self.covered, self.viewer) = (false, self.game.turn());
            return self.show().map(Continue);
        }
        if let Some(mv) = self.asked.take() {
            match words.as_str() {
                "yes" | "y" => return self.make(mv, &self.name(self.game.turn())).map(Continue),
                "no" | "n" => return Ok(Continue(())),
                _ => writeln!(self.out, "{} was not played.", self.game.san(mv))?,
            }
        }
        match words.split_whitespace().collect::<Vec<_>>()[..] {
            [] => {}
            ["help" | "?"] => writeln!(self.out, "{HELP}")?,
            ["moves"] => self.list_moves(None)?,
            ["moves", square] => self.list_moves(Some(square))?,
            ["rules"] => self.explain()?,
            ["board"] => self.show()?,
            ["flip"] => {
                self.viewer = !self.viewer;
                self.show()?;
            }
            ["fen"] => writeln!(self.out, "{}", self.view().fen)?,
            ["hint"] => self.hint()?,
            ["undo"] => self.take_back()?,
            ["resign"] => {
                self.resigned = true;
                if self.game.has_secrets() {
                    self.show()?;
                }
                let score = if self.game.turn() == Side::White { "0-1" } else { "1-0" };
                writeln!(self.out, "{score} {} resigns.", self.name(self.game.turn()))?;
                return Ok(Break(()));
            }
            // The position as text would give it all away.
            ["quit" | "exit"] if self.game.has_secrets() => return Ok(Break(())),
            ["quit" | "exit"] => {
                writeln!(self.out, "To go on later, pass --fen \"{}\"", self.game.fen())?;
                return Ok(Break(()));
            }
            _ => match self.game.parse_move(line) {
                Ok(mv) => self.make_or_ask(mv)?,
                Err(refusal) => writeln!(self.out, "{refusal}")?,
            },
        }
        Ok(Continue(()))
    }

    fn make_or_ask(&mut self, mv: Move) -> Result<()> {
        let uci = self.game.uci(mv);
        if !self.game.view().moves.iter().any(|it| it.uci == uci && it.kind == MoveMark::Super) {
            return self.make(mv, &self.name(self.game.turn()));
        }
        self.asked = Some(mv);
        Ok(writeln!(self.out, "{} spends a Super, which works only once.", self.game.san(mv))?)
    }

    fn let_zen_move(&mut self) -> Result<()> {
        let (started, pause) = (Instant::now(), self.level.pause(&self.game, self.limits));
        let chosen =
            self.engine.choose(&self.game, self.level, self.limits, &AtomicBool::new(false));
        let Some(mv) = chosen else { bail!("Zen found no move in {}", self.game.fen()) };
        if self.on_screen {
            std::thread::sleep(pause.saturating_sub(started.elapsed()));
        }
        self.make(mv, "Zen")
    }

    /// The board is not drawn for the moment that Zen thinks, but what the move did is told.
    fn make(&mut self, mv: Move, player: &str) -> Result<()> {
        let (mover, san) = (self.game.turn(), self.game.san(mv));
        self.game.play(mv)?;
        let is_secret = self.game.has_secrets() && mover != self.watcher();
        if is_secret && self.zen.is_none() && self.on_screen {
            write!(self.out, "{CLEAR}")?;
        }
        match is_secret {
            true => writeln!(self.out, "{player} has moved.")?,
            false => writeln!(self.out, "{player} plays {san}.")?,
        }
        if is_secret && self.zen.is_none() {
            self.covered = true;
            Ok(())
        } else if self.zen == Some(self.game.turn()) && self.game.outcome().is_none() {
            self.tell()
        } else {
            self.show()
        }
    }

    /// The side of whoever is at the screen.
    fn watcher(&self) -> Side {
        self.zen.map_or(self.game.turn(), |zen| !zen)
    }

    fn view(&self) -> PositionView {
        if self.resigned { self.game.view() } else { self.game.view_for(Some(self.watcher())) }
    }

    fn show(&mut self) -> Result<()> {
        let coloured = crate::terminal::is_coloured(&io::stdout());
        let board = Board {
            info: self.game.rules().info(),
            view: &self.view(),
            viewer: self.viewer,
            coloured,
        };
        write!(self.out, "\n{}", board.draw())?;
        // Zen's reply has pushed the news of the player's own move up the screen.
        if let Some(recap) = &board.view.recap
            && self.zen == Some(!self.game.turn())
        {
            writeln!(self.out, "{}: {}", recap.san, recap.text)?;
        }
        self.tell()
    }

    fn tell(&mut self) -> Result<()> {
        Ok(self.view().notes.iter().try_for_each(|note| writeln!(self.out, "{}", note.text))?)
    }

    fn list_moves(&mut self, from: Option<&str>) -> Result<()> {
        let view = self.view();
        let wanted = view.moves.iter().filter(|mv| from.is_none_or(|from| mv.from == from));
        let mut moves: Vec<&str> = wanted.map(|mv| mv.san.as_str()).collect();
        moves.sort_unstable();
        match from.and_then(|from| view.stuck.get(from)) {
            Some(why) => writeln!(self.out, "{}", why.text)?,
            None if moves.is_empty() => {
                writeln!(self.out, "No piece of yours can move from there.")?
            }
            None => moves.chunks(12).try_for_each(|row| writeln!(self.out, "{}", row.join(" ")))?,
        }
        Ok(())
    }

    fn explain(&mut self) -> Result<()> {
        let info = self.game.rules().info();
        writeln!(self.out, "{}\n", info.summary.join("\n"))?;
        for piece in &info.pieces {
            writeln!(self.out, "{:>3}  {}: {}", piece.letter, piece.name, piece.description)?;
            if let Some(held) = &piece.super_move {
                writeln!(self.out, "     Super, {}: {}", held.name, held.description)?;
            }
        }
        Ok(())
    }

    fn hint(&mut self) -> Result<()> {
        let hint =
            self.engine.choose(&self.game, Level::Master, self.limits, &AtomicBool::new(false));
        Ok(hint
            .iter()
            .try_for_each(|&mv| writeln!(self.out, "Zen would play {}.", self.game.san(mv)))?)
    }

    fn take_back(&mut self) -> Result<()> {
        if self.game.has_secrets() {
            return Ok(writeln!(self.out, "What has been seen cannot be taken back.")?);
        }
        let is_own = |&ply: &usize| self.zen != Some(self.game.turn_at(ply));
        let Some(ply) = (0..self.game.ply()).rfind(is_own) else {
            return Ok(writeln!(self.out, "There is no move of yours to take back.")?);
        };
        self.game = self.game.at(ply);
        self.show()
    }

    /// As it begins a sentence.
    fn name(&self, side: Side) -> String {
        let mut letters = self.game.rules().info().sides[side].name.chars();
        letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
    }
}
