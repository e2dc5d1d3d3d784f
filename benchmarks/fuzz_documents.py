"""Reads randomly damaged files, and reports each that ends in anything but a reading or refusal."""

import argparse
import random
import re
import time
import traceback
from collections import Counter
from io import BytesIO
from pathlib import Path
from zipfile import ZipFile

from benchmarks.sample_files import FORMATS
from tests.parsing.files import archive, column, pdf, picture, printed
from wenqu.parsing import UnreadableFile, libreoffice, parse_document
from wenqu.parsing.archive import unpack
from wenqu.parsing.ocr import engine

WORDS = r"""<table> </table> <tr> <td <li> <ol> <math> </math> <mfrac> <sup> <pre> <h1> <br> <nav>
<a <main> hidden rowspan=9 $$ $ \frac { } ^ _ | " , 0 -1 99999999 1e400 注： 表1 图1 第1条
<img src=data:image/png;base64,AA> <w:oMath><w:f/><w:d/><w:nary/><w:m/></w:oMath>"""
TOKENS = [*WORDS.split(), "\n", "\0"]
DRAWING = "200 500 m 400 500 l 300 600 l f "


def mutated(data: bytes, dice: random.Random) -> bytes:
    """Changes bytes, or whole tags and numbers, which gets past a format's first checks."""
    if dice.random() < 0.3:
        parts = [bytes([byte]) for byte in data] if len(data) < 5000 else re.split(b"(\0)", data)
    else:
        parts = re.split(
            rb"(<[^<>]*/>|<(?:\w+:)?(?:tc|tr|p|r)>.*?</(?:\w+:)?(?:tc|tr|p|r)>|\d+|\n)", data
        )
    for _ in range(dice.randint(1, 5)):
        choices = (b"", dice.choice(parts), dice.choice(TOKENS).encode(), dice.randbytes(2))
        parts[dice.randrange(len(parts))] = dice.choices(choices, (3, 3, 3, 1))[0]
    return b"".join(parts)


def damaged(data: bytes, suffix: str, dice: random.Random) -> bytes:
    if suffix == ".pdf" and dice.random() < 0.7:
        page = column(["第1条 见图1。", "a=b   …(1.1)"]) + DRAWING + printed("图1 屋面", 280, 330)
        return pdf(mutated(page.encode(), dice).decode("latin-1"))
    if not data.startswith(b"PK") or dice.random() < 0.2:
        return mutated(data, dice)
    with ZipFile(BytesIO(data)) as zipped:
        parts = {name: zipped.read(name) for name in zipped.namelist()}
    wanted = [name for name in parts if not re.search("theme|Layout|Master|docProps", name)]
    name = dice.choice(wanted)
    return archive(parts | {name: mutated(parts[name], dice)})


def read(data: bytes, suffix: str) -> str:
    try:
        if suffix == ".zip":
            unpack(data, "zh")
        else:
            parse_document(data, f"a{suffix}")
    except UnreadableFile as error:
        return error.code
    return "read"


def main(seconds: float, seed: int, folder: Path) -> int:
    seeds = {suffix: make(2) for suffix, (make, _) in FORMATS.items() if suffix != ".tif"}
    seeds |= {".png": picture(), ".txt": seeds[".txt"].decode().encode("gbk")}
    seeds[".mht"] = b"Content-Type: text/html\n\n" + seeds[".html"]
    # Neither is ours, and either would take all the time.
    libreoffice.PROGRAMS, engine._read = (), lambda image, top: []
    dice, outcomes, faults = random.Random(seed), Counter(), set()
    start = time.process_time()
    while time.process_time() - start < seconds:
        for suffix, data in seeds.items():
            sample = damaged(data, suffix, dice)
            try:
                outcomes[read(sample, suffix)] += 1
            except Exception as error:  # noqa: BLE001 - finding these is the purpose
                outcomes["fault"] += 1
                place = traceback.extract_tb(error.__traceback__)[-1]
                if (key := f"{place.filename}:{place.lineno}") not in faults:
                    faults.add(key)
                    (path := folder / f"fault-{len(faults)}{suffix}").write_bytes(sample)
                    print(path, key, repr(error)[:100], flush=True)
    print(f"{outcomes.total()} files:", dict(outcomes.most_common()))
    return len(faults)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="where to keep the files that show a fault")
    parser.add_argument("--seconds", type=float, default=120, help="of CPU time")
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    raise SystemExit(bool(main(args.seconds, args.seed, args.folder)))
