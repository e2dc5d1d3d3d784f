"""A real site on loopback, begun each time from a copy of one that holds both domains."""

import json
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

from urllib3 import encode_multipart_formdata

from benchmarks.evaluation import DOMAINS
from benchmarks.speed.peer import ROOT
from benchmarks.speed.questions import Question
from benchmarks.speed.timing import timed
from tests.installation import Installation
from tests.servers.visitor import DomainApi, Response, Visitor, eventually

SETTINGS = dict.fromkeys(["DATABASE_URL", "CELERY_BROKER_URL", "ELASTICSEARCH_URL"], "") | {
    "WENQU_ASK_RATE": "1000/second",
    "PYTHONPATH": str(ROOT),
}
POLL_SECONDS = 0.1


def stock(data: Path, folder: Path) -> Installation:
    """Later calls only bring the database and the indexes up to date."""
    installation = Installation(folder, **SETTINGS)
    for domain in DOMAINS:
        if not (mark := folder / f"{domain}.read").exists():
            documents = data / "domains" / domain / "documents"
            mark.write_text(installation.output("ingest", domain, documents, "--public"), "utf-8")
    installation.output("prepare", "--starters")
    return installation


@contextmanager
def copy_of(original: Installation) -> Iterator[Installation]:
    with tempfile.TemporaryDirectory() as folder:
        installation = Installation(Path(folder), **SETTINGS)
        shutil.copytree(original.data, installation.data)
        yield installation


@dataclass(frozen=True)
class Site:
    installation: Installation
    admin: Visitor
    stranger: Visitor
    seconds_to_start: float

    def domain(self, slug: str) -> DomainApi:
        return DomainApi(self.admin, slug)

    def reply(self, question: Question) -> dict[str, Any]:
        asker = DomainApi(self.stranger, question.domain)
        return dict(asker.call("POST", "ask", {"question": question.text}))

    def answer(self, question: Question) -> str:
        return short_answer(self.reply(question))

    def get(self, path: str) -> Response:
        return _succeeded(self.admin.request("GET", path))

    def post(self, path: str, **fields: Any) -> Response:
        """A form. A file is `(name, bytes)`."""
        if any(isinstance(value, tuple) for value in fields.values()):
            body, kind = encode_multipart_formdata(fields)
        else:
            body, kind = urlencode(fields).encode(), "application/x-www-form-urlencoded"
        return _succeeded(self.admin.request("POST", path, body, **{"Content-Type": kind}))

    def post_json(self, path: str, body: object) -> Any:
        headers = {"Content-Type": "application/json"}
        sent = json.dumps(body).encode()
        return _succeeded(self.admin.request("POST", path, sent, **headers)).json

    def upload(self, slug: str, name: str, content: bytes) -> dict[str, Any]:
        """Gives its job, once that is done."""
        self.post(f"/api/v1/domains/{slug}/documents", file=(name, content))
        return self.finish(slug)

    def finish(self, slug: str) -> dict[str, Any]:
        """Waits for the domain's jobs, and gives the newest."""

        def ended() -> list[dict[str, Any]]:
            jobs = self.domain(slug).call("GET", "jobs?page_size=5")["results"]
            return [] if any(job["state"] in ("queued", "running") for job in jobs) else jobs

        job = eventually(ended, POLL_SECONDS)[0]
        if job["state"] != "done":
            raise RuntimeError(job["message"])
        return dict(job)


@contextmanager
def started_site(original: Installation) -> Iterator[Site]:
    with copy_of(original) as installation, ExitStack() as stack:
        start = timed(stack.enter_context, installation.start())
        url = start.result.url
        yield Site(
            installation, Visitor(url).become_admin(start.result), Visitor(url), start.seconds
        )


def short_answer(reply: dict[str, Any]) -> str:
    """Empty if it declines."""
    return (reply["short_answer"] or reply["answer"]) if reply["answered"] else ""


def _succeeded(response: Response) -> Response:
    if response.status >= 300:
        raise RuntimeError(f"{response.status}: {response.text[:200]}")
    return response
