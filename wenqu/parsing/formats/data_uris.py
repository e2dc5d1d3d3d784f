"""Pictures written into Markdown or HTML as `data:` addresses."""

import re
from base64 import b64decode, b64encode
from collections.abc import Callable
from contextlib import suppress

from wenqu.parsing import limits
from wenqu.parsing.blocks import Picture

_URI = re.compile(r"data:image/[\w.+-]+;base64,([A-Za-z\d+/]+=*)")
_LINK = re.compile(
    r"""(?P<before>!\[[^\]\n]{0,200}\]\(|<img\b[^<>]{0,500}?\ssrc=["']?)(?P<address>[^\s"'<>)]+)""",
    re.IGNORECASE,
)


def take(text: str) -> tuple[str, list[Picture]]:
    """The text without its pictures' data, and the pictures."""
    pictures = []
    for code in _URI.findall(text):
        with suppress(ValueError):
            pictures.append(Picture(b64decode(code)))
    return _URI.sub("", text), pictures


def inlined(text: str, load: Callable[[str], bytes | None]) -> str:
    """With each picture that `load` has for its address written in, as far as there is room."""
    room = limits.TEXT_BYTES - len(text.encode(errors="ignore"))

    def replacement(found: re.Match[str]) -> str:
        nonlocal room
        data = load(found["address"])
        if not data or 2 * len(data) + 100 > room:
            return found[0]
        # The reader goes by the picture's own signature, not by the type given here.
        uri = f"data:image/png;base64,{b64encode(data).decode()}"
        room -= len(uri)
        return found["before"] + uri

    return _LINK.sub(replacement, text)
