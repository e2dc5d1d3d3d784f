"""Every address that the site serves."""

import re
from dataclasses import dataclass
from urllib.parse import urlencode

from django.urls import URLResolver, get_resolver
from django.utils.regex_helper import normalize

METHODS = ("get", "post", "put", "patch", "delete")
FIXED = {"suffix": "csv", "index": 0, "number": 1, "token": "wrong", "uidb64": "MQ"}
# These find their row by a name in the query.
BY_NAME = {"entity", "graph-template", "graph-written"}


@dataclass(frozen=True)
class Route:
    name: str
    # Such as /d/%(slug)s/bank/%(pk)s/
    form: str
    methods: tuple[str, ...]
    is_api: bool

    @property
    def is_in_domain(self):
        return "%(slug)s" in self.form or "%(model)s" in self.form

    @property
    def names_a_row(self):
        return bool(re.search(r"%\((pk|\w+_id)\)s", self.form))

    def address(self, slug, ids, name=""):
        """`ids` has a row's id by the word that comes before it."""
        rows = re.findall(r"([\w-]+)/%\((pk|\w+_id)\)s", self.form)
        values = FIXED | {"slug": slug, "model": slug} | {key: ids[word] for word, key in rows}
        query = f"?{urlencode({'name': name})}" if self.name in BY_NAME else ""
        return self.form % values + query


def routes(patterns=None, prefix="/"):
    for entry in get_resolver().url_patterns if patterns is None else patterns:
        form = prefix + normalize(entry.pattern.regex.pattern)[0][0]
        if isinstance(entry, URLResolver):
            yield from routes(entry.url_patterns, form)
        else:
            yield Route(entry.name, form, _methods(entry.callback), hasattr(entry.callback, "cls"))


def _methods(view):
    if not hasattr(view, "cls"):
        return ("get", "post")
    taken = getattr(view, "actions", None) or dir(view.cls)
    return tuple(method for method in METHODS if method in taken)
