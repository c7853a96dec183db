"""From the paths of one import to the bundles that they hold."""

import os
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from core.errors import CorpusError
from corpus.bundle import Bundle, id_from
from corpus.intake import archive, discovery
from corpus.intake.loading import INDEX, PAGE, load


@dataclass(frozen=True, slots=True)
class Source:
    path: Path
    name: str
    """The path as the user knows it, which differs inside an archive."""
    harvested: bool = False
    """It was found in a folder, not named by the user."""
    problem: str | None = None

    @property
    def origin(self) -> str:
        """The same however the path was spelled. Links are not followed, since one may point at each new build."""
        path = Path(os.path.abspath(self.name))  # noqa: PTH100
        return str(path.parent if path.name.lower() in (PAGE, INDEX) else path)

    @property
    def is_site(self) -> bool:
        """Its other HTML files are pages. Those beside a lone page or a `bundle.html` are its frames."""
        return self.path.is_dir() and not any(path.name.lower() == PAGE for path in self.path.iterdir())

    def load(self, max_bytes: int) -> Bundle:
        if self.problem:
            raise CorpusError(self.problem)
        try:
            if self.harvested:
                discovery.check_link(self.path)
            return load(self.path, max_bytes)
        except CorpusError as error:
            raise CorpusError(str(error).replace(str(self.path.absolute()), self.name)) from None


class Intake(ExitStack):
    """Keeps unpacked archives until the import is over."""

    def __init__(self, max_bytes: int) -> None:
        super().__init__()
        self._max_bytes = max_bytes

    def sources(self, given: Path) -> list[Source]:
        root = given
        if given.suffix.lower() == ".zip" and given.is_file():
            root = Path(self.enter_context(TemporaryDirectory(prefix="fourup-")), id_from(given.stem))
            try:
                archive.unpack(given, str(given), root, self._max_bytes)
            except CorpusError as error:
                return [Source(given, str(given), problem=str(error))]
        return [Source(path, str(given / path.relative_to(root)), path != root) for path in discovery.sources(root)]
