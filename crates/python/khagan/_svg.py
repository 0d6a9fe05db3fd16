"""Draws a position as an SVG that stands alone. It has its own ground, so it suits any theme."""

import math
import re
import zlib
from collections import Counter
from collections.abc import Iterable, Iterator
from html import escape
from string import ascii_lowercase

from ._artwork import BLOCK, Artwork
from ._native import Error
from ._values import SIDES, Json, Side

SQUARE, MARGIN, HAND = 100, 34, 84
LIGHT, DARK, PLAIN, INK = "#f0dcb6", "#bd8e62", "#e3b66e", "#4a3018"
FRAME, ON_FRAME = "#4a3423", "#f6ecd6"

Arrow = str | tuple[str, str]


class Grid:
    """Where each square lies, from the top left corner of the board."""

    def __init__(self, info: Json, bottom: Side) -> None:
        step = 1 if bottom == "white" else -1
        self.files = ascii_lowercase[: info["files"]][::step]
        self.ranks = range(1, info["ranks"] + 1)[::-step]
        self.width, self.height = len(self.files) * SQUARE, len(self.ranks) * SQUARE
        self.corners = {
            f"{file}{rank}": (column * SQUARE, row * SQUARE)
            for column, file in enumerate(self.files)
            for row, rank in enumerate(self.ranks)
        }

    def middle(self, square: str) -> tuple[int, int]:
        if square not in self.corners:
            last = f"{max(self.files)}{len(self.ranks)}"
            raise Error(f"{square!r} is no square: expected a1 to {last}")
        x, y = self.corners[square]
        return x + SQUARE // 2, y + SQUARE // 2

    def tint(self, squares: Iterable[str], colour: str, opacity: float = 1) -> str:
        corners = (self.corners[square] for square in squares)
        path = "".join(f"M{x} {y}h{SQUARE}v{SQUARE}h-{SQUARE}z" for x, y in corners)
        return path and (
            f'<path d="{path}" fill="{colour}" opacity="{opacity}" shape-rendering="crispEdges"/>'
        )

    def put(self, square: str, drawing: str) -> str:
        x, y = self.corners[square]
        return f'<g transform="translate({x} {y})">{drawing}</g>'


def draw(
    info: Json, view: Json, bottom: Side, size: int, arrows: Iterable[Arrow]
) -> str:
    grid = Grid(info, bottom)
    # Pictures that a notebook puts in one document share their ids.
    artwork = Artwork(info, f"k{zlib.crc32((view['fen'] + bottom).encode()):x}-")
    walls, last = view.get("walls", []), view["lastMove"] or {}
    moved = [last[end] for end in ("from", "to") if last.get(end) in grid.corners]
    strip = HAND if info["drops"] or info["gating"] or any(view["hands"]) else 0
    body = [
        *_ground(info, grid),
        grid.tint(view.get("hidden", []), "#4d5568", 0.9),
        grid.tint(moved, "#ffd93b", 0.52),
        grid.tint(view["checks"], "#d1231a", 0.7),
        grid.tint(view["visited"][SIDES.index(view["turn"])], "#26408f", 0.35),
        *(grid.put(square, BLOCK) for square in info["walls"]),
        *(grid.put(square, artwork.wall()) for square in walls),
        *(grid.put(piece["square"], artwork.piece(piece)) for piece in view["pieces"]),
        *(_arrow(grid, *_ends(arrow)) for arrow in arrows),
        *_coordinates(grid),
    ]
    for side, hand in zip(SIDES, view["hands"]):
        top = grid.height + MARGIN if side == bottom else -MARGIN // 2 - HAND
        body += _hand(artwork, side, hand, top, grid.width) if strip else []
    left, top = -MARGIN, -MARGIN - strip
    width, height = grid.width - 2 * left, grid.height - 2 * top
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{size}" height="{round(size * height / width)}"'
        f' viewBox="{left} {top} {width} {height}" role="img" font-family="sans-serif"'
        ' font-weight="700" text-anchor="middle">'
        f"<title>{escape(info['title'])}: {escape(view['fen'])}</title>"
        "<desc>Pieces from game-icons.net, CC BY 3.0</desc>"
        f"<defs>{''.join(artwork.definitions.values())}</defs>"
        f'<rect x="{left}" y="{top}" width="{width}" height="{height}" rx="14" fill="{FRAME}"/>'
        f"{''.join(body)}</svg>"
    )


def _ground(info: Json, grid: Grid) -> Iterator[str]:
    look, width, height = info["look"], grid.width, grid.height
    is_checked = look["style"] == "checked"
    yield f'<rect width="{width}" height="{height}" fill="{LIGHT if is_checked else PLAIN}"/>'
    if is_checked:
        dark = (it for it in grid.corners if (ord(it[0]) - ord("a") + int(it[1:])) % 2)
        yield grid.tint(dark, DARK)
    inset = SQUARE // 2 if look["style"] == "lines" else 0
    if look["river"]:
        wide = SQUARE if inset or len(grid.ranks) % 2 else 14
        yield (
            f'<rect x="{inset}" y="{(height - wide) // 2}" width="{width - 2 * inset}"'
            f' height="{wide}" fill="#4a9bd1" opacity=".4"/>'
        )
    yield from (grid.tint(zone, "#7a2e0e", 0.1) for zone in look["zones"])
    yield grid.tint(look["hill"], "#ffc933", 0.35)
    lines = []
    if not is_checked:
        lines += [
            f"M{x} {inset}V{height - inset}" for x in range(inset, width + 1, SQUARE)
        ]
        lines += [
            f"M{inset} {y}H{width - inset}" for y in range(inset, height + 1, SQUARE)
        ]
    reach = SQUARE // 2 - inset
    for corners in look["palaces"]:
        xs, ys = (sorted(axis) for axis in zip(*map(grid.middle, corners)))
        x0, x1, y0, y1 = xs[0] - reach, xs[1] + reach, ys[0] - reach, ys[1] + reach
        lines.append(f"M{x0} {y0} {x1} {y1}M{x1} {y0} {x0} {y1}")
    if lines:
        yield f'<path d="{"".join(lines)}" fill="none" stroke="{INK}" stroke-width="2.5"/>'


def _coordinates(grid: Grid) -> Iterator[str]:
    yield f'<g fill="{ON_FRAME}" font-size="23">'
    for column, file in enumerate(grid.files):
        yield f'<text x="{column * SQUARE + 50}" y="{grid.height + 24}">{file}</text>'
    for row, rank in enumerate(grid.ranks):
        yield f'<text x="-{MARGIN // 2}" y="{row * SQUARE + 58}">{rank}</text>'
    yield "</g>"


def _hand(
    artwork: Artwork, side: Side, letters: list[str], top: int, width: int
) -> Iterator[str]:
    yield f'<rect y="{top}" width="{width}" height="{HAND}" rx="8" fill="{DARK}"/>'
    counts = Counter(letters)
    for place, (letter, count) in enumerate(counts.items()):
        pitch = min(HAND, width / len(counts))
        yield f'<g transform="translate({place * pitch:.0f} {top}) scale({pitch / SQUARE:.2f})">'
        yield artwork.piece({"side": side, "letter": letter})
        if count > 1:
            yield f'<circle cx="80" cy="78" r="19" fill="{FRAME}"/>'
            yield f'<text x="80" y="87" font-size="26" fill="{ON_FRAME}">{count}</text>'
        yield "</g>"


def _ends(arrow: Arrow) -> tuple[str, str]:
    if not isinstance(arrow, str):
        start, end = arrow
        return start, end
    if found := re.match(r"(?:([a-z]\d+)|\+?[A-Z]@)([a-z]\d+)", arrow):
        return found[1] or found[2], found[2]
    raise Error(f"found the arrow {arrow!r}: expected a move in UCI, or two squares")


def _arrow(grid: Grid, start: str, end: str) -> str:
    """From a square to itself, it is a ring."""
    (x, y), (end_x, end_y) = grid.middle(start), grid.middle(end)
    if start == end:
        return f'<circle cx="{x}" cy="{y}" r="44" fill="none" stroke="#15803d" stroke-width="8" opacity=".8"/>'
    shaft = round(math.hypot(end_x - x, end_y - y)) - 42
    angle = math.degrees(math.atan2(end_y - y, end_x - x))
    return (
        f'<path transform="translate({x} {y}) rotate({angle:.1f})" fill="#15803d" opacity=".8"'
        f' d="M0-8H{shaft}v-17l42 25-42 25v-17H0z"/>'
    )
