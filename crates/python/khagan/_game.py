"""A game. What is asked at every move is in its native base, `Referee`."""

from __future__ import annotations

import json
import operator
from collections.abc import Iterable, Iterator, Mapping
from copy import deepcopy
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from . import _native, _svg, _text
from ._native import MoveError
from ._values import SIDES, Json, Options, Side, tag_texts, whole
from ._variant import Variant, VariantLike, resolve

if TYPE_CHECKING:
    from typing_extensions import Self

DEEPEST_PERFT = 100


@dataclass(frozen=True, slots=True)
class Piece:
    """What stands on a square."""

    side: Side
    letter: str
    """Upper case for both sides, after a `+` in a special form."""
    power: str | None = None
    """The letter of the piece whose moves it has copied."""
    locked: bool = False
    """Whether it keeps that power for good."""
    has_super: bool = False


class Game(_native.Referee):
    """A start, the moves since, and how it ended.

    `variant` is a built-in game's id, a variant file's path, or a `Variant`. A game is the referee,
    so it knows the hidden squares too: ask for a side's `view()` to do without them.
    """

    __slots__ = ("__weakref__", "_variant")
    _variant: Variant

    def __new__(
        cls,
        variant: VariantLike,
        fen: str | None = None,
        options: Options | None = None,
    ) -> Self:
        variant = resolve(variant)
        game = super().__new__(cls, variant._rules(options), fen)
        game._variant = variant
        return game

    @classmethod
    def _copy_of(
        cls, other: _native.Referee, variant: Variant, ply: int | None = None
    ) -> Self:
        game = super().__new__(cls, other, None, ply)
        game._variant = variant
        # A subclass may have attributes of its own.
        if cls is not Game and hasattr(other, "__dict__"):
            vars(game).update(vars(other))
        return game

    @property
    def variant(self) -> Variant:
        """The game that is being played."""
        return self._variant

    @property
    def options(self) -> dict[str, str]:
        """The options that differ from their defaults."""
        return self._rules.options

    @property
    def board(self) -> dict[str, Piece]:
        """The pieces by square, from a1 on."""
        return {it["square"]: _piece(it) for it in self._seen(None)["pieces"]}

    @property
    def hands(self) -> dict[Side, list[str]]:
        """The letters of the pieces that each side holds off the board."""
        return dict(zip(SIDES, self._seen(None)["hands"]))

    @property
    def news(self) -> list[str]:
        """Sentences on what the last move changed, and on what is on offer now."""
        return [note["text"] for note in self._seen(None)["notes"]]

    def is_legal(self, move: str, /) -> bool:
        """Whether `play()` would take it."""
        return self.why_not(move) is None

    def why_not(self, move: str, /) -> str | None:
        """Why a move is refused, or None if it is legal."""
        try:
            self.uci(move)
        except MoveError as error:
            return error.why or str(error)
        return None

    def view(self, side: Side | None = None) -> Json:
        """All that a board needs to show this position. With a side, only what that may see."""
        return dict(json.loads(self._view(side, True)))

    def perft(self, depth: int) -> int:
        """How many lines of `depth` moves begin here. Draws are ignored."""
        counts = self.divide(depth)
        return sum(counts.values()) if depth else 1

    def divide(self, depth: int) -> dict[str, int]:
        """`perft()` by first move."""
        return dict(sorted(self._divide(whole("depth", depth, 0, DEEPEST_PERFT))))

    def copy(self) -> Self:
        """A game that goes on by itself from here."""
        return self._copy_of(self, self._variant)

    def at(self, ply: int) -> Self:
        """A copy as it stood after `ply` moves, or with a negative number so many moves ago."""
        ply, played = operator.index(ply), self.ply
        if not -played <= ply <= played:
            raise IndexError(f"`ply` is {ply}: expected {-played} to {played}")
        return self._copy_of(self, self._variant, ply + played if ply < 0 else ply)

    def history(self) -> Iterator[tuple[Self, str]]:
        """Each move in UCI, after a copy of the game as it stood before that move."""
        game = self.copy()
        return ((game.at(ply), move) for ply, move in enumerate(game.moves))

    def pgn(self, tags: Mapping[str, object] | None = None) -> str:
        """The game as PGN. A `Record` adds comments and clocks.

        The tag `Result` is for an end that the board does not show, such as a resignation.
        """
        texts = {} if tags is None else tag_texts(tags)
        result = texts.pop("Result", None)
        return _native.write_record(self, list(texts.items()), result, "", [])

    def svg(
        self,
        side: Side | None = None,
        *,
        size: int = 400,
        arrows: Iterable[_svg.Arrow] = (),
    ) -> str:
        """A picture, `size` pixels wide. With a side, it shows what that sees, from its end.

        An arrow is a move in UCI, or two squares.
        """
        if isinstance(arrows, str):
            raise TypeError(f"`arrows` is {arrows!r}: expected a list")
        size = whole("size", size, 1, 10_000)
        return _svg.draw(self._info(), self._seen(side), side or "white", size, arrows)

    def text(self, side: Side | None = None) -> str:
        """The board in letters. With a side, it shows what that sees, from its end."""
        return _text.draw(self._info(), self._seen(side), side or "white")

    def _info(self) -> Json:
        return dict(json.loads(self._rules.info()))

    def _seen(self, side: Side | None) -> Json:
        return dict(json.loads(self._view(side, False)))

    def _state(self) -> tuple[Variant, str, dict[str, str], list[str], bool]:
        game = self.copy()
        goes_on = game.result is None
        return game._variant, game.start_fen, game.options, game.moves, goes_on

    def __eq__(self, other: object) -> bool:
        """Games are equal if their rules, starts and moves are. Compare positions by `key`."""
        if not isinstance(other, Game):
            return NotImplemented
        return self._state() == other._state()

    def __copy__(self) -> Self:
        return self.copy()

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        game = memo[id(self)] = self.copy()
        if hasattr(self, "__dict__"):
            vars(game).update(deepcopy(vars(self), memo))
        return game

    def __reduce__(self) -> tuple[Any, ...]:
        return _unpickle, (type(self), *self._state()), getattr(self, "__dict__", None)

    def __str__(self) -> str:
        return self.text()

    def __repr__(self) -> str:
        result = f", {self.result}" if self.result else ""
        return f"<khagan.Game {self._variant.id}, ply {self.ply}{result}: {self.fen}>"

    def _repr_svg_(self) -> str:
        return self.svg()


def _piece(view: Json) -> Piece:
    power = view.get("power", {"letter": None, "locked": False})
    return Piece(
        view["side"],
        view["letter"],
        power["letter"],
        power["locked"],
        "hasSuper" in view,
    )


def _unpickle(
    cls: type[Game],
    variant: Variant,
    fen: str,
    options: Options,
    moves: list[str],
    goes_on: bool,
) -> Game:
    game = Game.__new__(cls, variant, fen, options)
    game._follow(moves)
    if goes_on:
        game.play_on()
    return game
