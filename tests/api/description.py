"""Holds a server's answers to the OpenAPI description that it serves."""

import re
from typing import Any

import jsonschema
import yaml


def closed(node: Any, schemas) -> Any:
    """The same schemas, but a field that they do not name is a fault."""
    if isinstance(node, list):
        return [closed(item, schemas) for item in node]
    if not isinstance(node, dict):
        return node
    if "allOf" in node:
        node = merged(node, schemas)
    strict = {"additionalProperties": False} if "properties" in node else {}
    return strict | {key: closed(value, schemas) for key, value in node.items()}


def merged(schema, schemas):
    """One object with the fields of all its parts, each of which would refuse the others'."""
    if "$ref" in schema:
        return merged(schemas[schema["$ref"].split("/")[-1]], schemas)
    if "allOf" not in schema:
        return schema
    parts = [merged(part, schemas) for part in schema["allOf"]]
    return {
        "type": "object",
        "required": [name for part in parts for name in part.get("required", [])],
        "properties": dict(item for it in parts for item in it["properties"].items()),
    }


class Description:
    def __init__(self, text):
        document = yaml.safe_load(text)
        self.document = closed(document, document["components"]["schemas"])

    def operations(self):
        for template, item in self.document["paths"].items():
            for method, operation in item.items():
                yield method.upper(), template, operation

    def checker(self, method, path, status, content_type):
        """What checks the JSON of such an answer. It fails if none is described."""
        for described, template, operation in self.operations():
            pattern = re.sub(r"\{\w+\}", "[^/]+", template) + "/?"
            if described == method and re.fullmatch(pattern, path):
                answer = operation["responses"][
                    str(status) if status < 400 else "default"
                ]
                schema = answer["content"][content_type.split(";")[0]].get("schema", {})
                whole = schema | {"components": self.document["components"]}
                return jsonschema.Draft202012Validator(whole).validate
        raise AssertionError(f"{method} {path} is not described")
