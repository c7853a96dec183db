import pytest

from core.errors import InputError
from service.goldens.config import EXAMPLE, read_config
from service.goldens.selection import Selection
from tests.corpus.apps import PAGES, storybook
from tests.corpus.folders import write
from tests.service.card import CARD

pytestmark = pytest.mark.anyio


async def names(project):
    return [shot.name for shot in await project.shots()]


async def test_the_smallest_file_gives_one_picture_a_screen(project):
    project.write("fourup.toml", EXAMPLE)
    assert await names(project) == ["app/screens-card.1440x900"]


async def test_names_say_what_is_shown_and_outlast_a_longer_suite(project):
    project.write("app/globals.css", ":root { --background: #fff; --foreground: #000; --primary: teal }")
    project.suite('themes = ["app/*.css"]\nknobs = [{radius = "pill", density = 0.5}]\nmodes = ["dark"]\nscale = 2')
    name = "app/screens-card.app-globals.radius4_density0.5.dark.480x360@2x"
    assert await names(project) == [name]
    project.edit('["dark"]', '["light", "dark"]', "fourup.toml")
    project.edit("}]", "}, {}]", "fourup.toml")
    assert len(await names(project)) == 4
    assert name in await names(project)


async def test_packs_and_corpus_ids_are_named(project):
    pack = project.context.catalogue.packs()[0].id
    project.suite(f'packs = ["{pack}"]', bundles='["fourup__cr?"]')
    assert await names(project) == [f"app/fourup__crm.pack-{pack}.480x360"]


async def test_a_pattern_takes_only_bundles_and_each_once(project):
    for name in ("screens/[id].html", "screens/a/bundle.html", "node_modules/x.html", "fourup-report/report.html"):
        project.write(name, CARD)
    project.write("screens/notes.txt", "")
    project.suite(bundles='["screens/[id].html", "./screens/card.html", "screens/*", "**/[xr]*.html", "**/card.html"]')
    with pytest.raises(InputError, match=r"\[xr\].* matches no"):
        await project.shots()
    project.edit('"**/[xr]*.html", ', "", "fourup.toml")
    assert await names(project) == [f"app/screens-{stem}.480x360" for stem in ("id", "card", "a")]


async def test_a_build_folder_is_read_though_the_corpus_has_an_older_copy(project):
    project.write("dist/index.html", CARD)
    (imported,) = project.context.corpus.add([project.folder / "dist"])
    project.write("dist/index.html", f"{CARD}<p>New")
    project.suite(bundles='["dist"]')
    (shot,) = await project.shots()
    project.context.corpus.remove(imported.id)
    assert b"<p>New" in await project.context.asset(shot.job.bundle)


async def test_a_name_that_starts_with_a_tilde_is_a_file(project):
    project.write("~draft.html", CARD)
    project.suite(bundles='["*.html"]')
    assert await names(project) == ["app/draft.480x360"]


async def test_a_file_as_people_save_it_reads_the_same(project):
    project.suite('modes = ["dark"]')
    clean = await project.shots()
    typed = (
        "\ufeff[suite]\r\nname = ' app'\r\n\r\nbundles = 'screens\\*.html'\r\nviewports = '480 X 360'\r\nmodes = 'Dark'"
    )
    (project.folder / "fourup.toml").write_bytes(typed.encode())
    assert [(shot.name, shot.job) for shot in await project.shots()] == [(shot.name, shot.job) for shot in clean]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "has no suite"),
        ("[[suite]]\nname =\xa0'app'", r"not valid TOML.*line 2.*name =\\xa0"),
        ("[[suites]]\n", "Did you mean 'suite'"),
        ('[[suite]]\nname = "app"', "suite 1: bundles: Field required"),
        (f"{EXAMPLE}\nviewport = ['1x1']", "suite 1: There is no key 'viewport'. Did you mean 'viewports'"),
        (f"{EXAMPLE}\nviewports = ['wide']", "'wide' is not a viewport"),
        (f"{EXAMPLE}\nmodes = ['dim']", "modes: .*'light' or 'dark'"),
        (f"{EXAMPLE}\nknobs = [{{radios = 1}}]", "There is no knob 'radios'"),
        (f"{EXAMPLE}\nknobs = [{{radius = 9}}]", "radius has no level 9"),
        (f"{EXAMPLE}\nroutes = ['/orders']", "has no page /orders"),
        (f"{EXAMPLE}\nstories = ['*']", "no built Storybook"),
        (f"{EXAMPLE}\nstates.open = 'tap a'", "does not start with a verb"),
        (f"{EXAMPLE}\ntolerance = 5", "tolerance"),
        (f"{EXAMPLE}\nthemes = ['*.css']", r"'\*.css' in themes matches no file"),
        (f"{EXAMPLE}\npacks = ['nonesuch']", "nonesuch"),
        (EXAMPLE.replace("screens", "scenes"), "in bundles matches no"),
        (f"max_pictures = 1\n{EXAMPLE}\nmodes = ['light', 'dark']", "raise max_pictures"),
        (f"{EXAMPLE}\n{EXAMPLE}\nmask = ['p']", "Two pictures would be named app/screens-card"),
    ],
)
async def test_a_fault_is_named_with_its_file(project, text, message):
    project.write("fourup.toml", text)
    with pytest.raises(InputError, match=rf"(?s)fourup\.toml.*{message}"):
        await project.shots()


def test_a_missing_file_comes_with_an_example(tmp_path):
    with pytest.raises(InputError, match=r"\[\[suite\]\]"):
        read_config(tmp_path / "fourup.toml")


def test_two_files_in_a_folder_keep_their_baselines_apart(tmp_path):
    for name in ("fourup.toml", "nightly.toml"):
        (tmp_path / name).write_text(EXAMPLE)
    assert read_config(tmp_path).baselines != read_config(tmp_path / "nightly.toml").baselines


@pytest.mark.parametrize("shards", [1, 2, 3, 7])
async def test_shards_share_out_every_picture_and_orphan_once(project, shards):
    project.suite("knobs = [{radius = 0}, {radius = 1}, {radius = 2}, {radius = 3}, {radius = 4}]")
    shots = await project.shots()
    shares = [Selection.of((), f"{shard + 1}/{shards}").take(shots, ["app/gone"]) for shard in range(shards)]
    assert [shot for share, _ in shares for shot in share] == shots
    assert [name for _, orphans in shares for name in orphans] == ["app/gone"]


@pytest.mark.parametrize("shard", ["0/2", "3/2", "2", "", "a/b"])
def test_a_bad_shard_is_refused(shard):
    with pytest.raises(InputError, match="is not a shard"):
        Selection.of((), shard)


async def test_a_suite_lists_routes_and_named_states(project):
    write(project.folder / "dist", PAGES)
    states = 'states.open = "click a"\nstates.typed = { path = "about", steps = ["press a"] }'
    project.suite(f'routes = ["/", "/blog/*", "about", "!/about"]\n{states}', bundles='"dist"')
    labels = ["", ".blog-first-post", ".open", ".blog-first-post.open", ".typed"]
    assert await names(project) == [f"app/dist{label}.480x360" for label in labels]


@pytest.mark.parametrize(
    ("stories", "wanted"),
    [
        ("[]", ["primary", "broken", "size-0"]),
        ('["forms/button/P*", "*--size-?"]', ["primary", "size-0"]),
        ('["tag:stable", "!*--broken"]', ["primary", "size-0"]),
    ],
)
async def test_a_suite_takes_patterns_of_stories(project, stories, wanted):
    write(project.folder / "book", storybook(1))
    project.suite(f"stories = {stories}", bundles='"book"')
    assert await names(project) == [f"app/book.button-{name}.480x360" for name in wanted]
