"""Draws a position in letters."""

from string import ascii_lowercase

from ._values import Json, Side


def draw(info: Json, view: Json, bottom: Side) -> str:
    """A hidden square is `?` and a wall `#`."""
    cells = {piece["square"]: _symbol(piece) for piece in view["pieces"]}
    cells |= dict.fromkeys(info["walls"] + view.get("walls", []), " #")
    cells |= dict.fromkeys(view.get("hidden", []), " ?")
    step = 1 if bottom == "white" else -1
    files = ascii_lowercase[: info["files"]][::step]
    lines = [
        f"{rank:>2} "
        + "".join(f"{cells.get(f'{file}{rank}', ' .'):3}" for file in files)
        for rank in range(1, info["ranks"] + 1)[::-step]
    ]
    lines.append("   " + "".join(f" {file} " for file in files))
    for piece in view["pieces"]:
        if power := piece.get("power", {}).get("letter"):
            lines.append(
                f"{_symbol(piece).strip()} on {piece['square']} moves as {power}"
            )
    for side, hand in zip(info["sides"], view["hands"]):
        if hand:
            lines.append(f"In hand for {side['name']}: {' '.join(hand)}")
    return "\n".join(line.rstrip() for line in lines)


def _symbol(piece: Json) -> str:
    """Its letter as in a FEN, then `*` for a Super or `!` for a locked power."""
    letter = piece["letter"] if piece["side"] == "white" else piece["letter"].lower()
    is_locked = piece.get("power", {}).get("locked")
    return f"{letter:>2}{'*' if 'hasSuper' in piece else '!' if is_locked else ''}"
