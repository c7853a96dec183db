"""Pages that stack effects at random, with the kinds of state that a browser keeps by itself."""

import random

_HEAD = """<!doctype html><style>
:root{--background:#fff;--foreground:#111;--primary:#2563eb;--border:#ddd;--card:#fafafa;--radius:8px}
body{margin:0;background:var(--background);color:var(--foreground);font:15px/1.45 Inter,sans-serif}
.box{padding:13px;margin:7px;border:1px solid var(--border);border-radius:var(--radius);background:var(--card);
box-shadow:0 2px 6px #0003}
.mark{padding:4px 9px;border-radius:var(--radius);background:var(--primary);color:#fff}
@keyframes rise{from{opacity:0;transform:translateY(9px)}}
@keyframes turn{to{transform:rotate(1turn)}}
@keyframes tint{to{opacity:.3}}
</style><body>"""
_PICTURE = (
    "data:image/svg+xml,%3Csvg xmlns=%22http://www.w3.org/2000/svg%22 viewBox=%220 0 9 9%22%3E"
    "%3Ccircle cx=%224%22 cy=%224%22 r=%224%22 fill=%22teal%22/%3E"
    "%3Cpath d=%22M0 0L9 9%22 stroke=%22red%22/%3E%3C/svg%3E"
)
EFFECTS = (
    "transform:rotate(1.7deg)",
    "transform:scale(.93)",
    "transform:translate(3.3px,1.6px)",
    "transform:translate(-2%,3%)",
    "transform:translateZ(0)",
    "transform:perspective(500px) rotateY(9deg)",
    "will-change:transform",
    "will-change:opacity",
    "backface-visibility:hidden",
    "opacity:.85",
    "filter:blur(.6px)",
    "filter:drop-shadow(0 2px 3px #0006)",
    "backdrop-filter:blur(4px);background:#fff8",
    "mix-blend-mode:multiply",
    "clip-path:inset(2px round 14px)",
    "mask-image:linear-gradient(#000 60%,#0000)",
    "overflow:hidden",
    "overflow:auto;max-height:131px",
    "position:sticky;top:3px",
    "position:relative;top:.4px;left:.3px",
    "width:83.3%",
    "background:linear-gradient(35deg,var(--primary),var(--card))",
    "animation:rise .4s both",
    "animation:turn 9s infinite",
    "content-visibility:auto;contain-intrinsic-size:auto 40px",
)
_LEAVES = (
    "Invoices are due on Friday",
    "<span class=mark>Overdue</span> since Monday",
    "<input value='Quarterly report'>",
    f"<img width=37 src='{_PICTURE}'> Harbour Street",
)


def _rows(count: int, style: str = "") -> str:
    return "".join(f"<div class=box id=row{at} style='{style}'>Row {at}</div>" for at in range(count))


STATES = frozendict(
    none="",
    dialog=f"<dialog id=ask style='max-height:220px'>{_rows(7)}<button>Agree</button></dialog>"
    "<script>ask.showModal()</script>",
    fragment=f"<div style='overflow:auto;height:210px'>{_rows(9)}</div><script>location.hash='row8'</script>",
    page_fragment=f"{_rows(14)}<script>location.hash='row13'</script>",
    scripted=f"<div id=list style='overflow:auto;height:210px'>{_rows(9)}</div><script>list.scrollTop=295</script>",
    snap="<div id=reel style='display:flex;overflow:auto;scroll-snap-type:x mandatory'>"
    f"{_rows(12, 'flex:none;scroll-snap-align:center')}</div><script>reel.scrollLeft=333</script>",
    shadow="<div id=host></div><script>host.attachShadow({mode:'open'})"
    ".innerHTML='<div style=overflow:auto;height:150px>"
    f"<slot></slot></div>';host.innerHTML=`{_rows(5)}`;host.shadowRoot.firstChild.scrollTop=9999</script>",
    anchor=f"{_rows(3)}<div class=box style='anchor-name:--menu'>Actions</div><div class=mark style='position:fixed;"
    "position-anchor:--menu;position-area:bottom;position-try-fallbacks:flip-block;height:140px'>Rename</div>",
    skipped=_rows(30, "content-visibility:auto;contain-intrinsic-size:auto 10px"),
    timeline=_rows(9, "animation:tint linear both;animation-timeline:view()"),
)
"""Each is markup for a viewport of about 640x400."""


def page_with(state: str) -> str:
    return _HEAD + STATES[state]


def stacked_page(seed: int) -> str:
    """Seeds take the `STATES` in turn."""
    chance = random.Random(seed)

    def box(depth: int) -> str:
        inside = "".join(box(depth - 1) for _ in range(chance.randint(1, 2))) if depth else ""
        style = ";".join(chance.sample(EFFECTS, chance.randint(0, 3)))
        return f"<div class=box style='{style}'>{chance.choice(_LEAVES)}{inside}</div>"

    state = list(STATES.values())[seed % len(STATES)]
    return (
        f"{_HEAD}<div style='display:grid;grid-template-columns:1fr 1fr 1fr'>{box(2)}{box(3)}<div>{state}</div></div>"
    )
