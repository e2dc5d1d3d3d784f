import gzip
import json

import pytest

ROWS = [
    ("IsA", "/c/zh/舢舨/n", "/c/zh/船隻", 2.0),
    ("IsA", "/c/zh/舢舨", "/c/zh/船只", 1.0),
    ("Synonym", "/c/zh/馬匹", "/c/zh/马匹", 1.0),
    ("Synonym", "/c/zh/舢舨", "/c/en/sampan", 1.0),
    ("IsA", "/c/en/sampan", "/c/en/boat", 1.0),
    ("ExternalURL", "/c/zh/舢舨", "http://example.org/c/zh/sampan", 1.0),
    ("AtLocation", "/c/zh/舢舨", "/c/zh/港灣", 1.0),
]


@pytest.fixture
def dump():
    """In the official format. Three facts are left of it, one of them given twice."""
    lines = (
        f"/a/[/r/{r}/,{a}/,{b}/]\t/r/{r}\t{a}\t{b}\t{json.dumps({'weight': w})}\n"
        for r, a, b, w in ROWS
    )
    return gzip.compress("".join(lines).encode())
