import pytest

from core.errors import InputError
from packs.catalogue.nearest import distance, nearest
from packs.catalogue.store import Catalogue
from packs.knobs import Vector
from packs.limits import Limits
from packs.minting.mint import MIDDLE, mint

ROUND, VIVID, SERIF = (
    mint(Vector.of(levels), name=name)
    for name, levels in {"Round": {"radius": 4}, "Vivid": {"chroma": 4}, "Serif": {"typography": 3}}.items()
)
PACKS = (ROUND, VIVID, SERIF)
BOTH = Vector(radius=4, chroma=4).over(MIDDLE)


def ids(shortlist):
    return [match.id for match in shortlist.matches]


def test_each_pack_is_nearest_to_its_own_position():
    packs = Catalogue().packs()
    for pack in packs:
        first, second, third = nearest(packs, pack.position).matches
        assert first.id == pack.id
        assert first.distance == 0 < second.distance <= third.distance


def test_knobs_are_scaled_alike_and_typography_has_no_order():
    assert distance(Vector(density=0, radius=0), Vector(density=2, radius=2, shadow=3)) == 0.75
    assert [distance(Vector(typography=2), Vector(typography=level)) for level in (2, 3, 5)] == [0, 1, 1]


def test_weights_decide_between_two():
    assert ids(nearest(PACKS, BOTH, {"radius": 3})) == ["round", "vivid", "serif"]
    assert ids(nearest(PACKS, BOTH, {"Chroma": 3})) == ["vivid", "round", "serif"]


def test_limits_are_never_crossed():
    assert ids(nearest(PACKS, BOTH, limits=Limits.of({"unacceptable": {"radius": "pill"}}))) == ["vivid", "serif"]
    nothing = nearest(PACKS, BOTH, limits=Limits.of({"must": {"shadow": 3}}))
    assert (nothing.matches, nothing.close) == ((), False)
    assert "within these limits" in nothing.advice


def test_each_knob_is_explained():
    [match] = nearest([SERIF], Vector(radius=3, shadow=1.2, typography=0, chroma=0, border=3), {"border": 0}).matches
    assert match.knobs == {
        "radius": "Medium: a little squarer than wanted.",
        "shadow": "Subtle, as wanted.",
        "border": "Light; this knob was given no weight.",
        "typography": "Editorial rather than neutral.",
        "chroma": "Moderate: much more colourful than wanted.",
    }


def test_it_says_so_when_none_is_close():
    assert nearest(PACKS, BOTH).advice is None
    far = nearest(PACKS, Vector(contrast=0, shadow=3, border=3))
    assert not far.close and len(far.matches) == 3
    assert "No pack is close" in far.advice and "packs mint" in far.advice


@pytest.mark.parametrize("weights", [{"radius": -1}, {"radius": float("nan")}, {"roundness": 1}])
def test_bad_weights_are_refused(weights):
    with pytest.raises(InputError, match=next(iter(weights))):
        nearest(PACKS, BOTH, weights)
