//! Zen in each built-in game.

use khagan_rules::Side;
use khagan_zen::review::Review;

use crate::*;

const LONGEST_GAME: usize = 300;

#[test]
fn it_outplays_random_moves_in_every_game_and_reviews_it() {
    let (mut engine, mut unwon) = (engine(Nets::built_in()), Vec::new());
    let mut random = fastrand::Rng::with_seed(3);
    let catalogue = Catalogue::built_in();
    for (id, zen) in catalogue.ids().zip(Side::BOTH.into_iter().cycle()) {
        let rules = rules(id);
        let mut game = Game::start(&rules, rules.draw_start(1).as_deref()).unwrap();
        while game.outcome().is_none() && game.ply() < LONGEST_GAME {
            let next = match game.turn() == zen {
                true => choose(&mut engine, &game, Level::Master, 400),
                false => random.choice(game.legal_moves()).unwrap(),
            };
            game.play(next).unwrap();
        }
        if game.outcome().and_then(|outcome| outcome.winner) != Some(zen) {
            unwon.push(format!("{id}: {}", game.fen()));
        }
        let last = game.ply().saturating_sub(3)..game.ply();
        let mut review = Review::new(game, last.clone(), Limits::default().nodes(200));
        while !review.is_done() {
            review.step(&mut engine, &GO_ON);
        }
        assert_eq!(review.finish().len(), last.len(), "{id}");
    }
    assert!(unwon.is_empty(), "{unwon:#?}");
}
