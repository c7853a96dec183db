"""A pack's tokens as an app is built with them."""

from packs.colour.shades import shades_of
from packs.geometry import radii_around
from packs.tokens import Base


def built(base: Base) -> Base:
    """With the shades of each mode, and with each step of radius that it leaves to follow from `radius`."""
    steps = radii_around(base.light["radius"]) if "radius" in base.light else {}
    return Base(
        light={**steps, **base.light, **shades_of(base.light)},
        dark={**base.dark, **shades_of(base.dark)},
    )
