"""Reads a made-up dump with the real one's share of Chinese, against only unpacking it."""

import argparse
import gzip
import json
import resource
import time
from tempfile import TemporaryFile

from wenqu.knowledge.conceptnet import BLOCK_BYTES, read_edges
from wenqu.packs import Pack

# 491,882 of the dump's 34,074,917 rows are Chinese at both ends. Being sorted, they lie together.
CHINESE = 0.0144
SOURCES = [{"contributor": f"/s/contributor/made-up/{number}"} for number in range(3)]
DETAILS = json.dumps({"dataset": "/d/made-up", "sources": SOURCES, "weight": 1.0})


def row(start: str, end: str) -> bytes:
    return f"/a/[/r/IsA/,{start}/,{end}/]\t/r/IsA\t{start}\t{end}\t{DETAILS}\n".encode()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", type=int, default=1_000_000)
    count = parser.parse_args().rows
    with TemporaryFile() as file:
        with gzip.open(file, "wb", compresslevel=1) as dump:
            for n in range(count):
                word = "/c/zh/詞" if n > count * (1 - CHINESE) else "/c/en/word"
                dump.write(row(f"{word}{n}", f"{word}{n // 9}"))
        file.seek(0)
        began, unpacked = time.process_time(), gzip.open(file)  # noqa: SIM115
        while unpacked.read(BLOCK_BYTES):
            pass
        file.seek(0)
        middle = time.process_time()
        facts = sum(map(len, read_edges(file, [Pack("zh")])))
        seconds = time.process_time() - middle
    megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024
    print(
        f"{facts} facts in {seconds:.1f} s of CPU, {seconds / (middle - began):.1f} times", end=""
    )
    print(f" as long as unpacking; peak memory {megabytes} MB")
