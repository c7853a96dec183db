"""Unpacking a ZIP archive that nobody has vouched for."""

import lzma
import shutil
import stat
import zlib
from contextlib import suppress
from pathlib import Path, PureWindowsPath
from typing import IO
from zipfile import BadZipFile, ZipFile, ZipInfo

from core.errors import BundleLimitError, CorpusError

MAGIC = b"PK"
_UTF8 = 0x800  # The flag of a member whose name says that it is UTF-8.
_BLOCK = 4096  # What an empty file or a folder takes on disk. Counting it bounds their number too.
# zipfile reports an encrypted member as a RuntimeError, and damage by whatever its decompressors raise.
_UNREADABLE = (BadZipFile, RuntimeError, EOFError, OSError, ValueError, zlib.error, lzma.LZMAError)


def unpack(archive: Path | IO[bytes], name: str, folder: Path, max_bytes: int) -> None:
    """Write the archive's plain files under `folder`. Names and sizes are checked before anything is written."""
    try:
        with ZipFile(archive) as zipped:
            members = [
                (member, _parts(_name_of(member), name))
                for member in zipped.infolist()
                if not member.filename.endswith(("/", "\\")) and not stat.S_ISLNK(member.external_attr >> 16)
            ]
            # zipfile reads no more of a member than its stated size.
            if sum(member.file_size + _BLOCK * len(parts) for member, parts in members) > max_bytes:
                raise BundleLimitError(f"{name}, unpacked,", max_bytes, "unpack it yourself and add the folder")
            folder.mkdir(exist_ok=True)
            for member, parts in members:
                path = folder.joinpath(*parts)
                path.parent.mkdir(parents=True, exist_ok=True)
                with zipped.open(member) as packed, path.open("wb") as file:
                    shutil.copyfileobj(packed, file)
    except CorpusError:
        raise
    except _UNREADABLE as error:
        cause = getattr(error, "strerror", None) or error
        raise CorpusError(f"{name} cannot be unpacked ({cause}): give a whole ZIP file with no password.") from None


def _name_of(member: ZipInfo) -> str:
    """macOS writes UTF-8 without the flag, where zipfile takes a name to be in the code page that Windows writes."""
    if not member.flag_bits & _UTF8:
        with suppress(UnicodeError):
            return member.filename.encode("cp437").decode()
    return member.filename


def _parts(member: str, archive: str) -> tuple[str, ...]:
    path = PureWindowsPath(member)  # It takes both kinds of slash, and knows a drive.
    if path.anchor or ".." in path.parts:
        raise CorpusError(f"{archive} holds {member[:200]!r}, which would leave its folder: pack the bundle again.")
    return path.parts
