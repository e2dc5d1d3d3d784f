"""An admin who uses a running site through its forms and its API."""

import json
import time
import uuid
from dataclasses import dataclass
from http.cookiejar import CookieJar
from urllib.error import HTTPError
from urllib.parse import urlencode, urlsplit
from urllib.request import HTTPCookieProcessor, HTTPSHandler, ProxyHandler, Request, build_opener

from urllib3 import encode_multipart_formdata

from tests.installation import PATIENCE
from tests.samples import PASSWORD

THINGS = ["渡船", "浮桥", "灯塔", "货栈", "船闸", "码头", "锚地", "航标", "趸船", "吊机"]


def rules(clauses, title="港务规则"):
    """An invented regulation, with a passage for each clause."""
    lines = (
        f"第{n}条 {n}号{THINGS[n % len(THINGS)]}的检修周期为{n + 10}日。"
        for n in range(1, clauses + 1)
    )
    return "\n\n".join([f"# {title}", *lines])


def eventually(condition, pause=0.25):
    """Gives the condition's first true value."""
    deadline = time.monotonic() + PATIENCE
    while not (value := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(pause)
    return value


@dataclass
class Response:
    status: int
    headers: dict
    text: str

    @property
    def json(self):
        return json.loads(self.text)


class Visitor:
    def __init__(self, url, trust=None, cookies=None):
        self.url, self.cookies = url, cookies or CookieJar()
        handlers = ProxyHandler({}), HTTPCookieProcessor(self.cookies), HTTPSHandler(context=trust)
        self._open = build_opener(*handlers).open

    def request(self, method, path, body=None, **headers):
        token = next((c.value for c in list(self.cookies) if c.name == "csrftoken"), "")
        headers |= {"X-CSRFToken": token, "Referer": f"{self.url}/", "Accept-Language": "en"}
        request = Request(self.url + path, body, headers, method=method)
        try:
            response = self._open(request, timeout=PATIENCE)
        except HTTPError as error:
            response = error
        with response:
            return Response(
                response.status, response.headers, response.read().decode(errors="replace")
            )

    def submit(self, path, **fields):
        self.request("GET", path)
        assert self.request("POST", path, urlencode(fields).encode()).status == 200

    def become_admin(self, site):
        """With the link that a first start prints."""
        path = urlsplit(site.next_line().split()[-1]).path.removeprefix(urlsplit(self.url).path)
        self.submit(path, username="chief", password1=PASSWORD, password2=PASSWORD)
        return self

    def new_domain(self):
        slug = f"d{uuid.uuid4().hex[:8]}"
        self.submit("/new/", name=slug)
        return DomainApi(self, slug)


@dataclass
class DomainApi:
    visitor: Visitor
    slug: str

    def request(self, method, path, data=None, kind="application/json"):
        body = data if data is None or isinstance(data, bytes) else json.dumps(data).encode()
        path = f"/api/v1/domains/{self.slug}/{path}"
        return self.visitor.request(method, path, body, **{"Content-Type": kind})

    def call(self, method, path, data=None):
        response = self.request(method, path, data)
        assert response.status < 300, response.text
        return response.json if response.text else None

    def listed(self, path):
        page = self.call("GET", path)
        rows = page["results"]
        while page["next"]:
            page = self.call("GET", page["next"].partition(f"/{self.slug}/")[2])
            rows += page["results"]
        return rows

    def send_file(self, name, text, replacing=None):
        form = encode_multipart_formdata({"file": (name, text.encode())})
        where = ("PUT", f"documents/{replacing}") if replacing else ("POST", "documents")
        return self.request(*where, *form)

    def upload(self, name, text, replacing=None):
        """Gives the job's id."""
        response = self.send_file(name, text, replacing)
        assert response.status == 202, response.text
        return response.json["id"]

    def add(self, name, text):
        """Gives the document's id, once it has been read."""
        self.finish(self.upload(name, text))
        return next(row["id"] for row in self.listed("documents") if row["name"] == name)

    def generate(self, document=None):
        return self.call("POST", "jobs/generate", {"document": document})["id"]

    def publish(self, question, answer):
        entry = {"question": question, "answer": answer, "status": "published"}
        return self.call("POST", "entries", entry)

    def job(self, job):
        return self.call("GET", f"jobs/{job}")

    def finish(self, job):
        eventually(lambda: self.job(job)["state"] not in ("queued", "running"))
        ended = self.job(job)
        assert ended["state"] == "done", ended
        return ended

    def ask(self, question):
        return self.request("POST", "ask", {"question": question})

    def answer(self, question):
        return self.ask(question).json.get("answer", "")
