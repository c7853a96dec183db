"""The radius of each kind of box that page/theming/corners.js tells apart."""

from collections.abc import Iterator, Mapping

from packs.tokens import RADII

OVERRULING = ":not(#fu#fu)"
"""Gives a selector the weight of two ids. A cascade layer would do too, but makes each change of skin slower."""

_TICK = "min({radius-sm},37.5%)"  # However small a checkbox is, it is no radio button.
_KINDS = frozendict(
    tick=_TICK, control="{radius-md}", tall="calc({radius-md}*1.3)", inner="{radius-lg}", panel="{radius-xl}"
)
_CORNERS = ("top-left", "top-right", "bottom-right", "bottom-left")


def corner_rules(tokens: Mapping[str, str]) -> Iterator[str]:
    if not tokens.keys() >= set(RADII[2:6]):
        return
    for kind, radius in _KINDS.items():
        yield f"{_marked(kind)}{{--fu-corner:{radius.format_map(tokens)}}}"
    for corner in _CORNERS:
        yield f"{_marked(corner)}{{border-{corner}-radius:var(--fu-corner)!important}}"
    for part in ("before", "after"):
        yield f"{_marked(part)}::{part}{{border-radius:inherit!important}}"
        yield f"{_marked(f'tick-{part}')}::{part}{{border-radius:{_TICK.format_map(tokens)}!important}}"


def _marked(mark: str) -> str:
    return f'[data-fu-corners~="{mark}"]{OVERRULING}'
