import copy
import functools
import pickle

import khagan
import pytest
from khagan.env import Env
from pettingzoo.test import api_test, render_test, seed_test

pytestmark = pytest.mark.filterwarnings("error")


def passes_pettingzoo_s_tests(variant, **terms):
    env = Env(variant, **terms)
    for agent in env.possible_agents:
        env.action_space(agent).seed(1)
    api_test(env, num_cycles=400)
    make = functools.partial(Env, variant, **terms)
    seed_test(make, num_cycles=20)
    render_test(make)  # type: ignore[arg-type]


def test_a_house_game_passes_pettingzoo_s_tests(house_game):
    passes_pettingzoo_s_tests(house_game)


@pytest.mark.parametrize(
    "variant", ["fogofwar", "marseillais", "chess960", "minishogi"]
)
def test_other_sorts_of_game_pass_them(variant):
    passes_pettingzoo_s_tests(variant, max_plies=40)


def test_starts_are_drawn_by_the_seed():
    for env in (Env("chess960"), Env("horde-riot", drafted=True)):
        starts = []
        for seed in (1, 2, 1):
            env.reset(seed)
            starts.append(env.game.fen)
        assert starts[0] == starts[2] != starts[1]


def test_the_winner_gets_one_and_the_loser_minus_one():
    env = Env("chess")
    env.reset(options={"fen": "r6k/8/8/8/8/6p1/6P1/7K b - - 0 1"})
    assert not env.observe("player_0")["action_mask"].any()
    for other in (copy.deepcopy(env), pickle.loads(pickle.dumps(env))):
        other.step(env.encoding.number("a8a1"))
        rewards = {}
        for agent in other.agent_iter():
            _, rewards[agent], terminated, truncated, info = other.last()
            assert (terminated, truncated, info) == (
                True,
                False,
                {"ending": "checkmate"},
            )
            other.step(None)
        assert rewards == {"player_0": -1, "player_1": 1}
    assert env.game.ply == 0


def test_an_episode_is_truncated_and_a_side_may_move_twice():
    env, agents = Env("marseillais", max_plies=3), []
    while not any(env.truncations.values()):
        agents.append(env.agent_selection)
        env.step(env.encoding.legal(env.game)[0])
    assert agents == ["player_0", "player_1", "player_1"]
    assert not any(env.terminations.values()) and not any(env.rewards.values())


def test_an_action_outside_the_mask_is_refused():
    env = Env("chess", "4k3/8/8/8/8/8/8/4K2R w K - 0 1")
    for move in ("e1e3", "e1h1"):
        with pytest.raises(khagan.MoveError):
            env.step(env.encoding.number(move))
    assert env.game.ply == 0
    with pytest.raises(khagan.Error, match="over before it begins"):
        Env("chess", "4k3/8/8/8/8/8/8/4K3 w - - 0 1")
