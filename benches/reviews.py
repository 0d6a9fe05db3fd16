"""Times a live game's moves on an idle server, and during ten reviews at once.

Usage: python benches/reviews.py target/release/khagan
"""

import http.client
import itertools
import json
import re
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from typing import Any

ROUNDS = 100
REVIEWED = "e4 e5 Nf3 d6 d4 Bg4 dxe5 Bxf3 Qxf3 dxe5 Bc4 Nf6 Qb3 Qe7 Nc3 c6 Bg5 b5 Nxb5 cxb5 Bxb5+ Nbd7 O-O-O Rd8"
# After Ra8+ Zen has one legal move, so its reply takes as long as it had to wait.
FORCED_REPLY = "7k/6p1/8/8/8/8/8/R3K3 w - - 0 1"


class Guest:
    def __init__(self, port: int) -> None:
        self.connection = http.client.HTTPConnection("127.0.0.1", port)
        self.cookie = ""
        self.call("/session", {})

    def call(self, path: str, body: object = None) -> Any:
        method, data = (
            ("GET", None) if body is None else ("POST", json.dumps(body).encode())
        )
        self.connection.request(method, f"/site{path}", data, {"Cookie": self.cookie})
        answer = self.connection.getresponse()
        self.cookie = answer.getheader("set-cookie", self.cookie).split(";")[0]
        text = answer.read()
        assert answer.status == 200, text
        return json.loads(text)


def one_move(player: Guest) -> tuple[float, float]:
    """The milliseconds until a move is stored, and until Zen has replied."""
    opponent = {"kind": "zen", "level": "master"}
    terms = {
        "game": "chess",
        "fen": FORCED_REPLY,
        "clock": "none",
        "side": "white",
        "opponent": opponent,
    }
    table = "/tables/" + player.call("/tables", terms)["id"]
    step = player.call(table)["table"]["step"]
    began = time.perf_counter()
    state = player.call(table, {"t": "move", "uci": "a1a8", "after": step})
    stored = time.perf_counter()
    while len(state["table"]["moves"]) < 2:
        time.sleep(0.001)
        state = player.call(table)
    replied = time.perf_counter()
    player.call(table, {"t": "resign"})
    return 1000 * (stored - began), 1000 * (replied - began)


def report(title: str, player: Guest) -> None:
    times = zip(*(one_move(player) for _ in range(ROUNDS)), strict=True)
    for name, values in zip(("move stored", "Zen's reply"), times, strict=True):
        print(
            f"{title}, {name}: median {statistics.median(values):.1f} ms, worst {max(values):.1f} ms"
        )


def review(port: int, done: threading.Event) -> None:
    guest = Guest(port)
    for start in itertools.takewhile(
        lambda _: not done.is_set(), itertools.cycle((0, 8, 16))
    ):
        guest.call(
            f"/review?from={start}", {"game": "chess", "moves": REVIEWED.split()}
        )


def measure(port: int) -> None:
    player, done = Guest(port), threading.Event()
    report("Idle", player)
    reviewers = [threading.Thread(target=review, args=(port, done)) for _ in range(10)]
    try:
        for reviewer in reviewers:
            reviewer.start()
        time.sleep(0.5)
        report("Ten reviews", player)
    finally:
        done.set()
        for reviewer in reviewers:
            reviewer.join()


def main(binary: str) -> None:
    with tempfile.TemporaryDirectory() as data:
        command = [
            binary,
            "serve",
            "--listen",
            "127.0.0.1:0",
            "--data",
            data,
            "--no-rate-limits",
            "--log",
            "error",
        ]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
            try:
                assert server.stdout
                measure(
                    int(re.findall(r"127\.0\.0\.1:(\d+)", server.stdout.readline())[0])
                )
            finally:
                server.terminate()


if __name__ == "__main__":
    main(sys.argv[1])
