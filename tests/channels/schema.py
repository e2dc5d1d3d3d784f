"""An API client that holds every response to the published schema."""

import re
from functools import cache

from jsonschema import Draft202012Validator
from rest_framework.test import APIClient


@cache
def published_schema():
    return APIClient().get("/api/v1/schema").json()


def operations():
    """Each as (method, path, description)."""
    paths = published_schema()["paths"]
    return [(method, path, own) for path in paths for method, own in paths[path].items()]


def strict(node):
    """OpenAPI 3.0 as JSON Schema. A field that is not described is a fault too."""
    if isinstance(node, list):
        return list(map(strict, node))
    if not isinstance(node, dict):
        return node
    own = {key: strict(value) for key, value in node.items()}
    if own.get("type") == "object" and "properties" in own:
        own.setdefault("additionalProperties", False)
    return {"anyOf": [own, {"type": "null"}]} if own.get("nullable") is True else own


@cache
def _components():
    return strict(published_schema()["components"])


def check(response):
    """Gives the id of the operation that was called."""
    request = response.wsgi_request
    matching = [
        (path.count("{"), own)
        for method, path, own in operations()
        if method == request.method.lower()
        and re.fullmatch(re.sub(r"\{\w+\}", "[^/]+", path), request.path)
    ]
    assert matching, f"{request.method} {request.path} is not in the schema"
    operation = min(matching, key=lambda found: found[0])[1]
    described = operation["responses"].get(str(response.status_code))
    assert described, f"{operation['operationId']} does not list {response.status_code}"
    content = described.get("content", {})
    if "application/json" in content:
        shape = strict(content["application/json"]["schema"]) | {"components": _components()}
        Draft202012Validator(shape).validate(response.json())
    else:
        assert bool(content) == bool(response.streaming or response.content)
    return operation["operationId"]


class CheckedClient(APIClient):
    """`succeeded` gathers the operations that gave a 2xx."""

    default_format = "json"

    def __init__(self, user=None, succeeded=None):
        super().__init__()
        self.succeeded = set() if succeeded is None else succeeded
        if user:
            self.force_login(user, "django.contrib.auth.backends.ModelBackend")

    def request(self, **request):
        response = super().request(**request)
        operation = check(response)
        if response.status_code < 300:
            self.succeeded.add(operation)
        return response
