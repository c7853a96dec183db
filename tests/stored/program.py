"""A fourup program as its users reach it: by its command and over HTTP."""

import contextlib
import io
import subprocess

import httpx
from PIL import Image

from tests.processes import PATIENCE, Api, environment

SQUARES = {"side file": (20, 20), "primary": (60, 20), "font": (115, 10)}
"""A point in each flat square of the sample bundle. Only the added font's letter fills the third."""


class Program:
    """It works on `folder/home`, and runs its commands in `folder/project`."""

    def __init__(self, path, folder):
        self.path, self.folder, self.project = path, folder, folder / "project"
        # Batches must outlast the years between the making of a home and a test of it.
        self.settings = {"home": folder / "home", "slots": 1, "deadline": PATIENCE, "keep_batches_days": 365_000}

    def run(self, *arguments, status=0):
        command, env = [self.path, *arguments], environment(**self.settings)
        done = subprocess.run(command, cwd=self.project, env=env, capture_output=True, text=True)
        assert done.returncode == status, done.stdout + done.stderr
        return done.stdout

    @contextlib.contextmanager
    def serving(self, **settings):
        with (
            Api(self.folder, self.path, **self.settings | settings) as server,
            httpx.Client(base_url=server.url, timeout=PATIENCE, follow_redirects=True, trust_env=False) as self.http,
        ):
            self.origin = server.url
            yield self

    def fetch(self, url, method="GET", **request):
        response = self.http.request(method, url, **request)
        assert response.is_success, f"{method} {url}: {response.status_code} {response.text}"
        return response

    def get(self, url, **query):
        return self.fetch(url, params=query or None).json()

    def post(self, url, **body):
        return self.fetch(url, "POST", json=body).json()

    def picture(self, url):
        return Image.open(io.BytesIO(self.fetch(url).content))

    def answer(self, elicitation):
        """Answer the open round as a simulated client who likes round corners and colour."""
        liking = [card["knobs"]["radius"] + card["knobs"]["chroma"] for card in elicitation["round"]["cards"]]
        worst, *_, best = sorted(range(len(liking)), key=liking.__getitem__) * 2
        answer = {
            "pick": {"pick": best},
            "best_worst": {"pick": best, "worst": worst},
            "rating": {"pick": "like" if liking[0] >= 4 else "dislike"},
        }[elicitation["format"]]
        return self.step(elicitation, "answers", round=elicitation["round"]["number"], **answer)

    def step(self, elicitation, route, **body):
        return self.post(f"/v1/elicitations/{elicitation['id']}/{route}", **body)
