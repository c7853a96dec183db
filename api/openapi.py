"""The OpenAPI document, from which frontends generate their types."""

import json
import re
from typing import Any

_REFERENCE = re.compile(r'"#/components/schemas/([^"]+)"')


def with_answers_required(document: dict[str, Any]) -> dict[str, Any]:
    """An answer has every field of its model, but pydantic calls one with a default optional, as it is in a request."""
    schemas = document["components"]["schemas"]
    asked: set[str] = set()
    unread = [operation | {"responses": {}} for path in document["paths"].values() for operation in path.values()]
    while unread:
        found = set(_REFERENCE.findall(json.dumps(unread.pop()))) - asked
        asked |= found
        unread += [schemas[name] for name in found]
    for name, schema in schemas.items():
        if name not in asked and "properties" in schema:
            schema["required"] = list(schema["properties"])
    return document
