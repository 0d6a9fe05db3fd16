"""Positions as NumPy arrays and moves as numbers. It needs the extra `khagan[learn]`."""

import operator
from collections.abc import Iterable
from typing import Any, SupportsIndex

try:
    import numpy as np
    from numpy.typing import NDArray
except ModuleNotFoundError as error:
    raise ModuleNotFoundError("khagan.learn needs NumPy: pip install numpy") from error

from . import _native
from ._game import Game
from ._native import MoveError
from ._values import FilePath, Options, Side
from ._variant import VariantLike, resolve

__all__ = ["Encoding", "TrainingSet"]


class Encoding:
    """A game's planes and its numbering of moves, which are fixed for a variant and its options.

    Both are as White sees the board, whoever is to move, as the two armies may differ.
    """

    planes: tuple[str, ...]
    """Each plane's name, such as `P`, `n`, `T=N!`, `Q in hand` or `castling`."""
    highs: tuple[int, ...]
    """Each plane's highest value: 1 if it marks squares, 255 if it is filled with a count."""
    shape: tuple[int, int, int]
    """Planes, ranks and files. `[:, 0, 0]` is a1."""
    move_count: int
    """Every move's number is below this."""

    def __init__(self, variant: VariantLike, options: Options | None = None) -> None:
        self._variant = resolve(variant)
        self._rules = self._variant._rules(options)
        self._planes = _native.Planes(self._rules)
        self.planes, self.highs = zip(*self._planes.legend)
        self.shape = len(self.planes), self._planes.ranks, self._planes.files
        self.move_count = self._rules.move_count

    def observe(
        self, game: Game, side: Side | None = None, *, see_all: bool = False
    ) -> NDArray[np.uint8]:
        """The position, as far as a side may see it. By default, that is the side to move."""
        drawn = self._planes.draw(game, None if see_all else side or game.turn)
        return np.frombuffer(drawn, np.uint8).reshape(self.shape)

    def legal(self, game: Game) -> NDArray[np.intp]:
        """The numbers of `game.legal_moves()`, in the same order."""
        self._planes.check(game)
        return np.array(game._legal_numbers(), np.intp)

    def mask(self, game: Game) -> NDArray[np.int8]:
        """1 at the number of each legal move, and else 0."""
        mask = np.zeros(self.move_count, np.int8)
        mask[self.legal(game)] = 1
        return mask

    def number(self, move: str) -> int:
        """The number of a move in UCI, as `legal_moves()` writes it."""
        number = self._rules.number_of(move)
        if number is None:
            raise MoveError(
                f"{move!r} is not the UCI of any move in {self._variant.id}"
            )
        return number

    def move(self, number: SupportsIndex) -> str:
        """The UCI of a move's number."""
        number = operator.index(number)
        move = self._rules.move_of(number) if 0 <= number < self.move_count else None
        if move is None:
            last = self.move_count - 1
            raise MoveError(f"no move has the number {number}: expected 0 to {last}")
        return move

    def __reduce__(self) -> tuple[Any, ...]:
        return Encoding, (self._variant, self._rules.options)

    def __repr__(self) -> str:
        return f"<khagan.learn.Encoding {self._variant.id}: {self.shape}, {self.move_count} moves>"


class TrainingSet:
    """The positions in a folder of `khagan train`, the oldest first, and their targets.

    A target is the points that the side to move can expect, from 0 to 1. A run stores pieces,
    hands, counts of checks and the side to move, so the other planes are zero. The positions stay
    packed until they are asked for, and it can serve as a PyTorch dataset.
    """

    encoding: Encoding

    def __init__(
        self, folder: FilePath, variant: VariantLike, options: Options | None = None
    ) -> None:
        self._folder, self.encoding = folder, Encoding(variant, options)
        self._samples = _native.Samples(folder, self.encoding._planes)

    def __len__(self) -> int:
        return len(self._samples)

    def __getitem__(self, index: SupportsIndex) -> tuple[NDArray[np.uint8], np.float32]:
        planes, targets = self.batch([index])
        return planes[0], targets[0]

    def batch(
        self, indices: Iterable[SupportsIndex]
    ) -> tuple[NDArray[np.uint8], NDArray[np.float32]]:
        """Some positions' planes in one array, and their targets in another."""
        places = range(len(self))
        try:
            chosen = [places[index] for index in indices]
        except IndexError:
            raise IndexError(f"there are only {len(self)} positions") from None
        drawn, targets = self._samples.take(chosen)
        planes = np.frombuffer(drawn, np.uint8).reshape(
            len(chosen), *self.encoding.shape
        )
        return planes, np.array(targets, np.float32)

    def __reduce__(self) -> tuple[Any, ...]:
        encoding = self.encoding
        return TrainingSet, (self._folder, encoding._variant, encoding._rules.options)

    def __repr__(self) -> str:
        return f"<khagan.learn.TrainingSet of {len(self)} positions>"
