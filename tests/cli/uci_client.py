"""Drives Zen with python-chess's engine module, as a bot or a script would."""

import sys

import chess
import chess.variant
from chess.engine import Limit, Mate, SimpleEngine


def plays_whole_games(zen: SimpleEngine) -> None:
    for board in (chess.Board(), chess.variant.HordeBoard()):
        while not board.is_game_over(claim_draw=True):
            move = zen.play(board, Limit(nodes=300)).move
            assert move
            board.push(move)
        assert board.ply() > 10


def plays_every_variant(zen: SimpleEngine) -> None:
    boards = [kind() for kind in chess.variant.VARIANTS]
    for board in [*boards, chess.Board.from_chess960_pos(3)]:
        while board.ply() < 60 and not board.is_game_over():
            move = zen.play(board, Limit(nodes=100)).move
            assert move and board.is_legal(move), (board.uci_variant, board.fen())
            board.push(move)


def ponders_between_moves(zen: SimpleEngine) -> None:
    board = chess.Board()
    clock = Limit(white_clock=0.5, black_clock=0.5, white_inc=0.01, black_inc=0.01)
    for turn in range(4):
        result = zen.play(board, clock, ponder=True)
        assert result.move
        board.push(result.move)
        # The expected reply brings `ponderhit`, and another `stop`.
        expected = result.ponder if turn % 2 == 0 else None
        board.push(expected or next(iter(board.legal_moves)))


def analyses(zen: SimpleEngine) -> None:
    board = chess.Board("kbK5/pp6/1P6/8/8/8/8/R7 w - - 0 1")
    assert zen.analyse(board, Limit(mate=2))["score"].relative == Mate(2)
    lines = zen.analyse(chess.Board(), Limit(depth=4), multipv=3)
    assert len({line["pv"][0] for line in lines}) == 3
    with zen.analysis(chess.variant.HordeBoard()) as analysis:
        assert any(info.get("depth", 0) >= 4 for info in analysis)
    mated = chess.Board("R6k/8/6K1/8/8/8/8/8 b - - 0 1")
    assert zen.play(mated, Limit(depth=1)).move is None


with SimpleEngine.popen_uci(sys.argv[1], timeout=120) as engine:
    engine.configure({"Hash": 2, "Threads": 2, "Move Overhead": 10})
    ponders_between_moves(engine)
    analyses(engine)
    engine.configure({"Threads": 1})
    plays_every_variant(engine)
    engine.configure({"Level": "Calm"})
    plays_whole_games(engine)
