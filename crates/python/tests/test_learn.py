import hashlib
import pickle
import shutil
import subprocess
from pathlib import Path

import khagan
import numpy as np
import pytest
from khagan import Game
from khagan.learn import Encoding, TrainingSet

ODD_GAMES = Path(__file__).resolve().parents[2] / "rules/tests/variants"


def squares(encoding, game, plane, side=None):
    marked = np.argwhere(encoding.observe(game, side)[encoding.planes.index(plane)])
    return [f"{'abcdefghijkl'[file]}{rank + 1}" for rank, file in marked]


def count(encoding, game, plane):
    (number,) = np.unique(encoding.observe(game)[encoding.planes.index(plane)])
    return number


def check_numbers(variant, options, wander, seeds):
    encoding, numbers = Encoding(variant, options), dict[str, int]()
    assert len(set(encoding.planes)) == len(encoding.planes)
    for seed in range(seeds):
        start = Game(variant).variant.draw_start(seed, options)
        for game in wander(Game(variant, start, options), 250, seed):
            moves, legal = game.legal_moves(), encoding.legal(game).tolist()
            assert len(set(legal)) == len(moves)
            numbers.update(zip(moves, legal))
            # Each string is made once for its number, so the rules must confirm it.
            if game.ply % 50 == 49:
                assert list(map(game.uci, moves[:100])) == moves[:100]
            if len(numbers) > 20_000:
                break
    for move, number in numbers.items():
        assert (encoding.number(move), encoding.move(number)) == (number, move)


@pytest.mark.parametrize("variant", khagan.variants())
def test_each_legal_move_has_one_number(variant, wander):
    check_numbers(variant, None, wander, 4)


def test_each_legal_move_has_one_number_in_odd_games_and_under_options(wander):
    odd = khagan.load_folder(ODD_GAMES).values()
    assert len(odd) > 20
    walled = 'extends = "duck"\nwalls.instead-of-moving = true'
    for variant in [*odd, khagan.Variant.parse("walled", walled)]:
        check_numbers(variant, None, wander, 4)
    for shuffled in ("chess", "seirawan"):
        check_numbers(shuffled, {"chess960": "on"}, wander, 8)


def test_no_two_numbers_are_one_move():
    for variant in ("crazyhouse", "kyotoshogi", "seirawan", "sittuyin"):
        encoding = Encoding(variant)
        numbers = range(encoding.move_count)
        assert [encoding.number(encoding.move(it)) for it in numbers] == list(numbers)


def test_the_house_games_keep_their_encodings():
    """People's nets depend on them: a change needs a step in the changelog."""
    found = {}
    for variant in ("t3rminator-horde", "horde-riot", "orda-mirror", "illogichess"):
        encoding = Encoding(variant)
        words = [*encoding.planes, *map(encoding.move, range(encoding.move_count))]
        digest = hashlib.sha256(" ".join(words).encode()).hexdigest()[:8]
        found[variant] = (len(encoding.planes), encoding.move_count, digest)
    assert found == {
        "t3rminator-horde": (24, 4272, "7b6780db"),
        "horde-riot": (56, 4800, "6e41840f"),
        "orda-mirror": (16, 4272, "aeef2bdb"),
        "illogichess": (15, 4180, "e75bed8c"),
    }


def test_what_has_no_number_is_refused():
    chess = Encoding("chess")
    assert Encoding("duck").number("e2e4,e4d5") == chess.number("e2e4") * 65 + 36
    for move in ("Nf3", "e2e4q", "P@e4", "e2e4,e4d5"):
        with pytest.raises(khagan.MoveError, match="not the UCI of any move in chess"):
            chess.number(move)
    for number in (-1, chess.move_count, 2**70):
        with pytest.raises(khagan.MoveError, match="expected 0 to 4271"):
            chess.move(number)
    for ask in (chess.observe, chess.mask):
        with pytest.raises(khagan.Error, match="not those of shogi"):
            ask(Game("shogi"))


@pytest.mark.parametrize("variant", khagan.variants())
def test_the_planes_hold_the_board_and_the_hands(variant, played):
    game, encoding = played(Game(variant), 50), Encoding(variant)
    planes = encoding.observe(game, see_all=True)
    assert planes.shape == encoding.shape
    assert (planes.max(axis=(1, 2)) <= encoding.highs).all()
    board, held = {}, 0
    for name, plane in zip(encoding.planes, planes):
        if name == "black to move":
            assert plane.all() == plane.any() == (game.turn == "black")
            break
        held += int(plane[0, 0]) if name.endswith("in hand") else 0
        for rank, file in np.argwhere(plane) if " " not in name else ():
            board[f"{'abcdefghijkl'[file]}{rank + 1}"] = name
    assert board.keys() == game.board.keys()
    for square, piece in game.board.items():
        letter = piece.letter if piece.side == "white" else piece.letter.lower()
        assert board[square].startswith(letter)
    is_endless = "endless" in game.variant.source
    assert held == (0 if is_endless else sum(map(len, game.hands.values())))


def test_the_planes_hold_the_rest_of_the_state(played):
    chess, game = Encoding("chess"), Game("chess")
    for move in ("Nf3", "Nf6", "Ng1", "Ng8"):
        game.play(move)
    assert [count(chess, game, it) for it in ("repetitions", "idle plies")] == [1, 4]
    game = Game("chess", "r3k3/8/8/3pP3/8/8/8/4K2R w Kq d6 0 9")
    assert squares(chess, game, "castling") == ["h1", "a8"]
    assert squares(chess, game, "en passant") == ["d6"]
    game = Game("t3rminator-horde", "4k3/8/8/8/8/3T4/8/7n w - - 0 9 power=N!")
    assert squares(Encoding("t3rminator-horde"), game, "T=N!") == ["d3"]
    game = played(Game("duck"), 3)
    assert squares(Encoding("duck"), game, "walls") == game.view()["walls"]
    game = played(Game("marseillais"), 2)
    assert count(Encoding("marseillais"), game, "moves made in turn") == 1
    assert count(Encoding("3check"), Game("3check"), "checks left for black") == 3


def test_the_planes_tell_nothing_of_hidden_squares(wander):
    fog = Encoding("fogofwar")
    fens = [
        "r3k3/pppppppp/8/8/8/8/PPPPPPPP/4K2R w Kq - 7 9",
        "1k4nq/8/pppppppp/8/8/8/PPPPPPPP/4K2R w K - 0 9",
    ]
    one, other = (Game("fogofwar", fen) for fen in fens)
    assert (fog.observe(one) == fog.observe(other)).all()
    assert (fog.observe(one, "black") != fog.observe(other, "black")).any()
    assert (fog.observe(one, see_all=True) != fog.observe(other, see_all=True)).any()
    for game in wander(Game("fogofwar"), 80):
        for side in ("white", "black"):
            view, planes = game.view(side), fog.observe(game, side)
            assert squares(fog, game, "hidden", side) == view["hidden"]
            assert planes[:12].sum() == len(view["pieces"])


def test_all_replies_in_the_fog_look_alike(wander):
    fog, compared = Encoding("fogofwar"), 0
    for game in wander(Game("fogofwar"), 14):
        waiting: khagan.Side = "black" if game.turn == "white" else "white"
        before, shown = game.view(waiting), []
        for move in game.legal_moves():
            after = game.copy()
            after.play(move)
            view = after.view(waiting)
            # Only a move that leaves all in sight as it was.
            if all(view.get(it) == before[it] for it in ("pieces", "hidden")):
                arrays = fog.observe(after).tobytes(), fog.mask(after).tobytes()
                shown.append((view, after.svg(waiting), after.text(waiting), arrays))
        assert all(it == shown[0] for it in shown)
        compared += len(shown)
    assert compared > 100


def test_a_run_s_positions_are_read(tmp_path, binary):
    terms = ["--positions=600", "--nodes=5", "--gate-pairs=1", "--threads=1"]
    # So short a run may end without a net, which the command counts as a failure.
    subprocess.run(
        [binary, "train", "minishogi", "--out", tmp_path, *terms], check=False
    )
    positions = pickle.loads(pickle.dumps(TrainingSet(tmp_path, "minishogi")))
    planes, targets = positions.batch(np.arange(len(positions)))
    names = np.array(positions.encoding.planes)
    on_board = planes[:, [" " not in it and it != "repetitions" for it in names]]
    in_hand = planes[:, np.char.endswith(names, "in hand"), 0, 0]
    assert len(positions) > 100 and in_hand.any()
    assert set(on_board.sum(axis=(1, 2, 3)) + in_hand.sum(axis=1)) == {12}
    assert 0 <= targets.min() < 0.3 and 0.7 < targets.max() <= 1
    assert (positions[-1][0] == planes[-1]).all() and positions[-1][1] == targets[-1]
    assert sum(1 for _ in positions) == len(positions)


def test_a_folder_of_the_first_format_is_read_and_left_alone(root, tmp_path):
    folder = shutil.copytree(root / "crates/zen/tests/format-1", tmp_path / "run")
    newest = folder / "positions-2.bin"
    positions = TrainingSet(folder, "minishogi")
    planes, _ = positions.batch(range(len(positions)))
    kings = planes[:, [positions.encoding.planes.index(it) for it in "Kk"]]
    assert len(positions) > 1000 and set(kings.sum(axis=(2, 3)).flat) == {1}

    whole = newest.read_bytes()
    newest.write_bytes(whole + whole[:7])
    before = {it: it.read_bytes() for it in folder.iterdir()}
    assert len(TrainingSet(folder, "minishogi")) == len(positions)
    assert {it: it.read_bytes() for it in folder.iterdir()} == before

    for damage in (b"\xff\x7f", b"\x01\x00\x00\x00\x00\x00"):
        newest.write_bytes(damage + whole)
        with pytest.raises(khagan.NetError, match="positions-2.bin: it is damaged"):
            TrainingSet(folder, "minishogi")
    with pytest.raises(khagan.NetError, match="a run for other rules"):
        TrainingSet(folder, "chess")
    with pytest.raises(khagan.NetError, match="state.bin"):
        TrainingSet(tmp_path, "minishogi")
