"""The Jinja2 environment of the built-in screens and the shell."""

import re
from collections.abc import Sequence
from functools import cache

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

_UNITS = re.compile(r"(?<![\w.#-])(-?\d+(?:\.\d+)?)u\b")


def render(template: str, **values: object) -> str:
    return _environment().get_template(template).render(values)


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=PackageLoader("corpus"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
        extensions=["jinja2.ext.do"],
    )
    environment.filters.update(spaced=_spaced, curve=_curve)
    for macros in ("icons", "ui", "form", "chart", "frame"):  # Each may use those before it.
        environment.globals[macros] = environment.get_template(f"macros/{macros}.html").module
    return environment


def _spaced(css: str) -> Markup:
    """The stylesheets write `4u` for four units of the spacing token."""
    return Markup(_UNITS.sub(r"calc(var(--spacing) * \1)", css))


def _curve(values: Sequence[float], top: float) -> str:
    """A Catmull-Rom spline through the values, as an SVG path across a box of 100 by 100."""
    heights = [100 - 100 * value / top for value in (values[0], *values, values[-1])]
    step = 100 / (len(values) - 1)
    path = [f"M0 {heights[0]:.1f}"]
    for at in range(len(values) - 1):
        before, start, end, after = heights[at : at + 4]
        path.append(
            f"C{(at + 1 / 3) * step:.1f} {start + (end - before) / 6:.1f} "
            f"{(at + 2 / 3) * step:.1f} {end - (after - start) / 6:.1f} {(at + 1) * step:.1f} {end:.1f}"
        )
    return "".join(path)
