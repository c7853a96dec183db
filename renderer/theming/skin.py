"""A theme as the small stylesheet that fills one bundle's slots."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property, reduce
from itertools import zip_longest

from packs.colour.maths import Swatch, at_luminance, over, swatch, wcag
from packs.colour.palette import ROLES
from packs.colour.recolouring import polarity
from packs.geometry import NO_SHADOW, TAILWIND
from packs.parsing.lengths import pixels
from packs.theme.resolving import resolve
from packs.tokens import COLOURS, RADII, SHADOWS, TYPE, Base, Mode, Theme
from renderer.css.colours import Paint, spelt
from renderer.css.shapes import as_filter
from renderer.job import Look
from renderer.measure.text_contrast import is_lost
from renderer.messages import Place
from renderer.theming.baked_colours import FAINT, Channels, Palette
from renderer.theming.corners import OVERRULING, corner_rules
from renderer.theming.mending import mend_rules, shades_in_use, with_shades
from renderer.theming.survey import Layer, Pairing, Survey

_LAYOUT = ("spacing", "border-width", *TYPE)
_FOLLOWERS = frozendict(
    {"radius": RADII[2:6], "font-sans": ("font-heading",), "tracking-normal": ("tracking-heading",)}
)
_INKS = frozendict(fill="fill", letters="-webkit-text-fill-color")
_PICTURE_INK = "FOURUP-INK"  # As page/theming/svg-pictures.js has it.
_MARGIN = 0.9  # Of a ratio that is worked out, for what the pixels may make of it.
_ICON = '[data-fu-icon~="self"],[data-fu-icon~="before"]::before,[data-fu-icon~="after"]::after'
_FOREIGN_FRAME = 'iframe:not([srcdoc]):is([src*="//"],[src^="data:"])'
_ROUND = '[data-fu-round~="self"],[data-fu-round~="before"]::before,[data-fu-round~="after"]::after'


@dataclass(frozen=True)
class Skin:
    layout: str
    """The rules that move boxes and text."""
    shapes: str
    """The rules for their corners and shadows."""
    colours: str
    theme: Theme
    is_doubtful: bool = False
    """It may have made some text unreadable, which only the pixels can tell."""

    @property
    def paint(self) -> str:
        """The rules that move nothing."""
        return self.shapes + self.colours

    @property
    def css(self) -> str:
        return self.layout + self.paint


def skin_for(survey: Survey, look: Look, base: Base | None = None) -> Skin:
    """`base` is the pack or theme file that `look.base` names. With nothing asked for, the skin is empty."""
    mode = look.mode or survey.mode
    amended = over_own(base, survey.base) if base else survey.base
    theme = resolve(amended, look.knobs, look.held, mode)
    given = {*base.light, *base.dark} if base else set()
    moved = {*theme.moved, *given, *(name for leader in given for name in _FOLLOWERS.get(leader, ()))}
    replaces = not given.isdisjoint(COLOURS)
    if replaces or mode != survey.mode:
        moved.update(COLOURS)
    tokens = {name: value for name, value in theme.tokens.items() if name in moved}
    layout, shapes = "".join(_layout(tokens, survey)), "".join(_shapes(tokens, survey))
    if tokens.keys().isdisjoint(COLOURS):
        return Skin(layout, shapes, "", theme)
    painter = _Painter(survey, look, amended, theme, replaces)
    return Skin(layout, shapes, "".join(painter.rules(tokens)), theme, survey.doubtful or painter.loses_text())


def over_own(base: Base, own: Base) -> Base:
    """A theme with no canvas, such as a registry item that sets only the primary colour, amends the bundle's."""
    if "background" in {**base.light, **base.dark}:
        return base
    return Base(light={**own.light, **base.light}, dark={**own.dark, **base.dark})


def _root(values: Mapping[str, str], survey: Survey) -> str:
    slots = [f"--fu-{name}:{value}" for name, value in values.items()]
    slots += [f"--{name}:{values[name]}" for name in survey.undeclared if name in values]
    return f":root{{{';'.join(slots)}}}" if slots else ""


def _layout(tokens: Mapping[str, str], survey: Survey) -> Iterator[str]:
    values = {name: tokens[name] for name in _LAYOUT if name in tokens}
    own = {**TAILWIND, **survey.base.light}
    if "spacing" in values:
        values["space"] = f"{pixels(values['spacing']) / pixels(own['spacing']):.4g}"
    if "border-width" in values:
        values["line"] = f"{pixels(values['border-width']) - pixels(own['border-width']):g}px"
    yield _root(values, survey)
    if "tracking-normal" in values:
        yield f"{_ICON}{{letter-spacing:normal!important}}"  # Spaced letters form no ligature.
    if "font-heading" in values and not survey.names_headings:
        tracking = f"letter-spacing:{values['tracking-heading']}!important" if "tracking-heading" in values else ""
        yield f"[data-fu-heading]{{font-family:{values['font-heading']}!important;{tracking}}}"


def _shapes(tokens: Mapping[str, str], survey: Survey) -> Iterator[str]:
    values = {name: tokens[name] for name in (*RADII, *SHADOWS) if name in tokens}
    if "shadow-sm" in values:
        values["shadow-none"] = NO_SHADOW
    values |= {f"drop-{name}": as_filter(values[name]) for name in survey.drops if name in values}
    yield _root(values, survey)
    if "radius" in values:
        yield f"{_ROUND}{{border-radius:9999px!important}}"
        yield from corner_rules(values)


class _Painter:
    """The colour of each slot, and the rules that set them."""

    def __init__(self, survey: Survey, look: Look, base: Base, theme: Theme, replaces: bool) -> None:
        self._survey, self._theme = survey, theme
        self._shown: Mode = polarity(theme.tokens, theme.mode)
        knobs = look.knobs
        self._whole = replaces or self._shown != survey.mode
        branded = replaces or knobs.chroma is not None or look.brand is not None
        self._channels = Channels(
            tone=self._whole or knobs.contrast is not None,
            tint=self._whole or branded,
            brand=branded,
            exact=look.brand is not None and look.exact_brand,
            lines=self._whole or knobs.border is not None,
            chroma=knobs.chroma,
        )
        self._shades = shades_in_use(theme, self._channels)
        self._tokens = with_shades(theme, self._channels)
        self._palette = Palette(survey.landmarks, survey.mode, self._tokens, self._shown, self._channels)
        self._card = over(swatch(theme.tokens["card"]), swatch(theme.tokens["background"]))
        # Bare channels hold no opacity, so a line is laid over a card first: one that does not move with contrast.
        self._under_lines = self._card
        if knobs.contrast is not None:
            middle = ROLES["card"].luminance(2, self._shown)
            self._under_lines = swatch(at_luminance(middle, self._card.chroma, self._card.hue))
        # A dark band stays dark in a light page. Where the whole page is such a band, it is the page.
        self._band = self._tokens
        if survey.inverse and survey.inverse != survey.mode:
            self._band = with_shades(resolve(base, knobs, look.held, survey.inverse), self._channels)

    def rules(self, tokens: Mapping[str, str]) -> Iterator[str]:
        survey, tokens = self._survey, {**tokens, **self._shades}
        values = {name: tokens[name] for name in survey.undeclared if name in tokens and name in COLOURS}
        values |= {it.name: self._spelt(it) for it in survey.paints if it.role or it.source in tokens}
        if self._channels.tone:
            values["native-field"] = self._card.hex
        if self._channels.brand:
            values["native-accent"] = self._theme.tokens["primary"]
        yield _root(values, survey)
        if self._whole:
            yield f":root{{color-scheme:{self._shown}!important}}"
            yield f"{_FOREIGN_FRAME}{{color-scheme:{survey.mode}}}"  # In another scheme than its own it turns opaque.
        yield from mend_rules(survey, self._tokens if self._channels.tone else self._shades, self._shown)
        yield from self._places()
        for pairing, ink in zip(survey.pairings, self._inks, strict=True):
            if picture := pairing.picture:
                colour = (ink or self._seen(pairing.ink)).hex[:7]
                value = picture["value"].replace(_PICTURE_INK, f"%23{colour[1:]}")
                if colour != pairing.ink.paint.source:
                    selector = f'[data-fu-ink~="{pairing.mark}"]{OVERRULING}{pairing.part}'
                    yield f"{selector}{{{picture['name']}:{value}!important}}"
            elif ink:
                part, name = ("", _INKS[pairing.part]) if pairing.part in _INKS else (pairing.part, "color")
                yield f'[data-fu-ink~="{pairing.mark}"]{OVERRULING}{part}{{{name}:{ink.hex}!important}}'

    def loses_text(self) -> bool:
        """Whether some text works out as unreadable even so, as a translucent one or an odd pair of tokens may."""
        survey = self._survey
        for pairing, ink in zip_longest((*survey.pairings, *survey.token_pairings), self._inks):
            ground = self._ground(pairing)
            ratio = wcag(over(ink or self._seen(pairing.ink), ground, pairing.opacity), ground)
            if is_lost(ratio * _MARGIN, pairing.shown_ratio):
                return True
        return False

    @cached_property
    def _inks(self) -> list[Swatch | None]:
        return [self._ink(pairing) for pairing in self._survey.pairings]

    def _ground(self, pairing: Pairing) -> Swatch:
        grounds = [self._seen(layer) for layer in pairing.grounds]
        return reduce(lambda below, top: over(top, below), grounds, swatch(self._theme.tokens["background"]))

    def _places(self) -> Iterator[str]:
        """An element's place gives it its own values of some slots. Its children have the usual ones again."""
        slots: dict[str, dict[Paint, str]] = defaultdict(dict)
        for layer in self._survey.placed:
            own, usual = self._spelt(layer.paint, layer.place), self._spelt(layer.paint)
            if own != usual:
                slots[f'[data-fu-place="{layer.place}"]'][layer.paint] = own
                slots[":where([data-fu-place])>*"][layer.paint] = usual
        for paint in self._survey.paints:
            if paint.role == "line" and (own := self._spelt(paint, "field")) != self._spelt(paint):
                slots["[data-fu-field]"][paint] = own
        for selector, values in slots.items():
            yield f"{selector}{{{';'.join(f'--fu-{paint.name}:{value}' for paint, value in values.items())}}}"

    def _ink(self, pairing: Pairing) -> Swatch | None:
        """The colour that a text needs in place of its slot's, if any."""
        ink = pairing.ink
        is_gradient = pairing.part == "letters"
        if pairing.ratio is None:
            return None if is_gradient else self._seen(ink.model_copy(update={"place": "veil"}))
        ground = self._ground(pairing)
        if is_gradient and wcag(over(self._seen(ink), ground), ground) >= FAINT:
            return None  # One flat colour in place of a gradient is a last resort.
        return self._palette.legible(self._seen(ink), ground, pairing.ratio, pairing.ornament)

    def _seen(self, layer: Layer) -> Swatch:
        colour = self._colour(layer.paint, layer.place)
        return colour._replace(alpha=colour.alpha * layer.alpha)

    def _spelt(self, paint: Paint, place: Place | None = None) -> str:
        colour = self._colour(paint, place)
        return spelt(colour if paint.form == "whole" else over(colour, self._under_lines), paint.form)

    def _colour(self, paint: Paint, place: Place | None) -> Swatch:
        return swatch(self._band[paint.source]) if paint.inverse else self._palette.colour(paint, place)
