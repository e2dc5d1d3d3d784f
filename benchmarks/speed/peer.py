"""Calling the peers, which run in a process and an environment of their own."""

import os
import pickle
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[2]
ENVIRONMENT = {"PYTHONPATH": str(ROOT), "HAYSTACK_TELEMETRY_ENABLED": "False"}


class Peer:
    """One process serves every call, so that torch is imported and each model is loaded once."""

    def __init__(self, process: subprocess.Popen[bytes]) -> None:
        self._calls, self._results = process.stdin, process.stdout

    def __call__(self, function: str, *arguments: Any) -> Any:
        """`function` is `module.name` in `peers`."""
        pickle.dump((function, arguments), self._calls)
        self._calls.flush()
        fault, result = pickle.load(self._results)
        if fault:
            raise RuntimeError(f"{function}: {fault}")
        return result


@contextmanager
def started_peer(python: str) -> Iterator[Peer]:
    command, pipe = [python, "-m", "benchmarks.speed.peers"], subprocess.PIPE
    env = os.environ | ENVIRONMENT
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, cwd=ROOT, env=env) as process:
        try:
            yield Peer(process)
        finally:
            process.kill()
