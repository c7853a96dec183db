"""A theme as the small stylesheet that fills one bundle's slots."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from packs.colour import Swatch, over, swatch
from packs.geometry import NO_SHADOW, TAILWIND
from packs.importing.lengths import pixels
from packs.recolouring import polarity
from packs.theme import resolve
from packs.tokens import COLOURS, RADII, SHADOWS, TYPE, Base, Mode, Theme
from renderer.baked import Channels, Palette
from renderer.css.colours import spelt
from renderer.job import Look
from renderer.survey import Layer, Survey

_LAYOUT = ("spacing", "border-width", *TYPE)
_FOLLOWERS = {"radius": RADII[2:6], "font-sans": ("font-heading",), "tracking-normal": ("tracking-heading",)}
_ROUND = '[data-fu-round~="self"],[data-fu-round~="before"]::before,[data-fu-round~="after"]::after'


@dataclass(frozen=True)
class Skin:
    layout: str
    """The rules that move boxes and text."""
    paint: str
    """The rules that only change how they are drawn."""
    theme: Theme

    @property
    def css(self) -> str:
        return self.layout + self.paint


def skin_for(survey: Survey, look: Look, base: Base | None = None) -> Skin:
    """`base` is the pack or theme file that `look.base` names. With nothing asked for, the skin is empty."""
    mode = look.mode or survey.mode
    theme = resolve(over_own(base, survey.base) if base else survey.base, look.knobs, look.brand, mode)
    given = {*base.light, *base.dark} if base else set()
    moved = {*theme.moved, *given, *(name for leader in given for name in _FOLLOWERS.get(leader, ()))}
    replaces = not given.isdisjoint(COLOURS)
    if replaces or mode != survey.mode:
        moved.update(COLOURS)
    tokens = {name: value for name, value in theme.tokens.items() if name in moved}
    paint = "".join((*_shapes(tokens, survey), *_colours(tokens, survey, look, theme, replaces)))
    return Skin("".join(_layout(tokens, survey)), paint, theme)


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
    if "font-heading" in values and not survey.names_headings:
        tracking = f"letter-spacing:{values['tracking-heading']}!important" if "tracking-heading" in values else ""
        yield f"[data-fu-heading]{{font-family:{values['font-heading']}!important;{tracking}}}"


def _shapes(tokens: Mapping[str, str], survey: Survey) -> Iterator[str]:
    values = {name: tokens[name] for name in (*RADII, *SHADOWS) if name in tokens}
    if "shadow-sm" in values:
        values["shadow-none"] = NO_SHADOW
    yield _root(values, survey)
    if "radius" in values:
        yield f"{_ROUND}{{border-radius:9999px!important}}"


def _colours(tokens: Mapping[str, str], survey: Survey, look: Look, theme: Theme, replaces: bool) -> Iterator[str]:
    if tokens.keys().isdisjoint(COLOURS):
        return
    shown: Mode = polarity(theme.tokens, theme.mode)
    knobs, whole = look.knobs, replaces or shown != survey.mode
    channels = Channels(
        tone=whole or knobs.contrast is not None,
        tint=whole or knobs.chroma is not None or look.brand is not None,
        lines=whole or knobs.border is not None,
        chroma=knobs.chroma,
    )
    palette = Palette(survey.landmarks, survey.mode, theme.tokens, shown, channels)
    card = over(swatch(theme.tokens["card"]), swatch(theme.tokens["background"]))
    values = {name: tokens[name] for name in survey.undeclared if name in tokens and name in COLOURS}
    for paint in survey.paints:
        if paint.role or paint.source in tokens:
            colour = palette.colour(paint)
            values[paint.name] = spelt(colour if paint.form == "whole" else over(colour, card), paint.form)
    yield _root(values, survey)
    if whole:
        yield f":root{{color-scheme:{shown}!important}}"

    def seen(layer: Layer) -> Swatch:
        colour = palette.colour(layer.paint)
        return colour._replace(alpha=colour.alpha * layer.alpha)

    for pairing in survey.pairings:
        if ink := palette.legible(seen(pairing.ink), [seen(layer) for layer in pairing.grounds], pairing.ratio):
            yield f'[data-fu-ink="{pairing.mark}"]{{color:{ink.hex}!important}}'
