import math
import pickle
import signal
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import khagan
import pytest
from khagan import Analysis, Game, Zen

MATE_IN_TWO = "r2qkb1r/pp2nppp/3p4/2pNN1B1/2BnP3/3P4/PPP2PPP/R2bK2R w KQkq - 1 1"


def test_only_the_weakest_level_fields_an_army_of_any_sort():
    draft = khagan.Draft("horde-riot")
    calm, casual, master = (
        [Zen(level, seed=seed).choose_army(draft, "black") for seed in range(3)]
        for level in (1, 2, 8)
    )
    assert calm != casual == master


def test_zen_plays_a_whole_game(house_game):
    game, zen = Game(house_game), Zen(seed=1)
    while game.result is None:
        game.play(zen.choose(game, depth=1))
    with pytest.raises(khagan.MoveError, match="the game is over"):
        zen.choose(game)


def test_analysis_finds_a_mate_and_reports_each_depth():
    game, heard = Game("chess", MATE_IN_TWO), list[Analysis]()
    found = Zen().analyse(game, lines=3, depth=6, progress=heard.append)
    best, second, _ = found.lines
    assert (best.mate, best.centipawns, best.expectation) == (2, None, 1)
    assert best.sans == ["Nf6+", "gxf6", "Bxf7#"] and found.best_move == "d5f6"
    assert second.mate is None and second.centipawns is not None
    assert [it.depth for it in heard] == [1, 2, 3, 4, 5, 6] and game.ply == 0


def test_a_seed_repeats_its_moves_and_survives_a_pickle():
    def opening(zen):
        game = Game("orda-mirror")
        while game.ply < 12:
            game.play(zen.choose(game, depth=2))
        return game.moves

    zen = Zen(1, seed=5)
    twin = pickle.loads(pickle.dumps(zen))
    assert twin.level == "calm" == khagan.LEVELS[0]
    assert opening(zen) == opening(twin) != opening(Zen(1, seed=6))


def test_python_runs_while_zen_thinks_and_can_stop_it():
    game, stop, begun = Game("illogichess"), threading.Event(), threading.Event()
    legal = game.legal_moves()
    with ThreadPoolExecutor(1) as pool:
        search = pool.submit(
            Zen(threads=2).analyse,
            game,
            time=math.inf,
            stop=stop,
            progress=lambda _: begun.set(),
        )
        begun.wait()
        game.play(legal[0])
        was_done = search.done()
        stop.set()
    assert not was_done and search.result().best_move in legal
    assert Zen().choose(game, time=math.inf, stop=stop) in game.legal_moves()


def test_threads_may_share_a_zen():
    zen, games = Zen(), [Game(it) for it in ("chess", "shogi", "horde") * 2]
    with ThreadPoolExecutor(3) as pool:
        moves = pool.map(lambda game: zen.choose(game, nodes=2000), games)
    assert all(map(Game.is_legal, games, moves))


def test_an_exception_in_progress_ends_the_search():
    zen = Zen()
    with pytest.raises(ZeroDivisionError):
        zen.analyse(Game("chess"), time=math.inf, progress=lambda _: 1 / 0)
    assert zen.choose(Game("chess", MATE_IN_TWO), clock=600, depth=6) == "d5f6"


def test_a_search_from_inside_a_search_is_refused():
    zen, game = Zen(), Game("chess")
    with pytest.raises(RuntimeError, match="in the middle of a search"):
        zen.analyse(game, time=math.inf, progress=lambda _: zen.choose(game))
    assert game.is_legal(zen.choose(game, depth=1))


@pytest.mark.skipif(not hasattr(signal, "SIGALRM"), reason="it needs a timer's signal")
@pytest.mark.parametrize(
    "endless",
    ["game.perft(30)", "zen.choose(game, time=1e9)", "zen.analyse(game, depth=200)"],
)
def test_ctrl_c_ends_endless_work(endless):
    # The timer counts only this process's own CPU time, so the signal comes well inside the call.
    program = f"""
import khagan, signal
game, zen = khagan.Game("chess"), khagan.Zen()
signal.signal(signal.SIGVTALRM, signal.default_int_handler)
try:
    signal.setitimer(signal.ITIMER_VIRTUAL, 0.2)
    {endless}
except KeyboardInterrupt:
    print(game.perft(2), game.is_legal(zen.choose(game, depth=1)))
"""
    told = subprocess.check_output([sys.executable, "-c", program], timeout=240)
    assert told.split() == [b"400", b"True"]


def test_zen_does_without_the_hidden_squares():
    # They differ only in where the unseen Queen stands.
    boards = ["4k3/8/7q/8/8/8/P7/K5N1", "4k2q/8/8/8/8/8/P7/K5N1"]
    one, other = (Game("fogofwar", f"{board} w - - 0 30") for board in boards)
    for seed in range(4):
        assert Zen(seed=seed).choose(one, depth=2) == Zen(seed=seed).choose(
            other, depth=2
        )
    with pytest.raises(khagan.Error, match="hidden squares"):
        Zen().analyse(one, depth=1)
    assert Zen().analyse(one, depth=1, see_all=True).lines


def test_a_net_serves_only_its_own_rules(root, tmp_path):
    own = Zen(net=root / "crates/zen/tests/format-1/minishogi.nnue")
    scores = [it.analyse(Game("minishogi"), depth=3).lines[0] for it in (own, Zen())]
    assert scores[0] != scores[1]
    with pytest.raises(khagan.NetError, match="learned for other rules"):
        own.choose(Game("chess"), depth=1)
    with pytest.raises(khagan.NetError, match="learned for other rules"):
        own.choose_army(khagan.Draft("horde-riot"), "white")
    (tmp_path / "x.nnue").write_text("no net")
    with pytest.raises(
        khagan.NetError, match="x.nnue is refused: it is not a Khagan net"
    ):
        Zen(net=tmp_path / "x.nnue")


@pytest.mark.parametrize(
    "limit",
    [
        {"time": -1},
        {"time": math.nan},
        {"depth": 0},
        {"nodes": -5},
        {"clock": -1},
        {"increment": 2},
    ],
)
def test_a_bad_limit_is_named(limit):
    with pytest.raises(khagan.Error, match=f"`{next(iter(limit))}` is"):
        Zen().choose(Game("chess"), **limit)


@pytest.mark.parametrize("limit", [{"time": 0}, {"nodes": 1}, {"clock": 0}])
@pytest.mark.parametrize("variant", ["chess", "fogofwar", "duck"])
def test_the_least_limit_still_gives_a_move(variant, limit):
    for level in ("calm", "master"):
        assert Zen(level).choose(Game(variant), **limit) in Game(variant).legal_moves()


def test_bad_settings_are_refused():
    with pytest.raises(khagan.Error, match="expected 1 to 8, or one of Calm"):
        Zen("wise")
    with pytest.raises(khagan.Error, match="`threads` is 0"):
        Zen(threads=0)
