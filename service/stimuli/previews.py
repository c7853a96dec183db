"""What a live preview needs: the skin for a look, its tokens and their contrast, all without a browser."""

from pydantic import BaseModel, Field

from packs.colour.maths import swatch
from packs.colour.pairs import PAIRS, SHADE_PAIRS
from packs.colour.shades import shades_of
from packs.gates import swatches
from packs.gates.report import floored
from packs.tokens import Mode, Theme
from renderer.job import Job
from renderer.theming.skin import skin_for
from service.context import Context
from service.stimuli.inspection import is_reactive, survey_of
from service.stimuli.jobs import position_of
from service.stimuli.looks.held import BrandView, brand_view
from service.stimuli.looks.themes import base_of


class Contrast(BaseModel):
    ink: str = Field(examples=["muted-foreground"])
    surface: str = Field(examples=["card"])
    use: str = Field(examples=["labels"])
    wcag: float = Field(description="The WCAG 2.2 ratio, rounded down.", examples=[5.74])
    wcag_floor: float = Field(examples=[4.5])
    apca: float = Field(description="APCA's |Lc|, rounded down.", examples=[78.2])
    apca_floor: float = Field(examples=[60])
    ok: bool


class Preview(BaseModel):
    css: str = Field(description="The text for a snapshot's `<style id=fourup-skin>`.")
    mode: Mode
    position: dict[str, float] = Field(description="All seven levels: those given, and the base's for the rest.")
    tokens: dict[str, str] = Field(examples=[{"primary": "#3b5bdb", "radius": "0.625rem"}])
    shades: dict[str, str] = Field(description="Colours that follow from the tokens, such as `primary-as-text`.")
    moved: list[str] = Field(description="The tokens that a knob, the brand colour or the font set.")
    contrast: list[Contrast]
    brand: BrandView | None = Field(description="What became of the brand colour, if one was given.")
    reactive: bool = Field(description="Script lays the page out, so a snapshot under another skin is only close.")


async def preview_of(context: Context, job: Job, pack: str | None = None) -> Preview:
    """Only the first preview of a page waits for a browser, which surveys it."""
    survey = await survey_of(context, job)
    skin = skin_for(survey, job.look, await base_of(context, job.look))
    return Preview(
        css=skin.css,
        mode=skin.theme.mode,
        position=(await position_of(context, job, pack=pack)).levels(),
        tokens=dict(skin.theme.tokens),
        shades=dict(shades_of(skin.theme.tokens)),
        moved=sorted(skin.theme.moved),
        contrast=contrast_of(skin.theme),
        brand=brand_view(job.look.held),
        reactive=await is_reactive(context, job),
    )


def contrast_of(theme: Theme) -> list[Contrast]:
    """The pairs that packs are gated on, but for hover states and tints."""
    colours = swatches(theme.tokens) | {name: swatch(shade) for name, shade in shades_of(theme.tokens).items()}
    return [
        Contrast(
            ink=pair.ink,
            surface=pair.surface,
            use=pair.use.name,
            wcag=floored(ratio, 2),
            wcag_floor=pair.use.ratio,
            apca=floored(lc, 1),
            apca_floor=pair.use.lc,
            ok=ratio >= pair.use.ratio and lc >= pair.use.lc,
        )
        for pair in (*PAIRS, *SHADE_PAIRS)
        if pair.opacity == pair.strength == 1 and pair.tokens <= colours.keys()
        for ratio, lc in [pair.measure(colours)]
    ]
