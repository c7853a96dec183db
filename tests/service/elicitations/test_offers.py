"""Results and their gates, on two nodes that share a database. The gates' verdicts are given by the test."""

import asyncio
from dataclasses import replace

import pytest

from core.errors import NotFoundError
from core.settings import Settings
from learner import session
from learner.log import Answer
from packs.gates import GATES, Report
from packs.limits import Limits
from packs.minting.mint import mint, rebuilt
from service.context import open_context
from service.elicitations import offers, results
from service.elicitations.running import AnswerRequest, open_elicitations
from service.elicitations.starting import StartRequest
from service.studies.reporting import report_on
from tests.processes import PATIENCE

pytestmark = pytest.mark.anyio


@pytest.fixture(scope="module")
async def nodes(tmp_path_factory):
    async with (
        open_context(Settings(home=tmp_path_factory.mktemp("home"))) as context,
        open_elicitations(context) as one,
        open_elicitations(context) as other,
    ):
        yield one, other


class Gates:
    def __init__(self):
        self.failing, self.running, self.open = set(), set(), asyncio.Event()
        self.open.set()

    async def __call__(self, context, pack, priority):
        self.running.add(pack.id)
        try:
            await self.open.wait()
        finally:
            self.running.remove(pack.id)
        return Report.of(pack.id, (), "A" if pack.id in self.failing else GATES)

    async def until_running(self, *ids):
        async with asyncio.timeout(PATIENCE):
            while self.running != set(ids):
                await asyncio.sleep(0.01)


@pytest.fixture
def gates(monkeypatch):
    monkeypatch.setattr(offers, "gate", gates := Gates())
    return gates


def request(**options):
    small = {"bundles": ["fourup__settings"], "viewport": "480x320", "prefetch": False, "seed": 3}
    return StartRequest(**small | options)


async def finish(node, view, *picks):
    for pick in (*picks, "done"):
        view = await node.answer(view.id, AnswerRequest(round=view.round.number, pick=pick))
    return view


async def finished(node, *picks, **options):
    return await finish(node, await node.start(request(**options)), *picks)


async def test_a_result_outlives_a_change_of_the_model_and_of_minting(nodes, gates, monkeypatch):
    one, other = nodes
    view = await one.get((await finished(one, 0, 1, brand="teal")).id, wait=True)
    pack = await one.pack(view.id, "minted")
    monkeypatch.setattr("learner.inference.profile.LOSS_POWER", 2)
    monkeypatch.setattr(results, "mint", lambda vector, held: mint(vector, replace(held, brand="red")))
    assert await other.get(view.id) == view
    assert await other.pack(view.id, "minted") == pack


async def test_a_link_keeps_its_pack_when_the_result_is_changed_on_purpose(nodes, gates):
    one, _ = nodes
    view = await finished(one, 0, 1, brand="navy")
    first, unchecked = view.profile.packs[:2]
    pack = await one.pack(view.id, first.id)
    limited = await one.limit(view.id, Limits.of({"must": {"radius": 4, "border": 3, "chroma": 0}}))
    assert limited.profile.packs[0].position.radius == 4
    assert await one.pack(view.id, first.id) == pack
    with pytest.raises(NotFoundError):
        await one.pack(view.id, unchecked.id)


async def test_a_pack_that_fails_gives_way_on_every_node_and_in_the_report(nodes, gates):
    one, other = nodes
    view = await finished(one, 0, 1, 2, 3, 0, brand="olive", respondent="gives way")
    minted, nearest, *rest = (pack.id for pack in view.profile.packs)
    gates.failing = {minted, nearest}
    await one.get(view.id, wait="recommended")
    packs = (await other.get(view.id)).profile.packs
    assert [pack.id for pack in packs[:2]] == rest and [pack.gates for pack in packs] == ["passed", *["pending"] * 2]
    assert one.context.catalogue.shelf_of(minted) is None
    rows = report_on(one.store, one.context.catalogue).sections[-1].sittings
    assert rest[0].startswith(f"{next(row.pack for row in rows if row.respondent == 'gives way')}-in-")


async def test_new_limits_and_a_delete_drop_the_gates_that_are_under_way(nodes, gates):
    one, _ = nodes
    gates.open.clear()
    view = await finished(one, brand="plum", prefetch=True)
    await gates.until_running(view.profile.packs[0].id)
    limited = await one.limit(view.id, Limits.of({"must": {"radius": 0}}))
    await gates.until_running(limited.profile.packs[0].id)
    await one.delete(view.id)
    await gates.until_running()
    assert not any(one.context.catalogue.shelf_of(it.profile.packs[0].id) for it in (view, limited))


async def test_twenty_changes_of_limits_gate_the_last_alone_and_a_delete_leaves_no_pack(nodes, gates):
    one, _ = nodes
    gates.open.clear()
    views = [await finished(one, brand="sienna", prefetch=True)]
    for step in range(20):
        limits = Limits.of({"must": {"radius": step % 5, "shadow": step % 4}})
        views.append(await one.limit(views[0].id, limits, replace=True))
    last = views[-1].profile.packs[0].id
    await gates.until_running(last)
    gates.open.set()
    await one.get(views[0].id, wait="recommended")
    offered = {pack.id for view in views for pack in view.profile.packs}
    assert len(offered) > 20 and set(filter(one.context.catalogue.shelf_of, offered)) == {last}
    await one.delete(views[0].id)
    assert not any(map(one.context.catalogue.shelf_of, offered))


async def test_two_clients_of_one_name_share_nothing(nodes):
    one, _ = nodes
    await finished(one, 0, 1, 2, label="Sam", context="portal")
    second = await one.start(request(label="Sam", context="portal"))
    assert (second.label, second.learned) == ("Sam", "nothing")


async def test_a_finished_result_stays_when_a_linked_one_finishes(nodes):
    one, _ = nodes
    earlier = await one.start(request(respondent="linked", context="console"))
    later = await finished(one, 0, 1, respondent="linked", context="portal")
    await finish(one, earlier, 3, 3, 3)
    assert await one.get(later.id) == later


async def test_a_result_of_format_1_keeps_its_order_and_the_packs_that_had_passed(nodes):
    one, _ = nodes
    setup = (await one.setup_for(request(brand="maroon"))).model_copy(update={"mint": None, "exact_brand": False})
    history = one.store.start(setup, lambda it: session.answer(session.advance(it), 1, Answer(pick="done")))
    pack = mint(session.method_of(history).profile().vector, setup.held)
    recoloured = replace(pack, base=rebuilt(pack, replace(setup.held, brand="green")).base)
    one.context.catalogue.put(recoloured, "offer")
    packs = (await one.get(history.id)).profile.packs
    assert [(it.source, it.gates) for it in packs] == [*[("rebuilt", "pending")] * 3, ("minted", "passed")]
    assert (await one.pack(history.id, "minted")).base == recoloured.base
