"""Gates A to J, as far as they need no browser. `service.packs.gating` adds what is measured on rendered screens."""

from collections.abc import Iterator, Mapping, Sequence

from packs import dtcg
from packs.colour.maths import Swatch, is_colour, swatch
from packs.colour.pairs import NEW_PAIRS
from packs.colour.shades import shades_of
from packs.fonts import Face, shipped_faces
from packs.gates.contrast import contrast_failures
from packs.gates.report import GATES, Failure, Report
from packs.gates.shapes import scale_failures, type_failures
from packs.gates.tones import pairing_failures, ramp_failures
from packs.gates.vision import vision_failures
from packs.geometry import radii_around
from packs.pack import Pack
from packs.tokens import COLOURS, MODES, RADII, TOKENS, Base

__all__ = ["GATES", "Failure", "Report", "check", "colour_failures", "format_failures", "swatches"]

BROWSERLESS = "ABCDEFGI"
REQUIRED = tuple(name for name in TOKENS if name not in RADII[1:])
"""The sizes of radius follow from `radius` where a pack leaves them out."""


def check(pack: Pack, added: Sequence[Face] = (), source: bytes | None = None) -> Report:
    """`added` are the user's own fonts. `source` is the DTCG file that the pack was read from, if there is one."""
    failures = (
        *format_failures(source or dtcg.write_pack(pack).encode()),
        *_missing(pack.base),
        *colour_failures(pack.base),
        *(failure for name, steps in pack.ramps.items() for failure in ramp_failures(name, steps)),
        *type_failures(pack, (*added, *shipped_faces())),
        *scale_failures(pack),
    )
    return Report.of(pack.id, failures, BROWSERLESS, _news(pack.base))


def format_failures(source: bytes) -> Iterator[Failure]:
    for problem in dtcg.problems(source):
        yield Failure(gate="A", token=problem.token, measured="invalid", threshold="valid", message=problem.message)


def colour_failures(base: Base) -> Iterator[Failure]:
    """Gates C, D, F and I."""
    light, dark = swatches(base.light), swatches(base.dark)
    for mode, colours in zip(MODES, (light, dark), strict=True):
        shades = {name: swatch(shade) for name, shade in shades_of(getattr(base, mode)).items()}
        yield from contrast_failures(colours | shades, mode)
        yield from vision_failures(colours, mode)
    yield from pairing_failures(light, dark)


def swatches(tokens: Mapping[str, str]) -> dict[str, Swatch]:
    return {name: swatch(tokens[name]) for name in COLOURS if name in tokens and is_colour(tokens[name])}


def _missing(base: Base) -> Iterator[Failure]:
    """The dark mode has colours of its own, and inherits the rest."""
    for mode, tokens in zip(MODES, (base.light, base.dark), strict=True):
        for name in REQUIRED if mode == "light" else COLOURS:
            if name not in tokens or (name in COLOURS and not is_colour(tokens[name])):
                yield Failure(
                    gate="B", token=name, mode=mode, measured="missing", threshold="present", message="is missing"
                )


def _news(base: Base) -> Iterator[str]:
    """A pack of 0.1.0 is known by its steps of radius, which end at 3xl."""
    if not {"radius", "radius-3xl", "radius-pill"} <= base.light.keys() or "radius-4xl" in base.light:
        return
    yield (
        "New since this pack was stored: the gates cover shadcn's current styles. Export it again to get "
        f"radius-4xl ({radii_around(base.light['radius'])['radius-4xl']}), and the shades and rules that keep idle "
        "tabs, placeholders, destructive buttons and hovered buttons readable. Its own colours are unchanged."
    )
    for mode in MODES:
        colours = swatches(getattr(base, mode))
        for pair in NEW_PAIRS:
            if pair.tokens <= colours.keys() and not pair.holds(colours):
                yield (
                    f"The check of {pair.ink} on {pair.ground} ({mode}) is new. "
                    "`fourup packs import FILE --fix --replace` mends it."
                )
