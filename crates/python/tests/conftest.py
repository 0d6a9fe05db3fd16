import json
import os
import random
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[3]
KHAGAN = os.environ.get("KHAGAN_BIN", str(ROOT / "target/debug/khagan"))
HOUSE_GAMES = ["t3rminator-horde", "horde-riot", "orda-mirror", "illogichess"]


@pytest.fixture
def root():
    return ROOT


@pytest.fixture
def binary():
    return KHAGAN


@pytest.fixture(params=HOUSE_GAMES)
def house_game(request):
    return request.param


@pytest.fixture
def inspect():
    """What `khagan inspect` answers to a query."""

    def ask(**query):
        line = json.dumps(query)
        return json.loads(
            subprocess.check_output([KHAGAN, "inspect"], input=line, text=True)
        )

    return ask


@pytest.fixture
def wander():
    """Plays seeded random moves, and gives the game before each."""

    def play(game, plies, seed=1):
        chance = random.Random(seed)
        while game.result is None and game.ply < plies:
            yield game
            game.play(chance.choice(game.legal_moves()))

    return play


@pytest.fixture
def played(wander):
    """A game after seeded random moves."""

    def play(game, plies, seed=1):
        list(wander(game, plies, seed))
        return game

    return play
