//! Two players who play game after game, with their spectators.

use std::pin::{Pin, pin};
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result};
use serde_json::{Value, json};
use tokio::task::JoinSet;
use tokio::time::{Instant, Sleep, sleep, sleep_until};

use super::Plan;
use super::client::{Follower, Visitor};
use super::moves::Moves;
use super::report::Tally;

/// A waiting player reads their socket this often, to answer pings.
pub const LOOK_UP_EVERY: Duration = Duration::from_millis(500);

pub struct Pair {
    plan: Arc<Plan>,
    number: u32,
    /// White and Black, at the present table.
    players: [Follower; 2],
    table: String,
    script: Arc<[String]>,
    spectators: JoinSet<Result<(String, Moves)>>,
    /// Each table, with the moves that one of its clients saw.
    seen: Vec<(String, Moves)>,
    tally: Tally,
    /// One timer serves every move, as making one for each would weigh on the measure.
    patience: Pin<Box<Sleep>>,
}

impl Pair {
    pub async fn sit_down(plan: Arc<Plan>, number: u32) -> Result<Pair> {
        // With several nodes, opponents are on different ones.
        let visitor = |side| plan.servers.visitor(number as usize + side, plan.args.rated);
        let players = [visitor(0).await?, visitor(1).await?].map(|who| Follower::new(who, ""));
        let mut pair = Pair {
            plan,
            number,
            players,
            table: String::new(),
            script: Arc::default(),
            spectators: JoinSet::new(),
            seen: Vec::new(),
            tally: Tally::default(),
            patience: Box::pin(sleep(Duration::ZERO)),
        };
        pair.open_table().await?;
        // So that from the first second on, games end and begin at a steady rate.
        let plies = fastrand::usize(2..usize::from(pair.plan.args.plies) * 3 / 2);
        pair.script = pair.script.iter().take(plies).cloned().collect();
        Ok(pair)
    }

    async fn open_table(&mut self) -> Result<()> {
        let Plan { args, servers, scripts, .. } = &*self.plan;
        let [white, black] = &mut self.players;
        let request = json!({
            "game": args.variant, "clock": args.clock, "side": "white",
            "opponent": { "kind": "friend" }, "key": fastrand::u64(..).to_string(),
        });
        let created = servers.call(&mut white.who, "/tables", Some(request)).await?;
        self.table = created["id"].as_str().context("the table has no id")?.to_owned();
        self.script = scripts[fastrand::usize(..scripts.len())].clone();
        *white = Follower::new(white.who.clone(), &self.table);
        *black = Follower::new(black.who.clone(), &self.table);
        let join = json!({ "t": "join" }).to_string();
        black.hear(servers).await?;
        black.send(join.clone()).await;
        black.until(servers, Some(&join), |seen| seen.step > 0).await?;
        white.until(servers, None, |seen| seen.step > 0).await?;
        for spectator in (self.number..args.spectators).step_by(args.games as usize) {
            self.spectators.spawn(spectate(self.plan.clone(), self.table.clone(), spectator));
        }
        Ok(())
    }

    pub async fn play(mut self) -> Result<Pair> {
        let plan = self.plan.clone();
        let start = loop {
            match plan.start.get() {
                Some(start) => break *start,
                None => self.look_up_later().await?,
            }
        };
        let gap = Duration::from_secs(plan.args.games.into()).checked_div(plan.args.rate);
        let mut due = start + gap.unwrap_or_default() * self.number / plan.args.games;
        loop {
            // A table is changed while no move is due. If that takes longer, the move is late.
            let is_done =
                self.ply() == self.script.len() || self.players.iter().any(|one| one.is_over);
            if is_done && plan.end.get().is_none() {
                Box::pin(self.close_table()).await?;
                Box::pin(self.open_table()).await?;
            }
            self.wait_until(due).await?;
            if plan.end.get().is_some() {
                break;
            }
            let arrived = self.make_move().await?;
            self.tally.count_move(arrived - due, plan.end.get().is_none());
            due = gap.map_or(arrived, |gap| due + gap);
        }
        // Nobody leaves while others are still being timed.
        self.look_up_later().await?;
        Box::pin(self.close_table()).await?;
        Ok(self)
    }

    async fn look_up_later(&mut self) -> Result<()> {
        sleep(LOOK_UP_EVERY).await;
        self.players.iter_mut().try_for_each(Follower::keep_alive)
    }

    async fn wait_until(&mut self, due: Instant) -> Result<()> {
        while Instant::now() < due && self.plan.end.get().is_none() {
            match due - Instant::now() > LOOK_UP_EVERY {
                true => self.look_up_later().await?,
                false => sleep_until(due).await,
            }
        }
        Ok(())
    }

    /// The last mover may not have read their own move yet.
    fn ply(&self) -> usize {
        self.players[0].moves.len().max(self.players[1].moves.len())
    }

    /// Returns when the opponent received it.
    async fn make_move(&mut self) -> Result<Instant> {
        let (servers, ply) = (&self.plan.servers, self.ply());
        let [white, black] = &mut self.players;
        let (mover, opponent) = if ply % 2 == 0 { (white, black) } else { (black, white) };
        let (uci, after) = (&self.script[ply], mover.step.to_string());
        let command = || [r#"{"t":"move","uci":""#, uci, r#"","after":"#, &after, "}"].concat();
        opponent.await_more();
        mover.send(command()).await;
        let has_it = |seen: &Follower| seen.moves.len() > ply;
        // The mover reads their answer later, with the next move, unless something seems wrong.
        let mover_checks = async {
            self.patience.as_mut().reset(Instant::now() + LOOK_UP_EVERY);
            self.patience.as_mut().await;
            Box::pin(mover.until(servers, Some(&command()), has_it)).await
        };
        let mut received = pin!(opponent.until(servers, None, has_it));
        tokio::select! {
            biased;
            received = &mut received => received?,
            checked = mover_checks => {
                checked?;
                received.await?;
            }
        }
        Ok(Instant::now())
    }

    async fn close_table(&mut self) -> Result<()> {
        let resign = json!({ "t": "resign" }).to_string();
        let loser = &mut self.players[fastrand::usize(..2)];
        if !loser.is_over {
            loser.send(resign.clone()).await;
            loser.until(&self.plan.servers, Some(&resign), |seen| seen.is_over).await?;
        }
        for player in &mut self.players {
            player.until(&self.plan.servers, None, |seen| seen.is_over).await?;
            self.tally.count_player(player);
            if !player.moves.begin(self.script.iter().map(String::as_str)) {
                self.tally.faults.push(format!("{} has moves that nobody sent", self.table));
            }
            self.seen.push((self.table.clone(), player.moves.clone()));
        }
        Ok(())
    }

    /// Compares what every client saw with the server's record.
    pub async fn check(self) -> Result<Tally> {
        let Pair { plan, players, spectators, mut seen, mut tally, .. } = self;
        let mut players = players.map(|player| player.who);
        seen.extend(spectators.join_all().await.into_iter().collect::<Result<Vec<_>>>()?);
        seen.sort();
        let mut wins = [0; 2];
        for views in seen.chunk_by(|a, b| a.0 == b.0) {
            let id = &views[0].0;
            let record = plan.servers.call(&mut players[0], &format!("/tables/{id}"), None).await?;
            let result = &record["table"]["result"];
            if views.iter().any(|(_, moves)| *moves != Moves::of(&record["table"])) {
                tally.faults.push(format!("{id} is not the game that its clients saw"));
            }
            if result["reason"] != "board" && result["reason"] != "resignation" {
                tally.faults.push(format!("{id} ended by itself: {}", result["text"]));
            }
            wins[0] += i64::from(result["winner"] == "white");
            wins[1] += i64::from(result["winner"] == "black");
            tally.games += 1;
        }
        for (who, wins) in players.iter_mut().zip(wins) {
            let profile = plan.servers.call(who, &format!("/players/{}", who.name), None).await?;
            let rating: Value = plan.args.rated.then_some(1000 + 5 * wins).into();
            if profile["player"]["rating"] != rating || profile["records"][0]["wins"] != wins {
                tally.faults.push(format!("{} was not paid for exactly {wins} wins", who.name));
            }
        }
        Ok(tally)
    }
}

async fn spectate(plan: Arc<Plan>, table: String, number: u32) -> Result<(String, Moves)> {
    let mut follower = Follower::new(Visitor::anonymous(number as usize), &table);
    while !follower.is_over {
        follower.hear(&plan.servers).await?;
    }
    Ok((table, follower.moves))
}
