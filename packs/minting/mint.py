"""Making packs: at a vector, or from another pack in a new colour. None is shippable before it has passed the gates."""

import hashlib
from dataclasses import replace

from packs.colour.palette import HOUSE_BRAND
from packs.fonts.choice import held_tokens
from packs.fonts.likeness import typography_level
from packs.held import Held
from packs.knobs import KNOBS, Vector
from packs.minting.ramps import ramps_of
from packs.pack import Pack, id_of
from packs.theme.resolving import brand_swatch, resolve
from packs.tokens import COLOURS, MODES, Base

MIDDLE = Vector(contrast=2, radius=2, shadow=1, border=1, typography=0, density=1, chroma=2)
"""Where a knob stands that nobody has set."""


def mint(vector: Vector, held: Held | None = None, name: str | None = None, description: str | None = None) -> Pack:
    """The pack whose tokens are those of the stimulus at this vector, in this brand colour and font."""
    held = held or Held()
    if held.brand is None:
        held = replace(held, brand=HOUSE_BRAND, exact_brand=False)
    position, colour = _with_font(vector.over(MIDDLE), held), brand_swatch(held.brand or "").hex[:7]
    if name is None:
        recipe = f"{position.levels()}{colour}{'exact' * held.exact_brand}{held.font or ''}"
        name = f"Tailored {hashlib.sha256(recipe.encode()).hexdigest()[:10]}"
    base = closed(Base(), position, held)
    return Pack(
        id=id_of(name),
        name=name.strip(),
        description=description or describe(position, held),
        position=position,
        brand=colour,
        base=base,
        ramps=ramps_of(base),
        exact_brand=held.exact_brand,
    )


def rebuilt(pack: Pack, held: Held) -> Pack:
    """The pack with the colours that its position has in this brand colour, and set in this font. Shapes stay."""
    light, dark, words = dict(pack.base.light), dict(pack.base.dark), []
    if held.brand:
        fresh = mint(pack.position, held)
        light |= {name: fresh.base.light[name] for name in COLOURS}
        dark |= {name: fresh.base.dark[name] for name in COLOURS}
        pack = replace(pack, brand=fresh.brand, exact_brand=fresh.exact_brand, ramps=fresh.ramps)
        words.append(fresh.brand)
    if held.font:
        light |= held_tokens(held.font)
        dark = {name: value for name, value in dark.items() if name not in held_tokens(held.font)}
        words.append(held.font[:20])
    name = f"{pack.name[:32]} in {' and '.join(words)}"
    position = _with_font(pack.position, held)
    # The pack's own description is of the colour and type that it no longer has.
    description, base = describe(position, held), Base(light=light, dark=dark)
    return replace(pack, id=id_of(name), name=name, description=description, position=position, base=base)


def closed(base: Base, knobs: Vector, held: Held | None) -> Base:
    """With every token in both modes."""
    return Base.of_modes(*(resolve(base, knobs, held, mode).tokens for mode in MODES))


def describe(position: Vector, held: Held | None = None) -> str:
    """An exact brand keeps its colour at any chroma, which then describes only the colours beside it."""
    held = held or Held()
    words = {name: KNOBS[name].levels[int(level + 0.5)] for name, level in position.levels().items()}
    colour = f"{words['chroma'].capitalize()} colour"
    if held.brand and held.exact_brand:
        colour = f"The brand colour among {words['chroma']} tones,"
    return (
        "{colour} with {contrast} contrast, {radius} corners, {shadow} shadows, {border} lines, {density} spacing "
        "and {type} type.".format(**words, colour=colour, type=held.font or words["typography"])
    )


def _with_font(position: Vector, held: Held) -> Vector:
    """A held font stands at the type system that is most like it."""
    return Vector(typography=typography_level(held.font, held.font)).over(position) if held.font else position
