import copy
import gc
import json
import pickle
import random
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import khagan
import pytest
from khagan import Game, Piece

SHUFFLE = ["Nf3", "Nf6", "Ng1", "Ng8"]


def after(variant, *moves, **terms):
    game = Game(variant, **terms)
    for move in moves:
        game.play(move)
    return game


def vectors(root, name):
    text = (root / "crates/rules/tests/vectors" / name).read_text()
    return [json.loads(line) for line in text.splitlines()]


@pytest.mark.parametrize("name, count", [("cases.jsonl", 43), ("games.jsonl", 400)])
def test_the_vectors_agree(root, name, count):
    lines = vectors(root, name)
    assert len(lines) == count
    for line in lines:
        query = line["query"]
        game = Game(query["variant"], query["fen"], query["options"])
        for move in query["moves"]:
            game.play(move)
        legal = sorted(game.legal_moves())
        assert {"fen": game.fen, "legal": legal, "result": game.result} == line[
            "answer"
        ]


def test_the_perft_vectors_agree(root):
    lines = vectors(root, "perft.jsonl")
    assert len(lines) == 9
    for line in lines:
        game = Game(line["variant"], line["fen"], line["options"])
        counts = [1, *line["counts"]]
        assert [game.perft(depth) for depth in range(len(counts))] == counts


def test_perft_in_portions_counts_all_and_ignores_draws():
    assert Game("chess").perft(6) == 119_060_324
    assert Game("chess").divide(3)["e2e4"] == 600
    drawn = after("chess", *SHUFFLE * 2)
    assert (drawn.legal_moves(), drawn.perft(2)) == ([], 400)


def test_a_finished_game_is_as_inspect_gives_it(house_game, inspect, played):
    game = played(Game(house_game), 10_000)
    answer = inspect(variant=house_game, moves=game.moves)
    assert game.result is not None
    assert (game.fen, game.result, game.ending) == (
        answer["fen"],
        answer["result"],
        answer["ending"],
    )
    earlier = game.at(20)
    answer = inspect(variant=house_game, moves=earlier.moves)
    both = sorted(zip(earlier.legal_moves(), earlier.legal_sans()))
    assert both == list(zip(answer["legal"], answer["san"]))


@pytest.mark.parametrize("variant", khagan.variants())
def test_a_listed_move_is_the_move_that_its_text_and_its_san_name(variant, played):
    game = played(Game(variant), 60)
    for notation in (game.moves, game.sans):
        assert after(variant, *notation).fens == game.fens
    assert pickle.loads(pickle.dumps(game)) == game
    assert [game.undo() for _ in range(game.ply)] == played(Game(variant), 60).moves[
        ::-1
    ]
    assert game == Game(variant)


def test_a_move_that_was_listed_earlier_is_judged_anew():
    game = Game("chess")
    e4 = next(move for move in game.legal_moves() if move == "e2e4")
    game.play(e4)
    with pytest.raises(khagan.MoveError):
        game.play(e4)
    reply = game.legal_moves()[0]
    game.undo()
    with pytest.raises(khagan.MoveError):
        game.play(reply)
    game.legal_moves().clear()
    assert len(game.legal_moves()) == 20


@pytest.mark.parametrize(
    "kind, query",
    [
        (khagan.VariantError, {"variant": "chss"}),
        (khagan.VariantError, {"variant": "chess", "options": {"chess961": "on"}}),
        (khagan.VariantError, {"variant": "illogichess", "options": {"you-range": 99}}),
        (khagan.VariantError, {"variant": "chess", "options": {"chess960": True}}),
        (khagan.FenError, {"variant": "chess", "fen": "8/8 w"}),
        (khagan.FenError, {"variant": "chess", "fen": ""}),
        (
            khagan.FenError,
            {"variant": "chess", "fen": "4k3/4R3/8/8/8/8/8/4K3 w - - 0 1"},
        ),
    ],
)
def test_a_bad_start_has_the_same_sentence_as_in_inspect(inspect, kind, query):
    with pytest.raises(kind) as raised:
        Game(**query)
    assert str(raised.value) == inspect(**query)["error"]
    assert isinstance(raised.value, ValueError)


def test_a_refused_move_has_the_same_sentence_as_in_inspect(inspect):
    game, answer = Game("chess"), inspect(variant="chess", moves=["a1a3"])
    with pytest.raises(khagan.MoveError) as raised:
        game.play("a1a3")
    error = pickle.loads(pickle.dumps(raised.value))
    assert f"moves[0]: {error}" == answer["error"]
    assert error.why == game.why_not("a1a3") == answer["why"]
    assert (game.ply, game.is_legal("a1a3"), game.is_legal("Nf3")) == (0, False, True)


@pytest.mark.parametrize("text", ["", "0000", "e9e4", "\x1b[2J", "é" * 10_000, "Q@e4"])
def test_what_is_no_move_is_refused_in_a_short_and_harmless_sentence(text):
    with pytest.raises(khagan.MoveError) as raised:
        Game("chess").play(text)
    assert str(raised.value).isprintable() and len(str(raised.value)) < 200


def test_other_bad_arguments_say_what_was_expected():
    game, draft = Game("chess"), khagan.Draft("horde-riot")
    for call, kind, words in [
        (game.undo, khagan.MoveError, "no move to take back"),
        (lambda: game.at(1), IndexError, "expected 0 to 0"),
        (lambda: game.perft(-1), khagan.Error, "expected 0 to 100"),
        (lambda: game.perft(1.5), TypeError, "whole number"),  # type: ignore[arg-type]
        (lambda: game.view("red"), khagan.Error, '"white" or "black"'),  # type: ignore[arg-type]
        (lambda: Game(3), TypeError, "a game's id"),  # type: ignore[arg-type]
        (lambda: Game("chess", options="x"), TypeError, "dict"),  # type: ignore[arg-type]
        (lambda: Game("chess", options=[]), TypeError, "dict"),  # type: ignore[arg-type]
        (lambda: game.pgn("x"), TypeError, "`tags` is 'x'"),  # type: ignore[arg-type]
        (lambda: game.pgn({"White": None}), TypeError, "`White` is None"),
        (lambda: game.svg(arrows="e2e4"), TypeError, "expected a list"),
        (lambda: khagan.parse_pgn(None), TypeError, "`text` is None"),  # type: ignore[arg-type]
        (lambda: khagan.Variant.parse("x", b""), TypeError, "expected a str"),  # type: ignore[arg-type]
        (lambda: draft.set_army("black", ["d8"]), TypeError, "dict"),  # type: ignore[arg-type]
    ]:
        with pytest.raises(kind, match=words):
            call()


def test_the_board_check_and_the_end():
    game = after("chess", "f3", "e5", "g4")
    assert (game.san("d8h4"), game.uci("Qh4"), game.in_check) == ("Qh4#", "d8h4", False)
    assert (game.result, game.winner, game.ending, game.verdict) == (None,) * 4
    game.play("Qh4")
    assert (game.result, game.winner, game.ending) == ("0-1", "black", "checkmate")
    assert game.in_check and game.verdict and game.verdict in str(game.why_not("a3"))
    assert game.board["h4"] == Piece("black", "Q") and len(game.board) == 32
    assert "e1" in game.attacked_by("black")
    assert not Game("chess", "4k3/8/8/8/8/8/8/R3K3 w - - 0 1").can_win("black")


def test_powers_hands_and_news():
    game = after("t3rminator-horde", "a5", "Nf6")
    assert game.board["d3"] == Piece("white", "T", power="N")
    assert "T on d3 moves as N" in str(game) and "Knight" in game.news[0]
    game = after("crazyhouse", "e4", "d5", "exd5")
    assert game.hands == {"white": ["P"], "black": []}


def test_a_turn_may_have_several_moves(played):
    game = played(Game("marseillais"), 5)
    turns = [before.turn for before, _ in game.history()]
    assert turns == ["white", "black", "black", "white", "white"]


def test_a_side_is_shown_only_what_it_sees():
    one, other = (after("fogofwar", "e4", reply) for reply in ("h6", "Nc6"))
    assert one.has_secrets and one.view() != other.view()
    assert one.view("white") == other.view("white")
    assert one.svg("white") == other.svg("white") != one.svg()
    assert one.text("white") == other.text("white") and "?" in one.text("white")


def test_history_and_copies_stand_apart(played):
    game = played(Game("illogichess", options={"you-range": 2}), 12)
    assert game.options == {"you-range": "2"}
    steps = list(game.history())
    assert [it.fen for it, _ in steps] == game.fens[:-1]
    assert [move for _, move in steps] == game.moves and game.at(-2) == game.at(10)
    for other in (game.copy(), copy.copy(game), copy.deepcopy(game)):
        assert other == game
        other.undo()
        assert other != game and game.ply == 12
    with pytest.raises(TypeError):
        hash(game)


def test_games_differ_by_their_moves_where_positions_do_not():
    one, other = after("chess", "e3", "e6", "d3"), after("chess", "d3", "e6", "e3")
    assert one.key == other.key != Game("chess").key and one != other
    assert repr(one) == f"<khagan.Game chess, ply 3: {one.fen}>"


def test_a_draw_can_be_played_past_and_pickled_so():
    game = after("chess", *SHUFFLE * 2)
    assert pickle.loads(pickle.dumps(game)).ending == "repetition"
    game.play_on()
    assert pickle.loads(pickle.dumps(game)).legal_moves() == game.legal_moves() != []
    game.play("e4")
    assert pickle.loads(pickle.dumps(game)).fen == game.fen


class Labelled(Game):
    def __init__(self, variant):
        self.labels = ["mine"]


def test_a_subclass_keeps_its_attributes_in_copies():
    game = Labelled("chess")
    for other in (game.at(0), copy.deepcopy(game), pickle.loads(pickle.dumps(game))):
        assert type(other) is Labelled and other.labels == ["mine"]
    assert copy.deepcopy(game).labels is not game.labels


def test_threads_may_share_a_game():
    game, interval = Game("crazyhouse"), sys.getswitchinterval()

    class Litter:
        """The collector runs this in the middle of a call, and it wants the same game."""

        def __init__(self):
            self.cycle = self

        def __del__(self):
            game.legal_moves()

    def meddle(seed):
        chance = random.Random(seed)
        for _ in range(1500):
            Litter()
            with suppress(khagan.MoveError):
                moves = game.legal_moves()
                if moves and chance.random() < 0.7:
                    game.play(chance.choice(moves))
                else:
                    game.undo()

    sys.setswitchinterval(1e-5)
    try:
        with ThreadPoolExecutor(4) as pool:
            list(pool.map(meddle, range(4)))
    finally:
        sys.setswitchinterval(interval)
        gc.collect()
    assert game.ply > 0 and after("crazyhouse", *game.moves).fen == game.fen
