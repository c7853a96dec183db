"""Reads a file that a user names, up to a limit."""

import os
from pathlib import Path

from core.errors import InputError, NotFoundError


def path_of(name: str) -> Path:
    return Path(os.path.expanduser(name))  # noqa: PTH111 (`Path.expanduser` raises on a name such as `~draft.html`)


def read_limited(path: Path, limit: int, setting: str) -> bytes:
    """Also reads a pipe, which has no size to ask for."""
    try:
        with path.open("rb") as file:
            data = file.read(limit + 1)
    except FileNotFoundError:
        raise NotFoundError(f"There is no file {path}.") from None
    except OSError as error:
        raise InputError(f"{path} cannot be read: {error.strerror}.") from None
    return within_limit(data, str(path), limit, setting)


def within_limit(data: bytes, name: str, limit: int, setting: str) -> bytes:
    if len(data) > limit:
        raise InputError(f"{name} is larger than {limit:,} bytes: give a smaller file, or raise {setting}.")
    return data
