"""All that a server offers, started and stopped together."""

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass

from core.errors import RenderError
from core.settings import Settings
from service.batches.runner import Batches
from service.clients.webhook import notifying
from service.context import Context, open_context
from service.elicitations.running import Elicitations, open_elicitations
from service.studies.running import Studies
from service.upkeep import keeping_up


@dataclass(frozen=True)
class Services:
    context: Context
    batches: Batches
    elicitations: Elicitations
    studies: Studies


@asynccontextmanager
async def open_services(settings: Settings) -> AsyncIterator[Services]:
    async with open_context(settings) as context:
        batches = Batches(context)
        async with (
            batches.running(),
            keeping_up(context),
            open_elicitations(context) as elicitations,
            notifying(elicitations),
        ):
            warming = asyncio.create_task(_warm(context))
            yield Services(context, batches, elicitations, Studies(elicitations))
            await warming


async def _warm(context: Context) -> None:
    """Starts the browser while the server already answers."""
    try:
        await context.renders.start()
    except RenderError as error:
        logging.getLogger("fourup").warning("Nothing can render yet. %s", error)
