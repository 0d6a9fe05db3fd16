"""A player's games."""

import io

import chess.pgn
import requests
from harness import play


def test_games_are_filtered_and_come_as_json_or_pgn(site, ann, ben):
    cat = site.user("Cat")

    def finished(white, black, moves="e2e4 e7e5", **terms):
        game = white.start(black, **terms)
        play(game, white, black, moves)
        white.api.board.resign_game(game)
        return game

    def found(**more):
        return list(ben.api.games.export_by_player(ann.name.upper(), **more))

    rated = finished(ann, ben, rated=True)
    horde = finished(ann, cat, "e4e5 a7a6", variant="horde")
    black = finished(cat, ann, **{"clock.limit": 600})
    ann.api.board.abort_game(ann.start(ben))
    ann.challenge(ben)
    ongoing = ann.start(ben)
    middle = site.table(horde)["createdAt"]
    cases: list[tuple[dict, list]] = [
        ({}, [black, horde, rated]),
        ({"max": 2}, [black, horde]),
        ({"sort": "dateAsc"}, [rated, horde, black]),
        ({"since": middle}, [black, horde]),
        ({"until": middle}, [horde, rated]),
        ({"vs": cat.name.lower()}, [black, horde]),
        ({"rated": True}, [rated]),
        ({"perf_type": "horde,rapid"}, [black, horde]),
        ({"color": "white", "max": 1}, [horde]),
        ({"analysed": True}, []),
        ({"ongoing": True, "max": 2}, [ongoing, black]),
        ({"finished": False}, [ongoing]),
    ]
    for wanted, games in cases:
        assert [game["id"] for game in found(**wanted)] == games, wanted
    assert found(max=1, clocks=True) == [ann.api.games.export(black)]
    texts = found(as_pgn=True)
    records = [chess.pgn.read_game(io.StringIO(text)) for text in texts]
    assert [it and it.headers["GameId"] for it in records] == [black, horde, rated]
    assert "1. e4 e5" in texts[0]
    assert requests.get(f"{site.url}/api/games/user/nobody-at-all").status_code == 404


def test_no_game_is_lost_or_repeated_between_pages(ann, ben):
    games = [ann.start(ben) for _ in range(55)]
    for sort in ("dateAsc", "dateDesc"):
        found = ann.api.games.export_by_player(ann.name, ongoing=True, sort=sort)
        assert sorted(game["id"] for game in found) == sorted(games)


def test_a_designs_games_are_listed_only_for_the_player(ann, ben):
    design = ann.post(
        "/site/designs", json={"text": "extends = 'chess'\ntitle = 'Mine'"}
    )["id"]
    game = ann.start(ben, variant=design)
    for reader, games in [(ann, [game]), (ben, [])]:
        found = reader.api.games.export_by_player(ann.name, ongoing=True)
        assert [it["id"] for it in found] == games
    assert [it["id"] for it in ann.api.games.get_ongoing()] == [game]
    for path in (f"user/{ann.name}", f"users/status?withGameIds=1&ids={ann.name}"):
        assert game not in ben.request("GET", f"/api/{path}").text
