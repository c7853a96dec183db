import pytest

from core.errors import InputError
from packs.knobs import Vector
from packs.limits import Limits


@pytest.mark.parametrize(
    ("given", "knob", "left"),
    [
        ({}, "density", (0, 1, 2)),
        ({"must": {"chroma": [0, 1]}}, "chroma", (0, 1)),
        ({"must": {"Chroma": "Muted..rich"}}, "chroma", (1, 2, 3)),
        ({"must": {"radius": [[0, 1], "pill"]}}, "radius", (0, 1, 4)),
        ({"must": {"radius": [1.25, 1.75]}}, "radius", (1.25, 1.75)),
        ({"must": {"typography": ["neutral", "editorial"]}}, "typography", (0, 3)),
        ({"must": {"radius": [1, 4]}, "unacceptable": {"radius": 3}}, "radius", (1, 2, 4)),
    ],
)
def test_levels_left(given, knob, left):
    limits = Limits.of(given)
    assert limits.levels(knob) == left
    assert Limits.model_validate_json(limits.model_dump_json()) == limits


def test_a_level_that_rounds_into_an_unacceptable_range_is_refused():
    limits = Limits.of({"unacceptable": {"radius": "pill"}})
    assert limits.allows(Vector(radius=3.4, chroma=4))
    assert not limits.allows(Vector(radius=3.6))
    assert (limits.nearest_level("radius", 3.9), limits.nearest_level("chroma", 1.3)) == (3, 1.3)


@pytest.mark.parametrize(
    ("given", "says"),
    [
        ({"must": {"chroma": [0, 1]}, "unacceptable": {"chroma": [0, 2]}}, "leave no level of chroma"),
        ({"unacceptable": {"density": [0, 1, 2]}}, "leave no level of density"),
        ({"must": {"chroma": [3, 1]}}, "no range of chroma"),
        ({"must": {"hue": 1}}, "no knob 'hue'"),
        ({"chroma": [0, 1]}, "under must or unacceptable"),
    ],
)
def test_refusals_give_the_reason(given, says):
    with pytest.raises(InputError, match=says):
        Limits.of(given)


def test_ranges_that_say_the_same_are_merged():
    many = [[level / 100, level / 100] for level in range(100)] * 50
    limits = Limits.of({"must": {"chroma": [*many, [3, 4]]}, "unacceptable": {"radius": [*many, [2, 2], [3, 3]]}})
    assert limits.must == {"chroma": ((0, 0.99), (3, 4))}
    assert limits.unacceptable == {"radius": ((0, 0.99), (2, 2), (3, 3))}
