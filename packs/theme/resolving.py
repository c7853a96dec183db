"""From a base, a knob vector, the held brand colour and font, and a mode to a value for every token."""

from collections.abc import Mapping
from functools import lru_cache

from core.errors import InputError
from packs import geometry
from packs.colour.brand import brand_colours, fill_of
from packs.colour.maths import GREY, Swatch, swatch, wcag
from packs.colour.palette import HOUSE_BRAND
from packs.colour.recolouring import MID_LUMINANCE, Recolouring, designed, polarity
from packs.colour.surroundings import charts_beside
from packs.fonts import TYPE_SYSTEMS
from packs.fonts.choice import held_tokens
from packs.held import Held
from packs.knobs import Vector
from packs.theme.position import brand_of, colours_of, estimate
from packs.tokens import COLOURS, TOKENS, Base, Mode, Theme

type _Items = tuple[tuple[str, str], ...]

# A role that a base leaves out borrows from one that it has, in this order, before it is designed afresh.
_BORROWS = frozendict(
    {
        "card": "background",
        "popover": "card",
        "sidebar": "card",
        "card-foreground": "foreground",
        "popover-foreground": "card-foreground",
        "sidebar-foreground": "card-foreground",
        "sidebar-primary": "primary",
        "sidebar-primary-foreground": "primary-foreground",
        "sidebar-accent": "accent",
        "sidebar-accent-foreground": "accent-foreground",
        "sidebar-border": "border",
        "sidebar-ring": "ring",
    }
)


def resolve(base: Base, knobs: Vector, held: Held | None, mode: Mode) -> Theme:
    """An unset knob leaves the base alone. With all seven set, the base gives only the default brand hue."""
    return _resolve(tuple(base.light.items()), tuple(base.dark.items()), knobs, held or Held(), mode)


def brand_swatch(brand: str) -> Swatch:
    try:
        return swatch(brand)
    except InputError as error:
        raise InputError(f"The brand {error}", field="brand") from None


def hue_of(brand: str) -> float:
    """The hue that a brand colour gives to a theme. A grey has none, and gives the house hue."""
    colour = brand_swatch(brand)
    return (colour if colour.chroma >= GREY else swatch(HOUSE_BRAND)).hue


@lru_cache(maxsize=1024)
def _resolve(light: _Items, dark: _Items, knobs: Vector, held: Held, mode: Mode) -> Theme:
    own, _ = _completed(light, dark, mode)
    colours, looks = _recoloured(light, dark, (knobs.contrast, knobs.chroma, knobs.border), held, mode)
    moved = dict(colours)
    if knobs.radius is not None:
        moved |= geometry.radii(knobs.radius)
    if knobs.shadow is not None:
        moved |= geometry.shadows(knobs.shadow, looks)
    if knobs.border is not None:
        moved |= geometry.border_width(knobs.border)
    if knobs.density is not None:
        moved |= geometry.spacing(knobs.density)
    if knobs.typography is not None:
        moved |= TYPE_SYSTEMS[int(knobs.typography)].tokens()
    if held.font:
        moved |= held_tokens(held.font)
    tokens = {name: moved.get(name) or own[name] for name in TOKENS}
    return Theme(mode, frozendict(tokens), frozenset(moved))


@lru_cache(maxsize=1024)
def _recoloured(
    light: _Items, dark: _Items, levels: tuple[float | None, ...], held: Held, mode: Mode
) -> tuple[Mapping[str, str], Mode]:
    """The colours that move, and the mode that they look like. They cost the most, and three knobs settle them."""
    own, own_hue = _completed(light, dark, mode)
    knobs = Vector(contrast=levels[0], chroma=levels[1], border=levels[2])
    looks = mode if knobs.contrast is not None else polarity(own, mode)
    brand, hue = (None, own_hue) if held.brand is None else (brand_swatch(held.brand), hue_of(held.brand))
    if brand is None or not held.exact_brand:
        return Recolouring(own, knobs, brand, hue, looks).moved(), looks
    # A base that has the colour already, such as a pack that was made in it, needs nothing turned towards it.
    is_new = swatch(own["primary"]) != fill_of(brand, looks).colour
    moved = Recolouring(own, knobs, brand if is_new else None, hue, looks, exact=True).moved()
    if knobs.contrast is not None and knobs.chroma is not None:
        moved |= charts_beside(fill_of(brand, looks).colour, hue, knobs.chroma, looks)
    return moved | brand_colours(brand, {**own, **moved}, looks), looks


@lru_cache(maxsize=256)
def _completed(light: _Items, dark: _Items, mode: Mode) -> tuple[Mapping[str, str], float]:
    """The base with a value for every token, and its brand hue."""
    base = Base.model_construct(light=dict(light), dark=dict(dark))
    hue = hue_of(brand_of(base))
    return _shapes_and_type(base, mode) | _colours(base, hue, mode), hue


def _shapes_and_type(base: Base, mode: Mode) -> dict[str, str]:
    own = {**base.light, **base.dark} if mode == "dark" else {**base.dark, **base.light}
    defaults = geometry.TAILWIND | dict(TYPE_SYSTEMS[0].tokens()) | {"tracking-normal": "0em"}
    known = defaults | own
    derived = {"font-heading": known["font-sans"], "tracking-heading": known["tracking-normal"]}
    return {**defaults, **geometry.radii_around(known["radius"]), **derived, **own}


def _colours(base: Base, hue: float, mode: Mode) -> dict[str, str]:
    own = colours_of(base, mode)
    for name, lender in _BORROWS.items():
        if name not in own and lender in own:
            own[name] = own[lender]
    position, looks = estimate(base), polarity(own, mode)
    for name in COLOURS:
        if name not in own:
            fill = name.removesuffix("-foreground")
            own[name] = designed(name, position, hue, looks)
            if fill != name and fill != "muted":
                own[name] = _legible(own[name], own[fill])
    return own


def _legible(text: str, fill: str) -> str:
    below = swatch(fill)
    if below.alpha < 1 or wcag(swatch(text), below) >= 4.5:
        return text
    return "#000000" if below.luminance > MID_LUMINANCE else "#ffffff"
