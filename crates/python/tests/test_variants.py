import pickle
import subprocess
import sys

import khagan
import pytest
from khagan import Draft, Game, Variant, Zen

AMAZON = """title = "Amazón"
extends = "chess"
pieces.Q = { name = "Amazon", moves = "QN" }
"""


def test_the_built_in_games_describe_themselves(house_game):
    variant = Variant(house_game)
    assert house_game in khagan.variants() and variant is Game(house_game).variant
    assert (
        variant.info()["credits"] and variant.guide()["game"]["title"] == variant.title
    )
    assert pickle.loads(pickle.dumps(variant)) is variant


def test_only_a_shuffled_game_draws_its_start():
    starts = {Variant("chess960").draw_start(seed) for seed in (1, 1, 2)}
    assert len(starts) == 2 and Variant("chess").draw_start(1) is None
    assert Variant("chess").draw_start(1, {"chess960": "on"}) in starts


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_a_file_reads_alike_however_it_was_saved(tmp_path, encoding, newline):
    path = tmp_path / "amazon.toml"
    path.write_text(AMAZON, encoding, newline=newline)
    assert khagan.load(path) == Variant.parse("amazon", AMAZON)
    assert Game(path) == Game(str(path)) and Game(path).is_legal("Qe3")
    assert Game(path).variant.title == "Amazón"


def test_files_extend_each_other_and_hide_no_built_in_game(tmp_path):
    (tmp_path / "chess.toml").write_text(AMAZON)
    (tmp_path / "a.TOML").write_text('extends = "chess"\n')
    (tmp_path / ".#chess.toml").write_text("an editor's own")
    found = khagan.load_folder(tmp_path)
    assert list(found) == ["a", "chess"] and Game(found["a"]).is_legal("Qe3")
    assert Game(khagan.load(tmp_path / "a.TOML", [found["chess"]])).is_legal("Qe3")
    assert not Game("chess").is_legal("Qe3") and Game("chess") != Game(found["chess"])


def test_known_games_may_be_given_in_any_form(tmp_path):
    path = tmp_path / "amazon.toml"
    path.write_text(AMAZON, "utf-8")
    game, folder = Game(path), khagan.load_folder(tmp_path)
    for known in (folder, folder.values(), [path], str(path), game.variant):
        assert khagan.parse_pgn(game.pgn(), known)[0].game == game
        assert Game(Variant.parse("x", 'extends = "amazon"', known)).is_legal("Qe3")


def test_a_faulty_file_has_the_same_sentence_as_on_the_command_line(tmp_path, binary):
    path = tmp_path / "faulty.toml"
    path.write_text(AMAZON.replace("moves =", "mooves ="))
    with pytest.raises(khagan.VariantError, match="line 3") as raised:
        khagan.load(path)
    command = [binary, "--variants", path, "games"]
    assert (
        str(raised.value)
        in subprocess.run(command, check=False, capture_output=True, text=True).stderr
    )
    with pytest.raises(FileNotFoundError):
        Game(tmp_path / "absent.toml")
    with pytest.raises(khagan.VariantError, match="a file's name is its game's id"):
        Variant.parse("my game", AMAZON)


def test_a_pickle_brings_its_file_to_another_process():
    game = Game(Variant.parse("amazon", AMAZON))
    game.play("Qe3")
    echo = "import pickle, sys; pickle.dump(pickle.load(sys.stdin.buffer), sys.stdout.buffer)"
    back = subprocess.check_output(
        [sys.executable, "-c", echo], input=pickle.dumps(game)
    )
    assert pickle.loads(back) == game


def test_a_draft_keeps_its_limits():
    draft = Draft("horde-riot")
    assert (draft.limit, draft.order) == (52, ["black", "white"])
    draft.set_army("black", {"a8": "G", "h8": "G"})
    draft.set_supers("black", ["d8"])
    fen = "gnbsssng/pppppppp/8/8/8/PPPPPPPP/PPPPPPPP/PPPPPPPP w - - 0 1 supers=d8"
    assert draft.fen == draft.start().fen == fen and draft.price("black") == 27
    assert draft.start().board["d8"].has_super and "Q" in draft.choices("black")["a8"]
    with pytest.raises(khagan.DraftError, match="52"):
        draft.set_army("black", {"a8": "Q", "h8": "Q"})
    with pytest.raises(khagan.DraftError):
        draft.set_supers("black", ["a1"])
    assert draft.fen == fen
    with pytest.raises(khagan.DraftError, match="from 28 to 56"):
        Draft("horde-riot", 5)
    with pytest.raises(khagan.DraftError, match="Chess has no draft"):
        Draft("chess")


@pytest.mark.parametrize("limit", [30, 56])
def test_zen_drafts_and_the_draft_can_be_pickled(limit):
    draft, zen = Draft("horde-riot", limit, {"en-passant": "off"}), Zen(seed=1)
    usual = draft.fen
    for side in draft.order:
        draft.set_army(side, zen.choose_army(draft, side))
    for side in draft.order:
        draft.set_supers(side, zen.choose_supers(draft, side))
    assert draft.fen.split()[0] != usual.split()[0] and draft.supers("black")
    assert draft.start().options == {"en-passant": "off"}
    assert pickle.loads(pickle.dumps(draft)).start() == draft.start()
