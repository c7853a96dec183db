import pytest

from packs.colour.maths import swatch
from packs.gates.tones import ramp_failures
from packs.importing.files import read_theme
from packs.minting.completing import completed

STOCK = """
:root { --primary: %s; --ring: oklch(0.708 0 0); --chart-1: oklch(0.646 0.222 41.116) }
.dark { --primary: oklch(0.922 0 0); --ring: oklch(0.556 0 0); --chart-1: oklch(0.488 0.243 264.376) }
"""


def brand_ramp(primary):
    ramp = completed(read_theme((STOCK % primary).encode()).pack)[0].ramps["brand"]
    assert not any(ramp_failures("brand", ramp))
    return [swatch(colour) for colour in ramp.values()]


@pytest.mark.parametrize("hue", [30, 150, 320])
def test_the_brand_ramp_takes_no_step_from_a_chart_or_a_grey_ring(hue):
    steps = brand_ramp(f"oklch(0.55 0.12 {hue})")
    assert all(step.chroma > 0.03 and abs(step.hue - hue) < 15 for step in steps[1:])


def test_a_grey_brand_has_a_grey_ramp():
    assert max(step.chroma for step in brand_ramp("oklch(0.205 0 0)")) < 0.01
