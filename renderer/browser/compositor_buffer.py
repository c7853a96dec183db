"""The pixels of a window, read where Chromium's compositor has drawn them. Linux only.

A screenshot copies a frame through several new buffers, which costs as much as drawing the page. The compositor is a
process that fourup started, and keeps one buffer for each window until that is resized or closed.
"""

import ctypes
import errno
import mmap
import os
import re
import weakref
from collections import deque
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from core.errors import BrowserLostError
from renderer.pictures.bitmap import Bitmap

MIN_PIXELS = 1 << 18  # A buffer of under 1 MiB has no mapping of its own to be found by.

_ANONYMOUS = re.compile(r"^([0-9a-f]+)-([0-9a-f]+) rw-p 0+ 00:00 0 ", re.MULTILINE)
_LIBC = ctypes.CDLL(None, use_errno=True)
_Span = ctypes.c_size_t * 2  # A struct iovec.
_spares: deque[bytearray] = deque(maxlen=4)  # New pages of memory cost more than the copy into them.


class _UnmappedError(OSError):
    """The memory has been given back."""


@dataclass(frozen=True)
class CompositorBuffer:
    process: int
    address: int
    width: int
    height: int

    def read(self) -> Bitmap:
        size = 4 * self.width * self.height
        data = _spares.pop() if _spares else bytearray()
        if len(data) != size:
            data = bytearray(size)
        try:
            bitmap = Bitmap(self.width, self.height, _copy(self.process, self.address, data))
        except OSError:
            raise BrowserLostError("The browser's compositor went away. Try again.") from None
        weakref.finalize(bitmap, _spares.append, data)
        return bitmap


def find(process: int, width: int, height: int, first: bytes, last: bytes) -> CompositorBuffer | None:
    """The one buffer of this size that begins and ends with these RGB colours. OSError where looking is forbidden."""
    size = 4 * width * height
    found = []
    for span in _ANONYMOUS.findall(Path(f"/proc/{process}/maps").read_text(errors="replace")):
        start, end = (int(bound, 16) for bound in span)
        if 0 <= end - start - size <= 2 * mmap.PAGESIZE:  # The allocator adds a few bytes of its own.
            with suppress(_UnmappedError):
                if [_copy(process, at, bytearray(3))[::-1] for at in (start, start + size - 4)] == [first, last]:
                    found.append(CompositorBuffer(process, start, width, height))
    return found[0] if len(found) == 1 else None


def _copy(process: int, address: int, into: bytearray) -> bytearray:
    ours = _Span(ctypes.addressof(ctypes.c_char.from_buffer(into)), len(into))
    theirs, one = _Span(address, len(into)), ctypes.c_ulong(1)
    ctypes.set_errno(errno.EFAULT)  # A short read sets none.
    if _LIBC.process_vm_readv(process, ours, one, theirs, one, ctypes.c_ulong(0)) != len(into):
        number = ctypes.get_errno()
        raise (_UnmappedError if number == errno.EFAULT else OSError)(number, os.strerror(number))
    return into
