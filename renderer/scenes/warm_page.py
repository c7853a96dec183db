"""A bundle kept warm on a tab, and how it comes to show a skin.

A picture must not depend on what the page showed before. So the bundle's script runs once, to its end, and is then
stopped. If it never looked at the layout, a skin is swapped in place. If what it draws follows the layout, the page is
loaded once for each layout, and what was drawn is kept, to be put back when that layout returns.
"""

from collections import OrderedDict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal

from cachetools import LRUCache

from core.errors import VisitFailedError
from corpus.sites.opening import OpenVisit
from packs.knobs import Vector
from packs.tokens import Mode
from renderer.browser.network import HOST, Network
from renderer.browser.tab import Screen, Tab
from renderer.browser.typefaces import AddedFont
from renderer.css.blocks import Block
from renderer.css.rewrite import Rewriter
from renderer.gaps import Gap
from renderer.job import Look
from renderer.messages import (
    CHANGE_SKIN,
    NEEDS,
    PREPARE,
    SETTLE,
    BlockEdits,
    Config,
    Face,
    Prepared,
    Reads,
    ReportedBlock,
    Settled,
    SkinChange,
)
from renderer.scenes.needs import families_named, gaps_of
from renderer.theming.skin import Skin, skin_for
from renderer.theming.survey import Survey
from renderer.theming.surveying import survey_of
from renderer.theming.tracing import Tracer
from renderer.visits.arriving import arrive

MAX_STATE_BYTES = 8 << 20  # For one scene: room for all 54 layouts of whole levels on a large dashboard.

Follows = Literal["nothing", "layout", "colours", "skin"]

# Far from any bundle's own look, so that script which follows the theme at all draws something else under them.
_OTHER_LAYOUT = Look(knobs=Vector(density=0, border=3, typography=4))
_OTHER_PAINT = Look(knobs=Vector(contrast=0, chroma=4, radius=0, shadow=3), brand="#b0309a")


@dataclass(frozen=True)
class Scene:
    """What a page must be loaded anew for."""

    bundle: str
    mode: Mode | None
    screen: Screen


@dataclass(frozen=True)
class _Cause:
    """As much of a theme as the bundle's script can see."""

    layout: str = ""
    paint: str = ""
    fonts: tuple[AddedFont, ...] = ()


@dataclass(frozen=True)
class _State:
    text: str
    shape: int
    """A page can take on any state that has the same."""


@dataclass
class SceneAnalysis:
    """What is known of a scene. All its pages share it."""

    rewriter: Rewriter
    survey: Survey
    tracer: Tracer
    edits: Mapping[str, BlockEdits]
    keys: frozenset[str]
    """Of all the blocks that were seen, edited or not."""
    reads_colours: bool
    outcome: int
    gaps: tuple[Gap, ...]
    blocked: tuple[str, ...]
    errors: tuple[str, ...]
    contexts: tuple[str, ...]
    follows: Follows | None
    """None until it has been tried."""
    states: OrderedDict[_Cause, _State] = field(default_factory=OrderedDict)
    contrasts: LRUCache[object, Mapping[tuple[str, int], float]] = field(default_factory=lambda: LRUCache(64))
    """Of its texts in their own colours, for the layouts in which a theme has left one faint."""

    def keep(self, cause: _Cause, state: _State) -> None:
        self.states[cause] = state
        while len(self.states) > 1 and sum(len(it.text) for it in self.states.values()) > MAX_STATE_BYTES:
            self.states.popitem(last=False)


class WarmPage:
    def __init__(self, tab: Tab, scene: Scene, opened: OpenVisit) -> None:
        self.tab = tab
        self.scene = scene
        self.is_sticky = False
        self.allow_missing = opened.visit.allow_missing
        self._opened = opened
        self._network = Network(opened)
        self._cause: _Cause | None = None
        self._shape: int | None = None
        self._shown: tuple[str, tuple[AddedFont, ...]] | None = None

    @property
    def is_loading(self) -> bool:
        return self._cause is None

    async def analyse(self) -> SceneAnalysis:
        """Load the bundle as it is, rewrite it, and see what it paints."""
        seen = await self._settle(_Cause(), {})
        gaps = await self._gaps(seen)
        rewriter = Rewriter([_block(it) for it in seen["blocks"]], seen["values"], seen["iconFonts"])
        edits = _edits(rewriter, seen["blocks"])
        tracer = Tracer(rewriter.colours.paints)
        marking = any(paint.role for paint in rewriter.colours.paints)
        prepared = await self._prepare(edits, tracer.css, marking, keeps=seen["reads"]["layout"])
        assert prepared["traced"], "The page traces whenever it is given dyes."
        survey = survey_of(rewriter, tracer.read(prepared["traced"]), seen["font"])
        analysis = SceneAnalysis(
            rewriter,
            survey,
            tracer,
            edits,
            keys=frozenset(it["key"] for it in seen["blocks"]),
            reads_colours=seen["reads"]["colours"],
            outcome=seen["outcome"],
            gaps=gaps,
            blocked=(*self._network.blocked, *seen["blocked"]),
            errors=tuple(seen["errors"]),
            contexts=tuple(seen["contexts"]),
            follows=_follows(seen["reads"]),
        )
        self._record_load(analysis, _Cause(), prepared)
        return analysis

    async def follows(self, analysis: SceneAnalysis) -> Follows:
        """Much script reads the layout and draws the same whatever it finds, so this tries."""
        if analysis.follows is None:
            paint = _Cause(paint=skin_for(analysis.survey, _OTHER_PAINT).paint)
            layout = _Cause(layout=skin_for(analysis.survey, _OTHER_LAYOUT).layout)
            if analysis.reads_colours and await self._differs(analysis, paint):
                analysis.follows = "skin"
            else:
                analysis.follows = "layout" if await self._differs(analysis, layout) else "nothing"
        return analysis.follows

    async def show(self, analysis: SceneAnalysis, skin: Skin, fonts: Sequence[AddedFont]) -> None:
        # Finding out what script follows costs a load, which is spared while the skin moves nothing that it can see.
        sees_paint = analysis.reads_colours or analysis.follows == "colours"
        follows = await self.follows(analysis) if skin.layout or fonts or (skin.paint and sees_paint) else "nothing"
        cause = _Cause()
        if follows != "nothing":
            paint = {"layout": "", "colours": skin.colours, "skin": skin.paint}[follows]
            cause = _Cause(skin.layout, paint, tuple(fonts))
        state = None
        if cause != self._cause:
            state = analysis.states.get(cause)
            if state is None or state.shape != self._shape:
                await self._load(analysis, cause)
                state = None
        wanted = (skin.css, tuple(fonts))
        if state or wanted != self._shown:
            faces = self._faces(fonts) if self._shown is None or wanted[1] != self._shown[1] else None
            change: SkinChange = {"css": skin.css, "faces": faces, "state": state.text if state else None}
            if await self.tab.call(CHANGE_SKIN, change):
                await self.tab.forget_frames()
        self._cause, self._shown = cause, wanted

    async def _differs(self, analysis: SceneAnalysis, cause: _Cause) -> bool:
        try:
            return await self._load(analysis, cause) != analysis.outcome
        except VisitFailedError:
            return True  # A step that fails under a theme that nobody asked for must not refuse those that were.

    async def _load(self, analysis: SceneAnalysis, cause: _Cause) -> int:
        seen = await self._settle(cause, analysis.edits)
        marking = bool(analysis.survey.pairings or analysis.survey.placed)
        fresh = [it for it in seen["blocks"] if it["key"] not in analysis.keys]
        edits = {it["key"]: analysis.edits[it["key"]] for it in seen["blocks"] if it["key"] in analysis.edits}
        edits |= _edits(analysis.rewriter, fresh)
        prepared = await self._prepare(
            edits, analysis.tracer.css if marking else "", marking, keeps=bool(analysis.outcome)
        )
        self._record_load(analysis, cause, prepared)
        return seen["outcome"]

    async def _settle(self, cause: _Cause, edits: Mapping[str, BlockEdits]) -> Settled:
        self._cause = self._shape = None
        self._network = Network(self._opened)
        skin = cause.layout + cause.paint
        config: Config = {
            "host": HOST,
            "mode": self.scene.mode,
            "fullPage": self.scene.screen.full_page,
            "hasCode": self._network.has_code,
            "layout": cause.layout,
            "skin": skin,
            "faces": self._faces(cause.fonts),
            "edits": edits if skin else {},
        }
        await arrive(self.tab, self._network, self._opened, config)
        return await self.tab.call(SETTLE, None)

    async def _gaps(self, seen: Settled) -> tuple[Gap, ...]:
        lost = dict(self._network.blocked)
        needs = await self.tab.call(
            NEEDS, {"families": families_named(lost), "hasFaults": bool(lost or seen["errors"])}
        )
        return gaps_of(lost, seen["errors"], needs)

    async def _prepare(self, edits: Mapping[str, BlockEdits], dyes: str, marking: bool, *, keeps: bool) -> Prepared:
        return await self.tab.call(PREPARE, {"edits": edits, "dyes": dyes, "marking": marking, "keeps": keeps})

    def _record_load(self, analysis: SceneAnalysis, cause: _Cause, prepared: Prepared) -> None:
        self._cause, self._shape = cause, prepared.get("shape")
        self.is_sticky = prepared["sticky"]
        self._shown = (cause.layout + cause.paint, cause.fonts)
        if "state" in prepared:
            analysis.keep(cause, _State(prepared["state"], prepared["shape"]))

    def _faces(self, fonts: Sequence[AddedFont]) -> list[Face]:
        self._network.fonts = {font.digest: font.data for font in fonts}
        return [font.descriptors for font in fonts]


def _follows(reads: Reads) -> Follows | None:
    if reads["canvas"]:
        return "skin" if reads["colours"] else "colours"
    return None if reads["layout"] else "nothing"


def _block(reported: ReportedBlock) -> Block:
    return Block(reported["selector"], reported["text"], reported["count"], reported["root"])


def _edits(rewriter: Rewriter, blocks: Sequence[ReportedBlock]) -> dict[str, BlockEdits]:
    return {
        it["key"]: {"text": it["text"], "edits": [(edit.name, edit.value, edit.important) for edit in edits]}
        for it in blocks
        if (edits := rewriter.edits(_block(it)))
    }
