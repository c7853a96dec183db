"""The shades and mends that an export carries, as a skin has them."""

from collections.abc import Iterator, Mapping

from packs.colour.maths import swatch
from packs.colour.shades import NO_EDGE, shades_of
from packs.theme.mends import EDGE, LINE_WIDTH, MENDS, SHADED, Mend
from packs.tokens import Mode, Theme
from renderer.css.colours import spelt
from renderer.theming.baked_colours import Channels
from renderer.theming.survey import Survey


def shades_in_use(theme: Theme, channels: Channels) -> dict[str, str]:
    """A shade changes lightness, so it waits for a knob or a brand that has a say in its token, and comes with that."""
    if channels.tone:
        return dict(shades_of(theme.tokens))
    sources = ("primary",) * channels.exact + ("input",) * channels.lines
    return {name: it for name, it in {**theme.tokens, **shades_of(theme.tokens)}.items() if name.startswith(sources)}


def with_shades(theme: Theme, channels: Channels) -> dict[str, str]:
    """The theme's tokens and every shade that a page can read. One that is not in use is its token."""
    unused = {shade: theme.tokens[token] for shade, token in SHADED.items()}
    return {**theme.tokens, **unused, **shades_in_use(theme, channels)}


def mend_rules(survey: Survey, tokens: Mapping[str, str], shown: Mode) -> Iterator[str]:
    """Those that need no token but these."""
    has_edge = tokens.get("primary-edge", NO_EDGE) != NO_EDGE
    for mend in MENDS:
        if mend.tokens <= tokens.keys() and (has_edge or mend is not EDGE) and (shown == "dark" or not mend.dark_only):
            declarations = ";".join(_declarations(mend, survey, tokens))
            yield f"{mend.selector}{{{declarations}}}"
            if mend is EDGE and survey.brand_fills:  # They say what `bg-primary` says, in the page's own words.
                yield f":is({','.join(survey.brand_fills)}):not(:focus-visible){{{declarations}}}"


def _declarations(mend: Mend, survey: Survey, tokens: Mapping[str, str]) -> Iterator[str]:
    for name, template in mend.declarations.items():
        value = template.format_map(tokens).replace(LINE_WIDTH, "var(--fu-border-width, 1px)")
        if not name.startswith("--"):
            yield f"{name}:{value}"
        for paint in survey.paints:  # A variable is spelt as the page reads it.
            if name == f"--{paint.source}" and not paint.inverse:
                yield f"{f'--fu-{paint.name}' if paint.source in SHADED else name}:{spelt(swatch(value), paint.form)}"
