"""A pack that passes, and copies of it with tokens changed."""

from dataclasses import replace

from packs.minting.mint import MIDDLE, mint
from packs.tokens import Base

SOUND = mint(MIDDLE, name="Sound")


def edited(light=None, dark=None):
    """None for a value takes the token out."""
    blocks = ({**SOUND.base.light, **(light or {})}, {**SOUND.base.dark, **(dark or {})})
    light, dark = ({name: value for name, value in block.items() if value} for block in blocks)
    return replace(SOUND, base=Base(light=light, dark=dark))
