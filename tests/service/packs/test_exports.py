import json
import re
from base64 import b64decode

import pytest

from core.errors import InputError
from packs.fonts import face_of
from service.context import open_context
from service.packs.exports import export_as, merge_into, pack_named
from service.stimuli.looks.fonts import add_fonts
from tests.packs.edits import edited
from tests.packs.fonts.samples import font_file

pytestmark = pytest.mark.anyio

SHEET = '@import "tailwindcss";\n:root { --primary: black }\n'


def typeset(stack):
    return edited(dict.fromkeys(("font-sans", "font-heading", "font-mono"), stack))


@pytest.fixture
async def context(settings, tmp_path):
    for family in ("House", "Guest"):
        (tmp_path / f"{family}.ttf").write_bytes(font_file(family))
    add_fonts(settings, [tmp_path])
    async with open_context(settings) as context:
        yield context


@pytest.fixture
def sheet(tmp_path):
    (tmp_path / "app/src").mkdir(parents=True)
    (path := tmp_path / "app/src/my styles.css").write_text(SHEET)
    return path


def files_beside(sheet):
    return {str(path.relative_to(sheet.parent)) for path in sheet.parent.rglob("*") if path.is_file()} - {sheet.name}


async def test_a_merge_puts_the_fonts_beside_the_stylesheet_and_takes_away_only_those_of_the_last(context, sheet):
    merge_into(context, typeset('"Guest", serif'), sheet)
    (sheet.parent / "my styles-fonts/mine.woff").write_text("mine")
    notes = merge_into(context, typeset('"Elsewhere", "House", serif'), sheet)
    assert files_beside(sheet) == {
        f"my styles-fonts/{name}" for name in ("house/400.woff", "house/LICENSE.txt", "mine.woff")
    }
    assert 'url("./my%20styles-fonts/house/400.woff")' in sheet.read_text()
    assert "no files of Elsewhere" in notes[1]


async def test_a_refused_stylesheet_and_its_folder_are_untouched(context, sheet):
    sheet.write_text(SHEET + ".open {")
    with pytest.raises(InputError, match=r"styles\.css is left as it is, since it ends inside"):
        merge_into(context, typeset("House"), sheet)
    assert (sheet.read_text(), files_beside(sheet)) == (SHEET + ".open {", set())


async def test_v3_finds_the_configuration_above_the_stylesheet(context, sheet):
    sheet.write_text("@tailwind base;")
    (sheet.parent.parent / "tailwind.config.ts").write_text("export default {}")
    merge_into(context, typeset("House"), sheet)
    assert 'from "../tailwind.config.ts"' in (sheet.parent / "my styles.tailwind.mjs").read_text()


@pytest.mark.parametrize("format", ["css", "css-v3", "shadcn"])
async def test_an_added_font_has_no_package_and_so_is_in_the_file(context, format):
    text = export_as(context, typeset("House"), format).data.decode()
    assert face_of(b64decode(re.search(r"base64,([\w+/=]+)", text)[1])).family == "House"
    assert "@fontsource" not in text


async def test_a_downloaded_file_serves_as_a_packs_name(context, tmp_path):
    (file := tmp_path / "ours.json").write_bytes(export_as(context, context.catalogue.get("sage"), "dtcg").data)
    item = json.loads(export_as(context, pack_named(context, str(file)), "shadcn").data)
    assert item["cssVars"]["light"]["primary"] == context.catalogue.get("sage").base.light["primary"]
