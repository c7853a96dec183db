"""Pixels as Chromium keeps them, and a quick way from there to PNG."""

import struct
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray
from PIL import Image
from zlib_ng import zlib_ng

_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_RGB8 = bytes([8, 2, 0, 0, 0])
_UP = 2  # The filter that takes each row from the one above, which on a screen leaves mostly zeros.
_LEVEL = 2  # Level 1 saves under a millisecond, and makes files a quarter larger.
_STRIP = 1 << 16  # Pixels packed at once, so that they stay in the processor's cache.


@dataclass(frozen=True)
class Bitmap:
    width: int
    height: int
    data: bytes | bytearray
    """Blue, green, red and a spare byte for each pixel."""

    @classmethod
    def of(cls, image: Image.Image) -> Self:
        return cls(*image.size, image.tobytes("raw", "BGRX"))

    def image(self) -> Image.Image:
        return Image.frombytes("RGB", (self.width, self.height), self.data, "raw", "BGRX")

    def pixels(self) -> NDArray[np.uint8]:
        """Rows of red, green and blue, without a copy."""
        return np.frombuffer(self.data, np.uint8).reshape(self.height, self.width, 4)[..., 2::-1]

    def png(self) -> bytes:
        """Pillow takes several times as long, since it tries each filter on each row."""
        deflater, parts = zlib_ng.compressobj(_LEVEL), []
        step = max(_STRIP // self.width, 1)
        lines = np.full((step, 1 + 3 * self.width), _UP, np.uint8)
        above = np.zeros(3 * self.width, np.uint8)
        drawn = np.frombuffer(self.data, np.uint8).reshape(self.height, -1)
        for top in range(0, self.height, step):
            count = min(step, self.height - top)
            # Pillow wraps only RGBA without a copy. Packing it backwards then gives red, green and blue.
            strip = Image.frombuffer("RGBA", (self.width, count), drawn[top:], "raw", "RGBA", 0, 1)
            rows = np.frombuffer(strip.tobytes("raw", "BGR"), np.uint8).reshape(count, -1)
            np.subtract(rows[0], above, out=lines[0, 1:])
            np.subtract(rows[1:], rows[:-1], out=lines[1:count, 1:])
            parts.append(deflater.compress(lines[:count].data))
            above = rows[-1]
        header = struct.pack(">II", self.width, self.height) + _RGB8
        chunks = {b"IHDR": header, b"IDAT": b"".join((*parts, deflater.flush())), b"IEND": b""}
        return _SIGNATURE + b"".join(_chunk(kind, data) for kind, data in chunks.items())


def _chunk(kind: bytes, data: bytes) -> bytes:
    return len(data).to_bytes(4) + kind + data + zlib_ng.crc32(data, zlib_ng.crc32(kind)).to_bytes(4)
