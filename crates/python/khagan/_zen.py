"""Zen, the computer opponent."""

import random
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, Protocol

from . import _native
from ._draft import Draft
from ._game import Game
from ._native import Error
from ._values import FilePath, Side, seed_of, whole

LEVELS: tuple[str, ...] = tuple(_native.Engine.levels())
"""Zen's levels, from the weakest to the strongest."""

MOST_HASH_MB, MOST_THREADS = 65_536, 256


class Flag(Protocol):
    """Such as a `threading.Event`."""

    def is_set(self) -> bool: ...


@dataclass(frozen=True, slots=True)
class Line:
    """A move with the best play after it. Its scores are for the side to move."""

    centipawns: int | None
    """None if there is a `mate`."""
    mate: int | None
    """The moves to a forced win by any of the game's rules. Negative for a loss."""
    expectation: float
    """The points to expect, from 0 to 1."""
    moves: list[str]
    sans: list[str]


@dataclass(frozen=True, slots=True)
class Analysis:
    """What a search found."""

    depth: int
    nodes: int
    time: float
    lines: list[Line]
    """The best first."""

    @property
    def best_move(self) -> str:
        """In UCI."""
        return self.lines[0].moves[0]


class Zen:
    """An opponent for every game. It thinks without the GIL, and Ctrl-C stops it.

    `level` is one of `LEVELS`, or 1 to 8. `net` is a file from `khagan train`, to use in place of
    the built-in nets. One Zen makes one search at a time: give each thread its own.

    A search ends at the first limit that it meets: `time` in seconds, which may be `math.inf`,
    `depth` in plies, `nodes`, or its share of a `clock`. With none, it takes at most 1.5 seconds.
    Setting `stop` makes it answer at once. With a `seed`, one thread and no limit of time, its
    moves can be repeated.
    """

    def __init__(
        self,
        level: str | int = "master",
        *,
        hash_mb: int = 16,
        threads: int = 1,
        seed: int | None = None,
        net: FilePath | None = None,
    ) -> None:
        self._settings = {
            "hash_mb": hash_mb,
            "threads": threads,
            "seed": seed,
            "net": net,
        }
        self._engine = _native.Engine(
            str(level),
            whole("hash_mb", hash_mb, 1, MOST_HASH_MB),
            whole("threads", threads, 1, MOST_THREADS),
            seed_of(seed),
            net,
        )
        self._chance = random.Random(seed_of(seed))
        # A thread that waits here, and not in the engine, can be interrupted.
        self._turn = threading.RLock()
        self._is_busy = False
        self._checked: _native.Rules | None = None

    @property
    def level(self) -> str:
        """One of `LEVELS`."""
        return self._engine.level

    def choose(
        self,
        game: Game,
        *,
        time: float | None = None,
        depth: int | None = None,
        nodes: int | None = None,
        clock: float | None = None,
        increment: float = 0,
        stop: Flag | None = None,
    ) -> str:
        """Zen's move in UCI, which it does not play. It never looks at hidden squares."""
        limits = _limits(time, depth, nodes, clock, increment)
        with self._alone():
            self._check(game, Game)
            return self._engine.choose(game, limits, stop)

    def analyse(
        self,
        game: Game,
        *,
        lines: int = 1,
        time: float | None = None,
        depth: int | None = None,
        nodes: int | None = None,
        stop: Flag | None = None,
        progress: Callable[[Analysis], object] | None = None,
        see_all: bool = False,
    ) -> Analysis:
        """The best `lines` moves, at full strength. `progress` is called after each depth.

        Analysis sees the whole board, so while squares are hidden it needs `see_all`.
        """
        limits, lines = _limits(time, depth, nodes), whole("lines", lines, 1, 65_535)
        report = (lambda found: progress(_analysis(found))) if progress else None
        with self._alone():
            self._check(game, Game)
            if game.has_secrets and not see_all:
                raise Error(
                    "analysis would see the hidden squares: pass see_all=True, or use choose()"
                )
            return _analysis(self._engine.analyse(game, limits, lines, stop, report))

    def choose_army(self, draft: Draft, side: Side) -> dict[str, str]:
        """An army for `Draft.set_army`. It is blind to the other side's picks.

        As at a table, the weakest level fields an army of any sort.
        """
        self._check(draft, Draft)
        return self._engine.army(draft._picks, side, self._chance.getrandbits(64))

    def choose_supers(self, draft: Draft, side: Side) -> list[str]:
        """Squares for `Draft.set_supers`, once both armies stand."""
        self._check(draft, Draft)
        return self._engine.supers(draft._picks, side, self._chance.getrandbits(64))

    def forget(self) -> None:
        """Forgets what earlier searches found."""
        with self._alone():
            self._engine.forget()

    @contextmanager
    def _alone(self) -> Iterator[None]:
        with self._turn:
            # A call from `progress` would wait for the search that is waiting for it.
            if self._is_busy:
                raise RuntimeError("this Zen is in the middle of a search: use another")
            try:
                self._is_busy = True
                yield
            finally:
                self._is_busy = False

    def _check(self, given: Game | Draft, kind: type[Game] | type[Draft]) -> None:
        if not isinstance(given, kind):
            raise TypeError(f"found {given!r}: expected a {kind.__name__}")
        if given._rules is not self._checked:
            self._engine.check_net(given._rules)
            self._checked = given._rules

    def __getstate__(self) -> dict[str, Any]:
        """Its settings, without what it has found."""
        return {"level": self.level, **self._settings}

    def __setstate__(self, state: dict[str, Any]) -> None:
        Zen.__init__(self, **state)

    def __repr__(self) -> str:
        return f"<khagan.Zen {self.level}>"


def _limits(
    time: float | None,
    depth: int | None,
    nodes: int | None,
    clock: float | None = None,
    increment: float = 0,
) -> _native.Limits:
    if increment and clock is None:
        raise Error(f"`increment` is {increment}: expected a `clock` to add it to")
    depth = None if depth is None else whole("depth", depth, 1, 1000)
    nodes = None if nodes is None else whole("nodes", nodes, 1, 10**18)
    return _native.Limits(time, depth, nodes, clock, increment)


def _analysis(found: "_native._Found") -> Analysis:
    depth, nodes, time, lines = found
    return Analysis(depth, nodes, time, [Line(*line) for line in lines])
