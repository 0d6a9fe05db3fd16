use khagan_rules::engine::Word;

use super::*;
use crate::net::Accumulator;
use crate::testing::random_game;
use crate::train::inputs::feature;

const GAMES: [&str; 5] = ["chess", "t3rminator-horde", "horde-riot", "orda-mirror", "illogichess"];

/// Each position of a game, with a made-up target that depends on where the pieces stand.
fn samples_of(game: &Game, samples: &mut Samples) {
    with_board!(game, |_tables, positions| for position in positions {
        let features = features_of(position);
        let lean = features.iter().map(|&feature| f32::from(feature % 7) - 3.0).sum::<f32>() / 12.0;
        samples.push(Sample { turn: position.turn(), target: sigmoid(lean), features: &features });
    });
}

fn features_of<W: Word>(position: &khagan_rules::engine::Position<W>) -> Vec<u16> {
    position.occupied().squares().map(|at| feature::<W>(position.form_at(at), at)).collect()
}

fn trained(game: &Game, steps: usize) -> (Model, Samples) {
    let mut model = Model::new(game.rules(), &mut fastrand::Rng::with_seed(2));
    let mut samples = Samples::default();
    samples_of(game, &mut samples);
    (0..steps).for_each(|_| model.learn(&samples, 0.004, 0.1));
    (model, samples)
}

#[test]
fn learning_brings_the_error_down() {
    let game = random_game("orda-mirror", 40, 1);
    let [before, after] = [0, 60].map(|steps| {
        let (model, samples) = trained(&game, steps);
        model.error(&samples, 0..samples.len())
    });
    assert!(after < before / 4.0, "{before} became {after}");
}

#[test]
fn the_integer_net_judges_as_the_model_does_after_a_trip_through_its_file() {
    for variant in GAMES {
        let game = random_game(variant, 30, 3);
        let (model, samples) = trained(&game, 3);
        let net = Net::from_bytes(&model.quantise(game.rules()).to_bytes()).unwrap();
        let net = net.fit(game.rules()).unwrap();
        with_board!(
            game,
            |_tables, positions| for (ply, position) in positions.iter().enumerate() {
                let exact = model.forward(samples.get(ply)).1 * ODDS_SCALE;
                let rounded = net.refresh(position, &mut Accumulator::ZERO.clone()) as f32;
                assert!(
                    (exact - rounded).abs() < 20.0,
                    "{variant}, ply {ply}: {exact} and {rounded}"
                );
            }
        );
    }
}

#[test]
fn an_accumulator_that_follows_the_moves_equals_a_fresh_one() {
    for variant in GAMES {
        let start = random_game(variant, 0, 0);
        let net = trained(&start, 0).0.quantise(start.rules()).fit(start.rules()).unwrap();
        for seed in 0..12 {
            let game = random_game(variant, 200, seed);
            let [mut before, mut after, mut fresh] = [Accumulator::ZERO; 3];
            with_board!(game, |_tables, positions| {
                net.refresh(&positions[0], &mut before);
                for pair in positions.windows(2) {
                    let value = net.advance(&pair[0], &pair[1], &before, &mut after);
                    assert_eq!(
                        (value, &after),
                        (net.refresh(&pair[1], &mut fresh), &fresh),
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
    let (model, samples) = trained(&random_game("illogichess", 30, 4), 5);
    let sample = samples.get(samples.len() - 1);
    for symmetry in &model.inputs.symmetries {
        let features: Vec<u16> =
            sample.features.iter().map(|&at| symmetry.image[usize::from(at)]).collect();
        let turn = if symmetry.swaps_sides { !sample.turn } else { sample.turn };
        let image = model.forward(Sample { turn, features: &features, ..sample }).1;
        assert!((image - model.forward(sample).1).abs() < 1e-3);
    }
}
