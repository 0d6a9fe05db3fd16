//! `khagan match`: two UCI engines play each other, with our rules as the referee.

use std::fs::File;
use std::io::Write;
use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use indicatif::{ProgressBar, ProgressStyle};
use khagan_rules::{Catalogue, Game, Rules, pgn};
use khagan_zen::matches::{Forfeit, Match, Pace, Player, Program, Record, Sprt, Tally};

use super::game_args::{OptionArgs, key_and_value};

#[derive(clap::Args)]
pub struct Args {
    /// The game's id, such as orda-mirror
    variant: String,
    #[command(flatten)]
    options: OptionArgs,
    /// The first engine: a command line, `zen` for this program, or `random` for random moves
    #[arg(long, value_name = "COMMAND", default_value = "zen")]
    first: String,
    /// The second engine, likewise
    #[arg(long, value_name = "COMMAND", default_value = "zen")]
    second: String,
    /// A UCI option for the first engine. UCI_Variant gives its own name for the game
    #[arg(long, value_name = "NAME=VALUE", value_parser = key_and_value)]
    first_option: Vec<(String, String)>,
    /// A UCI option for the second engine
    #[arg(long, value_name = "NAME=VALUE", value_parser = key_and_value)]
    second_option: Vec<(String, String)>,
    /// A UCI option for both engines, such as Hash=16
    #[arg(long, value_name = "NAME=VALUE", value_parser = key_and_value)]
    each_option: Vec<(String, String)>,
    /// The most games to play. Each opening is played from both sides, so it is rounded up to even
    #[arg(long, value_name = "N", default_value = "200")]
    games: NonZero<u32>,
    #[command(flatten)]
    pace: PaceArgs,
    /// Stop once the games show that the first engine is ahead by ELO1 rather than ELO0, or not
    #[arg(long, value_name = "ELO0,ELO1", value_parser = parse_sprt, allow_hyphen_values = true)]
    sprt: Option<Sprt>,
    /// A file of FENs to start from, one a line [default: fair random openings]
    #[arg(long, value_name = "FILE")]
    openings: Option<PathBuf>,
    /// The length of the random openings
    #[arg(long, value_name = "PLIES", default_value_t = 4)]
    opening_plies: u8,
    /// Leave a lopsided start as it is. Otherwise the favoured side opens at random until it is even
    #[arg(long)]
    no_handicap: bool,
    /// End a game once both engines have put one side more than this far ahead for three moves
    #[arg(long, value_name = "CENTIPAWNS")]
    resign: Option<u16>,
    /// The same seed gives the same openings
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Games to play at once. With clocks, use no more than there are idle cores
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u16).range(1..=512))]
    concurrency: u16,
    /// Add the games to this PGN file
    #[arg(long, value_name = "FILE")]
    pgn: Option<PathBuf>,
}

#[derive(clap::Args)]
#[group(multiple = false)]
struct PaceArgs {
    /// Each side's clock and increment, in seconds
    #[arg(long, value_name = "SECONDS+SECONDS", value_parser = parse_clock, default_value = "2+0.02")]
    clock: Pace,
    /// A fixed time for each move instead, in milliseconds
    #[arg(long, value_name = "MS")]
    move_time: Option<NonZero<u32>>,
    /// A fixed number of nodes for each move instead
    #[arg(long, value_name = "N")]
    nodes: Option<NonZero<u64>>,
    /// A fixed depth for each move instead
    #[arg(long, value_name = "PLIES")]
    depth: Option<NonZero<u32>>,
}

impl PaceArgs {
    fn pace(&self) -> Pace {
        let time = self.move_time.map(|ms| Pace::MoveTime(Duration::from_millis(ms.get().into())));
        let work =
            self.nodes.map(|n| Pace::Nodes(n.get())).or(self.depth.map(|n| Pace::Depth(n.get())));
        time.or(work).unwrap_or(self.clock)
    }
}

fn parse_clock(text: &str) -> Result<Pace, String> {
    let seconds = |text: &str| {
        text.parse().ok().filter(|s| (0.0..1e6).contains(s)).map(Duration::from_secs_f64)
    };
    let (base, increment) = text.split_once('+').unwrap_or((text, "0"));
    match (seconds(base), seconds(increment)) {
        (Some(base), Some(increment)) if !base.is_zero() => Ok(Pace::Clock { base, increment }),
        _ => Err("expected seconds, and seconds more for each move, such as 2+0.02".into()),
    }
}

fn parse_sprt(text: &str) -> Result<Sprt, String> {
    let elo = |text: &str| text.trim().parse::<f64>().ok().filter(|elo| elo.abs() <= 2000.0);
    match text.split_once(',').map(|(low, high)| (elo(low), elo(high))) {
        Some((Some(elo0), Some(elo1))) if elo0 < elo1 => Ok(Sprt { elo0, elo1 }),
        _ => Err("expected a lower and a higher Elo difference, such as 0,10".into()),
    }
}

pub fn run(args: Args, catalogue: Catalogue) -> Result<()> {
    let rules = args.options.rules(&catalogue, &args.variant)?;
    let players = [
        player(&args.first, &args.each_option, &args.first_option).context("--first")?,
        player(&args.second, &args.each_option, &args.second_option).context("--second")?,
    ];
    let mut contest = Match::new(rules.clone(), players, args.pace.pace());
    contest.openings = args.openings.map_or(Ok(Vec::new()), |path| read_openings(&path, &rules))?;
    (contest.pairs, contest.opening_plies) =
        (args.games.get().div_ceil(2), args.opening_plies.into());
    (contest.sprt, contest.seed, contest.concurrency) =
        (args.sprt, args.seed, args.concurrency.into());
    (contest.handicap, contest.resign_at) = (!args.no_handicap, args.resign);
    let open = |path: &PathBuf| File::options().create(true).append(true).open(path);
    let mut archive =
        args.pgn.as_ref().map(open).transpose().context("cannot write to the --pgn file")?;

    let style = ProgressStyle::with_template("{elapsed_precise} {wide_bar} {pos}/{len} {msg}")?;
    let bar = ProgressBar::new(u64::from(contest.pairs) * 2).with_style(style);
    let (mut forfeits, mut written) = (Vec::new(), Ok(()));
    let tally = contest.play(|pair, tally| {
        for record in pair {
            if let Some(forfeit) = &record.forfeit {
                let loser = record.players[record.game.turn()];
                bar.suspend(|| {
                    eprintln!("Round {}: {} {forfeit}", record.round, contest.players[loser].name)
                });
                forfeits.push((loser, forfeit.clone()));
            }
            if let Some(file) = archive.as_mut().filter(|_| written.is_ok()) {
                written = file.write_all(to_pgn(&contest, record).as_bytes());
            }
        }
        show_progress(&bar, tally);
    });
    bar.finish_and_clear();
    summarise(&contest, &tally?, &forfeits);
    written.context("not every game could be written to the --pgn file")
}

fn player(command: &str, shared: &[(String, String)], own: &[(String, String)]) -> Result<Player> {
    let (path, arguments) = super::engine_command::split(command)?;
    let mut program = match command {
        "random" => return Ok(Player::new(command.into(), None)),
        "zen" => this_program()?,
        _ => Program::new(path.clone(), arguments),
    };
    for (name, value) in shared.iter().chain(own).cloned() {
        match name.eq_ignore_ascii_case("UCI_Variant") {
            true => program.variant = Some(value),
            false => program.options.push((name, value)),
        }
    }
    let stem = Path::new(&path).file_stem().unwrap_or_default().to_string_lossy();
    let own = own.iter().filter(|(name, _)| name != "VariantPath");
    let settings: String = own.map(|(name, value)| format!(" {name}={value}")).collect();
    Ok(Player::new(format!("{stem}{settings}"), Some(program)))
}

/// `khagan uci`, with the games that this run was given.
fn this_program() -> Result<Program> {
    let path = std::env::current_exe().context("cannot find this program's own file")?;
    let given: Vec<String> =
        std::env::args_os().map(|word| word.to_string_lossy().into()).collect();
    let is_folder =
        |pair: &&[String]| pair[0] == "--variants" || pair[1].starts_with("--variants=");
    let is_flag = |pair: &[String]| pair[usize::from(pair[0] != "--variants")..].to_vec();
    let folders = given.windows(2).filter(is_folder).flat_map(is_flag);
    Ok(Program::new(
        path.to_string_lossy().into(),
        ["uci".into()].into_iter().chain(folders).collect(),
    ))
}

fn read_openings(path: &Path, rules: &Rules) -> Result<Vec<Game>> {
    let text = crate::games::read_text(path)?;
    let lines = (1..).zip(text.lines().map(str::trim));
    let read = |(number, fen)| {
        let place = || format!("{}, line {number}", path.display());
        let game = Game::from_fen(rules, fen).with_context(place)?;
        ensure!(game.outcome().is_none(), "{}: the game is already over", place());
        Ok(game)
    };
    let openings: Vec<Game> =
        lines.filter(|(_, line)| !line.is_empty()).map(read).collect::<Result<_>>()?;
    ensure!(!openings.is_empty(), "{} is empty: expected a FEN on each line", path.display());
    Ok(openings)
}

/// A log gets a line now and then in place of the bar.
fn show_progress(bar: &ProgressBar, tally: &Tally) {
    bar.set_position(tally.games().into());
    bar.set_message(tally.to_string());
    if bar.is_hidden() && tally.games().is_multiple_of(20) {
        eprintln!("After {} games: {tally}", tally.games());
    }
}

fn summarise(contest: &Match, tally: &Tally, forfeits: &[(usize, Forfeit)]) {
    let [first, second] = &contest.players;
    println!(
        "{} against {} in {}, {} games",
        first.name,
        second.name,
        contest.rules.info().id,
        tally.games()
    );
    println!("{tally}");
    for (index, player) in contest.players.iter().enumerate() {
        let count = |kind: fn(&Forfeit) -> bool| {
            forfeits.iter().filter(|(by, how)| *by == index && kind(how)).count()
        };
        let (late, crashed) =
            (count(|how| *how == Forfeit::Time), count(|how| *how == Forfeit::Crash));
        let illegal = count(|how| matches!(how, Forfeit::IllegalMove(_)));
        println!("{}: {late} out of time, {illegal} illegal moves, {crashed} crashes", player.name);
    }
    if let Some(sprt) = contest.sprt {
        let verdict = match sprt.verdict(tally) {
            Some(true) => "H1 accepted",
            Some(false) => "H0 accepted",
            None => "undecided",
        };
        let (ratio, bound) = (sprt.ratio(tally), Sprt::BOUND);
        println!(
            "SPRT [{}, {}]: LLR {ratio:.2} (-{bound:.2}, {bound:.2}), {verdict}",
            sprt.elo0, sprt.elo1
        );
    }
}

fn to_pgn(contest: &Match, record: &Record) -> String {
    let mut written = pgn::Record::new(&record.game);
    written.set_tag("Event", "khagan match");
    written.set_tag("Round", record.round);
    written.set_tag("White", &contest.players[record.players[0]].name);
    written.set_tag("Black", &contest.players[record.players[1]].name);
    if let Pace::Clock { base, increment } = contest.pace {
        written
            .set_tag("TimeControl", format!("{}+{}", base.as_secs_f64(), increment.as_secs_f64()));
    }
    let termination = match record.forfeit {
        Some(Forfeit::Time) => "time forfeit",
        Some(Forfeit::IllegalMove(_)) => "rules infraction",
        Some(_) => "abandoned",
        None if record.game.outcome().is_none() => "adjudication",
        None => "normal",
    };
    written.set_tag("Termination", termination);
    written.result = Some(pgn::Verdict::of(record.winner));
    format!("{}\n\n", written.to_string().trim_end())
}
