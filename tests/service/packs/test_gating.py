"""Gates H and J in a real browser, and what is admitted after them."""

from dataclasses import replace

import pytest

from core.settings import Settings
from packs.held import Held
from packs.minting.mint import mint, rebuilt
from service.context import open_context
from service.packs.gating import Candidate, gate_all
from service.packs.minting import admit, freely_named
from tests.packs.edits import SOUND, edited

pytestmark = pytest.mark.anyio

SCREENS = ["fourup__settings", "fourup__inventory"]


@pytest.fixture(scope="module")
async def context(tmp_path_factory):
    async with open_context(Settings(home=tmp_path_factory.mktemp("home"))) as context:
        yield context


async def report_on(context, pack):
    return (await gate_all(context, [Candidate(pack)], screens=SCREENS))[0]


async def test_text_that_does_not_fit_a_phone_fails_gate_h_alone(context):
    report = await report_on(context, edited({"tracking-normal": "1.2em"}))
    assert {failure.gate for failure in report.failures} == {"H"}
    assert any("at 390 px" in failure.message for failure in report.failures)


async def test_a_radius_left_to_the_screens_fails_gate_j_alone(context):
    report = await report_on(context, edited({"radius-pill": None}))
    assert {(failure.gate, failure.token) for failure in report.failures} == {("J", "radius")}


async def test_colours_and_shadows_from_outside_the_pack_are_named(context):
    report = await report_on(
        context, edited({"shadow-sm": None, "success": None}, {"shadow-sm": None, "success": None})
    )
    assert {failure.token for failure in report.failures if failure.gate == "J"} == {"colour", "shadow"}


async def test_a_pack_that_fails_is_not_admitted(context):
    admission = await admit(
        context, replace(mint(SOUND.position, name="Uneven"), ramps={"r": {"1": "#fff", "2": "#fff"}})
    )
    assert not admission.admitted and context.catalogue.shelf_of("uneven") is None


async def test_an_offer_from_a_pack_that_has_changed_leaves_the_earlier_one(context):
    earlier = rebuilt(SOUND, Held("navy"))
    context.catalogue.put(earlier, "offer")
    assert freely_named(context.catalogue, earlier) == earlier
    assert freely_named(context.catalogue, rebuilt(edited({"spacing": "5px"}), Held("navy"))).id != earlier.id
