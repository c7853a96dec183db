"""A client's own colour comes back exactly, and all that is drawn with it can be read."""

import random
from itertools import product

import pytest

from packs.colour.brand import BLACK, WHITE, fill_of
from packs.colour.maths import distance, over, swatch, wcag
from packs.colour.pairs import BRAND_LABEL
from packs.colour.shades import NO_EDGE, shades_of
from packs.dtcg import read_pack, write_pack
from packs.gates import check, colour_failures
from packs.held import Held
from packs.knobs import Vector
from packs.minting.mint import MIDDLE, closed, mint
from packs.theme.resolving import resolve
from packs.tokens import MODES, Base
from tests.packs.edits import SOUND

CHANCE = random.Random(15)
RANDOM = [f"#{CHANCE.randbytes(3).hex()}" for _ in range(400)]
ENDS = ["#ffe600", "#b6ff00", "#001f5b", "#000000", "#ffffff", "#808080", "#ff1493", "#0000ff", "#4a154b"]


def test_a_brand_moves_only_where_no_label_passes_and_never_far():
    for brand in map(swatch, (*RANDOM, *ENDS)):
        fill = fill_of(brand, "light")
        assert BRAND_LABEL.allows(fill.label, fill.colour)
        assert (fill.colour == brand) == any(BRAND_LABEL.allows(label, brand) for label in (WHITE, BLACK))
        assert distance(fill.colour, brand) <= 0.05, brand.hex


@pytest.mark.parametrize("brand", ENDS)
def test_no_knob_moves_it_and_the_gates_pass_at_their_ends(brand):
    fills = [fill_of(swatch(brand), mode).colour.hex for mode in MODES]
    for contrast, chroma, border in product((0, 4), (0, 4), (0, 3)):
        base = closed(Base(), Vector(contrast=contrast, chroma=chroma, border=border).over(MIDDLE), Held(brand))
        assert [base.light["primary"], base.dark["primary"]] == fills
        assert [str(failure) for failure in colour_failures(base)] == []


def test_a_pack_in_any_colour_at_any_vector_passes():
    chance = random.Random(16)
    for brand in RANDOM[:40]:
        levels = {"contrast": chance.uniform(0, 4), "chroma": chance.uniform(0, 4), "border": chance.uniform(0, 3)}
        assert [str(failure) for failure in check(mint(Vector.of(levels), Held(brand))).failures] == [], brand


@pytest.mark.parametrize("brand", ["#ffe600", "#000000", "#808080"])
def test_it_is_exact_over_any_base_with_no_knob_set(brand):
    assert (
        resolve(SOUND.base, Vector(), Held(brand), "light").tokens["primary"]
        == fill_of(swatch(brand), "light").colour.hex
    )


@pytest.mark.parametrize(
    ("brand", "kept"), [("#ffe600", True), ("#2563eb", True), ("#001f5b", False), ("#000000", False)]
)
def test_the_dark_mode_keeps_it_where_it_can_be_seen(brand, kept):
    dark = mint(MIDDLE, Held(brand)).base.dark
    assert (dark["primary"] == brand) == kept
    assert kept or wcag(swatch(dark["primary"]), swatch(dark["card"])) >= 3


@pytest.mark.parametrize(("brand", "pale"), [("#ffe600", True), ("#ffffff", True), ("#001f5b", False)])
def test_only_a_pale_fill_has_an_edge_and_other_shades(brand, pale):
    light = mint(MIDDLE, Held(brand)).base.light
    shades, card = shades_of(light), swatch(light["card"])
    assert (shades["primary-edge"] != NO_EDGE) == (shades["primary-as-text"] != brand) == pale
    assert wcag(over(swatch(shades["primary-edge"]), swatch(brand)), card) >= 3


@pytest.mark.parametrize("brand", ["#ffe600", "#000000", "#001f5b"])
@pytest.mark.parametrize("mode", MODES)
def test_chroma_still_colours_what_surrounds_it(brand, mode):
    grey, vivid = (resolve(Base(), Vector(chroma=level).over(MIDDLE), Held(brand), mode).tokens for level in (0, 4))
    for name, least in (("background", 0.015), ("accent", 0.04), ("chart-2", 0.04)):
        assert swatch(vivid[name]).chroma - swatch(grey[name]).chroma > least, name


def test_a_stored_pack_remembers_that_its_brand_is_exact():
    pack = mint(MIDDLE, Held("#ffe600"))
    assert read_pack(write_pack(pack)).exact_brand
    assert not read_pack(write_pack(SOUND)).exact_brand
