from collections.abc import Callable, Iterable
from os import PathLike
from typing import Any, Literal, TypeAlias, final

from typing_extensions import Self, disjoint_base

_Side: TypeAlias = Literal["white", "black"]
_Path: TypeAlias = str | PathLike[str]
_Tags: TypeAlias = list[tuple[str, str]]
# Each move, with its comment, glyphs, clock and variations.
_Line: TypeAlias = list[
    tuple[str, str, list[int], float | None, list[tuple[str, _Line]]]
]
# Depth, nodes, seconds and lines.
_Found: TypeAlias = tuple[
    int, int, float, list[tuple[int | None, int | None, float, list[str], list[str]]]
]

__all__ = [
    "Draft",
    "DraftError",
    "Engine",
    "Error",
    "FenError",
    "Limits",
    "MoveError",
    "NetError",
    "PgnError",
    "PgnReader",
    "Planes",
    "Referee",
    "Rules",
    "Samples",
    "Variant",
    "VariantError",
    "__version__",
    "write_record",
]
__version__: str

class Error(ValueError):
    """An input that Khagan refuses."""

class VariantError(Error):
    """An unknown game, or a faulty file or option."""

class FenError(Error):
    """A position that cannot be set up."""

class MoveError(Error):
    """A move that cannot be read or is not legal."""

    why: str | None
    """For a move that was understood, the rule that forbids it."""

class DraftError(Error):
    """An army or a Super that a draft does not allow."""

class PgnError(Error):
    """A game that cannot be read or written as PGN."""

    game: int | None
    """Its place in the file that is being read, from 1."""
    line: int | None

class NetError(Error):
    """A net or a training folder that cannot be used."""

@disjoint_base
class Referee:
    def __new__(
        cls, origin: Rules | Referee, fen: str | None = None, ply: int | None = None
    ) -> Self: ...
    def legal_moves(self) -> list[str]:
        """Every legal move in UCI, in no set order. Empty once the game is over."""
    def legal_sans(self) -> list[str]:
        """The SAN of each of `legal_moves()`, in the same order."""
    def play(self, move: str, /) -> None:
        """Plays a move in UCI or SAN, or raises `MoveError` and leaves the game as it was."""
    def undo(self) -> str:
        """Takes back the last move, and returns it in UCI."""
    def play_on(self) -> None:
        """Sets aside a draw that elsewhere waits for a claim, such as by repetition."""
    def uci(self, move: str, /) -> str:
        """A legal move, given in either notation, in UCI."""
    def san(self, move: str, /) -> str:
        """A legal move, given in either notation, in SAN."""
    def attacked_by(self, side: _Side) -> list[str]:
        """The squares on which a side could capture, whatever stands there, pins aside."""
    def can_win(self, side: _Side) -> bool:
        """Whether a side wins if the other runs out of time."""
    @property
    def fen(self) -> str:
        """The present position."""
    @property
    def start_fen(self) -> str:
        """The first position."""
    @property
    def turn(self) -> _Side:
        """The side to move. In some games a side moves several times running."""
    @property
    def ply(self) -> int:
        """How many moves have been played."""
    @property
    def moves(self) -> list[str]:
        """The moves so far, in UCI."""
    @property
    def sans(self) -> list[str]:
        """The moves so far, in SAN."""
    @property
    def fens(self) -> list[str]:
        """Every position so far, from the first to the present one."""
    @property
    def result(self) -> Literal["1-0", "0-1", "1/2-1/2"] | None:
        """None while the game goes on."""
    @property
    def winner(self) -> _Side | None:
        """None in a draw and while the game goes on."""
    @property
    def ending(self) -> str | None:
        """The rule that ended the game, such as "checkmate" or "repetition", or None."""
    @property
    def verdict(self) -> str | None:
        """A sentence that says who won and why, or None while the game goes on."""
    @property
    def in_check(self) -> bool:
        """Whether the side to move is in check."""
    @property
    def key(self) -> int:
        """A 64-bit hash, which is equal for positions that count as a repetition."""
    @property
    def has_secrets(self) -> bool:
        """Whether the rules hide a part of the board from the players just now."""
    @property
    def _rules(self) -> Rules: ...
    def _legal_numbers(self) -> list[int]: ...
    def _follow(self, moves: list[str]) -> None: ...
    def _view(self, side: _Side | None, with_moves: bool) -> str: ...
    def _divide(self, depth: int) -> list[tuple[str, int]]: ...

@final
class Variant:
    def __new__(cls, id: str) -> Self: ...
    @staticmethod
    def ids() -> list[str]: ...
    @staticmethod
    def decode(file: bytes) -> str: ...
    @staticmethod
    def parse(
        files: list[tuple[str, str, str]], known: list[Variant]
    ) -> list[Variant]: ...
    @property
    def id(self) -> str: ...
    @property
    def source(self) -> str: ...
    @property
    def content_hash(self) -> str: ...
    def guide(self) -> str: ...
    def rules(self, options: dict[str, str]) -> Rules: ...

@final
class Rules:
    @property
    def id(self) -> str: ...
    @property
    def options(self) -> dict[str, str]: ...
    @property
    def move_count(self) -> int: ...
    def info(self) -> str: ...
    def draw_start(self, seed: int) -> str | None: ...
    def draft_start(self, seed: int) -> str | None: ...
    def number_of(self, uci: str) -> int | None: ...
    def move_of(self, number: int) -> str | None: ...

@final
class Draft:
    def __new__(cls, rules: Rules, limit: int | None) -> Self: ...
    @property
    def limit(self) -> int | None: ...
    @property
    def fen(self) -> str: ...
    def price(self, of: _Side) -> int: ...
    def army(self, of: _Side) -> dict[str, str]: ...
    def supers(self, of: _Side) -> list[str]: ...
    def army_view(self, of: _Side) -> str: ...
    def supers_view(self, of: _Side) -> str: ...
    def with_army(self, of: _Side, army: dict[str, str]) -> Draft: ...
    def with_supers(self, of: _Side, squares: list[str]) -> Draft: ...

@final
class Limits:
    def __new__(
        cls,
        time: float | None,
        depth: int | None,
        nodes: int | None,
        clock: float | None,
        increment: float,
    ) -> Self: ...

@final
class Engine:
    def __new__(
        cls, level: str, hash_mb: int, threads: int, seed: int, net: _Path | None
    ) -> Self: ...
    @staticmethod
    def levels() -> list[str]: ...
    @property
    def level(self) -> str: ...
    def check_net(self, rules: Rules) -> None: ...
    def forget(self) -> None: ...
    def army(self, draft: Draft, of: _Side, seed: int) -> dict[str, str]: ...
    def supers(self, draft: Draft, of: _Side, seed: int) -> list[str]: ...
    def choose(self, game: Referee, limits: Limits, stop: object) -> str: ...
    def analyse(
        self,
        game: Referee,
        limits: Limits,
        lines: int,
        stop: object,
        progress: Callable[[_Found], object] | None,
    ) -> _Found: ...

@final
class PgnReader:
    def __new__(
        cls, next_chunk: Callable[[], bytes], variants: list[Variant]
    ) -> Self: ...
    def read(
        self,
        rules_of: Callable[[str, dict[str, str]], Rules],
        skip: Callable[[PgnError], object] | None,
    ) -> tuple[Referee, _Tags, str, str, _Line] | None: ...

def write_record(
    game: Referee, tags: _Tags, result: str | None, intro: str, steps: Iterable[Any]
) -> str: ...

@final
class Planes:
    def __new__(cls, rules: Rules) -> Self: ...
    @property
    def legend(self) -> list[tuple[str, int]]: ...
    @property
    def files(self) -> int: ...
    @property
    def ranks(self) -> int: ...
    def check(self, game: Referee) -> None: ...
    def draw(self, game: Referee, side: _Side | None) -> bytearray: ...

@final
class Samples:
    def __new__(cls, folder: _Path, planes: Planes) -> Self: ...
    def __len__(self) -> int: ...
    def take(self, indices: list[int]) -> tuple[bytearray, list[float]]: ...
