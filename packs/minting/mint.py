"""Making packs: at a vector, or from another pack in a new colour. None is shippable before it has passed the gates."""

import hashlib
from dataclasses import replace

from packs.colour.palette import HOUSE_BRAND
from packs.knobs import KNOBS, Vector
from packs.minting.ramps import ramps_of
from packs.pack import Pack, id_of
from packs.theme.resolving import brand_swatch, resolve
from packs.tokens import COLOURS, MODES, Base

MIDDLE = Vector(contrast=2, radius=2, shadow=1, border=1, typography=0, density=1, chroma=2)
"""Where a knob stands that nobody has set."""


def mint(vector: Vector, brand: str | None = None, name: str | None = None, description: str | None = None) -> Pack:
    """The pack whose tokens are those of the stimulus at this vector and brand colour."""
    position, colour = vector.over(MIDDLE), brand_swatch(HOUSE_BRAND if brand is None else brand).hex[:7]
    if name is None:
        name = f"Tailored {hashlib.sha256(f'{position.levels()}{colour}'.encode()).hexdigest()[:10]}"
    base = closed(Base(), position, colour)
    return Pack(id_of(name), name.strip(), description or describe(position), position, colour, base, ramps_of(base))


def rebranded(pack: Pack, brand: str) -> Pack:
    """The pack with the colours that its position has in this brand colour. Shapes and type stay."""
    fresh = mint(pack.position, brand)
    light, dark = (
        {**own, **{name: new[name] for name in COLOURS}}
        for own, new in ((pack.base.light, fresh.base.light), (pack.base.dark, fresh.base.dark))
    )
    name = f"{pack.name[:32]} in {fresh.brand}"
    base = Base(light=light, dark=dark)
    return replace(pack, id=id_of(name), name=name, brand=fresh.brand, base=base, ramps=fresh.ramps)


def closed(base: Base, knobs: Vector, brand: str | None) -> Base:
    """With every token in both modes."""
    return Base.of_modes(*(resolve(base, knobs, brand, mode).tokens for mode in MODES))


def describe(position: Vector) -> str:
    words = {name: KNOBS[name].levels[int(level + 0.5)] for name, level in position.levels().items()}
    return (
        "{chroma} colour with {contrast} contrast, {radius} corners, {shadow} shadows, {border} lines, "
        "{density} spacing and {typography} type.".format_map(words)
    ).capitalize()
