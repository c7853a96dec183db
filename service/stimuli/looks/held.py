"""A brand colour and a font as users give them, and what to tell a user of their colour."""

from pydantic import BaseModel, ConfigDict, Field

from core.errors import InputError, MissingFontError
from core.settings import Settings
from packs.colour.brand import fill_of
from packs.colour.maths import distance, swatch
from packs.fonts import shipped_faces
from packs.fonts.choice import family_among
from packs.fonts.systems import TEXT_FAMILIES
from packs.gates.shapes import type_failures
from packs.held import Held
from packs.knobs import Vector
from packs.minting.mint import mint
from packs.parsing.colours import colour
from renderer.job import Look
from service.context import Context
from service.stimuli.looks.fonts import added_fonts


class BrandView(BaseModel):
    model_config = ConfigDict(frozen=True)

    given: str = Field(description="As an sRGB screen shows it.", examples=["#ff0000"])
    light: str = Field(description="`primary` in the light mode.", examples=["#ee0000"])
    dark: str = Field(description="`primary` in the dark mode, where a very dark colour is lightened to be seen.")
    exact: bool = Field(description="Whether `light` is the given colour.")
    distance: float = Field(description="From `given` to `light` in OKLab, where 0.02 is just noticeable.")
    note: str | None = Field(description="Why the colour was moved, if it was.")


def held_of(context: Context, brand: str | None, font: str | None) -> Held:
    """One spelling for each, so that their pictures are cached once."""
    return Held(
        None if brand is None else _brand(brand), None if font is None else family_named(context.settings, font)
    )


def holding(context: Context, look: Look, held: Held) -> Look:
    """The look in this brand colour and font, with the font's files if it is an added one."""
    files = [it.digest for it in added_fonts(context.settings) if it.face.family == held.font] if held.font else []
    fields = {"brand": held.brand, "exact_brand": held.exact_brand and bool(held.brand), "font": held.font}
    return look.model_copy(update=fields | {"fonts": tuple(dict.fromkeys((*look.fonts, *files)))})


def require_weights(context: Context, font: str | None) -> None:
    """A pack in a family without these could never pass gate G. That is better heard before the first round."""
    if font:
        faces = (*(added.face for added in added_fonts(context.settings)), *shipped_faces())
        for failure in type_failures(mint(Vector(), Held(font=font)), faces):
            raise MissingFontError(f"{failure.message}, or upload it. A regular and a bold are enough.", field="font")


def brand_view(held: Held) -> BrandView | None:
    if not (held.brand and held.exact_brand):
        return None
    given = swatch(swatch(held.brand).hex[:7])
    light, dark = fill_of(given, "light").colour, fill_of(given, "dark").colour
    moved = round(distance(given, light), 3)
    note = (
        f"No label can be read on the brand colour {given.hex}: neither white nor black has both 4.5:1 and Lc 45. "
        f"So it is {light.hex}, the nearest colour on which one can ({moved:g} away in OKLab)."
    )
    exact = light == given
    return BrandView(
        given=given.hex, light=light.hex, dark=dark.hex, exact=exact, distance=moved, note=None if exact else note
    )


def family_named(settings: Settings, text: str) -> str:
    """An added or a shipped family, by the name that its files give it."""
    added = sorted({it.face.family for it in added_fonts(settings)})
    allowed = list(dict.fromkeys((*added, *TEXT_FAMILIES)))
    if family := family_among(text, allowed):
        return family
    raise MissingFontError(
        f"There is no font {text[:80]!r}: add its files with `fourup fonts add FILE...` or at /v1/fonts, or give one "
        f"of {', '.join(allowed)}.",
        field="font",
        allowed=allowed,
    )


def _brand(text: str) -> str:
    for spelling in (text, f"#{text.strip()}"):  # In a URL, `#` is easily lost.
        try:
            read = colour(spelling[:200])
        except InputError, RecursionError:
            continue
        if swatch(read).alpha < 1:
            raise InputError(
                f"The brand {text[:80]!r} is see-through, so it is no one colour: give it opaque, such as "
                f"{swatch(read).hex[:7]}.",
                field="brand",
            )
        return read
    raise InputError(
        f"The brand {text[:80]!r} is not a colour: give any CSS colour, such as #2563eb, teal or oklch(0.55 0.2 260).",
        field="brand",
    )
