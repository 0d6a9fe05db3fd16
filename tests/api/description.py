"""Holds a server's answers to the OpenAPI description that it serves."""

import re
from typing import Any

import jsonschema
import yaml


def closed(node: Any) -> Any:
    """The same schemas, but a field that they do not name is a fault."""
    if isinstance(node, list):
        return [closed(item) for item in node]
    if not isinstance(node, dict):
        return node
    strict = (
        {"type": "object", "additionalProperties": False}
        if "properties" in node
        else {}
    )
    return strict | {key: closed(value) for key, value in node.items()}


class Description:
    def __init__(self, text):
        self.document = closed(yaml.safe_load(text))

    def resolve(self, node):
        if "$ref" not in node:
            return node
        _, _, section, name = node["$ref"].split("/")
        return self.document["components"][section][name]

    def operations(self):
        for template, item in self.document["paths"].items():
            for method, operation in self.resolve(item).items():
                if method != "parameters":
                    yield method.upper(), template, operation

    def checker(self, method, path, status, content_type):
        """What checks the JSON of such an answer. It fails if none is described."""
        for described, template, operation in self.operations():
            pattern = re.sub(r"\{\w+\}", "[^/]+", template) + "/?"
            if described == method and re.fullmatch(pattern, path):
                answer = self.resolve(
                    operation["responses"][str(status) if status < 400 else "default"]
                )
                schema = answer["content"][content_type.split(";")[0]].get("schema", {})
                whole = schema | {"components": self.document["components"]}
                return jsonschema.Draft202012Validator(whole).validate
        raise AssertionError(f"{method} {path} is not described")
