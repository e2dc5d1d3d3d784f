import re


def number(text: str | None) -> int:
    """An id, a revision or an offset from a request; 0, which names nothing, if it is none."""
    return int(text) if text and re.fullmatch(r"[0-9]{1,18}", text) else 0
