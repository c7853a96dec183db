import pytest

from renderer.runtime import link

pytestmark = pytest.mark.anyio


def linked(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text(text)
    return link(folder, "main.js")


async def test_modules_run_once_in_import_order_each_in_a_strict_scope_of_its_own(camera, tmp_path):
    files = {
        "log.js": "export const log = [];",
        "a/one.js": 'import { log } from "../log.js";\nconst own = 1;\nlog.push(own); // No line end follows.',
        "a/two.js": 'import {\n  log,\n} from "../log.js";\nimport "./one.js";\nconst own = 2;\nlog.push(own);',
        "text.css": 'export "\\1"\nimport',
        "main.js": """import "./a/two.js";
import "./a/one.js";
import { log } from "./log.js";
import text from "./text.css" with { type: "text" };
export const seen = [log, text, typeof own, (function () { return typeof this; })()];""",
    }
    seen = [[1, 2], files["text.css"], "undefined", "undefined"]
    assert await camera.evaluate(linked(tmp_path, files), "<p>Page") == {"seen": seen}


@pytest.mark.parametrize(
    ("main", "cause"),
    [
        ('import { hidden } from "./other.js";', "imports hidden, which other.js does not export"),
        ('import "./back.js";', "main.js > back.js > main.js"),
        ('import { shown } from "package";', "not a relative path"),
        ('import { shown as other } from "./other.js";', "cannot be linked"),
        ('import * as other from "./other.js";', "cannot be linked"),
        ("export let changing = 1;", "cannot be linked"),
        ("export default 1;", "cannot be linked"),
        ("var leaking = 1;", "cannot be linked"),
    ],
)
def test_what_cannot_be_linked_is_refused(tmp_path, main, cause):
    others = {"other.js": "const hidden = 1;\nexport const shown = 2;", "back.js": 'import "./main.js";'}
    with pytest.raises(ImportError, match=cause):
        linked(tmp_path, {"main.js": main, **others})
