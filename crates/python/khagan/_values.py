"""The plain values that the package takes and gives, and their checks."""

import operator
import os
import random
from collections.abc import Mapping
from typing import Any, Literal, SupportsIndex, TypeVar

from ._native import Error

Side = Literal["white", "black"]
SIDES: tuple[Side, Side] = ("white", "black")
Options = Mapping[str, str | int]
FilePath = str | os.PathLike[str]
Json = dict[str, Any]
T = TypeVar("T")


def whole(name: str, value: SupportsIndex, least: int, most: int) -> int:
    """An argument that must be a whole number within bounds."""
    try:
        number = operator.index(value)
    except TypeError:
        raise TypeError(f"`{name}` is {value!r}: expected a whole number") from None
    if not least <= number <= most:
        raise Error(f"`{name}` is {number}: expected {least} to {most}")
    return number


def mapping(name: str, value: Mapping[str, T]) -> dict[str, T]:
    """An argument that must be a dict. `dict()` alone would read ["d8"] as {"d": "8"}."""
    if not isinstance(value, Mapping):
        raise TypeError(f"`{name}` is {value!r:.60}: expected a dict")
    return dict(value)


def string(name: str, value: str) -> str:
    """An argument that must be text."""
    if not isinstance(value, str):
        raise TypeError(f"`{name}` is {value!r:.60}: expected a str")
    return value


def tag_texts(tags: Mapping[str, object]) -> dict[str, str]:
    """PGN's tags, each as its text."""
    for name, value in mapping("tags", tags).items():
        if value is None:
            raise TypeError(f"the tag `{name}` is None: expected text or a number")
    return {name: str(value) for name, value in tags.items()}


def seed_of(seed: SupportsIndex | None) -> int:
    """Any whole number as a seed, or one by chance."""
    if seed is None:
        return random.SystemRandom().getrandbits(64)
    return operator.index(seed) % 2**64
