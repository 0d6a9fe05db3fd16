"""The games: those that are built in, and files."""

import functools
import json
import os
import re
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import final

from . import _native
from ._native import VariantError
from ._values import FilePath, Json, Options, mapping, seed_of, string

Pairs = tuple[tuple[str, str], ...]


@final
class Variant:
    """A game as its file defines it. `Variant("shogi")` is a built-in one."""

    __slots__ = ("_file", "_is_built_in")
    _file: _native.Variant
    _is_built_in: bool

    def __new__(cls, id: str) -> "Variant":
        return _built_in(id)

    @staticmethod
    def parse(id: str, text: str, known: "Variants" = ()) -> "Variant":
        """Reads a variant file's text, which may extend a built-in or a `known` game."""
        file = id, _checked_id(id, id), string("text", text).removeprefix("\ufeff")
        return _parse([file], known)[0]

    @property
    def id(self) -> str:
        """Its name in `Game()` and in PGN."""
        return self._file.id

    @property
    def title(self) -> str:
        """Its name for people."""
        return str(self.info()["title"])

    @property
    def source(self) -> str:
        """The game as one file that extends nothing."""
        return self._file.source

    def info(self, options: Options | None = None) -> Json:
        """Its board, sides, pieces, options and credits."""
        return dict(json.loads(self._rules(options).info()))

    def guide(self) -> Json:
        """Its rules in words, with examples and a lesson."""
        return dict(json.loads(self._file.guide()))

    def draw_start(
        self, seed: int | None = None, options: Options | None = None
    ) -> str | None:
        """The FEN of a start that is drawn by lot, or None in a game that has none."""
        return self._rules(options).draw_start(seed_of(seed))

    def _rules(self, options: Options | None) -> _native.Rules:
        return _compile(self._file, () if options is None else _pairs(options))

    def _identity(self) -> tuple[str, str]:
        return self.id, self._file.content_hash

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Variant):
            return NotImplemented
        return self._identity() == other._identity()

    def __hash__(self) -> int:
        return hash(self._identity())

    def __repr__(self) -> str:
        if self._is_built_in:
            return f"khagan.Variant({self.id!r})"
        return f"<khagan.Variant {self.id!r} from a file>"

    def __reduce__(self) -> tuple[Callable[..., "Variant"], tuple[str, ...]]:
        if self._is_built_in:
            return Variant, (self.id,)
        return _unpickle, (self.id, self.source)


VariantLike = Variant | str | os.PathLike[str]
Variants = VariantLike | Iterable[VariantLike] | Mapping[str, Variant]


def variants() -> list[str]:
    """The ids of the built-in games."""
    return _native.Variant.ids()


def load(path: FilePath, known: Variants = ()) -> Variant:
    """Reads a variant file, whose name is its id. It may extend a built-in or a `known` game."""
    return _parse([_read(Path(path))], known)[0]


def load_folder(path: FilePath, known: Variants = ()) -> dict[str, Variant]:
    """Reads every `*.toml` of a folder, by id. They may extend each other."""
    # Editors and macOS leave hidden files beside the real ones.
    shown = (file for file in Path(path).iterdir() if not file.name.startswith("."))
    files = [
        file for file in shown if file.suffix.lower() == ".toml" and file.is_file()
    ]
    return {it.id: it for it in _parse(map(_read, sorted(files)), known)}


def resolve(variant: VariantLike) -> Variant:
    """A built-in game's id, or a file's path, which as text must end in `.toml`."""
    if isinstance(variant, Variant):
        return variant
    if isinstance(variant, str):
        return load(variant) if variant[-5:].lower() == ".toml" else _built_in(variant)
    if isinstance(variant, os.PathLike):
        return load(variant)
    raise TypeError(f"found {variant!r}: expected a game's id, a path or a Variant")


def resolve_all(given: Variants) -> list[Variant]:
    """One game, several, or what `load_folder` gives."""
    if isinstance(given, Variant | str | os.PathLike):
        return [resolve(given)]
    return list(map(resolve, given.values() if isinstance(given, Mapping) else given))


def _wrap(file: _native.Variant, is_built_in: bool) -> Variant:
    variant = object.__new__(Variant)
    variant._file, variant._is_built_in = file, is_built_in
    return variant


@functools.cache
def _built_in(id: str) -> Variant:
    return _wrap(_native.Variant(id), True)


@functools.lru_cache(maxsize=128)
def _compile(file: _native.Variant, options: Pairs) -> _native.Rules:
    return file.rules(dict(options))


# A pool of processes is sent the same file with each of its games.
@functools.lru_cache(maxsize=32)
def _unpickle(id: str, source: str) -> Variant:
    return Variant.parse(id, source)


def _pairs(options: Options) -> Pairs:
    for key, value in mapping("options", options).items():
        if isinstance(value, bool) or not isinstance(value, str | int):
            raise VariantError(f"option `{key}`: expected text or a number")
    return tuple((key, str(value)) for key, value in options.items())


def _checked_id(id: str, name: str) -> str:
    if not re.fullmatch(r"[\w.+-]+", id):
        raise VariantError(
            f"{name!r}: a file's name is its game's id: expected letters, digits, - and _"
        )
    return id


def _read(path: Path) -> tuple[str, str, str]:
    text = _native.Variant.decode(path.read_bytes())
    return str(path), _checked_id(path.stem, str(path)), text


def _parse(files: Iterable[tuple[str, str, str]], known: Variants) -> list[Variant]:
    tidy = [(name, id, re.sub(r"\r\n?", "\n", text)) for name, id, text in files]
    parsed = _native.Variant.parse(tidy, [it._file for it in resolve_all(known)])
    return [_wrap(file, False) for file in parsed]
