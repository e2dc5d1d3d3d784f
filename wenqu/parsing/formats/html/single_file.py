"""A web page saved with its pictures as one MIME message."""

import email
from collections.abc import Iterator
from typing import cast

from wenqu.parsing.blocks import Found
from wenqu.parsing.conventions import Conventions
from wenqu.parsing.formats import data_uris
from wenqu.parsing.formats.html import parse_text
from wenqu.parsing.formats.lines import decode
from wenqu.parsing.formats.signatures import damaged


def parse(data: bytes, rules: Conventions) -> Iterator[Found]:
    message = email.message_from_bytes(data)
    parts = [(part, cast(bytes, part.get_payload(decode=True))) for part in message.walk()]
    page = next((body for part, body in parts if part.get_content_type() == "text/html"), None)
    if page is None or message.defects:
        raise damaged()
    pictures = {
        str(part.get("Content-Location", "")).rpartition("/")[2]: body
        for part, body in parts
        if part.get_content_maintype() == "image"
    }
    text = data_uris.inlined(decode(page, rules), lambda to: pictures.get(to.rpartition("/")[2]))
    return parse_text(text, rules)
