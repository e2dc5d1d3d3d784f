import os
import time

import pytest

from tests.parsing.files import pdf, printed
from wenqu.parsing import UnreadableFile, caps, parse_document
from wenqu.parsing.caps import Caps

CAPS = Caps(memory_bytes=2**29, seconds=600)


@pytest.mark.parametrize(
    ("code", "limited", "call"),
    [
        ("too_complex", CAPS, (bytearray, 2**30)),
        ("too_complex", CAPS, (os.abort,)),
        ("too_slow", Caps(2**29, seconds=0.1), (time.sleep, 600)),
        ("too_slow", Caps(2**29, seconds=600, step_seconds=0.1), (time.sleep, 600)),
        ("empty", CAPS, (parse_document, b"", "a.txt")),
    ],
    ids=["memory", "crash", "time", "stall", "refusal"],
)
def test_the_worst_that_a_file_can_do_is_to_be_refused(code, limited, call):
    with pytest.raises(UnreadableFile) as refusal:
        limited.run(*call)
    assert refusal.value.code == code


def test_a_fault_keeps_its_type_and_its_traceback():
    with pytest.raises(ValueError, match="invalid literal") as fault:
        CAPS.run(int, "x")
    assert "Traceback" in fault.value.__notes__[0]


def test_pages_are_reported_as_they_are_read(monkeypatch):
    monkeypatch.setattr(caps, "REPORT_SECONDS", 1e-3)
    places, data = set(), pdf(*(printed(f"第{n}页。", top=100 + 9 * n) for n in range(40)))
    read = CAPS.run(parse_document, data, "a.pdf", progress=lambda *place: places.add(place))
    assert read.passages[-1].text.endswith("第39页。")
    assert any(done and total == 40 for done, total in places)


def test_cancelling_ends_the_call_at_once():
    def cancel(done, total):
        raise InterruptedError

    with pytest.raises(InterruptedError):
        CAPS.run(time.sleep, 10**6, progress=cancel)
