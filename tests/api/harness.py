"""A real server on loopback, and its users, who reach it through berserk."""

import itertools
import json
import os
import queue
import subprocess
import threading
import time
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import berserk
import requests
from description import Description

ROOT = Path(__file__).parents[2]
KHAGAN = os.environ.get("KHAGAN_BIN", str(ROOT / "target/debug/khagan"))
PATIENCE = 60


def eventually(find):
    deadline = time.monotonic() + PATIENCE
    while not (found := find()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.05)
    return found


class Site:
    def __init__(self, place, flag="--data"):
        self.data = [flag, str(place)]
        self.numbers = itertools.count()
        self.start("127.0.0.1:0")
        self.description = Description(
            requests.get(f"{self.url}/api/openapi.yaml").text
        )

    def start(self, address):
        command = [KHAGAN, "serve", "--log", "error", "--listen", address, *self.data]
        self.process = subprocess.Popen(command, stdout=subprocess.PIPE, text=True)
        assert self.process.stdout
        self.url = self.process.stdout.readline().split()[-1].rstrip("/")

    def kill(self):
        self.process.kill()
        self.process.wait()

    def admin(self, *words):
        return subprocess.check_output(
            [KHAGAN, "admin", *words, *self.data], text=True
        ).strip()

    def user(self, name="Ann"):
        name += str(next(self.numbers))
        return User(self, name, self.admin("add-user", name))

    def bot(self):
        user = self.user("Bot")
        user.api.account.upgrade_to_bot()
        return user

    def table(self, game):
        """The table as the page shows it to a spectator."""
        return requests.get(f"{self.url}/site/tables/{game}").json()["table"]

    def open_tables(self):
        return [
            table["id"]
            for table in requests.get(f"{self.url}/site/lobby").json()["open"]
        ]


class Lines:
    """A stream that is read in the background, so that no test can hang on it."""

    def __init__(self, lines):
        self.queue: queue.Queue[Any] = queue.Queue()
        self.seen: list[Any] = []
        threading.Thread(target=self.read, args=[lines], daemon=True).start()

    def read(self, lines):
        try:
            for line in lines:
                self.queue.put(line)
            self.queue.put(None)
        except Exception as error:  # noqa: BLE001 - raised again in the test's own thread
            self.queue.put(error)

    def next(self):
        line = self.queue.get(timeout=PATIENCE)
        if isinstance(line, Exception):
            raise line
        self.seen.append(line)
        return line

    def until(self, kind, **fields):
        while line := self.next():
            if line["type"] == kind and fields.items() <= line.items():
                return line
        raise AssertionError(f"the stream ended with no {kind} {fields}")

    def rest(self):
        return list(iter(self.next, None))


class User:
    """Every answer that a user gets, and every line of a stream, is checked against the description."""

    def __init__(self, site, name, token):
        self.site, self.name, self.token = site, name, token
        self.session: Any = berserk.TokenSession(token)
        self.session.hooks["response"].append(self.check)
        self.api: Any = berserk.Client(self.session, base_url=site.url)
        self.answered = threading.Event()

    def check(self, response, **sending):
        path = urlsplit(response.url).path
        if path.startswith("/site/"):
            return
        kind = response.headers["content-type"]
        validate = self.site.description.checker(
            response.request.method, path, response.status_code, kind
        )
        if kind == "application/json":
            validate(response.json())
        read_lines = response.iter_lines

        def checked_lines():
            for line in read_lines():
                if line:
                    validate(json.loads(line))
                yield line

        if kind == "application/x-ndjson":
            response.iter_lines = checked_lines
        if sending["stream"]:
            self.answered.set()

    def request(self, method, path, **more):
        return self.session.request(
            method, self.site.url + path, timeout=PATIENCE, **more
        )

    def post(self, path, **more):
        response = self.request("POST", path, **more)
        assert response.ok, response.text
        return response.json()

    def follow(self, lines):
        """Returns once the server has opened the stream."""
        self.answered.clear()
        stream = Lines(lines)
        assert self.answered.wait(PATIENCE)
        return stream

    def events(self):
        return self.follow(self.api.board.stream_incoming_events())

    def game(self, game):
        return self.follow(self.api.board.stream_game_state(game))

    def stream(self, path, method="GET", **more):
        response = self.request(method, path, stream=True, **more)
        return Lines(json.loads(line) for line in response.iter_lines() if line)

    def challenge(self, other, **terms):
        """Has White, and five minutes, unless the terms differ."""
        usual = {"color": "white", "clock.limit": 300, "clock.increment": 0}
        return self.post(f"/api/challenge/{other.name}", json=usual | terms)["id"]

    def start(self, other, **terms):
        game = self.challenge(other, **terms)
        other.api.challenges.accept(game)
        return game


def play(game, white, black, moves):
    for player, move in zip(itertools.cycle([white, black]), moves.split()):
        player.api.board.make_move(game, move)


def play_on(user, game, color, plies):
    """Plays legal moves until the game has so many, then resigns. Returns `gameFull` and the last state."""
    stream = user.game(game)
    full = stream.next()
    state = full["state"]
    while state["status"] == "started":
        count = len(state["moves"].split())
        if state["turn"] == color and count >= plies:
            user.api.board.resign_game(game)
        elif state["turn"] == color:
            user.api.board.make_move(
                game, state["legalMoves"][count % len(state["legalMoves"])]
            )
        state = stream.until("gameState")
    return full, state
