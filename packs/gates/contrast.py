"""Gates C and D: every pair of colours has its WCAG 2.2 ratio and its APCA floor."""

from collections.abc import Iterator

from packs.colour.pairs import PAIRS, Colours
from packs.colour.shades import shade_pairs
from packs.gates.report import Failure, floored
from packs.tokens import Mode


def contrast_failures(colours: Colours, mode: Mode) -> Iterator[Failure]:
    """`colours` hold the shades too."""
    for pair in (*PAIRS, *shade_pairs(mode)):
        if not pair.tokens <= colours.keys():
            continue  # Gate B names what is missing.
        ratio, lc = pair.measure(colours)
        for gate, unit, value, floor in (("C", "ratio", ratio, pair.use.ratio), ("D", "Lc", lc, pair.use.lc)):
            if value < floor:
                shown = floored(value, 2)
                message = f"{unit} {shown:g} on {pair.ground}, below the {floor:g} for {pair.use.name}"
                yield Failure(gate=gate, token=pair.ink, mode=mode, measured=shown, threshold=floor, message=message)
