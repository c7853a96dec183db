import pytest

from core.settings import Settings
from service.context import open_context
from service.goldens import runs
from service.goldens.config import read_config
from service.goldens.selection import Selection
from service.goldens.shots import shots_of
from tests.service.card import CARD


class Project:
    """A folder with one screen and a `fourup.toml`."""

    def __init__(self, context, folder):
        self.context, self.folder = context, folder
        self.write("screens/card.html", CARD)
        self.suite()

    def write(self, name, text):
        (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
        (self.folder / name).write_text(text)

    def edit(self, old, new, name="screens/card.html"):
        text = (self.folder / name).read_text()
        assert old in text
        self.write(name, text.replace(old, new))

    def suite(self, more="", bundles='["screens/*.html"]', viewports='["480x360"]'):
        self.write("fourup.toml", f'[[suite]]\nname = "app"\nbundles = {bundles}\nviewports = {viewports}\n{more}')

    def stored(self):
        """Each baseline, with what a rewrite would change."""
        paths = (self.folder / "goldens").rglob("*.*")
        return {path.name: (path.stat().st_ino, path.stat().st_mtime_ns) for path in paths}

    async def shots(self):
        return await shots_of(self.context, read_config(self.folder))

    async def check(self, *filters, shard=None, against=None):
        selection = Selection.of(filters, shard)
        return await runs.check(self.context, read_config(self.folder), selection, lambda *_: None, against)

    async def update(self, *filters):
        return await runs.update(self.context, read_config(self.folder), Selection(filters), lambda *_: None)


@pytest.fixture(scope="session")
async def golden_context(tmp_path_factory):
    async with open_context(Settings(home=tmp_path_factory.mktemp("home"))) as context:
        yield context


@pytest.fixture
def project(golden_context, tmp_path):
    return Project(golden_context, tmp_path / "project")
