"""Armies, Supers and their secrecy."""

import json

from harness import play_on

RIOT = {"variant": "horde-riot", "draft.collection": False}


def test_a_bot_that_knows_nothing_of_the_draft_plays_the_default(ann):
    game = ann.api.challenges.create_ai(8, 10, 0, color="black", variant="horde-riot")[
        "id"
    ]
    full, end = play_on(ann, game, "black", plies=3)
    assert full["type"] == "gameFull"
    assert full["initialFen"].split("/")[:2] == ["1ssssss1", "pppppppp"]
    assert end["status"] == "resign"


def test_armies_and_supers(site, ann, ben):
    game = ann.start(ben, **RIOT)
    path = f"/api/board/game/{game}"
    hers, his = (
        user.stream(f"/api/board/game/stream/{game}?draft=true") for user in (ann, ben)
    )
    assert (hers.next()["army"]["side"], his.next()["army"]["price"]["most"]) == (
        "white",
        52,
    )
    for refused in (
        ben.request(
            "POST", f"{path}/army", json={f"{file}8": "Q" for file in "abcdefgh"}
        ),
        ben.request("POST", f"{path}/army", json={"a1": "F"}),
        ben.request("POST", f"{path}/supers", json=["a8"]),
        ann.request("POST", f"{path}/move/a4a5"),
    ):
        assert refused.status_code == 400
    assert site.table(game)["draft"]["ready"] == [False, False]
    ben.post(f"{path}/army", json={f"{file}8": "" for file in "abcefgh"} | {"d8": "C"})
    ann.post(f"{path}/army", json={"a1": "F"})
    supers = his.next()
    assert (supers["stage"], supers["fen"][:3], "d8" in supers["supers"]["open"]) == (
        "supers",
        "3c4",
        True,
    )
    ben.post(f"{path}/supers", json=["d8"])
    ann.post(f"{path}/supers", json=[])
    start = his.next()["initialFen"]
    assert start == hers.until("gameFull")["initialFen"] == site.table(game)["startFen"]
    assert start != supers["fen"] and "/FPPPPPPP " in start
    assert ann.api.games.export(game)["initialFen"] == start


def all_that_is_shown(user, game):
    """Without what differs between any two games."""
    draft = user.stream(f"/api/board/game/stream/{game}?draft=true").next()
    [playing] = user.api.games.get_ongoing()
    event = user.events().next()
    exported = user.request(
        "GET",
        f"/game/export/{game}?pgnInJson=1",
        headers={"accept": "application/json"},
    ).json()
    user.api.board.abort_game(game)
    [full] = user.game(game).rest()
    pgn = [
        line
        for line in exported.pop("pgn").splitlines()
        if "Date" not in line and "UTC" not in line
    ]
    del (
        draft["msLeft"],
        exported["createdAt"],
        exported["lastMoveAt"],
        full["createdAt"],
        full["state"]["step"],
    )
    return json.dumps([draft, playing, event, exported, pgn, full]).replace(game, "")


def test_no_route_or_stream_shows_the_other_sides_picks(ann, ben):
    shown = []
    for army in ({}, {"a1": "F", "e2": "W"}):
        game = ann.start(ben, **RIOT)
        ann.post(f"/api/board/game/{game}/army", json=army)
        shown.append(all_that_is_shown(ben, game))
    assert shown[0] == shown[1]
