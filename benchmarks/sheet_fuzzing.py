"""Reads damaged sheets for a while, and fails if one ends in anything but a clear error."""

import argparse
import random
import time
import traceback
from collections import Counter
from io import BytesIO
from zipfile import ZipFile

from benchmarks.sheet_samples import FORMATS, sample
from wenqu.graph.files import BadRdf
from wenqu.parsing import UnreadableFile
from wenqu.sheets import BadSheet
from wenqu.sheets.records import Wish, read_records

PIECES = [
    *(*'",;|\t\n\r\0<>/{}[]？：', "问：", "答：", "问题", "关系", "名称", "sep=", "-1", "1e999"),
    *("²", "99999999", ' t="d"', ' t="b"', ' s="9"', "<v>nan</v>", "<f>A1</f>", "\\ud800"),
    '<mergeCells><mergeCell ref="A1:B9"/></mergeCells>',
]


def damage(data: bytes, chance: random.Random) -> bytes:
    for _ in range(chance.randint(1, 4)):
        at = chance.randrange(len(data) + 1)
        piece = chance.choice([chance.choice(PIECES).encode(), chance.randbytes(2), b""])
        data = data[:at] + piece + data[at + chance.choice([0, len(piece), len(piece), 12]) :]
    return data


def damage_inside(data: bytes, chance: random.Random) -> bytes:
    """Damage to an archive itself seldom gets past its checksums."""
    output = BytesIO()
    with ZipFile(BytesIO(data)) as old, ZipFile(output, "w") as new:
        chosen = chance.choice([name for name in old.namelist() if "theme" not in name])
        for name in old.namelist():
            new.writestr(name, damage(old.read(name), chance) if name == chosen else old.read(name))
    return output.getvalue()


def outcome(data: bytes, suffix: str, wish: Wish) -> str:
    try:
        read_records(data, suffix, "zh", wish)
    except (UnreadableFile, BadSheet, BadRdf):
        return "refused"
    except Exception:  # noqa: BLE001 (finding these is the point)
        return traceback.format_exc(limit=-2)
    return "read"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=60, help="of CPU time")
    seconds, chance = parser.parse_args().seconds, random.Random(0)
    seeds = [(sample(kind, end, 6), end) for kind, ends in FORMATS.items() for end in ends]
    outcomes: Counter[str] = Counter()
    while time.process_time() < seconds:
        data, suffix = chance.choice(seeds)
        change = damage_inside if suffix == ".xlsx" and chance.random() < 0.8 else damage
        wish = Wish(chance.choice(["", "faq", "triples"]))
        outcomes[outcome(change(data, chance), suffix, wish)] += 1
    for what, count in outcomes.most_common():
        print(count, what)
    raise SystemExit(bool(outcomes.keys() - {"read", "refused"}))


if __name__ == "__main__":
    main()
