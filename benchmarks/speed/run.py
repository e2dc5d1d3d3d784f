"""What the parts of one run share. Each thing is made when a part first needs it."""

import os
import subprocess
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import cached_property
from pathlib import Path

from benchmarks.speed.peer import ENVIRONMENT, ROOT, Peer, started_peer
from benchmarks.speed.questions import dev_questions
from benchmarks.speed.site import Site, started_site, stock
from benchmarks.speed.sizes import Size
from tests.installation import Installation


class Run(ExitStack):
    def __init__(self, data: Path, folder: Path, size: Size, peers: str) -> None:
        super().__init__()
        self.data, self.folder, self.size = data.resolve(), folder.resolve(), size
        self.peers_python = peers
        self.warm_ups, self.questions = dev_questions(data)
        self.folder.mkdir(parents=True, exist_ok=True)

    @cached_property
    def peer(self) -> Peer:
        return self.enter_context(started_peer(self.peers_python))

    @cached_property
    def original(self) -> Installation:
        return stock(self.data, self.folder / "site")

    @contextmanager
    def fresh_site(self) -> Iterator[Site]:
        """It has its models loaded, and has heard none of `questions`, so no cache can help it."""
        with started_site(self.original) as site:
            for question in self.warm_ups:
                site.reply(question)
            yield site

    @cached_property
    def site(self) -> Site:
        """For the parts that time features."""
        return self.enter_context(self.fresh_site())

    def call(self, python: str, *arguments: object) -> str:
        """What another benchmark prints. One that misses its own target still has a result."""
        command, env = [python, *map(str, arguments)], os.environ | ENVIRONMENT
        ended = subprocess.run(command, stdout=subprocess.PIPE, cwd=ROOT, env=env, encoding="utf-8")
        if not ended.stdout.strip():
            raise RuntimeError(f"exit status {ended.returncode}, and no result")
        return ended.stdout
