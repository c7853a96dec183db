import re

import pytest

from corpus.bundle import Bundle
from corpus.screens.shell import in_shell

SCRIPT = '<script>const page = "<body><style>p{height: 100vh }</style>";</script>'


def mounted(html):
    """The page with its frame replaced by a bar."""
    framed = in_shell(Bundle("card", html)).html
    return re.sub(r"<style>\s*fourup-app.*<fourup-stage>", "|", framed, flags=re.DOTALL)


@pytest.mark.parametrize(
    "expected",
    [
        f'<!doctype html>\n<html><head>{SCRIPT}</head>\n<BODY class="a>b">|\n<div id=root></div></BODY></html>',
        "<!doctype html><title>A card</title><!-- <body> --><style>p{}</style>|<p>No body tag",
        "<head><noscript><img src=pixel.gif></noscript></head><body>|<p>Text",
        "<meta charset=utf-8>|Bare text <b>first</b>",
        f"{SCRIPT}|",
    ],
)
def test_the_frame_goes_where_the_content_starts_and_scripts_stay(expected):
    assert mounted(expected.replace("|", "")) == expected


@pytest.mark.parametrize(
    ("css", "staged"),
    [
        ("a{min-height:100vh}", "a{min-height:100cqh}"),
        ("a{width:calc(100dvw - 2.5svh)!important}", "a{width:calc(100cqw - 2.5cqh)!important}"),
        (r".h-\[50vh\],.h-50vh{height:50vh}", r".h-\[50vh\],.h-50vh{height:50cqh}"),
        ("a{background:url(data:image/png;base64,A/5vh/A)}",) * 2,
    ],
)
def test_viewport_units_become_the_stages(css, staged):
    assert mounted(f"<style>{css}</style><p>Text") == f"<style>{staged}</style>|<p>Text"
    assert in_shell(Bundle("card", "<p>Text", {"a.css": css.encode()})).files == {"a.css": staged.encode()}


@pytest.mark.parametrize(
    ("tokens", "read_as"),
    [("--primary:222.2 47% 11%", "hsl(var(--primary))"), ("--primary:oklch(20% 0 0)", "var(--primary, ")],
)
def test_the_frame_reads_tokens_in_the_form_that_the_bundle_has_them(tokens, read_as):
    assert f"background: {read_as}" in in_shell(Bundle("card", f"<style>:root{{{tokens}}}</style><p>Text")).html
