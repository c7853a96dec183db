import pytest

from core.errors import InputError
from packs.tokens import Base
from service.stimuli.looks.fonts import add_fonts, added_fonts, fonts_for
from tests.packs.fonts.samples import font_file

ACME = Base(light={"font-sans": "Acme"})


@pytest.fixture
def add(settings, tmp_path):
    def add(data, **options):
        (tmp_path / "font.ttf").write_bytes(data)
        return add_fonts(settings, [tmp_path / "font.ttf"], **options)[0].digest

    return add


def test_a_theme_takes_every_face_of_its_families_and_no_other(settings, add):
    digests = add(font_file("Acme")), add(font_file("Acme Bold", 700))
    add(font_file("Other"))
    assert fonts_for(settings, ACME).digests == digests


def test_a_new_file_replaces_its_face_while_another_scripts_part_joins_it(settings, add):
    add(font_file("Acme"))
    newer, part = add(font_file("Acme", letters="abc")), add(font_file("Acme", letters="łő"))
    assert set(fonts_for(settings, ACME).digests) == {newer, part}


def test_a_family_can_be_given_the_name_that_the_theme_uses(settings, add):
    digest = add(font_file("Acme Trial 9pt"), family="Acme")
    assert fonts_for(settings, ACME).digests == (digest,)


def test_one_bad_file_in_a_folder_adds_none(settings, tmp_path):
    (tmp_path / "a.TTF").write_bytes(font_file("Acme"))
    (tmp_path / "b.woff2").write_text("<html>Not found</html>")
    with pytest.raises(InputError, match=r"b\.woff2: This is not a font file"):
        add_fonts(settings, [tmp_path])
    assert added_fonts(settings) == ()


def test_a_file_over_the_limit_names_the_setting(settings, tmp_path):
    (tmp_path / "a.ttf").write_bytes(font_file("Acme"))
    with pytest.raises(InputError, match="FOURUP_MAX_FONT_BYTES"):
        add_fonts(settings.model_copy(update={"max_font_bytes": 100}), [tmp_path / "a.ttf"])
