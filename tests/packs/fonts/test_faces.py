import pytest
from fontTools.ttLib import TTFont

from core.errors import InputError
from packs.fonts import FALLBACKS, GENERICS, SHIPPED, TYPE_SYSTEMS, Face, face_of, shipped_faces
from packs.fonts.faces import renamed
from packs.fonts.stacks import KEYWORDS
from packs.knobs import KNOBS
from tests.packs.fonts.samples import font_file

SAMPLES = "Ωж ệ مرحبا שלום नमस्ते ਪੰ ગુ ଓ বাং தமி తె ಕ മ සි ไทย ລາ ខ្ម မြ ქა Հա አማ ދ 中文 かな 한글 😀 🇫🇷 ✓ ⌘ ∑ ₹"


def test_the_files_are_the_shipped_families_each_with_its_licence():
    assert {face.family for face in shipped_faces()} == SHIPPED
    for folder in {face.path.parent for face in shipped_faces()}:
        assert "SIL OPEN FONT LICENSE" in (folder / "OFL.txt").read_text(encoding="utf-8").upper()


def test_each_level_of_typography_has_its_own_families_in_the_weights_that_screens_use():
    assert tuple(system.name for system in TYPE_SYSTEMS) == KNOBS["typography"].levels
    assert len({system.heading for system in TYPE_SYSTEMS}) == len({system.body for system in TYPE_SYSTEMS}) == 6
    for family in {family for system in TYPE_SYSTEMS for family in (system.heading, system.body)}:
        weights = {face.weights[0] for face in shipped_faces() if face.family == family and not face.italic}
        assert weights >= {400, 500, 600, 700}


def test_a_shipped_family_answers_for_every_generic_and_system_name():
    assert GENERICS.keys() >= KEYWORDS | {"Arial", "Segoe UI", "Georgia", "Menlo"}
    assert set(GENERICS.values()) <= SHIPPED


def test_the_fallbacks_have_glyphs_for_other_scripts_and_emoji():
    wanted = set(map(ord, SAMPLES))
    for face in shipped_faces():
        if face.family in FALLBACKS and face.weights[0] == 400 and not face.italic:
            with TTFont(face.path, lazy=True) as font:
                wanted -= font.getBestCmap().keys()
    assert not wanted


@pytest.mark.parametrize("flavor", [None, "woff", "woff2"])
def test_a_file_tells_its_family_and_weight(flavor):
    assert face_of(font_file("Acme Sans SemiBold", 600, flavor)) == Face("Acme Sans", (600, 600), italic=False)


def test_a_regular_face_keeps_a_weight_in_its_name():
    assert face_of(font_file("Acme Black")).family == "Acme Black"


def test_renaming_gives_the_same_bytes_each_time():
    data = font_file("Acme", flavor="woff2")
    assert face_of(renamed(data, "House Sans")).family == "House Sans"
    assert renamed(data, "House Sans") == renamed(data, "House Sans")


@pytest.mark.parametrize("flavor", [None, "woff", "woff2"])
@pytest.mark.parametrize("share", [0, 0.1, 0.9])
def test_a_file_that_is_cut_short_is_refused(flavor, share):
    data = font_file("Acme", flavor=flavor)
    with pytest.raises(InputError, match="not a font file"):
        face_of(data[: int(len(data) * share)])
