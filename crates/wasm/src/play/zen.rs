//! Zen, as its worker calls it. A search cannot be stopped but by ending the worker, so it reports
//! each depth.

use std::sync::atomic::AtomicBool;
use std::time::Duration;

use khagan_zen::draft::Drafter;
use khagan_zen::{Analysis, Engine, Level, Net, NetError, Nets, Score};
use serde::Serialize;
use wasm_bindgen::prelude::*;

use super::draft::Draft;
use super::game::Game;
use super::rules::Rules;
use super::side;
use crate::{Refusal, json};

/// Thirty years: longer than any clock, and short enough to add to the present time.
const MOST_SECONDS: f64 = 1e9;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(typescript_type = "{ report(analysis: string): void }")]
    pub type Listener;

    #[wasm_bindgen(method)]
    fn report(this: &Listener, analysis: &str);
}

/// The name of a level that is given in any case, or as its number.
#[wasm_bindgen(js_name = levelName)]
pub fn level_name(level: &str) -> Result<String, Refusal> {
    Ok(level.parse::<Level>()?.to_string().to_lowercase())
}

#[wasm_bindgen]
pub struct Limits(khagan_zen::Limits);

#[wasm_bindgen]
impl Limits {
    /// `ms` may be infinite.
    #[wasm_bindgen(constructor)]
    pub fn new(
        ms: Option<f64>,
        depth: Option<u32>,
        nodes: Option<f64>,
        clock_ms: Option<f64>,
        increment_ms: f64,
    ) -> Limits {
        let time = |ms: f64| Duration::from_secs_f64((ms / 1e3).min(MOST_SECONDS));
        let limits = match ms {
            Some(f64::INFINITY) => khagan_zen::Limits::infinite(),
            Some(ms) => khagan_zen::Limits::default().move_time(time(ms)),
            None => khagan_zen::Limits::default(),
        };
        let limits = depth.map_or(limits, |plies| limits.depth(plies));
        let limits = nodes.map_or(limits, |nodes| limits.nodes(nodes as u64));
        Limits(clock_ms.map_or(limits, |left| limits.clock(time(left), time(increment_ms))))
    }
}

#[wasm_bindgen]
pub struct Zen {
    engine: Engine,
    net: Option<Net>,
}

fn unusable(cause: NetError) -> Refusal {
    Refusal::new("net", format!("the net cannot be used: {cause}"))
}

fn nets(net: Option<&Net>) -> Nets {
    net.cloned().into_iter().fold(Nets::none(), Nets::with)
}

#[wasm_bindgen]
impl Zen {
    #[wasm_bindgen(constructor)]
    pub fn new(hash_mb: usize, net: Option<Vec<u8>>) -> Result<Zen, Refusal> {
        let net = net.map(|file| Net::from_bytes(&file)).transpose().map_err(unusable)?;
        Ok(Zen { engine: Engine::new(hash_mb).with_nets(nets(net.as_ref())), net })
    }

    /// Fails unless its net can judge these rules.
    #[wasm_bindgen(js_name = checkNet)]
    pub fn check_net(&self, rules: &Rules) -> Result<(), Refusal> {
        self.net.iter().try_for_each(|net| net.check(&rules.compiled)).map_err(unusable)
    }

    pub fn forget(&mut self) {
        self.engine.forget();
    }

    pub fn choose(
        &mut self,
        game: &Game,
        level: &str,
        limits: Limits,
        seed: f64,
        listener: &Listener,
    ) -> Result<String, Refusal> {
        let report = |analysis: &Analysis| listener.report(&view(game, analysis));
        self.engine.set_seed(seed as u64);
        let (level, never) = (level.parse()?, &AtomicBool::new(false));
        Ok(view(
            game,
            &self.engine.choose_with_progress(&game.game, level, limits.0, never, report),
        ))
    }

    pub fn analyse(
        &mut self,
        game: &Game,
        limits: Limits,
        lines: usize,
        listener: &Listener,
    ) -> String {
        let report = |analysis: &Analysis| listener.report(&view(game, analysis));
        view(
            game,
            &self.engine.analyse(&game.game, limits.0, lines, &AtomicBool::new(false), report),
        )
    }

    /// As at a table, the weakest level fields an army of any sort.
    pub fn army(
        &self,
        draft: &Draft,
        white: bool,
        level: &str,
        seed: f64,
    ) -> Result<String, Refusal> {
        Ok(json(&self.drafter(draft).army_at(level.parse()?, side(white), seed as u64)))
    }

    pub fn supers(&self, draft: &Draft, white: bool, seed: f64) -> String {
        json(&self.drafter(draft).supers(side(white), seed as u64))
    }

    fn drafter<'a>(&self, draft: &'a Draft) -> Drafter<'a> {
        Drafter::new(&draft.0, &nets(self.net.as_ref()))
    }
}

#[derive(Serialize)]
struct AnalysisView {
    depth: u32,
    nodes: u64,
    ms: f64,
    lines: Vec<LineView>,
}

#[derive(Serialize)]
struct LineView {
    centipawns: Option<i32>,
    mate: Option<i32>,
    expectation: f32,
    moves: Vec<String>,
    sans: Vec<String>,
}

fn view(game: &Game, analysis: &Analysis) -> String {
    let line = |line: &khagan_zen::Line| {
        let mut walk = game.game.clone();
        let named = line.moves.iter().map_while(|&next| {
            walk.play_on();
            let names =
                walk.legal_moves().contains(&next).then(|| (walk.uci(next), walk.san(next)));
            names.filter(|_| walk.play(next).is_ok())
        });
        let (moves, sans) = named.unzip();
        let (centipawns, mate) = match line.score {
            Score::Centipawns(value) => (Some(value), None),
            Score::Mate(count) => (None, Some(count)),
        };
        LineView { centipawns, mate, expectation: line.score.expectation(), moves, sans }
    };
    json(&AnalysisView {
        depth: analysis.depth,
        nodes: analysis.nodes,
        ms: analysis.time.as_secs_f64() * 1e3,
        lines: analysis.lines.iter().map(line).collect(),
    })
}
