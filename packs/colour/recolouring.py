"""A base's colours under the knobs. Each knob replaces its own channel of a colour and leaves the others."""

from collections.abc import Mapping
from dataclasses import dataclass

from packs.colour.maths import GREY, Swatch, as_glaze, at_luminance, over, swatch, wcag
from packs.colour.palette import BORDER_ALPHA, ROLES
from packs.colour.surroundings import gain_beside, tint_beside
from packs.curves import value_at
from packs.knobs import Vector
from packs.tokens import Mode

MID_LUMINANCE = 0.179  # Black and white stand out equally from it.

_CHROMA_LOSS = 0.04  # More than this, and a fill looks like another colour: amber turns to brown.
_RATIO_ON_KEPT_FILL = (4.7, 6, 8, 11, 21)
_BOUNDARY_RATIO, _TEXT_RATIO = 3, 4.5
_ROUNDING = 1.025  # Room in a ratio for rounding to 8 bits.
_PAGE = ("background", "card", "popover", "sidebar", "muted")


def polarity(colours: Mapping[str, str], mode: Mode) -> Mode:
    """The mode that colours look like, whichever they were declared for."""
    if "background" not in colours or swatch(colours["background"]).alpha < 0.5:
        return mode
    return "dark" if swatch(colours["background"]).luminance < MID_LUMINANCE else "light"


def designed(name: str, knobs: Vector, brand_hue: float, mode: Mode, gain: float = 1) -> str:
    """The colour of a role at a vector that sets contrast, chroma and border."""
    role = ROLES[name]
    hue = role.hue(brand_hue, mode)
    # The room for chroma is taken at the middle level, so that contrast and border do not change it.
    chroma = role.chroma(knobs.chroma or 0, hue, role.luminance(2, mode), mode, gain)
    level = (knobs.border if role.kind == "line" else knobs.contrast) or 0
    return at_luminance(role.luminance(level, mode), chroma, hue, _alpha(name, level, mode))


def _alpha(name: str, border: float, mode: Mode) -> float:
    return value_at(BORDER_ALPHA[mode], border) if name.endswith("border") else 1.0


@dataclass(frozen=True)
class Recolouring:
    colours: Mapping[str, str]
    """The base, with a colour for every role."""
    knobs: Vector
    brand: Swatch | None
    """Only where one was asked for."""
    hue: float
    mode: Mode
    exact: bool = False
    """The brand is held, so that `chroma` has only what surrounds it to work on."""

    def moved(self) -> dict[str, str]:
        moved: dict[str, str] = {}
        for name in ROLES:  # Surfaces come before the text and lines that are solved against them.
            if colour := self._colour(name, moved):
                moved[name] = colour
        return moved

    def _colour(self, name: str, moved: Mapping[str, str]) -> str | None:
        role, own, knobs = ROLES[name], swatch(self.colours[name]), self.knobs
        level = knobs.border if role.kind == "line" else knobs.contrast
        if knobs.contrast is not None and knobs.chroma is not None and level is not None:
            return designed(name, knobs, self._hue(name), self.mode, self._gain(name))
        luminance = self._luminance(name, own, level, moved)
        alpha = own.alpha if luminance is None else _alpha(name, level or 0, self.mode)
        tint = self._tint(name, own, own.luminance if luminance is None else luminance)
        colour = None
        if luminance is not None or tint is not None:
            chroma, hue = tint or (own.chroma, own.hue)
            colour = at_luminance(own.luminance if luminance is None else luminance, chroma, hue, alpha)
        if role.kind == "line" and level is None and knobs.contrast is not None and alpha == 1:
            # An opaque line would fade into a surface that moves towards it. A see-through one keeps its strength.
            return as_glaze(swatch(colour) if colour else own, self._tinted("card"))
        return colour

    def _hue(self, name: str) -> float:
        return tint_beside(self.hue, self.mode) if self.exact and ROLES[name].kind in ("neutral", "line") else self.hue

    def _gain(self, name: str) -> float:
        return gain_beside(name, self.mode) if self.exact else 1

    def _tinted(self, name: str) -> Swatch:
        """A surface at the base's lightness."""
        own = over(swatch(self.colours[name]), swatch(self.colours["background"]))
        tint = self._tint(name, own, own.luminance)
        return swatch(at_luminance(own.luminance, *tint)) if tint else own

    def _luminance(self, name: str, own: Swatch, level: float | None, moved: Mapping[str, str]) -> float | None:
        """None where the base's stays."""
        role, fill = ROLES[name], name.removesuffix("-foreground")
        if self.brand and ROLES[fill].kind == "brand":
            # A black button cannot show a brand colour, so asking for one also asks for a tone that can.
            return role.luminance(2 if level is None else level, self.mode)
        if level is None:
            return None
        if role.kind == "chart" or name.endswith("ring"):
            return self._still_standing_out(own, _BOUNDARY_RATIO, moved)
        luminance = role.luminance(level, self.mode)
        if name == "input":
            return self._standing_out(luminance, _BOUNDARY_RATIO, moved)
        if role.kind == "line" or fill in _PAGE or name == "foreground":
            return luminance
        if fill != name:
            return self._on_fill(luminance, level, moved.get(fill, self.colours[fill]))
        if role.kind == "brand" and own.chroma < GREY:
            return ROLES["foreground"].luminance(level, self.mode)  # A grey brand is the ink of the page.
        holds = own.chroma - swatch(at_luminance(luminance, own.chroma, own.hue)).chroma < _CHROMA_LOSS
        if holds:
            return luminance
        return None if role.kind == "neutral" else self._still_standing_out(own, _TEXT_RATIO, moved)

    def _on_fill(self, luminance: float, level: float, fill: str) -> float:
        """The designed luminance of a fill's text, unless the fill kept a tone on which that cannot be read."""
        below = over(swatch(fill), swatch(self.colours["background"])).luminance + 0.05
        if max(below / (luminance + 0.05), (luminance + 0.05) / below) >= _RATIO_ON_KEPT_FILL[0]:
            return luminance
        ratio = value_at(_RATIO_ON_KEPT_FILL, level)
        return (below / ratio if below - 0.05 > MID_LUMINANCE else below * ratio) - 0.05

    def _still_standing_out(self, own: Swatch, ratio: float, moved: Mapping[str, str]) -> float | None:
        """A colour that had this ratio on the base's canvas moves just enough to have it on the new one."""
        if own.alpha < 1 or wcag(own, swatch(self.colours["background"])) < ratio:
            return None
        luminance = self._standing_out(own.luminance, ratio, moved)
        return None if luminance == own.luminance else luminance

    def _standing_out(self, luminance: float, ratio: float, moved: Mapping[str, str]) -> float:
        surfaces = [swatch(moved.get(name, self.colours[name])).luminance + 0.05 for name in ("background", "card")]
        if self.mode == "light":
            return min(luminance, min(surfaces) / (ratio * _ROUNDING) - 0.05)
        return max(luminance, max(surfaces) * ratio * _ROUNDING - 0.05)

    def _tint(self, name: str, own: Swatch, luminance: float) -> tuple[float, float] | None:
        """Chroma and hue, or None where the base's stay."""
        role = ROLES[name]
        keeps_hue = own.chroma >= GREY and (role.kind == "status" or (role.kind == "chart" and not self.brand))
        hue = own.hue if keeps_hue else role.hue(self._hue(name), self.mode)
        if self.knobs.chroma is not None:
            return role.chroma(self.knobs.chroma, hue, luminance, self.mode, self._gain(name)), hue
        if not self.brand or role.kind == "status":
            return None
        if role.kind == "brand" or name == "chart-1":
            return self.brand.chroma, hue
        if own.chroma <= 0.002 or role.kind == "chart":
            return None
        return min(own.chroma, self.brand.chroma), hue  # A grey brand takes the tint out.
