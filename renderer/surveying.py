"""Builds a survey from a bundle's variables and from where its colours were seen."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import reduce

from packs.colour import Swatch, over, swatch, wcag
from packs.errors import InputError
from packs.importing.values import plain
from packs.importing.variables import reading_of
from packs.position import estimate
from packs.recolouring import MID_LUMINANCE, polarity
from packs.tokens import COLOURS, TOKENS, Base, Mode
from renderer.css.colours import Paint
from renderer.css.rewrite import Rewriter
from renderer.hues import FAMILY, is_neutral, is_status, tone, turn
from renderer.survey import Landmarks, Layer, Pairing, Survey
from renderer.tracing import Fill, Text

CANVAS_SHARE = 0.6  # Of the viewport.
_PANEL_SHARE = 0.03  # Text on a smaller ground is on a button or a badge, and says nothing of the mode.
_BUTTON_SHARE = 0.0015
_PAGE = ("background", "card", "popover", "sidebar", "muted")
_PAPER: Mapping[Mode, str] = {"light": "#ffffff", "dark": "#0a0a0a"}
_INK: Mapping[Mode, str] = {"light": "#171717", "dark": "#fafafa"}
_UNITS = (2.5, 6)  # Pixels. Outside this, --spacing is not Tailwind's unit but some page's own padding.


def survey_of(rewriter: Rewriter, fills: Sequence[Fill], texts: Sequence[Text], body_font: str) -> Survey:
    variables = rewriter.variables
    own = {name[2:]: value for name, value in variables.values.items() if _is_token(name, variables.tokens)}
    declared = dict(reading_of(own, {}, {}).base.light)
    sight = _Sight(declared, fills, texts)
    paints = tuple(rewriter.colours.paints)
    landmarks = sight.landmarks(paints)
    base = _base(_shapes(declared, rewriter, body_font), declared, sight, landmarks)
    uses: Counter[Paint | None] = Counter()
    for layer, count in (*((it.layer, it.count) for it in fills), *((it.ink, it.count) for it in texts)):
        uses[layer.paint if layer else None] += count
    tokenised = sum(count for paint, count in uses.items() if paint and not paint.role)
    return Survey(
        base=base,
        position=estimate(base),
        mode=sight.mode,
        tokenised=tokenised / max(uses.total() - uses[None], 1),
        literals=tuple(dict.fromkeys(paint.source for paint, _ in uses.most_common() if paint and paint.role)),
        landmarks=landmarks,
        paints=paints,
        pairings=tuple(sight.pairings()),
        undeclared=tuple(name for name in TOKENS if f"--{name}" in variables.used - variables.declared),
        names_headings="--font-heading" in variables.used,
    )


def _is_token(name: str, tokens: Mapping[str, str]) -> bool:
    return name in tokens or name == "--spacing" or name.startswith("--font-")


class _Sight:
    """The page's colours as its author set them."""

    def __init__(self, declared: Mapping[str, str], fills: Sequence[Fill], texts: Sequence[Text]) -> None:
        self._declared = declared
        self._fills = [(it, it.layer, colour) for it in fills if it.layer and (colour := self._colour(it.layer))]
        self._texts = texts
        covers = [(it, colour) for it, _, colour in self._fills if it.largest >= CANVAS_SHARE and colour.alpha > 0.9]
        self._backdrop = covers[-1][0] if covers else None
        self._canvas = covers[-1][1] if covers else swatch(declared.get("background", "#ffffff"))
        votes: Counter[Mode] = Counter()
        for text, _, ground in self._on_panels():
            votes[_mode_of(ground)] += text.characters
        self.mode: Mode = votes.most_common(1)[0][0] if votes else _mode_of(self._canvas)

    def shows(self, token: str) -> bool:
        layers = (*(layer for _, layer, _ in self._fills), *(text.ink for text in self._texts))
        return any(layer and layer.paint.source == token for layer in layers)

    def landmarks(self, paints: Iterable[Paint]) -> Landmarks:
        inks: Counter[Swatch] = Counter()
        grounds: Counter[Swatch] = Counter()
        for text, ink, ground in self._on_panels():
            if _mode_of(ground) == self.mode:
                grounds[ground] += text.characters
                inks[ink] += text.characters if is_neutral(ink) else 0
        fits = _mode_of(self._canvas) == self.mode
        canvas = self._canvas if fits else next(iter(dict(grounds.most_common(1))), swatch(_PAPER[self.mode]))
        strong = [ink for ink, count in inks.items() if count and abs(tone(ink) - tone(canvas)) > 0.55]
        ink = max(strong, key=lambda ink: wcag(ink, canvas), default=swatch(_INK[self.mode]))
        backdrop = self._backdrop.layer if fits and self._backdrop and self._backdrop.count <= 3 else None
        return Landmarks(
            canvas=canvas.hex[:7], ink=ink.hex[:7], brand=self._brand(paints), backdrop=backdrop and backdrop.paint
        )

    def pairings(self) -> Iterator[Pairing]:
        for text in self._texts:
            grounds = tuple(filter(None, text.grounds))
            if text.ink and (seen := self._seen(text)) and any(it.paint.role for it in (text.ink, *grounds)):
                yield Pairing(mark=text.mark, ink=text.ink, grounds=grounds, ratio=round(wcag(*seen), 2))

    def _brand(self, paints: Iterable[Paint]) -> str | None:
        """The hue that most of the colour has. Red, amber and green count only where they fill a button."""
        primary = swatch(self._declared.get("primary", "#000000"))
        if self.shows("primary") and not is_neutral(primary):
            return primary.hex[:7]
        votes = defaultdict(float, {swatch(paint.source[:7]): 1.0 for paint in paints if paint.role})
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

        return max(candidates, key=support).hex if candidates else None

    def _on_panels(self) -> Iterator[tuple[Text, Swatch, Swatch]]:
        for text in self._texts:
            below = text.grounds[0] if text.grounds else None
            if below and text.room >= _PANEL_SHARE and (seen := self._seen(text)):
                is_page = below.paint.source in _PAGE or (below.paint.role and seen[1].chroma < 0.08)
                if is_page and text.characters:
                    yield text, *seen

    def _seen(self, text: Text) -> tuple[Swatch, Swatch] | None:
        """The opaque colours of a text and its ground."""
        colours = [self._colour(layer) if layer else None for layer in (*text.grounds, text.ink)]
        if not all(colours):
            return None
        *grounds, ink = filter(None, colours)
        ground = reduce(lambda below, top: over(top, below), grounds, self._canvas._replace(alpha=1))
        return over(ink, ground), ground

    def _colour(self, layer: Layer) -> Swatch | None:
        source = layer.paint.source if layer.paint.role else self._declared.get(layer.paint.source)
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


def _base(shapes: Mapping[str, str], declared: Mapping[str, str], sight: _Sight, landmarks: Landmarks) -> Base:
    colours: dict[Mode, dict[str, str]] = {"light": {}, "dark": {}}
    tokens = {name: value for name, value in declared.items() if name in COLOURS}
    colours[polarity(tokens, sight.mode)] = tokens
    seen = colours[sight.mode]
    for name, colour in (("background", landmarks.canvas), ("foreground", landmarks.ink), ("primary", landmarks.brand)):
        if colour and not (name in seen and sight.shows(name)):
            seen[name] = colour
    return Base(light={**shapes, **colours["light"]}, dark=colours["dark"])
