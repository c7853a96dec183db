import pytest

from core.errors import ConflictError, UnavailableError
from learner import session
from service.context import open_context
from service.elicitations.running import open_elicitations
from tests.learner.runs import say, start
from tests.processes import free_port

pytestmark = pytest.mark.anyio


async def test_an_undo_that_may_be_retried_has_taken_nothing_back(settings, monkeypatch):
    without_redis = settings.model_copy(update={"redis_url": f"redis://127.0.0.1:{free_port()}"})
    async with open_context(without_redis) as context, open_elicitations(context) as elicitations:
        elicitations.store.put(say(start(prefetch=False), 0, 1, 2).log.model_copy(update={"id": "sam"}))
        for _ in range(3):
            with pytest.raises(UnavailableError):
                await elicitations.undo("sam")
        assert len(elicitations.store.get("sam").turns) == 3

        async def up_once():
            monkeypatch.undo()

        monkeypatch.setattr(context.renders, "environment", up_once)
        with pytest.raises(ConflictError, match="may have been withdrawn") as refusal:
            await elicitations.undo("sam")
        assert not refusal.value.retryable
        assert session.undoable(elicitations.store.get("sam"))
