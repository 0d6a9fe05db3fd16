"""Draws pieces as the page does, each in a square of 100 by 100."""

import functools
import json
import re
from html import escape
from importlib import resources

from ._values import SIDES, Json

POWER, POWER_EDGE = "#8b3fe0", "#35106b"
LOCK = (
    f'<circle cx="17" cy="17" r="15" fill="{POWER_EDGE}" stroke="#fff" stroke-width="2"/>'
    '<path d="M12.5 16v-3a4.5 4.5 0 0 1 9 0v3" fill="none" stroke="#fff" stroke-width="2.5"/>'
    '<rect x="10" y="16" width="14" height="10" rx="2" fill="#fff"/>'
)
SUPER = (
    '<circle cx="82" cy="18" r="15" fill="#1b1d2a" stroke="#fff" stroke-width="2"/>'
    '<path d="m82 7 3.2 7.2 7.8.8-5.8 5.2 1.6 7.7-6.8-4-6.8 4 1.6-7.7L71 15l7.8-.8z" fill="#ffc933"/>'
)
SPECIAL_FORM = (
    '<circle cx="19" cy="81" r="15" fill="#b0261c" stroke="#fff" stroke-width="2"/>'
    '<path d="M11 81h16m-8-8v16" stroke="#fff" stroke-width="4"/>'
)
BLOCK = '<rect x="6" y="6" width="88" height="88" rx="10" fill="#352a21"/>'
# Gives a wall's picture a colour that is neither side's.
YELLOW = '<feColorMatrix values="1 0 0 0 0 0 .75 0 0 0 0 0 .03 0 0 0 0 0 1 0"/>'


@functools.cache
def _sheets() -> dict[str, str]:
    """By icon: the page's own SVG, with the light piece on the left and the dark on the right."""
    file = resources.files("khagan").joinpath("pieces.json")
    return dict(json.loads(file.read_bytes()))


class Artwork:
    """The pieces of one picture. `definitions` gathers what they refer to."""

    def __init__(self, info: Json, prefix: str) -> None:
        self.definitions: dict[str, str] = {}
        self._info, self._prefix = info, prefix
        self._icons = {kind["letter"]: kind["icon"] for kind in info["pieces"]}

    def piece(self, piece: Json) -> str:
        """A piece with the badges of its state."""
        shade = self._info["sides"][SIDES.index(piece["side"])]["shade"]
        letter, power = piece["letter"], piece.get("power")
        drawn = self._picture(letter, shade)
        if power and power["letter"]:
            rim = "" if power["locked"] else ' stroke-dasharray="10 7"'
            drawn = (
                f'<circle cx="50" cy="50" r="45" fill="{POWER}" stroke="{POWER_EDGE}" stroke-width="5"{rim}/>'
                f'<g transform="translate(8 8) scale(.84)">{self._picture(power["letter"], shade)}</g>'
                f'<circle cx="77" cy="77" r="22" fill="{POWER_EDGE}" stroke="#fff" stroke-width="2"/>'
                f'<g transform="translate(55 55) scale(.44)">{drawn}</g>'
            ) + (LOCK if power["locked"] else "")
        elif power:
            ring = '<circle cx="50" cy="50" r="45" fill="none" stroke="#f57600" stroke-width="5"/>'
            drawn = ring + drawn
        form = SPECIAL_FORM if letter.startswith("+") else ""
        return drawn + form + (SUPER if "hasSuper" in piece else "")

    def wall(self) -> str:
        """What moves place on squares."""
        icon = (self._info["wall"] or {}).get("icon")
        if icon not in _sheets():
            return BLOCK
        name = f"{self._prefix}yellow"
        self.definitions[name] = f'<filter id="{name}">{YELLOW}</filter>'
        return f'<g filter="url(#{name})">{self._use(icon, "light")}</g>'

    def _picture(self, letter: str, shade: str) -> str:
        icon = self._icons.get(letter)
        if icon in _sheets():
            return self._use(icon, shade)
        fill, ink = (
            ("#f7f0e0", "#2a2019") if shade == "light" else ("#2b2d35", "#f4efe4")
        )
        return (
            f'<circle cx="50" cy="50" r="36" fill="{fill}" stroke="#2a2019" stroke-width="4"/>'
            f'<text x="50" y="66" font-size="46" fill="{ink}">{escape(letter.lstrip("+"))}</text>'
        )

    def _use(self, icon: str, shade: str) -> str:
        name = self._prefix + icon
        if name not in self.definitions:
            inner = re.sub(r"</?svg[^>]*>", "", _sheets()[icon])
            inner = re.sub(r'( id="|href="#|url\(#)', rf"\g<1>{name}-", inner)
            self.definitions[name] = f'<g id="{name}">{inner}</g>'
        half = 0 if shade == "light" else 512
        return f'<svg width="100" height="100" viewBox="{half} 0 512 512"><use href="#{name}"/></svg>'
