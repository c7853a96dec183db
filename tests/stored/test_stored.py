"""Today's program opens a copy of each stored home, and finds all that the program which made it found.

Stored facts are compared, through the command and HTTP alone. Answers may gain fields, and what is worked out anew
(wording, gates, the order of packs, the pixels of text) may change.
"""

import json
import shutil
from pathlib import Path

import pytest
from coloraide import Color

from tests.processes import FOURUP, wait_for
from tests.stored.program import SQUARES, Program

HOMES = sorted(Path(__file__).parent.glob("format-*"))


@pytest.fixture(scope="module", params=HOMES, ids=lambda path: path.name)
def program(request, tmp_path_factory):
    folder = shutil.copytree(request.param, tmp_path_factory.mktemp("stored") / "copy")
    shutil.unpack_archive(folder / "home.tar.xz", folder)
    with Program(FOURUP, folder).serving() as program:
        yield program


@pytest.fixture
def recorded(program):
    return lambda name: json.loads((program.folder / f"answers/{name}.json").read_text())


def assert_holds(now, then, path="answer"):
    """`now` has all that `then` has. Its objects may have more fields."""
    if isinstance(then, dict):
        for name, value in then.items():
            assert name in now, f"{path}.{name} is gone"
            assert_holds(now[name], value, f"{path}.{name}")
    elif isinstance(then, list):
        assert len(now) == len(then), path
        for at, pair in enumerate(zip(now, then, strict=True)):
            assert_holds(*pair, f"{path}[{at}]")
    else:
        assert now == (pytest.approx(then) if isinstance(then, float) else then), path


def only(answer, *fields):
    return {name: answer[name] for name in fields}


def without(answer, *fields):
    return {name: value for name, value in answer.items() if name not in fields}


def assert_shows_orders(program, url):
    """The card is of the sample bundle, with its side file."""
    picture = program.picture(url).convert("RGB")
    assert picture.size == (320, 240)
    assert picture.getpixel(SQUARES["side file"]) == (0xE1, 0x1D, 0x48)


def test_bundles_keep_their_descriptions_and_files(program, recorded):
    assert_holds(program.get("/v1/bundles", builtin=False), [without(it, "digest") for it in recorded("bundles")])
    cards = recorded("urls")["cards"]
    for bundle, card in (("orders", "as drawn"), ("returns", "replacing bundle")):
        picture = program.picture(f"/v1/render/{bundle}.png?viewport=320x240").convert("RGB")
        assert list(picture.getpixel(SQUARES["side file"])) == cards[card]["colours"]["side file"]


def test_an_audit_is_kept(program, recorded):
    assert_holds(program.get("/v1/bundles/orders/audit"), recorded("audit"))


def test_a_posted_theme_is_kept_and_finds_its_font(program, recorded):
    theme = recorded("theme")
    assert_holds(program.get(f"/v1/themes/{theme['id']}"), only(theme, "id", "name", "tokens", "needs_stand_in"))


def test_added_fonts_are_listed(program, recorded):
    fonts = json.loads(program.run("fonts", "list", "--json"))
    assert_holds([it for it in fonts if it["source"] == "added"], recorded("fonts"))


def test_own_packs_are_listed_and_offers_are_not(program, recorded):
    packs, listed = recorded("packs"), {it["id"]: it for it in program.get("/v1/packs", drafts=True)}
    for view in (it["view"] for it in packs["own"]):
        assert_holds(listed[view["id"]], only(view, "name", "description", "position", "shelf"), view["id"])
    assert not listed.keys() & {it["view"]["id"] for it in packs["offers"]}


@pytest.mark.parametrize("shelf", ["own", "offers"])
def test_packs_keep_their_colours(program, recorded, shelf):
    for pack in recorded("packs")[shelf]:
        id = pack["view"]["id"]
        now, then = program.get(f"/v1/packs/{id}", format="shadcn")["cssVars"], pack["shadcn"]["cssVars"]
        for mode in ("light", "dark"):
            colours = {name: Color(value) for name, value in then[mode].items() if Color.match(value, fullmatch=True)}
            assert {"primary", "background", "chart-5"} <= colours.keys()
            for name, colour in colours.items():
                found = Color(now[mode][name])  # An export may spell a colour in another way.
                assert found.delta_e(colour, method="ok") < 0.002, (id, mode, name)
                assert found.alpha() == pytest.approx(colour.alpha(), abs=0.004), (id, mode, name)


def test_the_previews_of_offered_packs_give_pictures(program, recorded):
    for offer in recorded("packs")["offers"]:
        assert_shows_orders(program, offer["view"]["preview"])


def test_card_urls_give_their_pictures(program, recorded):
    for name, card in recorded("urls")["cards"].items():
        picture = program.picture(card["url"])
        assert (picture.format, list(picture.size)) == (card["format"], card["size"]), name
        assert picture.convert("L").entropy() > 0.5, f"{name} is blank"
        for square, colour in card["colours"].items():
            # WebP is lossy, and another encoder rounds in another way.
            assert picture.convert("RGB").getpixel(SQUARES[square]) == pytest.approx(colour, abs=4), (name, square)


def test_other_issued_urls_are_answered(program, recorded):
    urls = recorded("urls")
    assert program.picture(urls["sheet"]).width > 320
    assert program.picture(urls["difference"]).size == (320, 240)
    assert "Twelve parcels leave today." in program.fetch(urls["snapshot"]).text


def assert_batch_holds(program, batch):
    """Each item that had ended is as it was. Gives the batch as it is now."""
    now = program.get(batch["url"])
    for item, then in zip(now["items"], batch["items"], strict=True):
        if then["state"] != "pending":
            assert_holds(item, only(then, "number", "state", "error"))
        if then["card"]:
            assert_holds(item["card"], only(then["card"], "knobs"))
        if made := then["set"]:
            cards = [only(card, "knobs") for card in made["cards"]]
            assert_holds(item["set"], only(made, "bundle", "vary", "seed", "control") | {"cards": cards})
        if item["state"] == "done":
            assert_shows_orders(program, (item["card"] or item["set"]["cards"][0])["url"])
    return now


def test_a_finished_batch_keeps_its_results(program, recorded):
    batch = recorded("finished-batch")
    assert_holds(assert_batch_holds(program, batch), only(batch, "id", "state", "total", "done", "failed"))


def test_an_unfinished_batch_goes_on(program, recorded):
    request, batch = only(recorded("unfinished-batch"), "request", "view").values()
    assert batch["state"] == "running"
    wait_for(lambda: program.get(batch["url"])["state"] != "running", "the batch")
    now = assert_batch_holds(program, batch)
    assert_holds(now, {"state": "finished", "done": 2, "failed": 1})
    made, _, stimulus = now["items"]
    assert_holds(made["set"], only(request["sets"][0], "bundle", "vary", "seed"))
    assert_holds(stimulus["card"], only(request["stimuli"][1], "knobs"))


def assert_elicitation_holds(program, record):
    """Gives the elicitation as it is now."""
    view, url = record["view"], f"/v1/elicitations/{record['view']['id']}"
    assert_holds(program.get(f"{url}/export"), without(record["export"], "version"), f"{url}/export")
    now = program.get(url)
    assert_holds(now, only(view, "id", "state", "format", "answered", "limits"), url)
    return now


@pytest.mark.parametrize("format", ["pick", "best_worst", "rating"])
def test_a_finished_elicitation_keeps_its_log_and_profile(program, recorded, format):
    record = recorded("elicitations")[f"finished {format}"]
    now, then = assert_elicitation_holds(program, record), record["view"]
    assert now["stop"]["reason"] == then["stop"]["reason"]
    for name, knob in then["profile"]["knobs"].items():
        # Estimates lie on a grid of 0.05, and another machine's arithmetic may fall on the next point.
        assert now["profile"]["knobs"][name]["estimate"] == pytest.approx(knob["estimate"], abs=0.051), name
    assert now["profile"]["packs"]


@pytest.mark.parametrize("kind", ["pick", "best_worst", "rating", "on built-in screens", "for a top-up"])
def test_an_open_elicitation_shows_its_round_and_goes_on(program, recorded, kind):
    record = recorded("elicitations")[f"open {kind}"]
    now, shown = assert_elicitation_holds(program, record), record["view"]["round"]
    cards = [only(card, "knobs") for card in shown["cards"]]
    assert_holds(now["round"], only(shown, "number", "id", "vary", "bundle") | {"cards": cards})
    assert program.picture(shown["cards"][0]["url"]).size == (320, 240)
    # Some have a brand colour, of which they go on holding only the hue.
    assert (
        program.picture(now["round"]["cards"][0]["url"]).tobytes()
        == program.picture(shown["cards"][0]["url"]).tobytes()
    )

    after = program.answer(now)
    assert after["answered"] == now["answered"] + 1
    assert program.picture(after["round"]["cards"][0]["url"]).size == (320, 240)
    assert_holds(program.step(after, "undo")["round"]["cards"], cards)


def test_a_study_keeps_its_people_and_goes_on(program, recorded):
    study = recorded("study")
    view, (section,) = study["view"], study["report"]["sections"]
    url = f"/v1/studies/{view['id']}"
    assert_holds(program.get("/v1/studies"), [only(view, "id", "kind", "name", "joined", "max_people")])
    (now,) = program.get(f"{url}/report.json")["sections"]
    assert_holds(now["outcome"], only(section["outcome"], "kind", "people"))
    assert_holds(now["sittings"], [without(it, "knobs", "pack") for it in section["sittings"]])

    waiting = program.get(f"/v1/elicitations/{study['waiting']['id']}")
    assert_holds(waiting["question"], without(study["waiting"]["question"], "cards"))
    assert program.step(waiting, "responses", question=waiting["question"]["id"], value="yes")["question"] is None
    assert program.http.post(f"{url}/participants", json={"respondent": "a"}).status_code == 409
    assert program.post(f"{url}/participants", respondent="newcomer")["state"] == "open"


def test_new_elicitations_start_from_the_fitted_prior(program, recorded):
    fitted = recorded("prior")["export"]["setup"]["prior"]
    assert fitted["name"] == "fitted"
    new = program.post("/v1/elicitations", prefetch=False, bundles=["orders"])
    assert_holds(program.get(f"/v1/elicitations/{new['id']}/export")["setup"]["prior"], fitted)


def test_baselines_are_read_and_compared(program, recorded):
    page = program.project / "returns/bundle.html"
    page.write_text(page.read_text().replace("#3d59c9", "#b45309"))
    report = json.loads(program.run("golden", "check", "--json", status=1))
    results = {it["id"]: it for it in report["results"]}
    assert results.keys() == {it["id"] for it in recorded("goldens")["results"]}

    # Only the baseline knows the earlier colour.
    edited = results.pop("drawn/returns.320x240")
    assert edited["outcome"] == "changed"
    assert {"name": "--primary", "before": "#3d59c9", "after": "#b45309"} in edited["causes"]["tokens"]
    assert results.pop("drawn/orders.320x240")["outcome"] in ("unchanged", "environment")
    for name, themed in results.items():
        # A later release may give a knob other tokens, but it must still know the baseline's inputs.
        if themed["outcome"] != "unchanged":
            assert themed["causes"] and not themed["causes"]["bundle"] and not themed["causes"]["settings"], name


def test_a_finished_elicitation_offers_the_same_packs_under_the_same_links(program, recorded):
    offers = recorded("packs")["offers"]
    url = offers[0]["view"]["exports"]["shadcn"].partition("/packs/")[0]
    packs = program.get(url, wait=False)["profile"]["packs"]
    assert_holds(packs, [only(offer["view"], "id", "gates", "position") for offer in offers])
    for offer in offers:
        by_id = program.get(f"/v1/packs/{offer['view']['id']}", format="shadcn")
        assert program.get(offer["view"]["exports"]["shadcn"])["cssVars"] == by_id["cssVars"]
