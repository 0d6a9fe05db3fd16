import gzip
import io
import itertools
import pickle
import subprocess

import khagan
import pytest
from khagan import Game, Record, Step, Variant, Variation

ANNOTATED = """[White "Hélène"]
[Result "1-0"]

{ At the club } 1. e4! { [%clk 0:02:59.5] Best by test } e5
(1... c5 2. Nf3 ({ Or } 2. c3 d5) d6) 2. Nf3 Z0 3. d4 1-0
"""
FAULTY = '1. e4 e5 *\n\n[Event "?"]\n\n1. e4 e4 *\n\n[Event "?"]\n\n1. d4 *\n'


def test_annotations_are_read_and_written_as_the_command_line_does(binary):
    (record,) = khagan.parse_pgn(ANNOTATED)
    assert (record.tags, record.result) == ({"White": "Hélène"}, "1-0")
    assert record.intro == "At the club" and record.game.result is None
    assert record.game.moves == ["e2e4", "e7e5", "g1f3", "0000", "d2d4"]
    assert record.steps[0] == Step("e2e4", "Best by test", [1], 179.5)
    inner = record.steps[1].variations[0].steps[1].variations
    assert inner == [Variation([Step("c2c3"), Step("d7d5")], "Or")]
    command = [binary, "pgn", "--tidy", "-"]
    assert str(record) == subprocess.check_output(
        command, input=ANNOTATED, encoding="utf-8"
    )
    assert pickle.loads(pickle.dumps(record)) == record


def test_every_game_comes_back_from_its_pgn(played):
    mine = Variant.parse("mine", 'extends = "chess"\npieces.Q.moves = "QN"')
    games = [played(Game(it), 30) for it in [*map(Variant, khagan.variants()), mine]]
    games.append(played(Game("illogichess", options={"you-range": 2}), 1000))
    games.append(played(khagan.Draft("horde-riot", 30).start(), 10))
    file = io.StringIO()
    khagan.write_pgn(file, iter(games))
    records = khagan.parse_pgn(file.getvalue(), [mine])
    assert [it.game for it in records] == games
    assert [it.result for it in records] == [it.result or "*" for it in games]


def test_a_record_can_be_annotated():
    game = Game("horde")
    game.play("e5")
    record = Record(game, {"Black": 'Zen "calm"'}, result="0-1")
    record.steps[0].comment = "Too soon"
    record.steps[0].variations.append(Variation([Step("a5"), Step("e6", nags=[2])]))
    game.play("d6")
    assert '[Black "Zen \\"calm\\""]' in str(record)
    assert "1. e5 { Too soon } (1. a5 e6 $2) 1... d6 0-1" in str(record)
    assert '[Round "3"]' in game.pgn({"Round": 3})


def test_a_resignation_is_a_tag():
    game = Game("chess")
    game.play("e4")
    (record,) = khagan.parse_pgn(game.pgn({"White": "Me", "Result": "1-0"}))
    assert (record.result, record.tags["White"], record.game) == ("1-0", "Me", game)
    with pytest.raises(khagan.PgnError, match="expected 1-0"):
        game.pgn({"Result": "won"})


def test_nothing_is_left_out_in_silence():
    game, endless = Game("chess"), Step("e4")
    endless.variations.append(Variation([endless]))
    game.play("e4")
    for record, words in [
        (Record(game, {"Result": "1-0"}), "`Result` cannot be set"),
        (Record(game, {"My tag": "x"}), "`My tag` cannot be set"),
        (Record(game, result="won"), "expected 1-0"),
        (Record(game, steps=[Step("d4")]), r"steps\[0\] is not"),
        (Record(game, steps=[Step("e4", nags=[300])]), "0 to 255"),
        (
            Record(game, steps=[Step("e4", variations=[Variation([Step("e5")])])]),
            "not legal",
        ),
        (Record(game, steps=[endless]), "at most 200 deep"),
    ]:
        with pytest.raises(khagan.Error, match=words):
            str(record)


def test_a_faulty_game_raises_or_is_reported():
    records = khagan.read_pgn(io.StringIO(FAULTY))
    assert next(records).game.ply == 2
    with pytest.raises(khagan.PgnError, match="game 2, line 5: ") as raised:
        next(records)
    assert (raised.value.game, raised.value.line) == (2, 5)
    errors = list[khagan.PgnError]()
    records = khagan.read_pgn(io.StringIO(FAULTY), on_error=errors.append)
    assert [it.game.ply for it in records] == [2, 1]
    assert list(map(str, errors)) == [str(raised.value)]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_reads_alike_however_it_was_saved(tmp_path, encoding):
    path = tmp_path / "games.pgn"
    path.write_text(ANNOTATED, encoding, newline="\r\n")
    assert list(khagan.read_pgn(path)) == khagan.parse_pgn(ANNOTATED)


def test_an_archive_must_be_opened_and_a_text_is_no_path(tmp_path):
    path = tmp_path / "games.pgn.gz"
    path.write_bytes(gzip.compress(ANNOTATED.encode()))
    with pytest.raises(khagan.PgnError, match="gzip"):
        list(khagan.read_pgn(path, on_error=print))
    with gzip.open(path) as file:
        assert len(list(khagan.read_pgn(file))) == 1
    with pytest.raises(khagan.PgnError, match="parse_pgn"):
        list(khagan.read_pgn(ANNOTATED))
    with pytest.raises(TypeError, match="expected a path or an open file"):
        list(khagan.read_pgn(ANNOTATED.encode()))  # type: ignore[arg-type]


def test_an_endless_file_is_read_as_far_as_is_asked():
    class Endless:
        is_broken = False

        def read(self, size):
            if self.is_broken:
                raise ConnectionResetError
            return b'[Event "?"]\n\n1. e4 *\n\n'

    file = Endless()
    records = khagan.read_pgn(file)
    assert len(list(itertools.islice(records, 3000))) == 3000
    file.is_broken = True
    with pytest.raises(ConnectionResetError):
        list(records)
