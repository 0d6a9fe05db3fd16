"""Games as PGN, a game at a time in both directions."""

import io
import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack
from dataclasses import dataclass, field
from typing import Protocol

from . import _native
from ._game import Game
from ._native import PgnError
from ._values import FilePath, string, tag_texts
from ._variant import Variant, Variants, resolve_all

CHUNK = 1 << 16


class Readable(Protocol):
    def read(self, size: int, /) -> bytes | str: ...


class Writable(Protocol):
    def write(self, text: str, /) -> object: ...


@dataclass(slots=True)
class Step:
    """A move with what was said about it."""

    move: str
    """Read as UCI, in which a null move is 0000. To write, SAN will do too."""
    comment: str = ""
    nags: list[int] = field(default_factory=list)
    """Numeric annotation glyphs: 1 is `!`, 2 is `?`, and so on."""
    clock: float | None = None
    """The seconds that the mover had left afterwards."""
    variations: list["Variation"] = field(default_factory=list)
    """What might have been played instead."""


@dataclass(slots=True)
class Variation:
    """Other moves, and the comment before them."""

    steps: list[Step]
    intro: str = ""


@dataclass(slots=True)
class Record:
    """A game with its tags and annotations. `str()` gives its PGN."""

    game: Game
    """At the end of the main line."""
    tags: dict[str, str] = field(default_factory=dict)
    """Without `Result`, `Variant`, `Options`, `FEN` and `SetUp`, which come from the rest."""
    result: str | None = None
    """`1-0`, `0-1`, `1/2-1/2` or `*`. None stands for what the board says."""
    steps: list[Step] = field(default_factory=list)
    """The main line. By default, the game's moves so far."""
    intro: str = ""
    """The comment before the first move."""

    def __post_init__(self) -> None:
        self.steps = self.steps or [Step(move) for move in self.game.moves]

    def __str__(self) -> str:
        tags = list(tag_texts(self.tags).items())
        return _native.write_record(
            self.game, tags, self.result, self.intro, self.steps
        )


def read_pgn(
    source: FilePath | Readable,
    variants: Variants = (),
    on_error: Callable[[PgnError], object] | None = None,
) -> Iterator[Record]:
    """The games of a path or an open file, one at a time, however the file was saved.

    They may be of the built-in games or of `variants`. A faulty game raises `PgnError`, or is
    passed to `on_error` and left out.
    """
    known = {variant.id: variant for variant in resolve_all(variants)}

    def variant_of(id: str) -> Variant:
        return known.get(id) or Variant(id)

    def rules_of(id: str, options: dict[str, str]) -> _native.Rules:
        return variant_of(id)._rules(options)

    if isinstance(source, str) and "\n" in source:
        raise PgnError("expected a path or a file: `parse_pgn` reads a text")
    if not isinstance(source, str | os.PathLike) and not hasattr(source, "read"):
        raise TypeError(f"found {source!r:.60}: expected a path or an open file")
    with ExitStack() as opened:
        if isinstance(source, str | os.PathLike):
            source = opened.enter_context(open(source, "rb"))
        reader = _native.PgnReader(_chunks(source), [it._file for it in known.values()])
        while parts := reader.read(rules_of, on_error):
            referee, tags, result, intro, line = parts
            game = Game._copy_of(referee, variant_of(referee._rules.id))
            named: dict[str, str] = {}
            for name, value in tags:
                named.setdefault(name, value)
            yield Record(game, named, result, _steps(line), intro)


def parse_pgn(text: str, variants: Variants = ()) -> list[Record]:
    """The games of a text."""
    return list(read_pgn(io.StringIO(string("text", text)), variants))


def write_pgn(file: Writable, games: Iterable[Game | Record]) -> None:
    """Writes each game as it comes, to a file that is open for text."""
    if isinstance(file, str | os.PathLike):
        raise TypeError(f"found {file!r}: expected a file that is open for writing")
    for game in games:
        if not isinstance(game, Game | Record):
            raise TypeError(f"found {game!r}: expected a Game or a Record")
        file.write(game.pgn() if isinstance(game, Game) else str(game))


def _chunks(file: Readable) -> Callable[[], bytes]:
    def next_chunk() -> bytes:
        chunk = file.read(CHUNK)
        return (
            chunk.encode(errors="surrogateescape") if isinstance(chunk, str) else chunk
        )

    return next_chunk


def _steps(line: "_native._Line") -> list[Step]:
    return [
        Step(move, comment, nags, clock, _variations(others) if others else [])
        for move, comment, nags, clock, others in line
    ]


def _variations(others: "list[tuple[str, _native._Line]]") -> list[Variation]:
    return [Variation(_steps(line), intro) for intro, line in others]
