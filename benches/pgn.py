"""Compares `khagan pgn` with python-chess, and shows that its memory is flat. Linux only.

Usage: python benches/pgn.py target/release/khagan
"""

import io
import json
import random
import re
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import chess
import chess.pgn

DISTINCT_GAMES = 250
TIMED_GAMES = 5_000


def random_game(rng: random.Random, clocks: bool) -> chess.pgn.Game:
    board = chess.Board()
    for _ in range(rng.randint(40, 120)):
        if not board.is_game_over():
            board.push(rng.choice(list(board.legal_moves)))
    game = chess.pgn.Game.from_board(board)
    for node in game.mainline() if clocks else []:
        node.set_clock(rng.randint(1, 600))
    return game


def children_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def compare(binary: str, games: list[chess.pgn.Game], text: str) -> str:
    """Khagan starts, reads and prints. python-chess is timed for reading alone.

    They take turns, as a shared machine's speed wanders: Khagan reads all the games
    each time that python-chess reads the distinct ones.
    """
    copies = TIMED_GAMES // len(games)
    ours = theirs = 0.0
    with tempfile.NamedTemporaryFile("w", suffix=".pgn") as file:
        file.write(text * copies)
        file.flush()
        for _ in range(copies):
            began = children_seconds()
            output = subprocess.run(
                [binary, "pgn", file.name], capture_output=True, check=True
            ).stdout
            ours += (children_seconds() - began) / copies
            began, stream = time.process_time(), io.StringIO(text)
            while chess.pgn.read_game(stream):
                pass
            theirs += time.process_time() - began
    lines = [json.loads(line) for line in output.splitlines()]
    assert [line["fen"] for line in lines] == [
        game.end().board().fen() for game in games
    ] * copies
    return f"{TIMED_GAMES / ours:,.0f} games/s against {TIMED_GAMES / theirs:,.0f}: {theirs / ours:.1f} times"


def peak_kilobytes(binary: str, text: str, copies: int) -> int:
    with subprocess.Popen(
        [binary, "pgn", "-"], stdin=subprocess.PIPE, stdout=subprocess.DEVNULL
    ) as child:
        assert child.stdin
        for _ in range(copies):
            child.stdin.write(text.encode())
        child.stdin.flush()
        # Once it has ended, the system's figure for it includes the memory of this process.
        status = Path(f"/proc/{child.pid}/status").read_text()
    return int(re.findall(r"VmHWM:\s*(\d+)", status)[0])


def main(binary: str) -> None:
    rng = random.Random(1)
    for clocks in (False, True):
        games = [random_game(rng, clocks) for _ in range(DISTINCT_GAMES)]
        text = "".join(f"{game}\n\n" for game in games)
        print(
            "With clock times:" if clocks else "Moves alone:",
            compare(binary, games, text),
        )
    for count in (10_000, 100_000):
        print(
            f"Peak memory for {count:,} games: {peak_kilobytes(binary, text, count // DISTINCT_GAMES):,} kB"
        )


if __name__ == "__main__":
    main(sys.argv[1])
