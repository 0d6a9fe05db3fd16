"""A referee and an opponent for chess variants.

>>> import khagan
>>> game = khagan.Game("t3rminator-horde")
>>> game.play("a5")
>>> game.play(khagan.Zen("calm").choose(game))
>>> game.ply
2

`khagan.learn` gives positions as NumPy arrays, and `khagan.env` a PettingZoo environment.
"""

from ._draft import Draft
from ._game import Game, Piece
from ._native import (
    DraftError,
    Error,
    FenError,
    MoveError,
    NetError,
    PgnError,
    VariantError,
    __version__,
)
from ._pgn import Record, Step, Variation, parse_pgn, read_pgn, write_pgn
from ._values import Side
from ._variant import Variant, load, load_folder, variants
from ._zen import LEVELS, Analysis, Line, Zen

__all__ = [
    "LEVELS",
    "Analysis",
    "Draft",
    "DraftError",
    "Error",
    "FenError",
    "Game",
    "Line",
    "MoveError",
    "NetError",
    "PgnError",
    "Piece",
    "Record",
    "Side",
    "Step",
    "Variant",
    "VariantError",
    "Variation",
    "Zen",
    "__version__",
    "load",
    "load_folder",
    "parse_pgn",
    "read_pgn",
    "variants",
    "write_pgn",
]
