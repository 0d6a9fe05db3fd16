use fastrand::Rng;
use khagan_rules::engine::{Position, Tables, Word};

use super::*;
use crate::Net;
use crate::net::relations::Controls;
use crate::net::{Accumulator, FittedNet};
use crate::testing::{game_at, random_game, start_of};
use crate::train::samples::Sample;

const GAMES: [&str; 9] = [
    "chess",
    "t3rminator-horde",
    "horde-riot",
    "orda-mirror",
    "illogichess",
    "crazyhouse",
    "atomic",
    "3check",
    "shogi",
];

/// Each position of a game, with a made-up target that depends on where the pieces stand.
fn samples_of(game: &Game, inputs: &Inputs) -> Samples {
    let mut samples = Samples::default();
    with_board!(game, |_tables, positions| for position in positions {
        let features = inputs.stored(position);
        let lean = features.iter().map(|&feature| f32::from(feature % 7) - 3.0).sum::<f32>() / 12.0;
        samples.push(Sample { turn: position.turn(), target: sigmoid(lean), features: &features });
    });
    samples
}

fn trained_on(threads: usize, game: &Game, steps: usize) -> (Model, Samples) {
    let mut rng = Rng::with_seed(2);
    let mut model = Model::new(game.rules(), &mut rng);
    let samples = samples_of(game, &model.inputs);
    let (among, batch) = (0..samples.len(), if threads > 1 { 512 } else { 64 });
    let lesson = Lesson { among, steps, batch, peak_rate: 0.004, decay: 0.1, threads };
    model.learn(&samples, &lesson, &mut rng, |_| {});
    (model, samples)
}

fn trained(game: &Game, steps: usize) -> (Model, Samples) {
    trained_on(1, game, steps)
}

fn value(model: &Model, sample: Sample) -> f32 {
    model.value(sample.turn, sample.features, &mut { Features::NONE })
}

fn judged<W: Word>(net: &FittedNet, tables: &Tables<W>, position: &Position<W>) -> f32 {
    let mut sums = Accumulator::ZERO;
    let rough = net.refresh(tables, position, &mut sums);
    (rough + net.relate(tables, position, &sums, &mut { Controls::NONE })) as f32
}

/// In each position of a game, to within so many centipawns.
fn assert_agree(model: &Model, net: &Net, game: &Game, within: f32) {
    let (net, samples) = (net.fit(game.rules()).unwrap(), samples_of(game, &model.inputs));
    with_board!(game, |tables, positions| for (ply, position) in positions.iter().enumerate() {
        let exact = value(model, samples.get(ply)) * ODDS_SCALE;
        let rounded = judged(&net, tables, position);
        let id = &game.rules().info().id;
        assert!((exact - rounded).abs() < within, "{id}, ply {ply}: {exact} and {rounded}");
    });
}

#[test]
fn learning_brings_the_error_down_on_any_number_of_threads() {
    let game = random_game("orda-mirror", 40, 1);
    let [before, alone, shared] = [(1, 0), (1, 120), (2, 120)].map(|(threads, steps)| {
        let (model, samples) = trained_on(threads, &game, steps);
        model.error(&samples, 0..samples.len())
    });
    assert!(alone.max(shared) < before / 4.0, "{before} became {alone} and {shared}");
}

#[test]
fn the_integer_net_judges_as_the_model_does_after_a_trip_through_its_file() {
    for variant in GAMES {
        let game = random_game(variant, 60, 3);
        let (model, samples) = trained(&game, 3);
        let net = Net::from_bytes(&model.quantise(game.rules(), &samples).to_bytes()).unwrap();
        // Up to a hundred rows are rounded, and those that share a factor the same way.
        assert_agree(&model, &net, &game, 30.0);
    }
}

#[test]
fn a_model_that_begins_from_its_own_net_judges_as_that_does() {
    for variant in GAMES.into_iter().chain(["antichess", "xiangqi", "shouse"]) {
        let game = random_game(variant, 40, 5);
        let (first, samples) = trained(&game, 3);
        let net = first.quantise(game.rules(), &samples);
        let mut model = Model::new(game.rules(), &mut Rng::with_seed(9));
        model.begin_from(&net.0).unwrap();
        assert_agree(&model, &net, &game, 4.0);
    }
}

#[test]
fn an_accumulator_that_follows_the_moves_equals_a_fresh_one() {
    for variant in GAMES {
        let start = random_game(variant, 60, 0);
        let (model, samples) = trained(&start, 2);
        let net = model.quantise(start.rules(), &samples).fit(start.rules()).unwrap();
        for seed in 0..12 {
            let game = random_game(variant, 200, seed);
            let [mut before, mut after, mut fresh] = [Accumulator::ZERO; 3];
            with_board!(game, |tables, positions| {
                net.refresh(tables, &positions[0], &mut before);
                for pair in positions.windows(2) {
                    let value = net.advance(tables, &pair[0], &pair[1], &before, &mut after);
                    assert_eq!(
                        (value, &after),
                        (net.refresh(tables, &pair[1], &mut fresh), &fresh),
                        "{variant}"
                    );
                    before = after.clone();
                }
            });
        }
    }
}

#[test]
fn mirror_images_are_judged_alike() {
    for variant in ["illogichess", "crazyhouse", "3check", "horde", "xiangqi", "losalamos"] {
        let (model, samples) = trained(&random_game(variant, 60, 4), 5);
        let sample = samples.get(samples.len() - 1);
        for symmetry in &model.inputs.symmetries {
            let features: Vec<u16> =
                sample.features.iter().map(|&at| symmetry.image[usize::from(at)]).collect();
            let turn = if symmetry.swaps_sides { !sample.turn } else { sample.turn };
            let image = value(&model, Sample { turn, features: &features, ..sample });
            assert!((image - value(&model, sample)).abs() < 1e-3, "{variant}");
        }
    }
}

#[test]
fn a_model_that_begins_from_a_net_judges_shared_pieces_as_it_does() {
    const FEN: &str = "4k3/2pr4/8/8/8/2N5/5PP1/6K1 b - - 0 9";
    let chess = game_at("chess", FEN);
    let net = Net::built_in(chess.rules()).unwrap();
    let wanted = with_board!(chess, |tables, positions| {
        let fitted = net.fit(chess.rules()).unwrap();
        judged(&fitted, tables, &positions[0])
    });
    // The last has fewer symmetries, as its sides are unlike.
    for variant in ["chess960", "crazyhouse", "lopsided"] {
        let mut catalogue = khagan_rules::Catalogue::built_in();
        let odds =
            "extends = 'chess'\nstart = 'rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNB1KBNR w - - 0 1'";
        catalogue.add("lopsided", odds).unwrap();
        let rules = catalogue.get(variant).unwrap().rules(&Default::default()).unwrap();
        let mut model = Model::new(&rules, &mut Rng::with_seed(1));
        model.begin_from(&net.0).unwrap();
        let samples = samples_of(&Game::from_fen(&rules, FEN).unwrap(), &model.inputs);
        let found = value(&model, samples.get(0)) * ODDS_SCALE;
        assert!((found - wanted).abs() < 2.0, "{variant}: {found} and {wanted}");
    }
    let refusal = |variant, origin| {
        let net = Net::built_in(start_of(origin).rules()).unwrap();
        Model::new(start_of(variant).rules(), &mut Rng::with_seed(1)).begin_from(&net.0)
    };
    assert_eq!(refusal("shogi", "chess"), Err("none of its pieces moves as one does here"));
    assert_eq!(refusal("chess", "horde"), Err("its game is less symmetrical"));
}
