//! One file per subcommand.

mod admin;
mod balance;
mod bench;
mod bot;
mod check;
mod completions;
mod engine_command;
mod game_args;
mod games;
mod import;
mod inspect;
mod load;
mod r#match;
mod nets;
mod new;
mod perft;
mod pgn;
mod play;
mod puzzles;
mod serve;
mod train;
mod uci;

use anyhow::Result;
use clap::Subcommand;
use khagan_rules::Catalogue;

#[derive(Subcommand)]
pub enum Command {
    /// Serve the site
    Serve(serve::Args),
    /// List the games, by family
    Games(games::Args),
    /// Play a game in the terminal
    Play(play::Args),
    /// Run Zen as a UCI engine
    Uci(uci::Args),
    /// Let a UCI engine play at a server
    Bot(bot::Args),
    /// Play a match between two UCI engines
    Match(r#match::Args),
    /// Let Zen learn a game by playing itself
    Train(train::Args),
    /// Mine puzzles, and print a JSON line for each
    Puzzles(puzzles::Args),
    /// Run a fixed search, and print its node count and speed
    Bench(bench::Args),
    /// Start a variant file of your own
    New(new::Args),
    /// Find the mistakes in a variant file
    Check(check::Args),
    /// Let Zen play itself, to tell whether a game is fair
    Balance(balance::Args),
    /// Manage a site's accounts and data
    Admin(admin::Args),
    /// Turn Fairy-Stockfish definitions into variant files
    Import(import::Args),
    /// Play many games against a server, and report moves a second and latency
    Load(load::Args),
    /// Print completions for a shell
    Completions(completions::Args),
    /// Count the leaves of the tree of legal moves
    Perft(perft::Args),
    /// Answer JSON lines of positions with their legal moves and result
    Inspect(inspect::Args),
    /// Read a PGN file, and print a JSON line for each game
    Pgn(pgn::Args),
}

impl Default for Command {
    /// `serve`, with the settings that the environment gives.
    fn default() -> Command {
        Command::Serve(clap::Parser::parse_from(["khagan"]))
    }
}

impl Command {
    pub fn run(self, catalogue: Catalogue) -> Result<()> {
        match self {
            Command::Games(args) => games::run(args, catalogue),
            Command::Play(args) => play::run(args, catalogue),
            Command::Uci(args) => uci::run(args, catalogue),
            Command::Bot(args) => bot::run(args),
            Command::Match(args) => r#match::run(args, catalogue),
            Command::Train(args) => train::run(args, catalogue),
            Command::Puzzles(args) => puzzles::run(args, catalogue),
            Command::New(args) => new::run(args, catalogue),
            Command::Check(args) => check::run(args, catalogue),
            Command::Balance(args) => balance::run(args, catalogue),
            Command::Bench(args) => bench::run(args, catalogue),
            Command::Serve(args) => serve::run(args, catalogue),
            Command::Load(args) => load::run(args, catalogue),
            Command::Completions(args) => completions::run(args, catalogue),
            Command::Admin(args) => admin::run(args, catalogue),
            Command::Import(args) => import::run(args),
            Command::Perft(args) => perft::run(args, catalogue),
            Command::Inspect(args) => inspect::run(args, catalogue),
            Command::Pgn(args) => pgn::run(args, catalogue),
        }
    }
}
