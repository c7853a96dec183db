"""Make a home with a given program, and record what that program answers about it.

python -m tests.stored.make PROGRAM FOLDER
"""

import argparse
import json
import shutil
import string
import tempfile
from pathlib import Path

from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen

from tests.processes import wait_for
from tests.stored.program import SQUARES, Program

SAMPLES = Path(__file__).with_name("samples")
VIEWPORT = "320x240"
SMALL = {"prefetch": False, "viewport": VIEWPORT, "bundles": ["orders"]}


def draw_font(path):
    """A font in which every letter is a filled square."""
    pen = TTGlyphPen(None)
    pen.moveTo((0, -200))
    for corner in ((0, 800), (1000, 800), (1000, -200)):
        pen.lineTo(corner)
    pen.closePath()
    glyphs = {".notdef": TTGlyphPen(None).glyph(), "square": pen.glyph()}
    font = FontBuilder(1000, isTTF=True)
    font.setupGlyphOrder(list(glyphs))
    font.setupCharacterMap(dict.fromkeys(map(ord, string.ascii_letters + string.digits), "square"))
    font.setupGlyf(glyphs)
    font.setupHorizontalMetrics(dict.fromkeys(glyphs, (1000, 0)))
    font.setupHorizontalHeader(ascent=800, descent=-200)
    font.setupNameTable({"familyName": "Stored Blocks", "styleName": "Regular"})
    font.setupOS2(usWeightClass=400, sTypoAscender=800, sTypoDescender=-200, usWinAscent=800, usWinDescent=200)
    font.setupPost()
    font.save(path)


def edit(path, old, new):
    path.write_text(path.read_text().replace(old, new))


def add_files(program):
    project = program.project
    shutil.copytree(SAMPLES, project)
    shutil.copytree(project / "orders", project / "returns", ignore=shutil.ignore_patterns("meta.json"))
    edit(project / "returns/logo.svg", "#e11d48", "#f59e0b")
    draw_font(project / "blocks.ttf")
    program.run("fonts", "add", "blocks.ttf")
    program.run("corpus", "add", "orders", "returns")
    program.run("packs", "import", "moss.css", "--name", "Moss draft", status=1)
    shutil.copy(project / "moss.css", project / "fern.css")
    edit(project / "fern.css", '"Stored Blocks"', "Inter")
    program.run("packs", "import", "fern.css", "--name", "Fern", "--fix")
    knobs = ("--knob", "radius=3.4", "--knob", "chroma=rich", "--knob", "typography=editorial")
    program.run("packs", "mint", *knobs, "--brand", "#0f766e", "--name", "Tidewater")


def post_theme(program):
    return program.fetch("/v1/themes?name=Moss", "POST", content=(SAMPLES / "moss.css").read_bytes()).json()


def issue_urls(program, theme):
    def card(squares, bundle="orders", **options):
        batch = finished_batch(program, stimuli=[{"bundle": bundle, "viewport": VIEWPORT, **options}])
        return described(batch["items"][0]["card"]["url"], squares)

    def described(url, squares=()):
        picture = program.picture(url)
        colours = {name: picture.convert("RGB").getpixel(SQUARES[name]) for name in squares}
        return {"url": url, "format": picture.format, "size": picture.size, "colours": colours}

    cards = {
        "as drawn": card(SQUARES),
        "posted theme and added font": card(SQUARES, theme=theme["id"]),
        "minted pack": card(["side file", "primary"], pack="tidewater", mode="dark"),
        "knobs and brand": card(["side file"], knobs={"radius": 3.5, "typography": 2}, brand="teal", format="webp"),
        "thumbnail in the shell": card([], "returns", shell=True, scale=2, thumbnail=160, format="jpeg"),
        "built-in screen": card([], "fourup__crm"),
        "replaced bundle": card(SQUARES, "returns"),
    }
    edit(program.project / "returns/logo.svg", "#f59e0b", "#0ea5e9")
    program.run("corpus", "add", "returns")
    cards["replacing bundle"] = card(SQUARES, "returns")
    made = program.post("/v1/sets", bundle="orders", vary=["radius"], viewport=VIEWPORT, control="off")
    pair = {"before": made["cards"][0]["url"], "after": made["cards"][1]["url"]}
    return {
        "cards": cards,
        "sheet": made["sheet"],
        "difference": program.get("/v1/diff", **pair)["map"],
        "snapshot": program.get("/v1/skin/orders", viewport=VIEWPORT)["snapshot"],
    }


def finished_batch(program, **request):
    url = program.post("/v1/batches", **request)["url"]
    wait_for(lambda: program.get(url)["state"] == "finished", "the batch")
    return program.get(url)


def batch_request(**options):
    """A set, a stimulus and an item that fails."""
    orders = {"bundle": "orders", "viewport": VIEWPORT, **options}
    return {
        "sets": [orders | {"vary": ["radius"], "knobs": {"chroma": 3}, "seed": 7, "control": "report"}],
        "stimuli": [orders | {"knobs": {"density": 2}}, {"bundle": "absent"}],
    }


def unfinished_batch(program):
    """With no browser, only the item that fails can end."""
    with program.serving(chromium="no-such-browser"):
        request = batch_request(mode="dark")
        request["stimuli"].reverse()
        url = program.post("/v1/batches", **request)["url"]
        wait_for(lambda: program.get(url)["failed"], "the item that fails")
        return {"request": request, "view": without_origin(program, program.get(url))}


def answered(program, elicitation, rounds):
    for _ in range(rounds):
        if elicitation["round"]:
            elicitation = program.answer(elicitation)
    return elicitation


def finished(program, elicitation, rounds):
    elicitation = answered(program, elicitation, rounds)
    if elicitation["round"]:
        return program.step(elicitation, "answers", round=elicitation["round"]["number"], pick="done")
    return elicitation


def run_elicitations(program):
    def start(rounds, **request):
        return answered(program, program.post("/v1/elicitations", **SMALL | request), rounds)

    made = {}
    for seed, format in enumerate(("pick", "best_worst", "rating")):
        person = {"respondent": f"client-{seed}", "context": "console", "industry": "insurance", "brand": "#7c3aed"}
        limits = {"must": {"shadow": [0, 2]}, "unacceptable": {"radius": 0}}
        undone = program.step(start(3, format=format, seed=seed, limits=limits, **person), "undo")
        limited = program.step(program.answer(undone), "limits", must={"border": [1, 3]})
        made[f"finished {format}"] = finished(program, limited, 20)
        elsewhere = person | {"context": "portal", "audience": "end_user", "mode": "dark"}
        made[f"open {format}"] = program.step(start(3, format=format, seed=seed + 10, **elsewhere), "undo")
    built_in = start(1, seed=20, bundles=None)
    made["open on built-in screens"] = program.step(built_in, "answers", round=2, pick="none")
    judged = program.step(
        finished(program, start(0, seed=21, adaptive=False), 4), "deliveries", verdict="approved", pack="tidewater"
    )
    made["open for a top-up"] = program.answer(program.step(judged, "top-up", rounds=4))
    return made


def run_study(program):
    study = program.post("/v1/studies", kind="holdout", name="Pilot", max_people=90, elicitation=SMALL)
    *asked, leaving = (program.post(f"/v1/studies/{study['id']}/participants", respondent=it) for it in "abcd")
    *replying, waiting = (finished(program, it, 6) for it in asked)
    for elicitation, value in zip(replying, ("yes", "no"), strict=True):
        program.step(elicitation, "responses", question=elicitation["question"]["id"], value=value)
    answered(program, leaving, 2)
    return {
        "view": program.get("/v1/studies")[0],
        "report": program.get(f"/v1/studies/{study['id']}/report.json"),
        "waiting": program.get(f"/v1/elicitations/{waiting['id']}"),
    }


def elicitation_record(program, elicitation):
    url = f"/v1/elicitations/{elicitation['id']}"
    return {"view": program.get(url), "export": program.get(f"{url}/export")}


def pack_records(program, elicitation):
    offers = program.get(f"/v1/elicitations/{elicitation['id']}", wait=True)["profile"]["packs"]
    own = [it for it in program.get("/v1/packs", drafts=True) if it["name"] in ("Moss draft", "Fern", "Tidewater")]
    assert len(own) == 3 and any(it["minted"] for it in offers)
    return {
        shelf: [{"view": it, "shadcn": program.get(f"/v1/packs/{it['id']}", format="shadcn")} for it in views]
        for shelf, views in (("own", own), ("offers", offers))
    }


def without_origin(program, answers):
    return json.loads(json.dumps(answers).replace(program.origin, ""))


def fill(program):
    add_files(program)
    with program.serving():
        theme, elicitations = post_theme(program), run_elicitations(program)
        answers = {
            "theme": theme,
            "urls": issue_urls(program, theme),
            "audit": program.post("/v1/bundles/orders/audit"),
            "bundles": program.get("/v1/bundles", builtin=False),
            "fonts": [it for it in json.loads(program.run("fonts", "list", "--json")) if it["source"] == "added"],
            "packs": pack_records(program, elicitations["finished pick"]),
            "elicitations": {name: elicitation_record(program, it) for name, it in elicitations.items()},
            "study": run_study(program),
            "finished-batch": finished_batch(program, **batch_request()),
        }
        program.run("study", "fit")
        answers["prior"] = elicitation_record(program, program.post("/v1/elicitations", seed=30, **SMALL))
        answers = without_origin(program, answers)
    answers["goldens"] = json.loads(program.run("golden", "update", "--json"))
    return answers | {"unfinished-batch": unfinished_batch(program)}


def main():
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("program", type=Path)
    parser.add_argument("folder", type=Path)
    given = parser.parse_args()
    if given.folder.exists():
        parser.error(f"{given.folder} is there already, and a stored home is never changed.")
    with tempfile.TemporaryDirectory() as scratch:
        program = Program(given.program.absolute(), Path(scratch))
        answers = fill(program)
        shutil.rmtree(program.folder / "home/cache")
        shutil.copytree(program.project, given.folder / "project")
        # The home keeps a copy of each built-in screen, and these are much alike: packed, it is a fraction of the size.
        shutil.make_archive(given.folder / "home", "xztar", program.folder, "home")
    (given.folder / "answers").mkdir()
    for name, answer in answers.items():
        (given.folder / f"answers/{name}.json").write_text(json.dumps(answer, indent=1) + "\n")


if __name__ == "__main__":
    main()
