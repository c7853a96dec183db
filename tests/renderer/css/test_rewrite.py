import re

import pytest
import tinycss2
from hypothesis import given, settings
from hypothesis import strategies as st

from renderer.css.blocks import Block, is_call, nodes_in, replaced
from renderer.css.rewrite import Rewriter

VALUES = {"--spacing": ".25rem", "--radius": "0.5rem", "--primary": "221 83% 53%", "--ink": "#123"}
ROOT = Block(":root", ";".join(f"{name}:{value}" for name, value in VALUES.items()), root=True)


def rewritten(text, selector=".a"):
    block = Block(selector, text)
    return ";".join(f"{edit.name}:{edit.value}" for edit in Rewriter([ROOT, block], VALUES).edits(block))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("color:#FFF", "color:var(--fu-text-ffffff, #FFF)"),
        ("background:var(--ink)", "background:var(--fu-fill-112233, var(--ink))"),
        ("color:rgb(0 0 0 / var(--o))", "color:rgb(var(--fu-text-000000-rgb, 0 0 0) / var(--o))"),
        ("--primary:1 2% 3%", "--primary:var(--fu-primary-hsl, 1 2% 3%)"),
        ("border-radius:calc(var(--radius) - 4px)", "border-radius:var(--fu-radius-sm, calc(var(--radius) - 4px))"),
        ("border-radius:9999px 0", "border-radius:var(--fu-radius-pill, 9999px) 0"),
        ("border-width:1px", "border-width:max(1px, 1px + var(--fu-line, 0px))"),
        ("box-shadow:0 1px 2px #000", "box-shadow:var(--fu-shadow-xs, 0 1px 2px #000)"),
        ("text-shadow:0 0 9px lime", "text-shadow:0 0 9px var(--fu-mark-00ff00, lime)"),
        ("filter:drop-shadow(0 1px 2px red)", "filter:var(--fu-drop-shadow-xs, drop-shadow(0 1px 2px red))"),
        ("background:var(--input)", "background:var(--fu-input-as-fill, var(--input))"),
        ("color:hsl(var(--primary) / .9)", "color:hsl(var(--fu-primary-as-text-hsl, var(--primary)) / .9)"),
        ("stroke:hsl(var(--primary))", "stroke:hsl(var(--fu-primary-as-line-hsl, var(--primary)))"),
        ("padding:0 1rem", "padding:0 calc(1rem * var(--fu-space, 1))"),
        ("font:700 12px/2 Menlo,monospace", "font:700 12px/2 var(--fu-font-mono, Menlo,monospace)"),
        ("margin:8px;margin-top:0", "margin:calc(8px * var(--fu-space, 1));margin-top:0"),
    ],
)
def test_a_literal_becomes_a_slot(text, expected):
    assert rewritten(text) == expected


@pytest.mark.parametrize(
    "text",
    [
        "background-color:hsl(var(--primary) / .9)",
        "color:currentColor;background:transparent",
        "mask-image:linear-gradient(#000,#0000)",
        "border-radius:50%",
        "border:8px solid",
        "box-shadow:inset 0 2px 4px #0003",
        "width:1px;height:1px",
        "width:calc(var(--spacing)*64);height:16px",
        "margin:auto;padding-left:2.25rem;margin-top:5%",
        "font-family:inherit",
        'font-family:"Material Icons"',
        "color:" + "calc(" * 5000,
    ],
)
def test_what_no_knob_owns_is_left(text):
    assert rewritten(text) == ""


NAMES = (
    "color background border border-radius box-shadow padding height top font font-family fill --primary --x --radius"
)
WORDS = (
    "0 1px 2px -3px 40px 1e999px .5rem 2em 50% 12 red #fff #12 inset solid none auto , / * + - ( ) ! ; } \\ ' \" "
    "calc( min( var( rgb( oklch( color-mix( linear-gradient( url( in oklab from --x var(--x) var(--spacing) "
    "var(--radius) var(--ink) var(--primary) var(--x,) calc(1px*2) calc() min() rgb() var() serif"
)
DECLARATIONS = st.tuples(st.sampled_from(NAMES.split()), st.lists(st.sampled_from(WORDS.split()), max_size=8))


def without_slots(value):
    def fallback(node):
        if is_call(node, "var") and (text := tinycss2.serialize(node.arguments)).startswith("--fu-"):
            return without_slots(text.partition(",")[2])

    return replaced(nodes_in(value), fallback, deep=True)


@settings(derandomize=True, max_examples=600, deadline=None, database=None)
@given(st.lists(DECLARATIONS, max_size=4))
def test_any_block_is_rewritten_to_whole_declarations_that_keep_their_words(declarations):
    block = Block(".a", ";".join(f"{name}:{' '.join(words)}" for name, words in declarations))
    for edit in Rewriter([ROOT, block], VALUES).edits(block):
        (parsed,) = tinycss2.parse_blocks_contents(f"{edit.name}:{edit.value}")
        assert parsed.type == "declaration"
        kept = set(re.findall(r"[\w#%.-]+", without_slots(edit.value)))
        originals = (it.value for it in block.declarations if it.name == edit.name)
        assert any(set(re.findall(r"[\w#%.-]+", value)) <= kept for value in originals)


def test_a_coloured_shadow_of_tailwind_v3_is_a_shadow():
    text = "--tw-shadow-colored:0 1px 2px var(--tw-shadow-color);box-shadow:var(--tw-shadow-colored)"
    assert rewritten(text).startswith("--tw-shadow-colored:var(--fu-shadow-xs,")
