"""Reading files from a folder that a user names, and from nowhere else."""

import os
from pathlib import Path

from core.errors import BundleLimitError


def is_hidden(name: str) -> bool:
    return name.startswith(".") or name in ("node_modules", "__MACOSX")


class Folder:
    """The files that a page may use, read against one allowance of bytes."""

    def __init__(self, path: Path, max_bytes: int) -> None:
        self._path, self._real = path, path.resolve()
        self._max_bytes = self._left = max_bytes

    def holds(self, name: str) -> bool:
        """Whether this is a plain file that is not hidden and, links followed, lies inside the folder."""
        if not os.path.isfile(self._path / name):  # noqa: PTH113 (`Path.is_file` raises on a name that is too long)
            return False
        real = (self._path / name).resolve()
        return real.is_relative_to(self._real) and not any(
            part.startswith(".") for part in (*name.split("/"), *real.relative_to(self._real).parts)
        )

    def read(self, name: str) -> bytes:
        self._left -= (self._path / name).stat().st_size
        if self._left < 0:
            raise BundleLimitError(f"The bundle at {self._path}, counted as far as {name},", self._max_bytes)
        return (self._path / name).read_bytes()

    def names(self) -> list[str]:
        """Of all the files that it holds, but for hidden ones and those of installed packages."""
        found = []
        for parent, folders, files in os.walk(self._path):
            folders[:] = [name for name in folders if not is_hidden(name)]
            found += [Path(parent, name) for name in files if not is_hidden(name)]
        names = {path.relative_to(self._path).as_posix(): path for path in found}
        return sorted(name for name, path in names.items() if self._is_own(name, path))

    def _is_own(self, name: str, path: Path) -> bool:
        if not path.is_symlink():
            return path.is_file()
        return self.holds(name) and not any(map(is_hidden, path.resolve().relative_to(self._real).parts))
