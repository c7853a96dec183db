"""Which of the six type systems a font is most like."""

import re

from packs.fonts.systems import TYPE_SYSTEMS
from packs.knobs import KNOBS

# Words in the names of well-known families, by the type system that is most like them. The first match counts.
_FAMILIES = frozendict(
    technical=r"mono|code|courier|consol|menlo|grotesk|oxanium|orbitron|chakra|rajdhani",
    rounded=r"round|nunito(?! sans)|quicksand|comfortaa|fredoka|baloo|comic|cursive|architects|hand",
    editorial=r"(?<!sans-)serif|georgia|times|garamond|playfair|lora|merriweather|baskerville|fraunces|slab|crimson",
    geometric=r"poppins|montserrat|futura|outfit|dm sans|jakarta|avenir|gothic|jost|lexend|urbanist|raleway|sora",
    humanist=r"open sans|source sans|lato|fira|gill|ubuntu|pt sans|noto sans|verdana|trebuchet|cabin|nunito sans",
)


def typography_level(heading: str, body: str) -> int:
    """The type system that is most like these font stacks."""
    first = [stack.split(",")[0].strip("\"' ").lower() for stack in (heading or body, body)]
    for level, system in enumerate(TYPE_SYSTEMS):
        if first[0] == system.heading.lower():
            return level
    for family in (*first, body.rpartition(",")[2].lower()):
        for name, pattern in _FAMILIES.items():
            if re.search(pattern, family) and "emoji" not in family:
                return KNOBS["typography"].levels.index(name)
    return 0
