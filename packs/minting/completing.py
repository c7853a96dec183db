"""From a designer's theme, which may leave tokens out, to a closed pack."""

from collections.abc import Collection, Mapping
from dataclasses import replace

from packs.colour.recolouring import polarity
from packs.fonts.choice import choose
from packs.fonts.stacks import KEYWORDS, families_of, stack_of
from packs.gates.shapes import named_family
from packs.knobs import Vector
from packs.minting.fix import fix
from packs.minting.mint import closed, describe
from packs.minting.ramps import ramps_of
from packs.pack import Pack
from packs.theme.position import colours_of, estimate
from packs.tokens import COLOURS, MODES, Base, Mode


def completed(theme: Pack) -> tuple[Pack, dict[Mode, tuple[str, ...]]]:
    """The pack, and the tokens that were supplied for each mode. What the theme declares stays as it is.

    Supplied colours are fitted to the theme's own, so that the gates blame nobody for a colour that they did not pick.
    """
    theme = replace(theme, base=_by_polarity(theme.base))
    base = closed(theme.base, Vector(), None)
    supplied: dict[Mode, tuple[str, ...]] = {
        "light": tuple(name for name in base.light if name not in theme.base.light),
        "dark": tuple(name for name in COLOURS if name not in theme.base.dark),
    }
    position = theme.position.over(estimate(theme.base))
    pack = replace(theme, base=base, position=position, description=theme.description or describe(position))
    pack, _ = fix(pack, {(mode, name) for mode in MODES for name in supplied[mode]})
    return replace(pack, ramps=pack.ramps or ramps_of(pack.base)), supplied


def with_fonts_pinned(base: Base, added: Collection[str], stand_in: bool) -> Base:
    """Where a stack falls through to a generic name or a stand-in, name the family that draws it after its own.

    Raises `MissingFontError` where a stack has no fallback, unless `stand_in` is set.
    """
    drawn = choose(base, added, stand_in).base

    def pinned(tokens: Mapping[str, str], chosen: Mapping[str, str]) -> dict[str, str]:
        stacks = dict(tokens)
        for name, stack in tokens.items():
            if name.startswith("font-") and not named_family(stack, added):
                families = list(families_of(stack))
                generic = next((at for at, family in enumerate(families) if family in KEYWORDS), len(families))
                families.insert(generic, named_family(chosen[name], added) or "")
                stacks[name] = stack_of(families)
        return stacks

    return Base(light=pinned(base.light, drawn.light), dark=pinned(base.dark, drawn.dark))


def _by_polarity(base: Base) -> Base:
    """A theme that is dark by default keeps its colours in `:root`. They are its dark mode, and it has no light one."""
    if polarity(colours_of(base, "light"), "light") == "light":
        return base
    shapes = {name: value for name, value in base.light.items() if name not in COLOURS}
    return Base(light=shapes, dark={**base.dark, **colours_of(base, "dark")})
