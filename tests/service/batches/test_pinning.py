from dataclasses import replace

import pytest

from service.batches.pinning import pins_for
from service.context import open_context
from service.stimuli.jobs import job_for
from service.stimuli.pins import PINS, Pins
from service.stimuli.requests import StimulusRequest

pytestmark = pytest.mark.anyio


async def test_pins_outlast_the_replacement_and_the_removal_of_a_pack(settings):
    request = StimulusRequest(bundle="fourup__crm", pack="Ours")
    async with open_context(settings) as context:
        first, second = (replace(context.catalogue.get(it), id="ours", name="Ours") for it in ("harbour", "neon"))
        context.catalogue.put(first, "own")
        accepted, stored = await job_for(context, request), pins_for(context, [request]).model_dump_json()
        context.catalogue.put(second, "own")
        assert await job_for(context, request) != accepted

        context.catalogue.remove("ours")
        with PINS.set(Pins.model_validate_json(stored)):
            assert await job_for(context, request) == accepted
