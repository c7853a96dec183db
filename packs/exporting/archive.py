"""A pack as one download: every format, the font files with their licences, and how to apply it."""

from collections.abc import Sequence
from io import BytesIO
from pathlib import Path
from string import Template
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile, ZipInfo

from packs.dtcg import SUFFIX, write_pack
from packs.exporting import fonts, stylesheets
from packs.exporting.fonts import FontFile
from packs.exporting.registry import registry_item
from packs.exporting.sheet import css_of
from packs.pack import Pack

_GUIDE = Path(__file__).with_name("applying.md")


def archive(pack: Pack, files: Sequence[FontFile]) -> bytes:
    """The same pack gives the same bytes."""
    faces, contents = fonts.beside(files, "fonts")
    install = " ".join(["npm install tw-animate-css shadcn", *fonts.packages(files)])
    texts = {
        "README.md": Template(_GUIDE.read_text(encoding="utf-8")).substitute(id=pack.id, install=install),
        f"{pack.id}.json": registry_item(pack, files),
        f"{pack.id}{SUFFIX}": write_pack(pack),
        "globals.css": stylesheets.for_v4(pack, files),
        "globals.v3.css": stylesheets.for_v3(pack, files),
        "fonts.css": css_of(faces).lstrip(),
    }
    with ZipFile(saved := BytesIO(), "w") as zipped:
        for name, data in ({name: text.encode() for name, text in texts.items()} | contents).items():
            member = ZipInfo(f"{pack.id}/{name}")
            member.external_attr = 0o644 << 16
            zipped.writestr(member, data, ZIP_STORED if name.endswith(".woff") else ZIP_DEFLATED)
    return saved.getvalue()
