"""Builds a survey from a bundle's variables and from where its colours were seen."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import reduce

from core.errors import InputError
from packs.colour.maths import Swatch, at_luminance, over, swatch, wcag
from packs.colour.recolouring import MID_LUMINANCE, polarity
from packs.parsing.values import plain
from packs.parsing.variables import reading_of
from packs.theme.mends import SHADED
from packs.theme.position import estimate
from packs.tokens import COLOURS, TOKENS, Base, Mode
from renderer.css.colours import Paint, read_colour
from renderer.css.rewrite import Rewriter
from renderer.theming.hues import FAMILY, VIVID, is_brand_fill, is_kin, is_neutral, is_status, tone, turn
from renderer.theming.survey import Landmarks, Layer, Pairing, Survey
from renderer.theming.tracing import Text, Trace

_GHOST = 0.3  # Text with less opacity is not meant to be read.
_PANEL_SHARE = 0.03  # Text on a smaller ground is on a button or a badge, and says nothing of the mode.
_CARD_LIFT = 0.06  # Of tone.
_BUTTON_SHARE = 0.0015
_PAGE = ("background", "card", "popover", "sidebar", "muted")
_PAPER: Mapping[Mode, str] = frozendict({"light": "#ffffff", "dark": "#0a0a0a"})
_INK: Mapping[Mode, str] = frozendict({"light": "#171717", "dark": "#fafafa"})
# As Bootstrap, MUI, Mantine and daisyUI 4 name it.
_KIT_PRIMARY = re.compile(r"--(?:bs-primary|[\w-]+-palette-primary-main|mantine-primary-color-filled|p)")
_UNITS = (2.5, 6)  # Pixels. Outside this, --spacing is not Tailwind's unit but some page's own padding.


def survey_of(rewriter: Rewriter, trace: Trace, body_font: str) -> Survey:
    variables = rewriter.variables
    own = {name[2:]: value for name, value in variables.values.items() if _is_token(name, variables.tokens)}
    declared = dict(reading_of(own, {}, {}).base.light)
    inverses = rewriter.colours.inverses
    sight = _Sight(declared, inverses, trace)
    paints = tuple(rewriter.colours.paints)
    landmarks = sight.landmarks(paints, _named_brand(variables.values))
    base = _base(_shapes(declared, rewriter, body_font), (declared, inverses), sight, landmarks)
    uses: Counter[Paint | None] = Counter()
    for layer, count in (*((it.layer, it.count) for it in trace.fills), *((it.ink, it.count) for it in trace.texts)):
        uses[layer.paint if layer else None] += count
    tokenised = sum(count for paint, count in uses.items() if paint and not paint.role)
    pairings = tuple(sight.pairings())
    return Survey(
        base=base,
        position=estimate(base, sight.mode),
        mode=sight.mode,
        tokenised=tokenised / max(uses.total() - uses[None], 1),
        literals=tuple(dict.fromkeys(paint.source for paint, _ in uses.most_common() if paint and paint.role)),
        landmarks=landmarks,
        paints=paints,
        placed=tuple(sight.placed(paints)),
        pairings=tuple(it for it in pairings if it.is_baked),
        token_pairings=tuple(it for it in pairings if it.shown_ratio and not it.is_baked),
        doubtful=any(text.doubtful for text in trace.texts),
        inverse=polarity(inverses, sight.mode) if inverses else None,
        drops=tuple(sorted(rewriter.shapes.drops)),
        brand_fills=tuple(
            selector for source, selector in rewriter.shades.fills if is_brand_fill(source, landmarks.brand)
        ),
        undeclared=tuple(name for name in TOKENS if f"--{name}" in variables.used - variables.declared),
        names_headings="--font-heading" in variables.used,
    )


def _named_brand(values: Mapping[str, str]) -> Swatch | None:
    """The colour that a UI kit says is its primary one."""
    read = (read_colour(value) for name, value in values.items() if _KIT_PRIMARY.fullmatch(name))
    return next((it[0] for it in read if it and it[0].chroma >= VIVID), None)


def _is_token(name: str, tokens: Mapping[str, str]) -> bool:
    return name in tokens or name == "--spacing" or name.startswith("--font-")


class _Sight:
    """The page's colours as its author set them."""

    def __init__(self, declared: Mapping[str, str], inverses: Mapping[str, str], trace: Trace) -> None:
        self._declared, self._inverses = declared, inverses
        self._trace = trace
        self._fills = [(it, it.layer, colour) for it in trace.fills if it.layer and (colour := self._colour(it.layer))]
        self._canvas = swatch(declared.get("background", "#ffffff"))._replace(alpha=1)
        self._canvas = self._ground(trace.canvas) or self._canvas
        votes: Counter[Mode] = Counter()
        for text, ink, ground in self._on_panels():
            # A vivid ground is neither light nor dark, so the text on it tells.
            is_dark = ink.luminance > ground.luminance if ground.chroma >= VIVID else _mode_of(ground) == "dark"
            votes["dark" if is_dark else "light"] += text.characters
        self.mode: Mode = votes.most_common(1)[0][0] if votes else _mode_of(self._canvas)

    def shows(self, token: str) -> bool:
        layers = (*(layer for _, layer, _ in self._fills), *(text.ink for text in self._trace.texts))
        return any(layer and SHADED.get(layer.paint.source, layer.paint.source) == token for layer in layers)

    def landmarks(self, paints: Iterable[Paint], named_brand: Swatch | None) -> Landmarks:
        inks: Counter[Swatch] = Counter()
        grounds: Counter[Swatch] = Counter()
        for text, ink, ground in self._on_panels():
            if _mode_of(ground) == self.mode and ground.chroma < VIVID:
                grounds[ground] += text.characters
                inks[ink] += text.characters if is_neutral(ink) else 0
        fits = _mode_of(self._canvas) == self.mode and self._canvas.chroma < VIVID
        canvas = self._canvas if fits else next(iter(dict(grounds.most_common(1))), swatch(_PAPER[self.mode]))
        if not fits and grounds and self.mode == "dark":
            # A dark card alone on a light page is a card, and the canvas that it lacks would be darker.
            canvas = swatch(at_luminance(max(tone(canvas) - _CARD_LIFT, 0) ** 3, canvas.chroma, canvas.hue))
        strong = [ink for ink, count in inks.items() if count and abs(tone(ink) - tone(canvas)) > 0.55]
        ink = max(strong, key=lambda ink: wcag(ink, canvas), default=swatch(_INK[self.mode]))
        brand = self._brand(paints, named_brand)
        companions = self._companions(swatch(brand)) if brand else ()
        return Landmarks(canvas=canvas.hex[:7], ink=ink.hex[:7], brand=brand, companions=companions)

    def placed(self, paints: Iterable[Paint]) -> Iterable[Layer]:
        layers = [layer for _, layer, _ in self._fills if layer.place and layer.paint.role]
        if any(layer.place == "veil" for layer in layers):  # Glass on a picture keeps the colour of its outline too.
            layers += [Layer(paint=paint, alpha=1, place="veil") for paint in paints if paint.role == "line"]
        return dict.fromkeys(layer.model_copy(update={"alpha": 1}) for layer in layers)

    def pairings(self) -> Iterator[Pairing]:
        for text in self._trace.texts:
            grounds = tuple(filter(None, text.grounds))
            if not (text.ink and (seen := self._seen(text))):
                continue
            ratio = round(wcag(*seen), 2)
            is_faint = text.ornament or (self._colour(text.ink) or seen[0]).alpha < _GHOST
            yield Pairing(
                mark=text.mark,
                part=text.part,
                ink=text.ink,
                grounds=grounds,
                ratio=None if text.pictured else ratio,
                ornament=is_faint and ratio <= 2,
                opacity=text.opacity,
                shown_ratio=round(wcag(over(*seen, text.opacity), seen[1]), 2) if text.characters else 0,
                picture=text.picture,
            )

    def _brand(self, paints: Iterable[Paint], named: Swatch | None) -> str | None:
        """The hue that most of the colour has. Red, amber and green count only where they fill a button."""
        primary = swatch(self._declared.get("primary", "#000000"))
        if self.shows("primary") and not is_neutral(primary):
            return primary.hex[:7]
        votes = defaultdict(float, {swatch(paint.source[:7]): 1.0 for paint in paints if paint.role})
        if named and any(not is_neutral(it) and is_kin(it, named) for it in votes):
            return named.hex[:7]
        solid = set()
        for fill, layer, colour in self._fills:
            if layer.paint.role and colour.alpha > 0.8 and colour.chroma > 0.08:
                votes[swatch(colour.hex[:7])] += min(fill.count, 4) + min(fill.largest / _BUTTON_SHARE, 6)
                if fill.largest >= _BUTTON_SHARE and not self.shows("primary"):
                    solid.add(swatch(colour.hex[:7]))
        hued = [it for it in votes if it.chroma > 0.08 and 0.35 < it.lightness < 0.85]
        candidates = [it for it in hued if it in solid or not is_status(it)]

        def support(colour: Swatch) -> float:
            return votes[colour] + sum(votes[it] for it in hued if abs(turn(it.hue, colour.hue)) < FAMILY)

        if not candidates:
            return None
        hue = max(candidates, key=support).hue
        family = (it for it in candidates if abs(turn(it.hue, hue)) < FAMILY)
        return max(family, key=lambda it: votes[it] * it.chroma**2).hex

    def _companions(self, brand: Swatch) -> tuple[str, ...]:
        found: set[str] = set()
        for stops in self._trace.blends:
            colours = [swatch(it.paint.source[:7]) for it in stops if it and it.paint.role]
            hued = [it for it in colours if not is_neutral(it)]
            if any(abs(turn(it.hue, brand.hue)) < FAMILY for it in hued):
                found.update(it.hex for it in hued)
        return tuple(sorted(found - {layer.paint.source[:7] for fill, layer, _ in self._fills if fill.flat}))

    def _on_panels(self) -> Iterator[tuple[Text, Swatch, Swatch]]:
        for text in self._trace.texts:
            below = text.grounds[0] if text.grounds else None
            if below and text.characters and text.room >= _PANEL_SHARE and (seen := self._seen(text)):
                is_baked_page = below.paint.role and (seen[1].chroma < VIVID or below.place == "canvas")
                if below.paint.source in _PAGE or is_baked_page:
                    yield text, *seen

    def _seen(self, text: Text) -> tuple[Swatch, Swatch] | None:
        """The opaque colours of a text and its ground."""
        ink, ground = text.ink and self._colour(text.ink), self._ground(text.grounds)
        return (over(ink, ground), ground) if ink and ground else None

    def _ground(self, layers: Sequence[Layer | None]) -> Swatch | None:
        colours = [self._colour(layer) if layer else None for layer in layers]
        if not all(colours):
            return None
        return reduce(lambda below, top: over(top, below), filter(None, colours), self._canvas)

    def _colour(self, layer: Layer) -> Swatch | None:
        paint = layer.paint
        tokens = self._inverses if paint.inverse else self._declared
        source = paint.source if paint.role else tokens.get(SHADED.get(paint.source, paint.source))
        return swatch(source)._replace(alpha=swatch(source).alpha * layer.alpha) if source else None


def _mode_of(ground: Swatch) -> Mode:
    return "dark" if ground.luminance < MID_LUMINANCE else "light"


def _shapes(declared: Mapping[str, str], rewriter: Rewriter, body_font: str) -> dict[str, str]:
    """Tokens other than colours. Where the bundle sets none, its commonest literal stands in."""
    shapes = {name: value for name, value in declared.items() if name not in COLOURS}
    if not _UNITS[0] <= (rewriter.variables.size(shapes.get("spacing", "")) or 0) <= _UNITS[1]:
        shapes.pop("spacing", None)
    corners = (size for size, _ in rewriter.shapes.radii.most_common() if 2 < size < 48)
    shapes.setdefault("radius", f"{next(corners, 0):g}px")
    widths = (size for size, _ in rewriter.shapes.widths.most_common())
    shapes.setdefault("border-width", f"{max(int(next(widths, 1)), 1)}px")
    with suppress(InputError):
        shapes["font-sans"] = plain("font-sans", body_font)
    return shapes


def _base(shapes: Mapping[str, str], sets: Iterable[Mapping[str, str]], sight: _Sight, landmarks: Landmarks) -> Base:
    colours: dict[Mode, dict[str, str]] = {"light": {}, "dark": {}}
    for declared in sets:
        tokens = {name: value for name, value in declared.items() if name in COLOURS}
        colours[polarity(tokens, sight.mode)] |= tokens
    seen = colours[sight.mode]
    for name, colour in (("background", landmarks.canvas), ("foreground", landmarks.ink), ("primary", landmarks.brand)):
        if colour and not (name in seen and sight.shows(name)):
            seen[name] = colour
    return Base(light={**shapes, **colours["light"]}, dark=colours["dark"])
