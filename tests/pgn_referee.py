"""Prints a JSON line for each game of a PGN file, as python-chess reads it."""

import json
import sys

import chess.pgn

with open(sys.argv[1], encoding="utf-8-sig") as file:
    while game := chess.pgn.read_game(file):
        moves = [move.uci() for move in game.mainline_moves()]
        variant = game.headers.get("Variant", "Standard")
        print(
            json.dumps(
                {"variant": variant, "moves": moves, "fen": game.end().board().fen()}
            )
        )
