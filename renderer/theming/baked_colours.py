"""Maps baked colours onto a theme: greys to its neutrals, the dominant hue to its brand, and the rest kept in hue."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from packs.colour.maths import GREY, Swatch, at_luminance, over, swatch, wcag
from packs.colour.palette import ROLES
from packs.colour.recolouring import MID_LUMINANCE
from packs.curves import value_at
from packs.tokens import Mode
from renderer.css.colours import Paint
from renderer.messages import Place
from renderer.theming.hues import VIVID, is_brand_fill, is_kin, is_neutral, is_status, tone, turn
from renderer.theming.survey import Landmarks

FAINT = 2  # A ratio below which text is lost, and not merely quiet.
_CLEAR = 10  # As much of a higher ratio as lost text gets back.
READABLE = 4.6  # WCAG's 4.5, with room for rounding to 8 bits.

_Ladder = Sequence[tuple[float, str]]
"""Tokens by depth: how far a colour lies from the canvas (0) towards the ink (1)."""

_INVERSE: _Ladder = ((0.6, "muted-foreground"), (0.9, "foreground"))
_SURFACES: Mapping[Mode, _Ladder] = frozendict(
    {
        "light": ((0, "card"), (0.03, "muted"), (0.09, "secondary"), *_INVERSE),
        "dark": (
            (-0.05, "sidebar"),
            (0, "background"),
            (0.07, "card"),
            (0.17, "muted"),
            (0.27, "secondary"),
            *_INVERSE,
        ),
    }
)
_TEXTS: _Ladder = ((0.05, "primary-foreground"), (0.2, "secondary"), (0.3, "muted-foreground"), *_INVERSE)
_TINT = 0.25  # A hued colour shallower than this is a wash behind text, not a solid.
_FADE = 0.18  # A fade shallower than this stands for the canvas, as black does for a near-black one.
_INVERTED = 0.7  # A surface deeper than this has the other mode.
_DEEP = 0.2  # The tone that a dark panel in a light theme stays near, however soft the theme's ink is.
_SLOPE = 0.05  # Of tone, between the stops of a canvas.
_MOST_TURN = 45  # Degrees.
_STATUS_CHROMA = (0.72, 0.8, 0.88, 0.95, 1)
_OTHER_CHROMA = (0.3, 0.5, 0.72, 0.92, 1.1)


@dataclass(frozen=True)
class Channels:
    """Which channels of a baked colour follow the theme. The others stay as they were drawn."""

    tone: bool
    tint: bool
    brand: bool
    """The brand's own hue and chroma. A change of mode alone leaves them."""
    exact: bool
    """A client gave the brand, so a fill in it is `primary` itself."""
    lines: bool
    chroma: float | None
    """The level of the knob, for hues that the theme has no token for."""


class Palette:
    def __init__(
        self, landmarks: Landmarks, drawn: Mode, tokens: Mapping[str, str], shown: Mode, channels: Channels
    ) -> None:
        self._landmarks = landmarks
        self._canvas = swatch(landmarks.canvas)
        self._span = tone(swatch(landmarks.ink)) - tone(self._canvas) or 1
        self._brand = swatch(landmarks.brand) if landmarks.brand else None
        self._drawn, self._shown = drawn, shown
        self._tokens = tokens
        self._channels = channels
        # The label of a client's brand may be black, which white text on other fills must not follow.
        self._texts: _Ladder = ((_TEXTS[0][0], "card"), *_TEXTS[1:]) if channels.exact else _TEXTS

    def colour(self, paint: Paint, place: Place | None = None) -> Swatch:
        if paint.role is None:
            return self._token(paint.source)
        own = swatch(paint.source)
        if place == "veil" and is_neutral(own):
            return own  # What lies behind it does not follow the theme, or is dimmed in either mode.
        is_grey_canvas = self._drawn == "light" and own.rgb == self._canvas.rgb and min(own.rgb) < 0.99
        if place == "canvas" or (place == "panel" and is_grey_canvas):  # A white one may be a card.
            return self._backdrop(own, self.colour(paint))
        if place == "line":
            paint = replace(paint, role="line")
        depth = (tone(own) - tone(self._canvas)) / self._span
        if is_neutral(own) or own.rgb == self._canvas.rgb:
            if place == "fade" and abs(depth) < _FADE:
                return self._blend(own, *self._rung(((0, "background"),), 0), self._channels.tone)
            if place == "panel" and depth > _INVERTED and self._drawn != self._shown:
                return self._token("card")._replace(alpha=own.alpha)  # A dark sidebar is already right for dark mode.
            return self._neutral(paint, own, depth, outlines_field=place == "field" and self._channels.lines)
        is_companion = paint.role == "fill" and paint.source[:7] in self._landmarks.companions
        if self._brand and (is_companion or is_kin(own, self._brand)):
            return self._branded(paint, own, depth, self._brand)
        return self._hued(paint, own, depth)

    def legible(self, ink: Swatch, ground: Swatch, drawn_ratio: float, ornament: bool) -> Swatch | None:
        """The nearest readable ink, or None where this one will do. Text drawn as a watermark stays one."""
        wanted = READABLE if self._channels.tone and not ornament else min(READABLE, drawn_ratio * 0.97)
        seen = over(ink, ground)
        if wcag(seen, ground) >= wanted:
            return None
        if wcag(seen, ground) < FAINT:
            wanted = max(wanted, min(drawn_ratio, _CLEAR))
        below = ground.luminance + 0.05
        if ground.luminance > MID_LUMINANCE:
            luminance = min(below / wanted - 0.05, 0.008 if seen.luminance > ground.luminance else 1)
        else:
            luminance = max(below * wanted - 0.05, 0.96 if seen.luminance < ground.luminance else 0)
        return swatch(at_luminance(min(max(luminance, 0), 1), ink.chroma, ink.hue))

    def _neutral(self, paint: Paint, own: Swatch, depth: float, *, outlines_field: bool) -> Swatch:
        if paint.role == "fill" and self._drawn == "light" and tone(own) < 0.2 and 0.2 < own.alpha < 0.85:
            return own  # A scrim darkens what is behind it in either mode.
        strength = abs(depth) * own.alpha
        if paint.role == "line" and strength > 0.01:
            line = self._token("input" if outlines_field or strength >= 0.3 else "border")
            if self._channels.lines:
                return self._blend(own, tone(line), line.chroma, line.hue, True, line.alpha)
            return self._blend(own, tone(own), min(line.chroma, 0.15 * (1 - tone(own))), line.hue, False)
        new, chroma, hue = self._rung(self._texts if paint.role == "text" else _SURFACES[self._drawn], depth)
        if paint.role == "fill" and depth > _INVERTED and self._shown == "light":
            new = min(new, (new + _DEEP) / 2)
        # Glass that lifts a dark page looks like soot at the same opacity on a light one.
        is_glass = paint.role == "fill" and own.alpha <= 0.2 and (self._drawn, self._shown) == ("dark", "light")
        return self._blend(own, new, chroma, hue, self._channels.tone, own.alpha / 2 if is_glass else None)

    def _backdrop(self, own: Swatch, mapped: Swatch) -> Swatch:
        """The theme's canvas. A gradient keeps its slope, and a vivid one becomes a wash of its hues."""
        canvas = self._token("background")
        slope = tone(own) - tone(self._canvas)
        slope = min(max(slope, -_SLOPE), _SLOPE) if abs(slope) < _TINT else 0
        if is_neutral(own) or own.rgb == self._canvas.rgb:
            return self._blend(own, min(tone(canvas) + slope, 1), canvas.chroma, canvas.hue, self._channels.tone)
        if not self._channels.tone:
            return mapped
        new = tone(canvas) + slope if own.chroma < VIVID else (tone(canvas) + self._tone("accent")) / 2
        most = max(canvas.chroma, min(mapped.chroma / 2, VIVID))
        return swatch(
            at_luminance(min(new, 1) ** 3, most if self._channels.tint else min(own.chroma, VIVID), mapped.hue)
        )

    def _branded(self, paint: Paint, own: Swatch, depth: float, brand: Swatch) -> Swatch:
        if self._channels.exact and depth >= _TINT:
            return self._held(paint, own, brand)
        primary = self._token("primary-as-line" if self._channels.exact else "primary")
        # A grey theme's primary is its ink, which is no tone for a colour that keeps its chroma.
        is_ink = primary.chroma < 2 * GREY and not self._channels.brand
        solid = ROLES["primary"].luminance(2, self._shown) ** (1 / 3) if is_ink else tone(primary)
        middle = min(max((tone(brand) - tone(self._canvas)) / self._span, _TINT + 0.05), 0.9)
        tones = ((0, self._tone("card")), (0.1, self._tone("accent")), (middle, solid), (1, self._tone("foreground")))
        if not self._channels.brand:
            return self._blend(own, _between(tones, depth), own.chroma, own.hue, self._channels.tone)
        share = own.chroma / brand.chroma
        # A theme's primary may have little chroma to share out, and half of little is grey.
        chroma = primary.chroma * (share if depth < _TINT else share**0.5)
        if depth < _TINT:
            chroma = max(chroma, self._token("accent").chroma)  # A wash must not look greyer than the canvas.
        # The series of a chart must stay apart, and the stops of a gradient together.
        apart = turn(own.hue, brand.hue) * (2 if paint.role == "mark" else 0.5)
        lead = self._token("accent") if self._channels.exact and primary.chroma < GREY else primary
        hue = lead.hue + min(max(apart, -_MOST_TURN), _MOST_TURN)
        return self._blend(own, _between(tones, depth), chroma, hue, self._channels.tone)

    def _held(self, paint: Paint, own: Swatch, brand: Swatch) -> Swatch:
        """A solid colour of the page's brand. Other steps of its palette keep their distance from the main one."""
        shade = self._token({"fill": "primary", "text": "primary-as-text"}.get(paint.role or "", "primary-as-line"))
        if is_brand_fill(own.hex, brand.hex):
            return shade._replace(alpha=own.alpha)
        step = tone(own) - tone(brand)
        if paint.role != "fill" and self._drawn != self._shown:
            step = -step
        if not 0 <= tone(shade) + step <= 1:
            step = -step  # Black has no darker step.
        apart = min(max(turn(own.hue, brand.hue) * (2 if paint.role == "mark" else 0.5), -_MOST_TURN), _MOST_TURN)
        return swatch(at_luminance((tone(shade) + step) ** 3, shade.chroma, (shade.hue + apart) % 360, own.alpha))

    def _hued(self, paint: Paint, own: Swatch, depth: float) -> Swatch:
        level, flipped = self._channels.chroma, self._drawn != self._shown
        share = 1 if level is None else value_at(_STATUS_CHROMA if is_status(own) else _OTHER_CHROMA, level)
        new = tone(own)
        if own.alpha > 0.5 and depth < _TINT and own.chroma < 0.1 and paint.role != "text":
            new = self._rung(_SURFACES[self._drawn], max(depth, 0.03))[0]
        elif flipped and paint.role == "text":
            new = self._rung(self._texts, min(depth, 0.7))[0]
        moves = self._channels.lines if paint.role == "line" else self._channels.tone
        return self._blend(own, new, own.chroma * share, own.hue, moves)

    def _blend(
        self, own: Swatch, new_tone: float, chroma: float, hue: float, moves: bool, alpha: float | None = None
    ) -> Swatch:
        chroma, hue = (chroma, hue % 360) if self._channels.tint else (own.chroma, own.hue)
        luminance = new_tone**3 if moves else own.luminance
        return swatch(at_luminance(luminance, chroma, hue, own.alpha if alpha is None else alpha))

    def _rung(self, ladder: _Ladder, depth: float) -> tuple[float, float, float]:
        """Tone, chroma and hue at a depth."""
        colours = [(at, self._token(name)) for at, name in ladder]
        return (
            _between([(at, tone(colour)) for at, colour in colours], depth),
            _between([(at, colour.chroma) for at, colour in colours], depth),
            max(colours, key=lambda rung: rung[1].chroma)[1].hue,
        )

    def _token(self, name: str) -> Swatch:
        return swatch(self._tokens[name])

    def _tone(self, name: str) -> float:
        return tone(self._token(name))


def _between(points: Sequence[tuple[float, float]], at: float) -> float:
    for (start, low), (end, high) in pairwise(points):
        if at <= end:
            return low + (high - low) * max(at - start, 0) / (end - start)
    return points[-1][1]
