import subprocess
from xml.etree import ElementTree

import pytest
from PIL import Image

from core.errors import InputError
from service.context import open_context
from service.goldens import baselines
from service.goldens.baselines import Baselines
from service.goldens.outputs import write_outputs
from tests.corpus.apps import APP, ORDERS
from tests.corpus.folders import write
from tests.service.card import CARD

pytestmark = pytest.mark.anyio

NAME = "app/screens-card.480x360"
THEME = ":root { --background: #ffffff; --foreground: #111111; --primary: #0f766e; --radius: 4px }"


def outcomes(report):
    return [result.outcome for result in report.results]


def git(project, *arguments):
    identity = ("-c", "user.name=Test", "-c", "user.email=test@example.com", "-c", "commit.gpgsign=false")
    return subprocess.check_output(["git", "-C", project.folder.parent, *identity, *arguments], text=True)


def commit(project):
    git(project, "init", "-q", "-b", "main")
    git(project, "add", ".")
    git(project, "commit", "-qm", "Start")


async def test_check_writes_nothing_and_update_only_what_changed(project):
    project.write("screens/other.html", CARD)
    assert outcomes(await project.check()) == ["missing", "missing"]
    assert project.stored() == {}
    assert outcomes(await project.update()) == ["added", "added"]
    stored = project.stored()
    assert (await project.check()).ok

    project.edit(">13<", ">18<")
    project.edit("<main>", "<!-- no pixel moves --><main>", "screens/other.html")
    assert outcomes(await project.check()) == ["changed", "unchanged"]
    assert project.stored() == stored
    assert outcomes(await project.update()) == ["updated", "unchanged"]
    assert [name for name, state in project.stored().items() if state != stored[name]] == ["screens-card.480x360.png"]
    assert (await project.check()).ok


@pytest.mark.parametrize(
    ("old", "new", "token"),
    [
        ("--card: #ffffff", "--card: #f5f5f5", "--card: #ffffff -> #f5f5f5"),
        ("--card: #ffffff", "--card: #fffffe", "--card: #ffffff -> #fffffe"),
        ("--stripe: #16a34a", "--stripe: #15803d", "--stripe: #16a34a -> #15803d"),
        (">13<", ">18<", None),
        ("border: 1px solid var(--border)", "border: 1px solid transparent", None),
    ],
)
async def test_a_small_change_is_caught_and_explained(project, old, new, token):
    await project.update()
    project.edit(old, new)
    (result,) = (await project.check()).results
    assert result.outcome == "changed"
    assert result.why == [*([token] if token else []), "The bundle changed."]


async def test_a_theme_file_change_names_the_token_and_not_the_bundle(project):
    project.write("globals.css", THEME)
    project.suite('themes = ["globals.css"]')
    await project.update()
    project.edit("#0f766e", "#115e59", "globals.css")
    (result,) = (await project.check()).results
    assert result.why == ["--primary: #0f766e -> #115e59"]


@pytest.mark.parametrize("lenience", ['mask = ["#days"]', "allowed_pixels = 200", "tolerance = 0.9"])
async def test_masks_and_tolerances_pass_a_changed_digit(project, lenience):
    project.suite(lenience)
    await project.update()
    project.edit(">13<", ">18<")
    assert (await project.check()).ok


async def test_no_tolerance_passes_a_change_of_size(project):
    project.suite("full_page = true\nallowed_pixels = 1000000")
    await project.update()
    project.edit("</main>", "</main><div style='height: 600px'></div>")
    (result,) = (await project.check()).results
    assert result.what.startswith("The size went from 480x360 to 480x")


async def test_a_filter_approves_some(project):
    project.suite('modes = ["light", "dark"]')
    assert [result.id for result in (await project.update("DARK")).results] == ["app/screens-card.dark.480x360"]
    assert outcomes(await project.check()) == ["missing", "unchanged"]
    with pytest.raises(InputError, match="'dusk' matches no picture"):
        await project.update("dusk")


async def test_orphans_fail_and_only_our_own_are_removed(project):
    project.suite('modes = ["light", "dark"]')
    await project.update()
    project.suite('modes = ["light"]')
    Image.new("RGB", (4, 4)).save(project.folder / "goldens/app/sketch.png")
    assert outcomes(await project.check()) == ["unchanged", "orphaned", "orphaned"]
    assert outcomes(await project.update()) == ["unchanged", "removed", "orphaned"]
    assert sorted(project.stored()) == ["screens-card.light.480x360.png", "sketch.png"]


async def test_another_browser_is_an_outcome_of_its_own(project):
    await project.update()
    store = Baselines(project.folder / "goldens")
    inputs = await store.inputs(NAME)
    older = inputs.model_copy(update={"environment": inputs.environment.model_copy(update={"browser": "Chromium 1"})})
    await store.write(NAME, await store.picture(NAME), older)
    assert (await project.check()).ok

    project.edit(">13<", ">18<")
    (result,) = (await project.check()).results
    assert result.outcome == "changed"
    await store.write(NAME, result.pictures.after, older)
    project.edit(">18<", ">13<")
    report = await project.check()
    assert (outcomes(report), report.ok) == (["environment"], False)
    assert report.results[0].why == [f"browser: Chromium 1 -> {inputs.environment.browser}"]


async def test_a_baseline_that_another_program_saved_is_compared_by_its_pixels(project):
    await project.update()
    path = project.folder / f"goldens/{NAME}.png"
    with Image.open(path) as opened:
        image = opened.convert("RGBA")
    image.save(path)
    assert (await project.check()).ok
    image.putpixel((3, 4), (0, 0, 0, 255))
    image.save(path)
    assert (await project.check()).results[0].what == "1 pixel differs (under 0.01%), all in 1x1 at 3,4."


@pytest.mark.parametrize("kept", [0, 100, -2000])
async def test_a_damaged_baseline_fails_and_is_mended(project, kept):
    await project.update()
    path = project.folder / f"goldens/{NAME}.png"
    path.write_bytes(path.read_bytes()[:kept])
    assert "not a readable picture" in (await project.check()).results[0].note
    assert outcomes(await project.update()) == ["updated"]
    assert (await project.check()).ok


async def test_a_newer_baseline_is_refused(project, monkeypatch):
    await project.update()
    monkeypatch.setattr(baselines, "FORMAT", 0)
    with pytest.raises(InputError, match="format 1, newer than 0"):
        await project.update()


async def test_a_blank_baseline_is_pointed_out(project):
    project.write("screens/card.html", "<div id=root></div>")
    assert "blank" in (await project.update()).results[0].note


async def test_against_a_commit_needs_no_baselines_and_leaves_git_alone(project):
    project.write("../globals.css", THEME)
    project.suite('themes = ["../globals.css"]')
    commit(project)
    assert (await project.check(against="HEAD")).ok
    project.edit("#0f766e", "#115e59", "../globals.css")
    project.write("screens/new.html", CARD)
    status = git(project, "status", "--porcelain")
    report = await project.check(against="main")
    assert outcomes(report) == ["changed", "missing"]
    assert report.results[0].why == ["--primary: #0f766e -> #115e59"]
    assert git(project, "status", "--porcelain") == status
    assert project.stored() == {}


async def test_against_says_what_git_lacks(project):
    with pytest.raises(InputError, match="not a git repository"):
        await project.check(against="HEAD")
    project.write(".gitignore", "screens/")
    commit(project)
    with pytest.raises(InputError, match="no such commit"):
        await project.check(against="--nowhere")
    with pytest.raises(InputError, match="None of the bundles is in git"):
        await project.check(against="HEAD")


async def test_the_fleet_agrees_with_embedded_baselines(project, fleet_settings):
    await project.update()
    async with open_context(fleet_settings) as project.context:
        assert (await project.check()).ok
        assert (await project.context.renders.health()).mode == "fleet"


async def test_every_output_tells_the_change_and_keeps_text_as_text(project, tmp_path):
    await project.update()
    project.edit("--stripe: #16a34a", "--stripe: '<b>`|'")
    project.write("screens/new.html", CARD)
    page = write_outputs(await project.check(), tmp_path / "out").read_text()
    assert page.count("data:image/png;base64,") == 4
    assert "&lt;b&gt;" in page
    assert "<b>" not in page
    junit = ElementTree.parse(tmp_path / "out/junit.xml").getroot()
    assert (junit.get("tests"), junit.get("failures"), junit.get("errors")) == ("2", "2", "0")
    assert "<b>`|" in junit.find(".//failure[@type='changed']").text
    assert '- `` --stripe: #16a34a -> "<b>`|" ``' in (tmp_path / "out/summary.md").read_text()


async def test_a_worker_gets_the_site_and_the_mocks_of_a_route(project, fleet_settings):
    write(project.folder / "dist", APP)
    write(project.folder / "mocks", ORDERS)
    project.suite('routes = "/orders"\nmocks = "mocks"', bundles='"dist"', viewports='"200x120"')
    async with open_context(fleet_settings) as project.context:
        await project.update()
    assert project.stored().keys() == {"dist.orders.200x120.png"}
