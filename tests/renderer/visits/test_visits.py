import pytest

from core.errors import BundleFailedError, VisitFailedError
from corpus.bundle import Bundle
from corpus.sites.mocks import Asked, Mock, Mocks
from corpus.sites.steps import read_steps
from corpus.sites.visit import Visit
from renderer.job import Frame, Job
from tests.corpus.apps import APP, PAGES, storybook
from tests.renderer.camera import look

pytestmark = pytest.mark.anyio

TINY = Frame(width=400, height=300)


def visit(camera, files, path="/", steps=(), mocks=()):
    home = files.get("iframe.html") or files["index.html"]
    site = Bundle("", home, {name: text.encode() for name, text in files.items() if name != "index.html"})
    answers = (camera.keep(Mocks(mocks).pack()),) if mocks else ()
    return camera.keep(Visit(camera.keep(site.pack()), path, read_steps(steps), answers).pack())


async def texts(camera, *what, **how):
    digest = visit(camera, *what, **how)
    await camera.engine.run(Job(bundle=digest, frame=TINY))
    page = next(page for slot in camera.engine._slots for it, page in slot.pages.items() if it.bundle == digest)
    return " ".join((await page.tab.evaluate("document.body.innerText")).split())


async def test_a_route_loads_its_chunk_and_its_data(camera):
    orders = Mock(Asked.of("GET", "http://localhost:5173/api/orders?status=open"), b'[{"name": "Teapot"}]')
    assert await texts(camera, APP, "/orders", mocks=[orders]) == "Teapot"


async def test_mocks_answer_another_origin_that_is_asked_with_credentials(camera):
    options = '{ method: "PUT", credentials: "include", headers: { Authorization: "a" } }'
    script = f'fetch("https://api.example.com/a", {options}).then((it) => document.body.append(it.headers.get("link")))'
    mock = Mock(Asked.of("PUT", "https://api.example.com/a"), b"", headers={"link": "next"})
    assert await texts(camera, {"index.html": f"<body><script>{script}</script>"}, mocks=[mock]) == "next"


async def test_a_route_that_the_app_shows_as_it_does_any_other_is_refused(camera):
    with pytest.raises(VisitFailedError, match=r"no route /ordrs.*it shows 'Nothing is at'"):
        await texts(camera, APP, "/ordrs")


@pytest.mark.parametrize("lost", ["/api/orders", "/assets/orders-chunk.js"])
async def test_a_route_that_lacks_its_data_or_its_chunk_is_refused_by_that_name(camera, lost):
    with pytest.raises(VisitFailedError, match=lost) as refusal:
        await texts(camera, {name: text for name, text in APP.items() if f"/{name}" != lost}, "/orders")
    assert refusal.value.field == "allow_missing"


async def test_every_verb_acts_as_a_person_would(camera):
    steps = ["fill text=Full name 'Ada Lovelace'", "press Enter", "select select France"]
    steps += ["hover nav", "click text=Item", "wait text=late"]
    assert "Ada Lovelace;fr;late;" in await texts(camera, APP, steps=steps)


@pytest.mark.parametrize(
    ("steps", "shown"),
    [(["scroll #end", "click #more"], "Details"), (["hover nav"], "Item")],
)
async def test_a_state_is_the_same_on_a_warm_page_and_a_new_one(camera, steps, shown):
    bundle = visit(camera, APP, steps=steps)
    first, second = (Job(bundle=bundle, frame=TINY, look=look(density=it, radius=2 * it)) for it in (0, 2))
    assert shown in await texts(camera, APP, steps=steps)
    pictures = [await camera.engine.run(job) for job in (first, second)]
    assert pictures[0] != pictures[1] == await camera.engine.run(second, fresh=True)


async def test_a_dialog_follows_the_knobs(camera):
    files = {**APP, "assets/app.css": APP["assets/app.css"] + "dialog::backdrop { background: white }"}
    bundle = visit(camera, files, steps=["click #more"])
    square, round = [await camera.engine.run(Job(bundle=bundle, frame=TINY, look=look(radius=it))) for it in (0, 4)]
    assert square != round


@pytest.mark.parametrize(
    ("files", "steps", "cause"),
    [
        (APP, ["wait 1", "click #less"], "Step 2, 'click #less', finds nothing"),
        (APP, ["click text=Off"], "is disabled"),
        (APP, ["click #more", "click #more"], "Step 2.* hidden by <dialog>"),
        (APP, ["select select Peru"], "there are Spain, France"),
        (APP, ["click a[[["], r"Step 1, 'click a\[\[\[', cannot be done: .*selector"),
        (PAGES, ["click text=Gone"], "Step 1, 'click text=Gone', leads nowhere. The site has no page /gone"),
    ],
)
async def test_a_step_that_fails_is_named(camera, files, steps, cause):
    with pytest.raises(VisitFailedError, match=cause):
        await texts(camera, files, steps=steps)


async def test_a_link_and_a_redirect_lead_to_another_page_with_what_was_stored(camera):
    assert await texts(camera, PAGES, steps=["click a"]) == "Abouthome"
    assert await texts(camera, PAGES, "/old") == "About"


async def test_a_story_is_shown_after_its_play_function_and_refused_if_that_throws(camera):
    assert await texts(camera, storybook(), "button--primary") == "Played button--primary"
    with pytest.raises(BundleFailedError, match="The story failed: Expected a button"):
        await texts(camera, storybook(), "button--broken")
