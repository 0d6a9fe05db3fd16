"""The guide's bot, and `khagan bot`."""

import asyncio
import contextlib
import os
import re
import shlex
import ssl
import subprocess
import sys
import threading
from pathlib import Path

import pytest
import trustme
from harness import KHAGAN, PATIENCE, ROOT, Lines, eventually, play_on

ZEN = shlex.join([KHAGAN, "uci"])


def bot_command(url, token, engine=ZEN):
    return (
        KHAGAN,
        "bot",
        "--server",
        url,
        "--token",
        token,
        "--engine",
        engine,
        "--move-time",
        "20",
    )


def plain_engine(manner, folder):
    script = Path(__file__).with_name("plain_engine.py")
    return shlex.join([sys.executable, str(script), manner, str(folder / "failed")])


def started(user, bot, **terms):
    game = user.challenge(bot, **terms)
    assert (
        eventually(lambda: user.site.table(game)["phase"].replace("open", ""))
        == "playing"
    )
    return game


def plays_every_game(user, bot):
    for info in user.request("GET", "/site/games").json():
        if info["fog"]:
            with pytest.raises(AssertionError, match="hides each player's moves"):
                user.challenge(bot, variant=info["id"])
            continue
        game = started(user, bot, variant=info["id"])
        _, end = play_on(user, game, "white", plies=4)
        if end["status"] != "variantEnd":
            # Two random moves can walk into a mate before White resigns.
            assert end["status"] in ("resign", "mate") and end["winner"] == "black", (
                info["id"]
            )


def test_the_guides_bot(site, ann, spawn):
    [source] = re.findall(
        r"```python\n(.*?)```", (ROOT / "docs/bots.md").read_text(), re.DOTALL
    )
    assert len(source.splitlines()) <= 20
    bot = site.user("Dice")
    spawn(sys.executable, "-c", source, site.url, bot.token)
    eventually(lambda: "title" in bot.api.account.get())
    plays_every_game(ann, bot)


def test_zen_as_a_bot(site, ann, spawn):
    bot = site.user("Engine")
    results = Lines(spawn(*bot_command(site.url, bot.token)).stdout)
    eventually(lambda: "title" in bot.api.account.get())
    untimed = {"clock.limit": None, "clock.increment": None}
    game = started(ann, bot, fen="r3k2r/8/8/8/8/8/8/4K3 w - - 0 1", **untimed)
    play_on(ann, game, "white", plies=200)
    assert results.next() == f"{game} 0-1 mate\n"
    plays_every_game(ann, bot)


def test_it_declines_what_it_cannot_play_and_restarts_a_failed_engine(
    site, ann, spawn, tmp_path
):
    bot, events = site.bot(), ann.events()
    spawn(
        *bot_command(site.url, bot.token, plain_engine("once", tmp_path)),
        "--games",
        "1",
    )
    game = started(ann, bot)
    for variant, reason in [
        ("horde", "variant"),
        ("chess960", "variant"),
        ("standard", "later"),
    ]:
        ann.challenge(bot, variant=variant)
        assert (
            events.until("challengeDeclined")["challenge"]["declineReasonKey"] == reason
        )
    stream = ann.game(game)
    ann.api.board.make_move(game, "e2e4")
    eventually(lambda: len(site.table(game)["moves"]) == 2)
    assert (tmp_path / "failed").exists()
    ann.api.board.offer_takeback(game)
    stream.until("gameState", moves="")


def test_it_gives_up_when_the_engine_only_moves_illegally(site, ann, spawn, tmp_path):
    bot = site.bot()
    results = Lines(
        spawn(
            *bot_command(site.url, bot.token, plain_engine("always", tmp_path))
        ).stdout
    )
    game = ann.challenge(bot, color="black")
    assert results.next() == f"{game} * aborted\n"


def test_it_plays_on_after_the_server_is_killed(own_site, spawn):
    ann, bot = own_site.user(), own_site.bot()
    spawn(*bot_command(own_site.url, bot.token))
    game = started(ann, bot)
    ann.api.board.make_move(game, "e2e4")
    own_site.kill()
    own_site.start(own_site.url.removeprefix("http://"))
    ann.session.close()
    _, end = play_on(ann, game, "white", plies=4)
    assert len(end["moves"].split()) == 4
    started(ann, bot)


def failure(command):
    done = subprocess.run(
        command, capture_output=True, text=True, timeout=PATIENCE, check=False
    )
    assert (done.returncode, done.stdout) == (1, "")
    return done.stderr


def test_it_says_why_it_cannot_start(site, ann, ben):
    assert "--token" in failure(bot_command(site.url, "wrong"))
    assert "--server" in failure(
        bot_command(site.url.removeprefix("http://"), ann.token)
    )
    assert "--engine" in failure(bot_command(site.url, ann.token, "./no-such-engine"))
    ann.start(ben)
    assert "no games" in failure(bot_command(site.url, ann.token))


async def relay(source, target):
    with contextlib.suppress(OSError):
        while data := await source.read(65536):
            target.write(data)
    target.close()


@pytest.fixture
def https(site):
    """A TLS proxy in front of the site: its address, and the authority behind its certificate."""
    authority, context = trustme.CA(), ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    authority.issue_cert("127.0.0.1").configure_cert(context)
    loop = asyncio.new_event_loop()

    async def connect(reader, writer):
        answers, requests = await asyncio.open_connection(
            "127.0.0.1", int(site.url.split(":")[-1])
        )
        await asyncio.gather(relay(reader, requests), relay(answers, writer))

    proxy = loop.run_until_complete(
        asyncio.start_server(connect, "127.0.0.1", 0, ssl=context)
    )
    threading.Thread(target=loop.run_forever, daemon=True).start()
    yield f"https://127.0.0.1:{proxy.sockets[0].getsockname()[1]}", authority
    loop.call_soon_threadsafe(proxy.close)


def test_https(site, ann, spawn, https):
    (url, authority), bot = https, site.bot()
    assert "certificate" in failure(bot_command(url, bot.token))
    with authority.cert_pem.tempfile() as file:
        spawn(*bot_command(url, bot.token), env=os.environ | {"SSL_CERT_FILE": file})
        _, end = play_on(ann, started(ann, bot), "white", plies=2)
    assert len(end["moves"].split()) == 2
