import pytest

from core.errors import CorpusError, InputError
from corpus.intake.loading import load
from corpus.sites.pages import likely_pages
from corpus.sites.site import Place, Site
from corpus.sites.steps import Step
from corpus.sites.visit import Visit
from tests.corpus.apps import APP, PAGES, storybook
from tests.corpus.folders import write

UNDER_DOCS = {**APP, "index.html": APP["index.html"].replace("/assets", "/docs/assets")}
EXPORT = {"404.html": "<p>Not found", "en.html": "<p>Hello", "_next/static/app.js": ""}
STORY = "/iframe.html?id=button--primary&viewMode=story&globals=a11y.manual:!true"


@pytest.mark.parametrize(
    ("files", "path", "place"),
    [
        (PAGES, "about", Place("/about/", "about/index.html")),
        (PAGES, " \\blog\\first post/?a=b c#top", Place("/blog/first%20post?a=b%20c#top", "blog/first post.html")),
        (PAGES, "/../old.html", Place("/old.html", "old.html")),
        (APP, "/orders/3", Place("/orders/3", "index.html", is_routed=True)),
        (APP, "/#/orders", Place("/#/orders", "index.html", is_routed=True)),
        ({**APP, "offline.html": "<p>Offline"}, "/orders", Place("/orders", "index.html", is_routed=True)),
        ({**PAGES, "200.html": "<p>"}, "/orders", Place("/orders", "200.html", is_routed=True)),
        (UNDER_DOCS, "/docs/orders", Place("/orders", "index.html", is_routed=True)),
        (EXPORT, "/en", Place("/en", "en.html")),
        (storybook(), "button--primary", Place(STORY, "index.html")),
        (storybook(), "forms/button/primary", Place(STORY, "index.html")),
        (storybook(), "/?path=/story/button--primary", Place(STORY, "index.html")),
    ],
)
def test_a_path_leads_where_a_static_host_would_send_it(tmp_path, files, path, place):
    site = Site(load(write(tmp_path, files)))
    assert site.locate(path) == site.locate(place.path) == place


@pytest.mark.parametrize(
    ("files", "path", "cause"),
    [
        (PAGES, "/abuot", "Did you mean /about/"),
        (PAGES, "/site.css", "has no page /site.css"),
        (APP, "/orders.html", "has no page"),
        ({"index.html": "<p>No script"}, "/orders", "has no page"),
        ({**EXPORT, "index.html": APP["index.html"]}, "/orders", "has no page"),
        (EXPORT, "/", "has no page /"),
        (APP, "http://localhost:5173/orders", "not a path within the site"),
        (storybook(), "button--primry", "no story 'button--primry'.*button--primary"),
        (storybook(), "/", "has 2 stories"),
        ({**storybook(), "index.json": "[]"}, "/", "no list of stories"),
    ],
)
def test_a_page_that_the_files_do_not_have_is_refused(tmp_path, files, path, cause):
    with pytest.raises(InputError, match=cause):
        Site(load(write(tmp_path, files))).locate(path)


def test_a_site_finds_its_files_under_the_base_that_it_was_built_for(tmp_path):
    site = Site(load(write(tmp_path, UNDER_DOCS)))
    assert (site.base, site.file_at("/docs/assets/app.js")) == ("/docs", "assets/app.js")


def test_a_builds_neighbours_are_left_out(tmp_path):
    secret = "PRIVATE"
    names = ".env.local", "assets/app.js.map", "node_modules/a/a.js", "package.json", "firebase-credentials.json"
    mapped = {"a.js": f"a()\n//# sourceMappingURL=data:application/json;base64,{secret}\n"}
    folder = write(tmp_path, {**APP, **dict.fromkeys(names, secret), **mapped, "locales/en.json": "{}"})
    (folder / "linked.js").symlink_to("node_modules/a/a.js")
    bundle = load(folder)
    assert secret.encode() not in bundle.pack()
    assert bundle.files.keys() == {*APP, "a.js", "locales/en.json"} - {"index.html"}


def test_an_apps_source_is_refused_for_its_build(tmp_path):
    source = {"index.html": '<script type="module" src="/src/main.tsx"></script>', "package.json": "{}"}
    with pytest.raises(CorpusError, match=r"build it, and give .*dist"):
        load(write(tmp_path, {**source, "dist/index.html": "<p>"}))


def test_an_apps_routes_are_guessed_from_its_script(tmp_path):
    assert [page.id for page in likely_pages(Site(load(write(tmp_path / "shop", APP))))] == ["shop", "shop__orders"]


def test_a_stored_visit_keeps_opening_and_a_newer_one_is_refused():
    packed = b'fourup-visit 1\n{"site": "ab", "path": "/a", "steps": [["fill", "#a", "b"]], "mocks": ["cd"]}'
    visit = Visit("ab", "/a", (Step("fill", "#a", "b"),), ("cd",))
    assert (Visit.of("", packed), visit.pack()) == (visit, packed)
    with pytest.raises(CorpusError, match="upgrade fourup"):
        Visit.of("", packed.replace(b" 1\n", b" 2\n"))
