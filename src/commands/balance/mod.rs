//! `khagan balance`: Zen plays itself, to tell whether a game is fair.

mod page;
mod summary;

use std::io::Write;
use std::num::NonZero;
use std::path::PathBuf;
use std::sync::atomic::AtomicBool;

use anyhow::{Context, Result, ensure};
use indicatif::{ProgressBar, ProgressStyle};
use khagan_rules::draft::Draft;
use khagan_rules::{Catalogue, Game, Options, Rules, Variant};
use khagan_zen::balance::{Armies, Report, Trial};

use super::game_args::key_and_value;

const MOST_SET_UPS: usize = 32;

#[derive(clap::Args)]
pub struct Args {
    /// The game's id
    variant: String,
    /// Set an option. Give it several values, as in you-range=1,2, to compare them
    #[arg(long = "option", value_name = "KEY=VALUES", value_parser = key_and_value)]
    options: Vec<(String, String)>,
    /// Start from this position. Repeat it to compare several
    #[arg(long)]
    fen: Vec<String>,
    /// The draft's price limit. Give several, as in 28,34,56, to compare them
    #[arg(long, value_name = "LIMITS", value_delimiter = ',', conflicts_with = "fen")]
    price_limit: Vec<u16>,
    /// Where a draft's armies come from. Give several to compare them [default: drafted]
    #[arg(long, value_name = "TABLES", value_delimiter = ',', conflicts_with = "fen")]
    armies: Vec<Table>,
    /// Games for each set-up
    #[arg(long, value_name = "N", default_value = "200")]
    games: NonZero<u32>,
    /// Positions that Zen searches for each move
    #[arg(long, value_name = "N", default_value = "5000")]
    nodes: NonZero<u64>,
    /// Games to play at once [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=512))]
    threads: Option<u16>,
    /// The same seed gives the same games
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Where to write the page with plots [default: VARIANT-balance.html]
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Table {
    /// Zen drafts its best for both sides, from every piece
    Drafted,
    /// Both default armies, with Supers that Zen gives out
    Default,
    /// Zen drafts its best for two new accounts at a collection table
    NewAccounts,
}

/// A set-up, named by what sets it apart, and how it played.
struct Finding {
    name: String,
    report: Report,
}

pub fn run(args: Args, catalogue: Catalogue) -> Result<()> {
    let variant = catalogue.get(&args.variant)?;
    let trials = args.trials(variant)?;
    let path = args.out.clone().unwrap_or_else(|| format!("{}-balance.html", variant.id()).into());
    let unwritable = || format!("cannot write {}: choose another file with --out", path.display());
    // Tried first, so that a bad path does not waste the games.
    std::fs::File::options().create(true).append(true).open(&path).with_context(unwritable)?;
    let style = ProgressStyle::with_template("{elapsed_precise} {wide_bar} {pos}/{len} games")?;
    let bar = ProgressBar::new(u64::from(args.games.get()) * trials.len() as u64).with_style(style);
    let play = |(name, trial): (String, Trial)| Finding {
        name,
        report: trial.run(&AtomicBool::new(false), |_| bar.inc(1)),
    };
    let findings: Vec<Finding> = trials.into_iter().map(play).collect();
    bar.finish_and_clear();
    let method = format!(
        "{} games for each set-up, Zen against itself at {} nodes a move after four random plies, seed {}.",
        args.games, args.nodes, args.seed
    );
    std::fs::write(&path, page::write(variant.info(), &method, &findings))
        .with_context(unwritable)?;
    eprintln!("The plots are in {}", path.display());
    Ok(std::io::stdout()
        .write_all(summary::write(variant.info(), &method, &findings).as_bytes())?)
}

impl Args {
    /// Every combination of the options' values.
    fn option_sets(&self) -> Result<Vec<Options>> {
        let mut values = std::collections::BTreeMap::<&str, Vec<&str>>::new();
        for (key, listed) in &self.options {
            values.entry(key).or_default().extend(listed.split(','));
        }
        values.into_iter().try_fold(vec![Options::new()], |sets, (key, values)| {
            ensure!(
                sets.len() * values.len() <= MOST_SET_UPS,
                "expected at most {MOST_SET_UPS} set-ups to compare"
            );
            let with = |set: &Options, value: &str| {
                set.clone().into_iter().chain([(key.into(), value.into())]).collect()
            };
            Ok(sets
                .iter()
                .flat_map(|set| values.iter().map(move |value| with(set, value)))
                .collect())
        })
    }

    fn trials(&self, variant: &Variant) -> Result<Vec<(String, Trial)>> {
        let mut trials = Vec::new();
        for options in self.option_sets()? {
            let rules = variant.rules(&options)?;
            let mut starts = Vec::new();
            for (number, fen) in (1..).zip(&self.fen) {
                let mut trial = Trial::new(
                    Game::from_fen(&rules, fen)
                        .with_context(|| format!("--fen number {number}"))?,
                );
                trial.drafts = false;
                starts.push((Some(fen.clone()), trial));
            }
            starts.extend(self.drafts(variant, &rules)?);
            if starts.is_empty() {
                starts.push((None, Trial::new(Game::new(&rules))));
            }
            for (start, trial) in starts {
                let parts: Vec<String> = options
                    .iter()
                    .map(|(key, value)| format!("{key}={value}"))
                    .chain(start)
                    .collect();
                let name =
                    if parts.is_empty() { "as the file has it".into() } else { parts.join(", ") };
                ensure!(
                    trial.start.outcome().is_none(),
                    "{name}: the game is over before it starts"
                );
                trials.push((name, self.paced(trial)));
            }
        }
        ensure!(trials.len() <= MOST_SET_UPS, "expected at most {MOST_SET_UPS} set-ups to compare");
        Ok(trials)
    }

    /// A trial for each kind of table and price limit that was asked for.
    fn drafts(&self, variant: &Variant, rules: &Rules) -> Result<Vec<(Option<String>, Trial)>> {
        let mut trials = Vec::new();
        for table in each_or_none(&self.armies) {
            for limit in each_or_none(&self.price_limit) {
                let flag = match (table, limit) {
                    (None, None) => continue,
                    (_, Some(_)) => "--price-limit",
                    _ => "--armies",
                };
                let draft = Draft::new(rules, limit).context(flag)?;
                let mut trial = Trial::new(Game::from_fen(rules, &draft.fen())?);
                let name = table.map(|table| {
                    let (armies, name) = match table {
                        Table::Drafted => (Armies::Drafted, "drafted armies"),
                        Table::Default => (Armies::Default, "default armies"),
                        Table::NewAccounts => {
                            (Armies::NewAccounts(variant.clone()), "new accounts")
                        }
                    };
                    trial.armies = armies;
                    name.to_owned()
                });
                let collects = rules.info().draft.as_ref().is_some_and(|info| info.collection);
                ensure!(
                    collects || !matches!(table, Some(Table::NewAccounts)),
                    "--armies: {} has no collection",
                    rules.info().title
                );
                trial.price_limit = limit;
                let limit = limit.map(|limit| format!("price limit {limit}"));
                trials.push((
                    Some(name.into_iter().chain(limit).collect::<Vec<_>>().join(", ")),
                    trial,
                ));
            }
        }
        Ok(trials)
    }

    fn paced(&self, mut trial: Trial) -> Trial {
        let cores = || std::thread::available_parallelism().map_or(1, NonZero::get);
        (trial.games, trial.nodes, trial.seed) = (self.games.get(), self.nodes.get(), self.seed);
        trial.threads = self.threads.map_or_else(cores, usize::from);
        trial
    }
}

/// A flag's values, or one `None` if it was not given.
fn each_or_none<T: Copy>(values: &[T]) -> Vec<Option<T>> {
    values.iter().copied().map(Some).chain(values.is_empty().then_some(None)).collect()
}
