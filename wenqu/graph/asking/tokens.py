"""The tokens of a query, for both syntaxes."""

import re
from urllib.parse import unquote

from wenqu.graph.asking.form import QueryError

MAX_QUERY_CHARACTERS = 4000
MAX_DEPTH = 12
STRING = r""""(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'"""
# `?a < 5 && ?b > 3` must not be taken for a name in angle brackets.
NAME = r"<(?![\s=?$])(?![-\d.]+\s*(?:&&|\|\||\)))[^<>\n]+>"
SUFFIX = r"(?:\^\^(?:<[^<>]*>|\w*:\w+)|@[a-zA-Z-]+)?"


class Tokens:
    def __init__(self, text: str, pattern: str) -> None:
        if len(text) > MAX_QUERY_CHARACTERS:
            raise QueryError(f"The query is longer than {MAX_QUERY_CHARACTERS} characters.")
        found = re.findall(rf"#[^\n]*|(?:{STRING}){SUFFIX}|{pattern}|\S", text)
        self._left = [token for token in reversed(found) if not token.startswith("#")]
        depth = 0
        for token in found:
            depth += (token in ("(", "{")) - (token in (")", "}"))
            if depth > MAX_DEPTH:
                raise QueryError(f"The query nests deeper than {MAX_DEPTH} levels.")

    @property
    def next(self) -> str:
        """The coming token in lower case, or nothing at the end."""
        return self._left[-1].lower() if self._left else ""

    def take(self) -> str:
        if not self._left:
            raise QueryError("The query ends too soon.")
        return self._left.pop()

    def skip(self, *wanted: str) -> str:
        return self.take().lower() if self.next in wanted else ""

    def expect(self, *wanted: str) -> str:
        if self.next not in wanted:
            raise self.unexpected(" or ".join(wanted).upper())
        return self.take().lower()

    def unexpected(self, wanted: str) -> QueryError:
        found = f"“{self._left[-1]}”" if self._left else "the end"
        return QueryError(f"Expected {wanted}, but found {found}.")


def name_in(token: str) -> str:
    """What a quoted string, a <name> or a full IRI calls its entity."""
    if quoted := re.match(STRING, token):
        return re.sub(r"\\(.)", r"\1", quoted[0][1:-1])
    if re.fullmatch(r"<https?://[^>]*[^/#]>", token):
        return unquote(re.split(r"[/#]", token[:-1])[-1])
    return token[1:-1] if re.fullmatch(r"<.+>", token) else token
