//! A short balance test of a player's game, in the time that live games leave over.

use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use khagan_rules::{Game, Options};
use khagan_zen::balance::{Report, Trial};

use crate::games::{Games, fair_play};
use crate::node::limits::Allowance;
use crate::problem::Result;
use crate::protocol::{Balance, Problem};
use crate::user::User;
use crate::workshop;

const GAMES: u32 = 40;
const NODES: u64 = 1000;
/// No game is begun after this.
const BUDGET: Duration = Duration::from_secs(12);
/// Dropping a test that runs this long stops its search.
const LONGEST: Duration = Duration::from_secs(60);

pub(crate) async fn test(games: &Games, user: &User, text: &str) -> Result<Balance> {
    games.node.limits.spend(Allowance::BalanceTests, user)?;
    let variant = workshop::load(&games.workshop, workshop::UNSAVED, text).await?;
    let start = Game::start(&variant.rules(&Options::new()).map_err(Problem::invalid)?, None)
        .map_err(Problem::invalid)?;
    fair_play::check_study(games, user.id, &start, 0..=0).await?;
    let series = async {
        // A live game's move stops the test. If that leaves no game played, it begins again.
        loop {
            let mut trial = Trial::new(start.clone());
            (trial.games, trial.nodes, trial.seed) = (GAMES, NODES, fastrand::u64(..));
            let report = games.zen.study(move |_, stop| {
                let began = Instant::now();
                trial.run(stop, |_| {
                    stop.fetch_or(began.elapsed() > BUDGET, Relaxed);
                })
            });
            match report.await? {
                report if report.games == 0 => {}
                report => return Ok(summary(&start, report)),
            }
        }
    };
    let late =
        |_| Problem::unavailable("Zen could not finish a game in a minute. Try again later.");
    tokio::time::timeout(LONGEST, series).await.map_err(late)?
}

fn summary(start: &Game, report: Report) -> Balance {
    let white = report.scores[0];
    let forced_win = report.forced_win.map(|win| {
        let side = &start.rules().info().sides[win.winner].name;
        format!("There is a forced win in {} for {side}: {}.", win.moves, win.line.join(" "))
    });
    Balance {
        games: report.games,
        wins: report.wins,
        white_score: [white.low, white.value, white.high],
        median_moves: report
            .lengths
            .get(report.lengths.len() / 2)
            .map_or(0, |plies| plies.div_ceil(2)),
        endings: report.endings.into_iter().map(|ending| (ending.sentence, ending.games)).collect(),
        forced_win,
    }
}
