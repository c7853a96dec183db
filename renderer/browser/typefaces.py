"""The fonts that a page can use: the shipped ones, and those that a theme brings. None of the machine's."""

import sys
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

from jinja2 import Template

from packs.fonts import FALLBACKS, FONT_DIR, GENERICS, face_of, shipped_faces
from renderer.browser.network import HOST
from renderer.messages import Face

USES_FONTCONFIG = sys.platform == "linux"


@dataclass(frozen=True)
class AddedFont:
    digest: str
    data: bytes = field(compare=False)
    descriptors: Face = field(compare=False)


def added_font(digest: str, data: bytes) -> AddedFont:
    face = face_of(data)
    descriptors: Face = {
        "family": face.family,
        "source": f"{HOST}/font?{digest}",
        "weight": " ".join(map(str, face.weights)),
        "style": "italic" if face.italic else "normal",
    }
    return AddedFont(digest, data, descriptors)


def shipped_for(css: str) -> list[AddedFont]:
    """The shipped fonts that a skin names, where Chromium cannot be given them as the system's."""
    faces = () if USES_FONTCONFIG else shipped_faces()
    return [_shipped(face.path) for face in faces if face.path and f'"{face.family}"' in css]


@cache
def _shipped(path: Path) -> AddedFont:
    return added_font(path.name, path.read_bytes())


def write_fontconfig(folder: Path) -> Path:
    """A configuration under which Chromium sees the shipped fonts as the system's, so no picture waits for one."""
    template = Template(Path(__file__).with_name("fontconfig.xml").read_text(encoding="utf-8"), autoescape=True)
    path = folder / "fonts.conf"
    text = template.render(fonts=FONT_DIR, scratch=folder, generics=GENERICS, fallbacks=FALLBACKS)
    path.write_text(text, encoding="utf-8")
    return path
