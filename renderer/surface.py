"""The pixels of a window, read where Chromium's compositor has drawn them. Linux only.

A screenshot copies a frame through several new buffers and encodes it, which costs as much as drawing the page. The
compositor is a process of ours, and keeps one buffer for each window until that is resized or closed.
"""

import ctypes
import errno
import mmap
import os
import re
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from PIL import Image

from renderer.errors import BrowserLostError
from renderer.png import Pixels

MIN_PIXELS = 1 << 18  # A buffer of under 1 MiB has no mapping of its own to be found by.

_ANONYMOUS = re.compile(r"^([0-9a-f]+)-([0-9a-f]+) rw-p 0+ 00:00 0 ", re.MULTILINE)
_Span = ctypes.c_size_t * 2  # A struct iovec.
_LIBC = ctypes.CDLL(None, use_errno=True)


@dataclass(frozen=True)
class Surface:
    process: int
    address: int
    width: int
    height: int

    def read(self) -> Pixels:
        try:
            drawn = _copy(self.process, self.address, 4 * self.width * self.height)
        except OSError:
            raise BrowserLostError("The browser's compositor went away. Try again.") from None
        # Pillow wraps RGBA without a copy. The buffer is BGRA, so packing that backwards gives RGB.
        packed = Image.frombuffer("RGBA", (self.width, self.height), drawn, "raw", "RGBA", 0, 1).tobytes("raw", "BGR")
        return np.frombuffer(packed, np.uint8).reshape(self.height, self.width, 3)


def find(process: int, width: int, height: int, first: bytes, last: bytes) -> Surface | None:
    """The one buffer of this size that begins and ends with these RGB colours. OSError if the system forbids looking."""
    size = 4 * width * height
    found = []
    for span in _ANONYMOUS.findall(Path(f"/proc/{process}/maps").read_text(errors="replace")):
        start, end = (int(bound, 16) for bound in span)
        if 0 <= end - start - size < mmap.PAGESIZE:
            with suppress(_UnmappedError):
                if [_copy(process, at, 3).tobytes()[::-1] for at in (start, start + size - 4)] == [first, last]:
                    found.append(Surface(process, start, width, height))
    return found[0] if len(found) == 1 else None


class _UnmappedError(OSError):
    """The memory has been given back."""


def _copy(process: int, address: int, size: int) -> Pixels:
    copy = np.empty(size, np.uint8)
    ours, theirs, one = _Span(copy.ctypes.data, size), _Span(address, size), ctypes.c_ulong(1)
    ctypes.set_errno(0)
    if _LIBC.process_vm_readv(process, ours, one, theirs, one, ctypes.c_ulong(0)) != size:
        number = ctypes.get_errno()
        raise (_UnmappedError if number in (0, errno.EFAULT) else OSError)(number, os.strerror(number))
    return copy
