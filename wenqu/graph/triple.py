from dataclasses import dataclass


@dataclass(frozen=True)
class Triple:
    """`id` and `origin` (the file it came from) are the store's, for citing."""

    subject: str
    relation: str
    object: str
    id: int = 0
    origin: str = ""
