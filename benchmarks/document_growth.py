"""CPU time and peak memory of reading each format at a usual size, and at ten times that."""

import resource
import sys
from pathlib import Path

from wenqu.parsing import parse_document
from wenqu.parsing.archive import unpack
from wenqu.parsing.caps import Caps
from wenqu.parsing.children import dismiss_children


def read(data: bytes, suffix: str) -> int:
    return len(
        unpack(data, "zh") if suffix == ".zip" else parse_document(data, f"a{suffix}").passages
    )


def usage() -> tuple[float, float]:
    """Seconds, with LibreOffice's; and megabytes, of this process alone. Needs Linux."""
    used = map(resource.getrusage, (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN))
    # Unlike getrusage, this does not count the process that started this one.
    peak = Path("/proc/self/status").read_text().partition("VmHWM:")[2].split()[0]
    return sum(each.ru_utime + each.ru_stime for each in used), int(peak) / 1024


def measure(smallest: bytes, data: bytes, suffix: str) -> tuple[int, float, float]:
    """A first reading loads the libraries, whose fixed time would hide any growth."""
    read(smallest, suffix)
    before = usage()[0]
    count = read(data, suffix)
    seconds, megabytes = usage()
    return count, seconds - before, megabytes


if __name__ == "__main__":
    from benchmarks.document_growth import measure as importable
    from benchmarks.sample_files import FORMATS

    for suffix in sys.argv[1:] or FORMATS:
        make, size = FORMATS[suffix]
        # Or its peak of memory would be the last format's.
        dismiss_children()
        usual, large = (
            Caps(3 * 2**30, 3600).run(importable, make(1), make(n), suffix)
            for n in (size, 10 * size)
        )
        print(
            f"{suffix}: size {size}, {usual[0]} to {large[0]} passages,",
            f"{usual[1]:.2f} to {large[1]:.2f} s (x{large[1] / usual[1]:.1f}),",
            f"{usual[2]:.0f} to {large[2]:.0f} MB (x{large[2] / usual[2]:.1f})",
            flush=True,
        )
