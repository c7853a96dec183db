import pytest

from core.errors import InputError, NotFoundError, OverloadedError
from renderer.job import Job
from service.batches import store
from service.batches.items import BatchRequest, ItemError, Result
from service.batches.store import BatchStore
from tests.databases import empty_database

DONE, FAILED = Result(job=Job(bundle="0" * 64)), Result(error=ItemError(detail="No."))


@pytest.fixture(params=["sqlite", "postgresql"])
def settings(request, settings):
    url = empty_database(request.getfixturevalue("postgres_url")) if request.param == "postgresql" else None
    return settings.model_copy(update={"database_url": url})


def batch(*bundles):
    return BatchRequest(stimuli=[{"bundle": bundle} for bundle in bundles])


def test_items_come_back_as_asked_and_grouped_by_page(settings):
    sets = [{"bundle": "b", "vary": ["radius"], "knobs": {"chroma": "vivid"}, "seed": 0}]
    request = BatchRequest(sets=sets, stimuli=batch("a", "b", "a").stimuli)
    batches = BatchStore(settings)
    pending = list(batches.pending(batches.add(request).id))
    assert [number for number, _ in pending] == [0, 2, 1, 3]
    assert pending[0][1].model_dump() == request.sets[0].model_dump()


def test_one_node_holds_a_batch_until_its_lease_runs_out(settings, monkeypatch):
    one, other = BatchStore(settings), BatchStore(settings)
    id = one.add(batch("a", "b")).id
    monkeypatch.setattr(store, "LEASE", 3600)
    assert (one.claim(8), other.claim(8)) == ([id], [])
    assert one.record(id, {0: DONE}, None)

    monkeypatch.setattr(store, "LEASE", -1)
    assert other.claim(8) == [id]
    assert [number for number, _ in other.pending(id)] == [1]
    assert not one.record(id, {1: DONE}, None)
    assert not other.record(id, {0: DONE, 1: FAILED}, None)
    progress, results = one.read(id, 0, 10)
    assert (progress.state, progress.done, progress.failed, results) == ("finished", 1, 1, [DONE, FAILED])


def test_the_backlog_is_bounded(settings):
    batches = BatchStore(settings.model_copy(update={"max_batch": 3}))
    with pytest.raises(InputError, match="FOURUP_MAX_BATCH"):
        BatchRequest.within(3, {"sets": ["not even read"]})
    first = batches.add(batch(*"ab"))
    with pytest.raises(OverloadedError, match="FOURUP_MAX_BATCH"):
        batches.add(batch(*"cd"))
    batches.cancel(first.id)
    assert batches.add(batch(*"cd")).total == 2


def test_only_ended_batches_expire(settings):
    batches = BatchStore(settings.model_copy(update={"keep_batches_days": 1e-12}))
    running, ended = batches.add(batch("a")).id, batches.add(batch("b")).id
    batches.cancel(ended)
    batches.expire()
    assert batches.read(running, 0, 1)[1] == [None]
    with pytest.raises(NotFoundError, match="FOURUP_KEEP_BATCHES_DAYS"):
        batches.read(ended, 0, 1)
