import os
import signal
import time
from pathlib import Path

import psutil
import pytest

from tests.parsing.files import pdf, printed
from wenqu.parsing import UnreadableFile, caps, children, parse_document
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


def test_a_quick_reader_serves_again_until_it_fails_or_dies(monkeypatch):
    monkeypatch.setattr(children, "KEEP_SECONDS", 600)
    children.dismiss_children()
    first = CAPS.run(os.getpid)
    assert CAPS.run(os.getpid) == first != Caps(2**30, 600).run(os.getpid)
    with pytest.raises(ValueError, match="invalid literal"):
        CAPS.run(int, "x")
    assert not psutil.pid_exists(first)
    os.kill(second := CAPS.run(os.getpid), signal.SIGKILL)
    os.waitid(os.P_PID, second, os.WEXITED | os.WNOWAIT)
    third, scratch = CAPS.run(os.getpid), CAPS.run(os.getenv, "TMPDIR")
    children.dismiss_children()
    assert not psutil.pid_exists(third)
    assert not Path(scratch).exists()


def test_a_reader_stays_in_the_session_where_its_priority_counts():
    assert CAPS.run(os.getsid, 0) == os.getsid(0)
