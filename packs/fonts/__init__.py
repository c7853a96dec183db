"""The shipped fonts: six type systems, and the families that stand behind generic names and other scripts."""

from packs.fonts.faces import FONT_DIR, Face, face_of, shipped_faces
from packs.fonts.systems import FALLBACKS, GENERICS, SHIPPED, TYPE_SYSTEMS, TypeSystem

__all__ = [
    "FALLBACKS",
    "FONT_DIR",
    "GENERICS",
    "SHIPPED",
    "TYPE_SYSTEMS",
    "Face",
    "TypeSystem",
    "face_of",
    "shipped_faces",
]
