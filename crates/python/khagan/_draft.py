"""Choosing armies before a game."""

import json
from collections.abc import Iterable, Mapping
from typing import Any

from . import _native
from ._game import Game
from ._values import SIDES, Json, Options, Side, mapping, whole
from ._variant import Variant, VariantLike, resolve


class Draft:
    """Both sides' armies and Supers, which are always legal. It begins with the default armies.

    A side that the price `limit` binds should choose first, as what it spends may decide how many
    squares the other has.
    """

    def __init__(
        self,
        variant: VariantLike,
        limit: int | None = None,
        options: Options | None = None,
    ) -> None:
        self._variant = resolve(variant)
        self._rules = self._variant._rules(options)
        limit = None if limit is None else whole("limit", limit, 0, 65_535)
        self._picks = _native.Draft(self._rules, limit)

    @property
    def variant(self) -> Variant:
        """The game that is being drafted."""
        return self._variant

    @property
    def limit(self) -> int | None:
        """The most that a side may spend, in a game with prices."""
        return self._picks.limit

    @property
    def order(self) -> list[Side]:
        """The sides, in the order in which they best choose their armies."""
        priced = json.loads(self._rules.info())["draft"]["priced"]
        return sorted(SIDES, key=lambda side: side not in priced)

    @property
    def fen(self) -> str:
        """The start that these picks give."""
        return self._picks.fen

    def price(self, side: Side) -> int:
        """What a side has spent of the limit."""
        return self._picks.price(side)

    def army(self, side: Side) -> dict[str, str]:
        """The letter on each square that a side may draft. An empty square has ""."""
        return self._picks.army(side)

    def choices(self, side: Side) -> dict[str, list[str]]:
        """What may be put on each square, while the others stay as they are."""
        areas = self.view(side)["army"]["areas"]
        return {it["square"]: it["choices"] for area in areas for it in area["slots"]}

    def set_army(self, side: Side, army: Mapping[str, str]) -> None:
        """Replaces an army, and takes all Supers back. A square left out has its default piece."""
        self._picks = self._picks.with_army(side, mapping("army", army))

    def supers(self, side: Side) -> list[str]:
        """The squares of a side's pieces that hold a Super."""
        return self._picks.supers(side)

    def set_supers(self, side: Side, squares: Iterable[str]) -> None:
        """Replaces a side's Supers."""
        if isinstance(squares, str):
            raise TypeError(f"found {squares!r}: expected a list of squares")
        self._picks = self._picks.with_supers(side, list(squares))

    def view(self, side: Side) -> Json:
        """A side's `army` and `supers`, with their prices, their limits and what is still open."""
        return {
            "army": json.loads(self._picks.army_view(side)),
            "supers": json.loads(self._picks.supers_view(side)),
        }

    def start(self) -> Game:
        """The game that these picks begin."""
        return Game(self._variant, self.fen, self._rules.options)

    def __getstate__(self) -> tuple[Any, ...]:
        picks = [(side, self.army(side), self.supers(side)) for side in self.order]
        return self._variant, self.limit, self._rules.options, picks

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        *terms, picks = state
        Draft.__init__(self, *terms)
        for side, army, _ in picks:
            self.set_army(side, army)
        for side, _, supers in picks:
            self.set_supers(side, supers)

    def __repr__(self) -> str:
        return f"<khagan.Draft {self._variant.id}: {self.fen}>"

    def _repr_svg_(self) -> str:
        return self.start().svg()
