"""Baselines on disk. Each is one PNG, which carries its inputs in a text chunk.

So a baseline is replaced in one step, and no shared manifest is there for shards or branches to quarrel over.
"""

import asyncio
import hashlib
import io
import json
import unicodedata
import zlib
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from PIL import Image
from pydantic import BaseModel

from core.database.files import write_durably
from core.errors import InputError
from service.goldens.inputs import Inputs

FORMAT = 1
_KEYWORD = "fourup"
_HEADER = 33  # The signature and the IHDR chunk: https://www.w3.org/TR/png-3/#5DataRep


class _Record(BaseModel):
    format: int = FORMAT
    seal: str
    """Of the render's bytes together with the stored ones, so that an unchanged picture needs no decoding."""
    inputs: Inputs


@dataclass(frozen=True)
class Baselines:
    folder: Path

    def names(self) -> set[str]:
        paths = (path.relative_to(self.folder).with_suffix("") for path in self.folder.glob("*/*.png"))
        return {unicodedata.normalize("NFC", path.as_posix()) for path in paths if not path.name.startswith(".")}

    async def picture(self, name: str) -> bytes | None:
        try:
            return self.path(name).read_bytes()
        except FileNotFoundError:
            return None

    async def inputs(self, name: str) -> Inputs | None:
        """None if fourup did not write the file, or another tool has stripped it."""
        record = _record(_text(self.path(name).read_bytes()), name)
        return record.inputs if record else None

    async def write(self, name: str, render: bytes, inputs: Inputs) -> None:
        await asyncio.to_thread(lambda: write_durably(self.path(name), _with_record(render, inputs)))

    def remove(self, name: str) -> None:
        self.path(name).unlink()
        with suppress(OSError):
            self.path(name).parent.rmdir()

    def path(self, name: str) -> Path:
        return self.folder / f"{name}.png"


def was_made_from(baseline: bytes, render: bytes, name: str) -> bool:
    """Whether the baseline is this very render, untouched since it was written."""
    if baseline == render:
        return True
    text = _text(baseline)
    record = _record(text, name)
    return record is not None and record.seal == _seal(render, baseline.replace(_chunk(text), b"", 1))


def _with_record(render: bytes, inputs: Inputs) -> bytes:
    # Renders are encoded for speed. A baseline stays in version control for good, so it is encoded for size.
    encoded = io.BytesIO()
    with Image.open(io.BytesIO(render)) as image:
        image.save(encoded, "png", compress_level=7)
    plain = encoded.getvalue()
    record = _Record(seal=_seal(render, plain), inputs=inputs)
    return plain[:_HEADER] + _chunk(json.dumps(record.model_dump(mode="json"))) + plain[_HEADER:]


def _seal(render: bytes, stored: bytes) -> str:
    return hashlib.sha256(render + stored).hexdigest()


def _chunk(text: str) -> bytes:
    body = f"tEXt{_KEYWORD}\0{text}".encode()
    return (len(body) - 4).to_bytes(4) + body + zlib.crc32(body).to_bytes(4)


def _text(picture: bytes) -> str:
    with suppress(OSError, ValueError), Image.open(io.BytesIO(picture)) as image:
        return str(image.info.get(_KEYWORD, ""))
    return ""


def _record(text: str, name: str) -> _Record | None:
    try:
        fields = json.loads(text)
        if fields["format"] <= FORMAT:
            return _Record.model_validate(fields)
    except ValueError, KeyError, TypeError:
        return None
    raise InputError(f"The baseline {name} has format {fields['format']}, newer than {FORMAT}: upgrade fourup.")
