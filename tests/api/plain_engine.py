"""A UCI engine that knows only chess. Its argument is how it fails: never, once or always."""

import sys
from pathlib import Path

import chess

manner, mark = sys.argv[1], Path(sys.argv[2])
board = chess.Board()
for line in sys.stdin:
    match line.split():
        case ["uci"]:
            print("uciok", flush=True)
        case ["isready"]:
            print("readyok", flush=True)
        case ["position", "startpos", *moves]:
            board = chess.Board()
            for move in moves[1:]:
                board.push_uci(move)
        case ["go", *_] if manner == "once" and not mark.exists():
            mark.touch()
            sys.exit(1)
        case ["go", *_]:
            print(
                "bestmove",
                "../resign" if manner == "always" else next(iter(board.legal_moves)),
                flush=True,
            )
        case ["quit"]:
            break
