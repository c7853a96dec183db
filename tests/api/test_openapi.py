import json
import subprocess
from pathlib import Path

from tests.processes import FOURUP, PATIENCE, Api


def test_every_operation_is_described_and_every_required_body_has_an_example(client):
    document = client.get("/openapi.json").json()
    for path, operations in document["paths"].items():
        for operation in operations.values():
            assert operation.get("description"), path
            asked = operation.get("requestBody", {})
            if asked.get("required") and (body := asked["content"].get("application/json")):
                name = str(body["schema"]).partition("#/components/schemas/")[2].partition("'")[0]
                assert "example" in f"{body} {document['components']['schemas'].get(name)}", path


def test_the_command_prints_the_document_that_is_served(client):
    printed = subprocess.run([FOURUP, "openapi"], capture_output=True, check=True).stdout
    assert json.loads(printed) == client.get("/openapi.json").json()


def test_schemas_make_plain_types(client):
    schemas = client.get("/openapi.json").json()["components"]["schemas"]
    assert [name for name in schemas if "__" in name] == [], "Two models have one name."
    assert "knobs" in schemas["Audit"]["required"]
    assert schemas["SetRequest"]["required"] == ["bundle"]


def test_the_reference_loads_nothing_from_elsewhere(client):
    assert "https://" not in client.get("/docs").text


def test_no_generated_request_gets_a_server_error(tmp_path):
    # A server of its own, since the requests import bundles and start batches.
    with Api(tmp_path) as api:
        options = "--checks not_a_server_error --phases fuzzing --max-examples 4 --seed 1 --suppress-health-check all"
        options += f" --request-timeout {PATIENCE} --exclude-path-regex gates$"  # A name in, 24 renders out.
        done = subprocess.run(
            [Path(FOURUP).with_name("schemathesis"), "run", f"{api.url}/openapi.json", *options.split()],
            cwd=tmp_path,
            capture_output=True,
            text=True,
        )
        assert done.returncode == 0, done.stdout
        assert "Traceback" not in api.log.read_text()
