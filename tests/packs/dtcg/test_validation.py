import json

import pytest

from packs.dtcg import problems

RED = {"colorSpace": "srgb", "components": [1, 0, 0]}
PX = {"value": 1, "unit": "px"}
MS = {"value": 100, "unit": "ms"}
LAYER = {"color": "{red}", "offsetX": PX, "offsetY": PX, "blur": "{px}", "spread": PX}
PRIMITIVES = {"red": {"$type": "color", "$value": RED}, "px": {"$type": "dimension", "$value": PX}}


def found(**tokens):
    return [str(problem) for problem in problems(json.dumps(PRIMITIVES | tokens))]


def token(kind, value):
    return {"$type": kind, "$value": value}


@pytest.mark.parametrize(
    "node",
    [
        token("color", {"colorSpace": "oklch", "components": [0.5, 0.1, "none"], "alpha": 0.5, "hex": "#AABBCC"}),
        token("fontFamily", "Inter"),
        token("fontWeight", "semi-bold"),
        token("cubicBezier", [0, -2, 1, 2]),
        token("strokeStyle", {"dashArray": ["{px}", PX], "lineCap": "round"}),
        token("border", {"color": "{red}", "width": PX, "style": "solid"}),
        token("transition", {"duration": MS, "delay": MS, "timingFunction": [0, 0, 1, 1]}),
        token("gradient", [{"color": "{red}", "position": 0}]),
        {
            "$type": "shadow",
            "one": {"$value": [LAYER, LAYER]},
            "two": {"$value": ["{it.one}", LAYER | {"inset": True}]},
        },
        token(
            "typography", {"fontFamily": ["A"], "fontSize": PX, "fontWeight": 400, "letterSpacing": PX, "lineHeight": 1}
        ),
        {"$value": "{red}", "$description": "Typed by its target.", "$deprecated": True, "$extensions": {"a.b": 1}},
        {"$ref": "#/red/$value"},
        {"$type": "number", "$ref": "#/red/$value/components/0"},
        {"a/b c": token("number", 1), "d": {"$ref": "#/it/a~1b%20c/$value"}},
        {"$type": "color", "$root": {"$value": RED}, "deep": {"er": {"$value": "{it.$root}"}}},
        {"a": {"$type": "number", "n": {"$value": 1}}, "b": {"$extends": "{it.a}", "m": {"$value": "{it.b.n}"}}},
        {},
    ],
)
def test_what_the_specification_allows_passes(node):
    assert found(it=node) == []


@pytest.mark.parametrize(
    ("node", "cause"),
    [
        (token("color", "#ff0000"), "not a color: it should be an object"),
        (token("color", RED | {"components": [255, 0, 0]}), "255 is outside its range"),
        (token("color", {"colorSpace": "hsl", "components": [360, 0, 0]}), "360 is outside its range"),
        (token("color", RED | {"colorSpace": "cmyk"}), "colorSpace should be one of"),
        (token("color", RED | {"hex": "#ff000080"}), "at hex"),
        (token("dimension", {"value": 1, "unit": "em"}), "at unit"),
        (token("dimension", {"value": "1", "unit": "px"}), "at value"),
        (token("number", True), "not a number"),
        (token("fontWeight", "Bold"), "not a fontWeight"),
        (token("shadow", LAYER | {"blur": "{red}"}), "at 0.blur"),
        (token("colour", RED), "not one of color"),
        ({"$value": 1}, "has no $type"),
        (token("dimension", "{red}"), "is a dimension, but refers to red, which is a color"),
        (token("color", "{blue}"), "refers to blue, which does not exist"),
        (token("color", "{it}"), "circle: it -> it"),
        ({"$ref": "other.json#/a"}, "outside this file"),
        (token("number", 1) | {"child": token("number", 2)}, "cannot also hold child"),
        (token("number", 1) | {"$ref": "#/px/$value/value"}, "both $value and $ref"),
        ({"a.b": token("number", 1)}, "a dot or a brace"),
        ({"$a": token("number", 1)}, "cannot start with $"),
        ({"$description": 1}, "its $description cannot be"),
        ("#fff", "neither a token nor a group"),
        ({"a": token("color", "{it}")}, "which is not a token"),
        ({"$extends": "{red}"}, "is not a group"),
        ({"a": {"$extends": "{it}"}}, "leads back to it"),
    ],
)
def test_each_departure_is_reported_once_with_its_token(node, cause):
    (problem,) = found(it=node)
    assert cause in problem
    assert problem.removeprefix("(file): ").startswith("it")


def test_every_token_of_a_cycle_is_reported():
    assert found(a={"$value": "{b}"}, b={"$value": "{a}"}) == [
        "a: its references go round in a circle: a -> b -> a",
        "b: its references go round in a circle: b -> a -> b",
    ]


def test_references_that_double_at_each_step_are_stopped(monkeypatch):
    monkeypatch.setattr("packs.dtcg.document.MAX_STEPS", 10_000)
    chain = {f"s{n}": token("shadow", [f"{{s{n + 1}}}"] * 2) for n in range(50)}
    assert found(**chain, s50=token("shadow", LAYER)) == ["(file): its references expand to more than 10,000 values"]


@pytest.mark.parametrize("data", [b"", b"[]", b"\xff\x00", b'{"a": '])
def test_what_is_no_json_object_is_a_problem_of_the_file(data):
    assert [problem.token for problem in problems(data)] == ["(file)"]
