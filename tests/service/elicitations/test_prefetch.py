import asyncio
from collections import Counter

import pytest

from core.settings import Settings
from learner import session
from renderer.job import Frame
from service.context import open_context
from service.elicitations.prefetch import Prefetch, jobs_of
from service.elicitations.running import AnswerRequest, open_elicitations
from service.elicitations.starting import StartRequest
from tests.learner.runs import say, start
from tests.processes import PATIENCE
from worker.renders import Priority

pytestmark = pytest.mark.anyio


@pytest.fixture(scope="module")
async def elicitations(tmp_path_factory):
    settings = Settings(home=tmp_path_factory.mktemp("home"))
    async with open_context(settings) as context, open_elicitations(context) as elicitations:
        yield elicitations


async def begin(elicitations, **options):
    request = StartRequest(bundles=["fourup__settings"], viewport="480x320", **options)
    return await elicitations.history((await elicitations.start(request)).id)


def branches(history):
    answers = session.method_of(history).likely_answers()
    return [jobs_of(session.answer(history, history.round.number, answer)) for answer, _ in answers]


async def rendered(elicitations, jobs):
    return [await elicitations.context.renders.cached(job) is not None for job in jobs]


async def until_rendered(elicitations, jobs):
    async with asyncio.timeout(PATIENCE):
        while not all(await rendered(elicitations, jobs)):
            await asyncio.sleep(0.01)


async def test_without_prefetch_nothing_is_rendered(elicitations):
    before = await elicitations.context.renders.health()
    history = await begin(elicitations, prefetch=False, brand="teal")
    await elicitations.answer(history.id, AnswerRequest(round=1, pick=0))
    await elicitations.answer(history.id, AnswerRequest(round=2, pick="done"))
    await elicitations.get(history.id)
    await asyncio.sleep(0.2)
    after = await elicitations.context.renders.health()
    assert (after.rendered, after.queued, after.running) == (before.rendered, 0, 0)


async def test_guesses_take_the_layout_that_the_display_asked_for(elicitations):
    history, frame = await begin(elicitations), Frame(width=320, height=200)
    elicitations.prefetch.follow(history, frame)
    await elicitations.answer(history.id, AnswerRequest(round=1, pick=0))
    history = await elicitations.history(history.id)
    likeliest, _ = session.method_of(history).likely_answers()[0]
    await until_rendered(elicitations, jobs_of(session.answer(history, 2, likeliest), frame))
    elicitations.prefetch.drop(history.id)


async def test_the_round_after_any_pick_is_rendered_ahead(elicitations):
    history = await begin(elicitations)
    *picks, none = branches(history)
    await until_rendered(elicitations, [job for branch in picks for job in branch])
    assert not all(await rendered(elicitations, none))
    await elicitations.answer(history.id, AnswerRequest(round=1, pick=3))
    assert await rendered(elicitations, jobs_of(await elicitations.history(history.id))) == [True] * 4
    await elicitations.delete(history.id)


class Stalled:
    """Renders whose guesses never end, so that what is asked for does not depend on timing."""

    window = 12

    def __init__(self):
        self.guesses = set()

    async def get(self, job, priority):
        if priority is Priority.PREFETCH:
            self.guesses.add(job)
            try:
                await asyncio.Event().wait()
            finally:
                self.guesses.remove(job)

    async def until(self, jobs):
        async with asyncio.timeout(PATIENCE):
            while self.guesses != set(jobs):
                await asyncio.sleep(0.01)


def likeliest(history):
    chances = Counter()
    for (_, chance), branch in zip(session.method_of(history).likely_answers()[:4], branches(history)[:4], strict=True):
        chances.update(dict.fromkeys(branch, chance))
    return [job for job, _ in chances.most_common(4)]


async def test_the_likeliest_answer_comes_first_and_an_answer_drops_the_rest():
    renders = Stalled()
    prefetch, before = Prefetch(renders), say(start(), 0, 1, 2, 3)
    for history in (before, say(before, "none")):
        prefetch.follow(history)
        await renders.until(likeliest(history))
    prefetch.follow(say(history, "done"))
    await renders.until(())
    await prefetch.close()
