"""Seconds for each command and route, from an empty home, on a small input and on a large one."""

import argparse
import random
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import Any

import httpx

from packs.fonts import FONT_DIR
from packs.knobs import KNOBS
from tests.processes import FOURUP, PATIENCE, Api, environment, wait_for

ROWS = 3000
HARVEST = 1000
SMALL = "fourup__settings"

type Step = tuple[str, Callable[[], object]]


def write_inputs(folder: Path) -> None:
    """A long table under a long stylesheet, which is also the large theme file, and a harvest of small pages."""
    rng = random.Random(1)
    theme = ":root{--background:#fff;--foreground:#111;--primary:#0f766e;--border:#ddd;--radius:8px}"
    rules = "".join(f".c{n}{{color:#{rng.randrange(0x666):03x};padding:{n % 9}px}}" for n in range(20_000))
    cell = "td{padding:8px;border:1px solid var(--border);border-radius:var(--radius)}"
    page = f"<!doctype html><style>{theme}{cell}%s</style>%s"
    rows = "".join(f"<tr class=c{n % 500}>" + f"<td>Cell {n}" * 6 for n in range(ROWS))
    (folder / "large.html").write_text(page % (rules, f"<table>{rows}</table>"))
    (folder / "small.css").write_text(theme)
    (folder / "large.css").write_text(rules + theme)
    (folder / "fourup.toml").write_text('[[suite]]\nname = "all"\nbundles = ["fourup__*"]\nmodes = ["light", "dark"]\n')
    for number in range(HARVEST):
        bundle = folder / "harvest" / f"bundle-{number}"
        bundle.mkdir(parents=True)
        (bundle / "bundle.html").write_text(page % ("", f"<p>{number}"))


COMMANDS = (
    "--help",
    "knobs",
    "doctor",
    f"render {SMALL} -k radius=4 -o a.png",
    "render large.html -k density=0 -o a.png",
    f"render {SMALL} -k radius=4 --viewport 1920x1080 --scale 3 -o a.webp",
    f"set {SMALL} --vary radius -o set",
    "set large.html --vary density -o set",
    f"sweep {SMALL} -o sweep.png",
    "corpus add large.html",
    "corpus add harvest",
    "corpus list",
    f"corpus audit {SMALL}",
    "corpus audit large",
    "corpus remove large",
    "fonts add font.ttf --family Own",
    "fonts list",
    "packs list",
    "packs nearest -k radius=3",
    "packs export graphite --format css",
    "packs check --no-browser",
    "packs check graphite",
    "packs mint -k radius=3 --brand teal --name own",
    "packs import small.css --fix",
    "packs import large.css --fix",
    "golden update",
    "golden check",
    "study create tolerance",
    "study list",
    "study report",
    "study stimuli --count 60 -o stimuli",
    "study rehearse tolerance",
    "study simulate --clients 20 --no-sweeps",
    "study ratings --seeds 2",
    "study savings --fitted 20 --clients 10",
)


def run(folder: Path, home: Path, line: str) -> None:
    done = subprocess.run([FOURUP, *line.split()], cwd=folder, env=environment(home=home), capture_output=True)
    assert done.returncode < 2, done.stderr


def commands(folder: Path) -> Iterator[Step]:
    (folder / "font.ttf").write_bytes(next(FONT_DIR.glob("nunito/*.ttf")).read_bytes())
    return ((f"`fourup {line}`", partial(run, folder, folder / "commands", line)) for line in COMMANDS)


def routes(client: httpx.Client, folder: Path) -> Iterator[Step]:
    def call(method: str, path: str, body: object = None) -> httpx.Response:
        content, json = (body, None) if isinstance(body, bytes) else (None, body)
        response = client.request(method, path, content=content, json=json)
        assert response.is_success, response.text
        return response

    def step(method: str, path: str, body: object = None, note: str = "") -> Step:
        return f"`{method} {path.split('?')[0]}` {note}", partial(call, method, path, body)

    def batch(count: int) -> None:
        url = call("POST", "/v1/batches", {"stimuli": [{"bundle": SMALL, "knobs": it} for it in vectors[:count]]})
        wait_for(lambda: call("GET", url.json()["url"]).json()["state"] != "running", "the batch")

    def answer(state: dict[str, Any], picks: Sequence[int | str]) -> dict[str, Any]:
        for pick in (*picks, "done"):
            if state["round"]:
                body = {"round": state["round"]["number"], "pick": pick}
                state = call("POST", f"/v1/elicitations/{state['id']}/answers", body).json()
        return state

    def elicit(format: str, picks: Sequence[int | str], audience: str = "operator") -> dict[str, Any]:
        body = {"format": format, "prefetch": False, "seed": 1, "audience": audience}
        return answer(call("POST", "/v1/elicitations", body).json(), picks)

    def top_up(path: str) -> None:
        answer(call("POST", f"{path}/top-up").json(), [])

    def undo(path: str) -> None:
        answer(call("POST", f"{path}/undo").json(), [])

    def take_part(study: str, people: int) -> None:
        for _ in range(people):
            state = answer(call("POST", f"/v1/studies/{study}/participants").json(), [0, 1, 2, 3, 0])
            while question := state["question"]:
                body = {
                    "question": question["id"],
                    "value": question["options"][0]["value"] if question["options"] else 1,
                }
                state = call("POST", f"/v1/elicitations/{state['id']}/responses", body).json()

    rng = random.Random(1)
    vectors = [{name: rng.randint(0, knob.top) for name, knob in KNOBS.items()} for _ in range(10_000)]
    for path in ("/", "/readyz", "/metrics", "/openapi.json", "/v1/knobs", "/v1/bundles", "/v1/packs", "/v1/studies"):
        yield step("GET", path)
    yield step("PUT", "/v1/bundles/large", (folder / "large.html").read_bytes())
    for bundle in (SMALL, "large"):
        yield step("GET", f"/v1/render/{bundle}.png?radius=1")
        yield step("GET", f"/v1/render/{bundle}.png?radius=2&density=0", note="warm")
        yield step("GET", f"/v1/render/{bundle}.webp?radius=3&thumbnail=480", note="warm, a thumbnail")
        yield step("POST", "/v1/sets", {"bundle": bundle, "vary": ["density"]}, bundle)
        yield step("GET", f"/v1/skin/{bundle}?chroma=4")
        yield step("GET", f"/v1/snapshot/{bundle}.html")
        yield step("POST", "/v1/exports", {"bundle": bundle}, bundle)
        yield step("GET", f"/v1/bundles/{bundle}/knobs")
        yield step("POST", f"/v1/bundles/{bundle}/audit")
    sweep = {"bundle": SMALL, "vary": ["radius", "chroma"]}
    yield step("POST", "/v1/sweeps", sweep)
    made = call("POST", "/v1/sweeps", sweep).json()
    yield "a sheet of 25 cells", partial(call, "GET", made["sheet"])
    pair = httpx.QueryParams(before=made["cells"][0]["url"], after=made["cells"][-1]["url"])
    yield step("GET", f"/v1/diff?{pair}")
    yield step("GET", f"/v1/diff.png?{pair}")
    yield step("GET", "/v1/fonts/all.css")
    yield "a batch of 100, to its end", partial(batch, 100)
    for size in ("small", "large"):
        yield step("POST", "/v1/themes", (folder / f"{size}.css").read_bytes(), size)
    yield step("GET", "/v1/packs/graphite?format=css")
    yield step("GET", "/v1/packs/graphite/gates")
    yield step("POST", "/v1/packs/nearest", {"knobs": vectors[0]})
    for format, picks in (("pick", [0, 1, 2, 3] * 3), ("rating", rng.choices(["like", "dislike"], k=199))):
        yield f"an elicitation of {len(picks)} answers in the format `{format}`", partial(elicit, format, picks)
        ids = [elicit(format, picks, audience)["id"] for audience in ("operator", "end_user")]
        path = f"/v1/elicitations/{ids[0]}"
        yield "its final packs", partial(call, "GET", f"{path}?wait=true")
        yield "its export", partial(call, "GET", f"{path}/export")
        yield "its scores of 10,000 candidates", partial(call, "POST", f"{path}/scores", {"candidates": vectors})
        pack = call("GET", path).json()["profile"]["packs"][0]["id"]
        yield "its first pack as CSS", partial(call, "GET", f"{path}/packs/{pack}")
        yield "its comparison with another", partial(call, "POST", "/v1/comparisons", {"elicitations": ids})
        yield "an undo, and finishing again", partial(undo, path)
        yield "a limit", partial(call, "PUT", f"{path}/limits", {"unacceptable": {"radius": 4}})
        yield "a delivery", partial(call, "POST", f"{path}/deliveries", {"verdict": "approved", "knobs": vectors[0]})
        if format == "pick":
            yield "a top-up, and finishing again", partial(top_up, path)
    study = call("POST", "/v1/studies", {"kind": "tolerance", "elicitation": {"prefetch": False}}).json()["id"]
    for people in (1, 9):
        yield f"{people} more through a study", partial(take_part, study, people)
        yield "its report", partial(call, "GET", f"/v1/studies/{study}/report.html")
    yield "`fourup study fit`, on all of these", partial(run, folder, folder / "api" / "home", "study fit")


def seconds(work: Callable[[], object]) -> float:
    started = time.perf_counter()
    work()
    return time.perf_counter() - started


def table(steps: Iterator[Step], *runs: str) -> None:
    print(f"\n| what | {' | '.join(runs)} |\n|{' --- |' * (1 + len(runs))}")
    for name, work in steps:
        print(f"| {name.strip()} |", *(f"{seconds(work):.3f} |" for _ in runs), flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=("commands", "routes"))
    only = parser.parse_args().only
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        write_inputs(folder)
        if only != "routes":
            table(commands(folder), "seconds")
        if only != "commands":
            with Api(folder / "api") as api, httpx.Client(base_url=api.url, timeout=PATIENCE) as client:
                table(routes(client, folder), "first", "again")


if __name__ == "__main__":
    main()
