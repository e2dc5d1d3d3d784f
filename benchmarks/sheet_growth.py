"""How reading a sheet grows, in CPU time and in Python's peak memory, at ten times the rows."""

import argparse
import time
import tracemalloc

from benchmarks.sheet_samples import FORMATS, sample
from wenqu.sheets.records import Wish, read_records


def cost(kind: str, suffix: str, size: int) -> tuple[float, int]:
    data = sample(kind, suffix, size)
    start = time.process_time()
    read_records(data, suffix, "zh", Wish())
    seconds = time.process_time() - start
    tracemalloc.start()
    read_records(data, suffix, "zh", Wish())
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return seconds, peak


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", type=int, default=1000)
    rows = parser.parse_args().rows
    for kind, suffixes in FORMATS.items():
        for suffix in suffixes:
            # The first reading pays for imports.
            cost(kind, suffix, 10)
            small, large = cost(kind, suffix, rows), cost(kind, suffix, rows * 10)
            ratios = f"time ×{large[0] / small[0]:.1f}, memory ×{large[1] / small[1]:.1f}"
            print(f"{kind} {suffix}: {ratios}; {large[0]:.2f} s for {rows * 10} rows")


if __name__ == "__main__":
    main()
