import subprocess

from tests.processes import FOURUP, environment


def test_a_command_that_needs_no_database_does_not_import_sqlalchemy(tmp_path):
    env = environment(home=tmp_path) | {"PYTHONPROFILEIMPORTTIME": "1"}
    imports = subprocess.run([FOURUP, "packs", "list"], env=env, capture_output=True, text=True, check=True).stderr
    assert "core.database.access" in imports
    assert "sqlalchemy" not in imports
