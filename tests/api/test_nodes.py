"""Two nodes on PostgreSQL: what is done at one is told at the other."""

import os
import shutil
import signal
import subprocess
import tempfile
from glob import glob
from typing import Any

import pytest
from harness import Site, User, eventually, play

NOBODY = 65534


def program(name):
    folders = [*glob("/usr/lib/postgresql/*/bin"), os.environ["PATH"]]
    return shutil.which(name, path=os.pathsep.join(folders)) or name


@pytest.fixture
def database():
    """It listens only on a socket in its own folder."""
    with tempfile.TemporaryDirectory() as folder:
        quiet: Any = {"cwd": folder, "stdout": subprocess.DEVNULL}
        if os.geteuid() == 0:
            # PostgreSQL refuses to run as root.
            os.chown(folder, NOBODY, NOBODY)
            quiet |= {"user": NOBODY, "group": NOBODY}
        flags = [
            "--no-sync",
            "--auth=trust",
            "--username=khagan",
            "--no-locale",
            "-EUTF8",
        ]
        subprocess.check_call([program("initdb"), "-D", folder, *flags], **quiet)
        flags = ["-h", "", "-k", folder, "-F"]
        server = subprocess.Popen([program("postgres"), "-D", folder, *flags], **quiet)
        try:
            ask = [program("pg_isready"), "-q", "-h", folder, "-U", "khagan"]
            eventually(lambda: subprocess.call(ask) == 0)
            yield f"postgres://khagan@localhost/postgres?host={folder}"
        finally:
            server.send_signal(signal.SIGQUIT)
            server.wait()


@pytest.fixture
def nodes(database):
    sites = [Site(database, "--database") for _ in range(2)]
    yield sites
    for site in sites:
        site.kill()


def test_a_game_across_two_nodes(nodes):
    ann, made = nodes[0].user(), nodes[0].bot()
    bot = User(nodes[1], made.name, made.token)
    assert ann.api.oauth.test_tokens(bot.token)[bot.token]["userId"] == bot.name.lower()
    events = bot.events()
    eventually(
        lambda: [it["username"] for it in ann.api.bots.get_online_bots()] == [bot.name]
    )
    game = ann.challenge(bot)
    bot.api.bots.accept_challenge(events.next()["challenge"]["id"])
    stream = bot.game(game)
    stream.next()
    assert ann.api.users.get_realtime_statuses(bot.name)[0]["playing"]
    play(game, ann, bot, "f2f3 e7e5 g2g4 d8h4")
    assert [state["status"] for state in stream.rest()] == ["started"] * 3 + ["mate"]
    assert events.until("gameFinish")["game"]["winner"] == "black"
    assert [ann.api.account.get()["count"][key] for key in ("loss", "rated")] == [1, 0]
    ann.post(f"/site/tables/{game}", json={"t": "offer", "kind": "rematch", "after": 0})
    bot.api.bots.decline_challenge(events.next()["challenge"]["id"])
    assert events.next()["type"] == "challengeCanceled"


def test_a_players_games_are_read_at_another_node(nodes):
    ann, ben = nodes[0].user(), nodes[0].user()
    games = [ann.start(ben) for _ in range(2)]
    reader = User(nodes[1], ben.name, ben.token)
    for sort, order in [("dateAsc", games), ("dateDesc", games[::-1])]:
        found = reader.api.games.export_by_player(ann.name, ongoing=True, sort=sort)
        assert [game["id"] for game in found] == order
    assert reader.api.users.get_public_data(ann.name)["playing"].endswith(games[1])
