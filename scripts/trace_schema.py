"""Writes docs/ax-1.schema.json from the event classes. Run it after changing them."""

import json
from pathlib import Path
from typing import Any, get_args

import msgspec

from auditor.traces.events import AGENTACK, AGENTACK_FIELDS, Event

TARGET = Path(__file__).parent.parent / "docs" / "ax-1.schema.json"
TIME = r"^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(\.\d+)?(Z|[+-]\d\d:\d\d)$"


def schema() -> dict[str, Any]:
    definitions = msgspec.json.schema(Event)["$defs"]
    for definition in definitions.values():
        definition["description"] = " ".join(definition["description"].split())
        if "type" in definition["properties"]:
            definition["required"] = ["schema_version", "timestamp", *definition["required"]]
        for name, member in definition["properties"].items():
            for form in member.get("anyOf", [member]):
                if form.get("format") == "date-time":
                    form["pattern"] = TIME
            if name not in definition["required"] and "anyOf" not in member:
                definition["properties"][name] = {"anyOf": [member, {"type": "null"}]}
    older = [
        {"properties": {"type": {"const": kind}}, "propertyNames": {"enum": sorted(fields)}}
        for kind, fields in AGENTACK_FIELDS.items()
    ]
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "One line of an ax/1 trace",
        "description": "A superset of AgentAck's schema 2. No object may repeat a key.",
        "oneOf": [{"$ref": f"#/$defs/{kind.__name__}"} for kind in get_args(Event)],
        "if": {"properties": {"schema_version": {"const": AGENTACK}}},
        "then": {"anyOf": older},
        "$defs": definitions,
    }


if __name__ == "__main__":
    TARGET.write_text(json.dumps(schema(), indent=2) + "\n")
