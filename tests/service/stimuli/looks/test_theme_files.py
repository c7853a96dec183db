import json

import pytest

from core.errors import InputError
from service.stimuli.looks.theme_files import theme_at


def test_a_resolver_brings_the_files_of_its_folder_and_no_others(tmp_path):
    (folder := tmp_path / "tokens" / "modes").mkdir(parents=True)
    for path in (tmp_path / "private.json", folder / "light.json", folder / "unused.json"):
        path.write_text("{}")
    sources = [{"$ref": "./modes/light.json#/color"}, {"$ref": "../private.json"}]
    (resolver := folder.parent / "a.resolver.json").write_text(json.dumps({"resolutionOrder": [{"sources": sources}]}))
    assert set(theme_at(resolver, 1000)) == {"a.resolver.json", "modes/light.json"}


def test_a_folder_gives_its_json_files_up_to_a_limit_on_them_all(tmp_path):
    (tmp_path / "node_modules").mkdir()
    for name in ("node_modules/a.json", "notes.md", *(f"{number}.JSON" for number in range(9))):
        (tmp_path / name).write_text("{}")
    assert len(theme_at(tmp_path, 100)) == 9
    with pytest.raises(InputError, match=r"more than 16 bytes.*FOURUP_MAX_THEME_BYTES"):
        theme_at(tmp_path, 2)
