import asyncio

import pytest

from core.errors import NotFoundError
from service.batches.items import BatchRequest
from service.batches.store import BatchStore
from service.context import open_context
from service.upkeep import keeping_up
from tests.processes import PATIENCE

pytestmark = pytest.mark.anyio


async def test_an_expired_batch_goes_though_no_other_arrives(settings):
    settings = settings.model_copy(update={"keep_batches_days": 1e-12})
    batches = BatchStore(settings)
    id = batches.cancel(batches.add(BatchRequest(stimuli=[{"bundle": "any"}])).id).id
    async with open_context(settings) as context, keeping_up(context), asyncio.timeout(PATIENCE):
        with pytest.raises(NotFoundError):
            while batches.read(id, 0, 0):
                await asyncio.sleep(0.02)
