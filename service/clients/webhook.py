"""Tells FOURUP_WEBHOOK_URL when a person's packs are ready, signed as https://www.standardwebhooks.com has it."""

import asyncio
import base64
import hashlib
import hmac
import json
import logging
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

lazy import httpx

from core.errors import NotFoundError, StoreError
from core.settings import WEBHOOK_PREFIX, Settings
from service.clients.listing import summary_of
from service.elicitations.notices import Notice
from service.elicitations.offers import recommended
from service.elicitations.results import basis_of
from service.elicitations.running import Elicitations
from service.signed_urls import Signer
from worker.backend import end

EVENT = "elicitation.packs_ready"
PERIOD = 1  # Seconds between looks at the database.
AT_ONCE = 8
PATIENCE = 10  # Seconds for the gates to end, and again for the receiver to answer.
LEASE = 30  # Seconds for which a notice is one node's. If that node dies, another takes it then.
LONGEST_PAUSE = 3600
MAX_ATTEMPTS = 84  # Three days, which outlasts a weekend.

log = logging.getLogger(__name__)


def secret_of(settings: Settings) -> str:
    """As a receiver's library takes it."""
    return settings.webhook_secret or WEBHOOK_PREFIX + base64.b64encode(Signer.of(settings).key_for("webhook")).decode()


@asynccontextmanager
async def notifying(elicitations: Elicitations) -> AsyncIterator[None]:
    url = elicitations.context.settings.webhook_url
    tasks = [asyncio.create_task(_Webhook(elicitations, url).run())] if url else []
    try:
        yield
    finally:
        await end(tasks)


class _Webhook:
    def __init__(self, elicitations: Elicitations, url: str) -> None:
        self._elicitations, self._notices, self._url = elicitations, elicitations.notices, url

    async def run(self) -> None:
        async with httpx.AsyncClient(timeout=None, trust_env=False) as client:
            while True:
                due = []
                with suppress(StoreError):  # `/readyz` and each request say what is wrong.
                    due = await asyncio.to_thread(self._notices.due, AT_ONCE)
                outcomes = await asyncio.gather(*(self._attempt(client, it) for it in due), return_exceptions=True)
                faults = list(filter(None, outcomes))
                for fault in faults:
                    log.error("A notice could not be made, and will be tried again.", exc_info=fault)
                await asyncio.sleep(PERIOD if faults or len(due) < AT_ONCE else 0)

    async def _attempt(self, client: httpx.AsyncClient, due: Notice) -> None:
        if not (notice := await asyncio.to_thread(self._notices.postpone, due, LEASE)):
            return
        with suppress(NotFoundError):  # Its notice went with it.
            history = await self._elicitations.history(notice.elicitation)
            if basis_of(history) != notice.basis or not (result := await self._elicitations.result(history)):
                return await asyncio.to_thread(self._notices.settle, notice)
            result = await self._elicitations.offers.gated(history, result, recommended, PATIENCE)
            if any(offer.gates == "pending" for offer in recommended(result.offers)):
                return await self._retry(notice, "the pack's gates have not ended")
            summary = (await asyncio.to_thread(summary_of, self._elicitations, history)).model_dump(mode="json")
            body = json.dumps({"type": EVENT, "timestamp": summary["changed"], "data": summary}).encode()
            if notice := await asyncio.to_thread(self._notices.postpone, notice, LEASE):
                problem = await self._post(client, notice, body)
                await (self._retry(notice, problem) if problem else asyncio.to_thread(self._notices.settle, notice))

    async def _post(self, client: httpx.AsyncClient, notice: Notice, body: bytes) -> str | None:
        """What went wrong, if anything."""
        secret = await asyncio.to_thread(secret_of, self._elicitations.context.settings)
        try:
            async with (
                asyncio.timeout(PATIENCE),
                client.stream("POST", self._url, content=body, headers=_headers(secret, notice, body)) as response,
            ):
                return None if response.is_success else f"FOURUP_WEBHOOK_URL answered {response.status_code}"
        except (httpx.HTTPError, TimeoutError) as error:
            return f"FOURUP_WEBHOOK_URL gave no answer ({type(error).__name__})"

    async def _retry(self, notice: Notice, problem: str) -> None:
        if notice.attempts + 1 >= MAX_ATTEMPTS:
            log.error("Gave up on the notice %s: %s.", _id_of(notice), problem)
            return await asyncio.to_thread(self._notices.settle, notice)
        pause = min(2**notice.attempts, LONGEST_PAUSE)
        await asyncio.to_thread(self._notices.postpone, notice, pause, failed=True)
        log.warning("The notice %s will be tried again in %d s: %s.", _id_of(notice), pause, problem)


def _id_of(notice: Notice) -> str:
    """It is logged, so it must not give away the elicitation's id, which is a key."""
    return "msg_" + hashlib.sha256(f"{notice.elicitation} {notice.basis}".encode()).hexdigest()[:32]


def _headers(secret: str, notice: Notice, body: bytes) -> dict[str, str]:
    id, now, key = _id_of(notice), int(time.time()), base64.b64decode(secret.removeprefix(WEBHOOK_PREFIX))
    signature = hmac.digest(key, f"{id}.{now}.".encode() + body, "sha256")
    return {
        "content-type": "application/json",
        "webhook-id": id,
        "webhook-timestamp": str(now),
        "webhook-signature": f"v1,{base64.b64encode(signature).decode()}",
    }
