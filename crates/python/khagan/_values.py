"""The plain values that the package takes and gives, and their checks."""

import operator
import os
import random
from collections.abc import Mapping
from typing import Any, Literal, SupportsIndex

from ._native import Error

Side = Literal["white", "black"]
SIDES: tuple[Side, Side] = ("white", "black")
Options = Mapping[str, str | int]
FilePath = str | os.PathLike[str]
Json = dict[str, Any]


def whole(name: str, value: SupportsIndex, least: int, most: int) -> int:
    """An argument that must be a whole number within bounds."""
    try:
        number = operator.index(value)
    except TypeError:
        raise TypeError(f"`{name}` is {value!r}: expected a whole number") from None
    if not least <= number <= most:
        raise Error(f"`{name}` is {number}: expected {least} to {most}")
    return number


def seed_of(seed: SupportsIndex | None) -> int:
    """Any whole number as a seed, or one by chance."""
    if seed is None:
        return random.SystemRandom().getrandbits(64)
    return operator.index(seed) % 2**64
