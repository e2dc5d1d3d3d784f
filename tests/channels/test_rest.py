"""Each test calls every operation of its tags, and every response is checked against the schema."""

import json
import re
from base64 import b64encode
from contextlib import contextmanager
from uuid import uuid4

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test.utils import CaptureQueriesContext
from jsonschema import ValidationError

from apps.chat.models import Exchange
from apps.domains.rights import Right
from apps.graph.actions.triples import add_triple
from apps.graph.models import Candidate
from apps.keys.actions import issue_key
from tests.channels.samples import HOURS_ANSWER, HOURS_QUESTION
from tests.channels.schema import CheckedClient, check, operations
from tests.parsing.files import opened, picture
from tests.samples import LENDING_RULES, LOAN_QUESTION, PARKING_RULES, PASSWORD, UNANSWERABLE
from tests.web_server import serving
from wenqu.graph.triple import Triple

API = "/api/v1/domains/library"
TAGS = {"asking", "domains", "documents", "passages", "jobs", "entries", "inbox", "graph", "facts"}
FOR_READERS = {
    *("ask", "rate", "search", "listFaq", "suggest", "listDomains", "getDomain"),
    *("listDocuments", "getDocument", "listPassages", "getPassage", "getFigure"),
    *("listTriples", "getTriple", "listEntities", "listAliases"),
}
FOR_ADMINS = {
    *("changeDomain", "deleteDomain", "listMembers", "addMember", "removeMember"),
    *("getConceptNet", "loadConceptNet", "cancelConceptNet"),
}


@contextmanager
def covering(user, *tags):
    api = CheckedClient(user)
    yield api
    assert {o["operationId"] for *_, o in operations() if o["tags"][0] in tags} <= api.succeeded


def send_file(send, url, name, text, **more):
    return send(url, {"file": SimpleUploadedFile(name, text.encode())} | more, format="multipart")


def rows(response, *fields):
    found = response.json()["results"]
    return [row[fields[0]] if len(fields) == 1 else tuple(map(row.get, fields)) for row in found]


def fault(response):
    return response.status_code, response.json().get("field")


def test_the_check_notices_a_response_that_strays(domain, anonymous):
    for change in ({"extra": 1}, {"name": None}, {"is_public": "yes"}):
        response = anonymous.get(API)
        response.json().update(change)
        with pytest.raises(ValidationError):
            check(response)


def test_every_operation_turns_away_those_who_may_not(editor, reader, outsider):
    clients = [CheckedClient(c and c.user) for c in (editor, reader, outsider, None)]
    for method, path, operation in operations():
        name = operation["operationId"]
        if operation["tags"][0] not in TAGS or name in ("listDomains", "createDomain"):
            continue
        path = path.replace("{slug}", "staff").replace("{exchange_id}", str(uuid4()))
        got = [getattr(c, method)(re.sub(r"\{\w+\}", "9", path)).status_code for c in clients]
        assert (got[0] == 403) == (name in FOR_ADMINS), name
        assert (got[1] == 403) == (name not in FOR_READERS), name
        assert got[2] == (404 if "staff" in path else 403), name
        assert got[3] == (404 if name in FOR_READERS else 401), name


def test_a_key_does_not_carry_an_admins_rights(domain, admin):
    api = CheckedClient()
    secret = issue_key(domain, admin.user, "script", Right.EDIT)
    api.credentials(HTTP_AUTHORIZATION=f"Bearer {secret}")
    assert [api.get(f"{API}/entries").status_code, api.delete(API).status_code] == [200, 403]


def test_a_wrong_address_gets_the_same_error_shape(anonymous):
    assert anonymous.get("/api/v1/nothing").json()["code"] == "not_found"
    assert anonymous.get("/v1/embeddings").json()["error"]["code"] == "not_found"
    assert "<html" in anonymous.get("/nothing").text


def test_domains(admin, editor, reader, entry):
    with covering(admin.user, "domains") as api:
        url, new = (
            "/api/v1/domains",
            {"name": "港务局", "slug": "Port", "examples": ["甲？", "乙？"]},
        )
        assert api.post(url, new).json()["slug"] == "port"
        assert fault(api.post(url, new)) == (400, "slug")
        assert rows(CheckedClient().get(url), "slug") == ["library"]
        assert api.patch(f"{url}/port", {"is_public": True}).json()["examples"] == new["examples"]
        assert fault(api.patch(f"{url}/port", {"name": "长" * 81})) == (400, "name")
        assert api.get(f"{url}/port").json()["name"] == "港务局"

        members, wang = f"{url}/port/members", {"username": "wang", "role": "reader"}
        assert fault(api.post(members, wang)) == (400, "password")
        member = api.post(members, wang | {"password": PASSWORD}).json()
        api.post(members, wang | {"role": "editor"})
        assert rows(api.get(members), "username", "role") == [("wang", "editor")]
        api.delete(f"{members}/{member['id']}")
        assert api.get(members).json()["count"] == 0

        api.patch(f"{API}/channels", {"origins": ["https://Example.org/a"], "name": "小图"})
        assert fault(api.patch(f"{API}/channels", {"colour": "red"})) == (400, "colour")
        api.patch(f"{API}/channels", {"greeting": "您好"})
        kept = api.get(f"{API}/channels").json()
        assert (kept["origins"], kept["name"]) == (["https://example.org"], "小图")

        exported = api.get(f"{API}/export", {"what": "bank"}).getvalue()
        assert json.loads(exported)["answer"] == HOURS_ANSWER
        csv = api.get(f"{API}/export", {"what": "bank", "format": "csv"}, HTTP_ACCEPT="text/csv")
        assert HOURS_QUESTION in csv.getvalue().decode()
        api.delete(f"{url}/port")
        assert rows(api.get(url), "slug") == ["library", "staff"]
        assert CheckedClient(reader.user).post(url, new).status_code == 403
        assert CheckedClient(editor.user).post(url, new).json()["slug"].startswith("port-")


def test_asking(domain, entry, add_document):
    add_document(domain)
    with covering(None, "asking") as api:
        reply = api.post(f"{API}/ask", {"question": LOAN_QUESTION}).json()
        rating = {"conversation": reply["conversation"], "rating": "up"}
        api.put(f"{API}/exchanges/{reply['exchange']}/rating", rating)
        assert api.post(f"{API}/ask", {"question": UNANSWERABLE}).json()["outcome"] == "declined"
        (found,) = api.get(f"{API}/search", {"q": "遗失图书", "limit": 1}).json()["passages"]
        assert api.get(f"{API}/passages/{found['id']}").json()["clause"] == "第四条"
        assert fault(api.get(f"{API}/search", {"q": "？"})) == (400, "q")
        assert rows(api.get(f"{API}/faq", {"q": "开门"}), "answer") == [HOURS_ANSWER]
        typed = api.get(f"{API}/faq/suggestions", {"q": "几点"})
        assert typed.json() == {"questions": [HOURS_QUESTION]}


def test_documents_and_their_passages(domain, editor, work):
    figure = f"\n![图](data:image/png;base64,{b64encode(picture()).decode()})\n"
    with covering(editor.user, "documents", "passages") as api:
        send_file(api.post, f"{API}/documents", "规则.md", LENDING_RULES + figure)
        work()
        (pk,) = rows(api.get(f"{API}/documents"), "id")
        url = f"{API}/documents/{pk}"
        assert api.get(f"{url}/original").getvalue().decode().startswith(LENDING_RULES)
        *_, loan, loss = api.get(f"{url}/passages").json()["results"]
        assert opened(api.get(f"{API}/passages/{loss['id']}/figures/0").content).size == (120, 90)

        one = f"{API}/passages/{loan['id']}"
        fixed = api.patch(one, {"digest": loan["digest"], "text": "第三条 期限为十日。"}).json()
        assert fixed["heading"] == loan["heading"]
        assert api.post(f"{one}/merge", {"digest": loan["digest"]}).status_code == 409
        seen = {"digest": api.post(f"{one}/merge", {"digest": fixed["digest"]}).json()["digest"]}
        assert api.post(f"{one}/disable", seen).json()["is_disabled"]
        assert CheckedClient().get(one).status_code == 404
        assert "三倍" in api.post(f"{one}/enable", seen).json()["text"]
        api.post(f"{one}/undo", seen)
        assert api.get(one).json()["text"] == loan["text"]
        assert api.get(f"{one}/original").status_code == 404

        domain.versions.update(address="https://intranet.example/?key=1")
        assert [bool(c.get(url).json()["address"]) for c in (api, CheckedClient())] == [True, False]
        version = domain.versions.get()
        version.name = "scan.png"
        version.file.save("scan", SimpleUploadedFile("scan", picture()))
        assert opened(api.get(f"{one}/original").content).format == "WEBP"

        assert api.patch(url, {"superseded_by": None}).json()["superseded_by"] is None
        assert send_file(api.put, url, "停车.md", PARKING_RULES).json()["state"] == "queued"
        with serving() as site:
            job = api.post(f"{API}/documents/fetch", {"address": f"{site.url}/a.html"}).json()
        assert job["state"] == "queued"
        api.delete(url)
        assert api.get(url).status_code == 404


def test_jobs_and_a_sheets_columns(domain, editor, work):
    with covering(editor.user, "jobs") as api:
        sheet = f"甲,乙\n九点。,{HOURS_QUESTION}\n,没有答案的问题？\n"
        job = send_file(api.post, f"{API}/documents", "a.csv", sheet, preview=True).json()
        url = f"{API}/jobs/{job['id']}"
        chosen = {"columns": "question=B,answer=A", "header_row": 1}
        assert api.post(f"{url}/columns", {"sheets": [chosen]}).status_code == 400
        work()
        assert api.get(url).json()["result"]["previews"][0]["rows"][0] == [1, ["甲", "乙"]]
        for wrong in ({"columns": "question=B"}, {"name": "other"}):
            assert fault(api.post(f"{url}/columns", {"sheets": [chosen | wrong]})) == (
                400,
                "sheets",
            )
        api.post(f"{url}/columns", {"sheets": [chosen]})
        work()
        assert domain.entries.published().get().question == HOURS_QUESTION
        assert rows(api.get(f"{url}/left-out"), "row") == ["3"]

        url = f"{API}/jobs/{api.post(f'{API}/jobs/generate', {}).json()['id']}"
        assert api.post(f"{url}/cancel").json()["state"] == "cancelled"
        assert api.post(f"{url}/retry").json()["state"] == "queued"
        api.post(f"{API}/jobs/clear")
        assert rows(api.get(f"{API}/jobs"), "state") == ["queued"]


def test_entries(domain, editor):
    with covering(editor.user, "entries") as api:
        pk = api.post(f"{API}/entries", {"question": HOURS_QUESTION, "answer": "九点。"}).json()[
            "id"
        ]
        url = f"{API}/entries/{pk}"
        api.patch(url, {"revision": 1, "answer": "十点。"})
        assert api.patch(url, {"revision": 1, "answer": "八点。"}).status_code == 409
        assert api.get(f"{API}/faq").json()["count"] == 0
        api.post(
            f"{API}/entries/bulk", {"status": "published", "entries": [{"id": pk, "revision": 2}]}
        )
        assert rows(api.get(f"{API}/entries"), "status") == ["published"]
        api.post(f"{url}/undo", {"revision": 3})
        assert (api.get(url).json()["status"], api.get(f"{url}/history").json()["count"]) == (
            "draft",
            4,
        )


def test_the_inbox(domain, editor, entry):
    questions = ["可以带宠物吗？", "啥时候能进馆？", UNANSWERABLE]
    missed = {"outcome": "declined", "reply": {"answer": ""}, "confidence": 0, "milliseconds": 1}
    for question in [*questions, questions[0]]:
        Exchange.objects.create(domain=domain, question=question, **missed)
    with covering(editor.user, "inbox") as api:
        while api.post(f"{API}/inbox/sort").json()["waiting"]:
            pass
        listed = api.get(f"{API}/inbox")
        assert rows(listed, "question", "count", "entry")[0] == (questions[0], 2, None)
        pets, hours, mars = (
            f"{API}/inbox/{dict(rows(listed, 'question', 'id'))[question]}"
            for question in questions
        )
        assert api.post(f"{pets}/answer", {"answer": "不可以。"}).json()["status"] == "published"
        assert api.post(f"{hours}/attach", {"entry": entry.pk, "revision": 7}).status_code == 409
        attached = api.post(f"{hours}/attach", {"entry": entry.pk, "revision": entry.revision})
        assert attached.json()["similar"] == [questions[1]]
        api.delete(mars)
        assert api.get(f"{API}/inbox").json()["count"] == 0


def test_the_graph(domain, editor):
    url, fact = f"{API}/graph", {"subject": "青川大桥", "relation": "设计者", "object": "林远"}
    for name in ("石岭", "江口"):
        found = Triple("青川大桥", "途经", name, origin="桥.md")
        domain.candidates.create(evidence=name, **Candidate.fields_for(found))
    with covering(editor.user, "graph") as api:
        (added,) = api.post(f"{url}/triples", fact).json()["triples"]
        changed = api.put(f"{url}/triples/{added['id']}", fact | {"object": "林海"}).json()
        one = f"{url}/triples/{changed['triples'][0]['id']}"
        assert api.get(one).json()["object"] == "林海"
        assert rows(api.get(f"{url}/triples", {"entity": "林海"}), "subject") == ["青川大桥"]

        query = {"query": "SELECT ?x WHERE { <青川大桥> <设计者> ?x }"}
        assert api.post(f"{url}/query", query).json()["answers"] == ["林海"]
        assert fault(api.post(f"{url}/query", {"query": "SELECT"})) == (400, "query")
        assert "林海" in api.post(f"{url}/query/draft", query).json()["answer"]

        pin = {"relation": "设计者", "text": "谁设计了<SUB>？"}
        assert fault(api.put(f"{url}/templates/pinned", pin | {"text": "谁？"})) == (400, "text")
        api.put(f"{url}/templates/pinned", pin)
        assert rows(api.get(f"{url}/templates"), "pinned") == [pin["text"]]
        api.delete(f"{url}/templates/pinned", query_params={"relation": "设计者"})
        assert api.post(f"{url}/templates/learn").json() == {"count": 0}
        assert not domain.templates.exists()

        alias = api.post(f"{url}/aliases", {"entity": "青川大桥", "name": "彩虹桥"}).json()
        assert rows(api.get(f"{url}/entities", {"q": "彩虹"}), "entity") == ["青川大桥"]
        api.delete(f"{url}/aliases/{alias['id']}")
        api.delete(one)

        yes, no = rows(api.get(f"{url}/proposals"), "id")
        assert api.post(f"{url}/proposals/accept", {"ids": [yes]}).json() == {"count": 1}
        assert api.post(f"{url}/proposals/reject", {"ids": [yes, no]}).json() == {"count": 1}
        assert api.post(f"{url}/proposals/find").json()["state"] == "queued"
        api.post(f"{url}/entities/merge", {"entity": "青川大桥", "into": "青川桥"})
        assert rows(api.get(f"{url}/aliases"), "entity", "name") == [("青川桥", "青川大桥")]
        assert rows(api.get(f"{url}/triples/sources"), "source", "count") == [("桥.md", 1)]
        api.delete(f"{url}/triples/sources", query_params={"source": "桥.md"})
        assert not domain.triples.exists()


def test_facts(domain, admin):
    url, fact = f"{API}/facts", {"start": "借书卡、书证", "relation": "Synonym", "end": "借书证"}
    with covering(admin.user, "facts") as api:
        first, _second = api.post(url, fact).json()["facts"]
        assert fault(api.post(url, fact | {"relation": "Likes"})) == (400, "relation")
        assert fault(api.post(url, fact | {"end": "书证"})) == (400, "non_field_errors")
        assert rows(api.get(f"{url}/known", {"q": "借书卡"}), "end") == ["借书证"]
        api.post(url, fact | {"start": "书证", "is_ignored": True})
        api.delete(f"{url}/{first['id']}")
        assert rows(api.get(url), "start", "is_ignored") == [("书证", True)]

        assert api.get("/api/v1/conceptnet").json() == {"facts": 0, "job": None}
        with serving() as mirror:
            api.post("/api/v1/conceptnet", {"url": f"{mirror.url}/dump.gz"})
        assert api.post("/api/v1/conceptnet/cancel").json()["job"]["state"] == "cancelled"


@pytest.mark.parametrize("path", ["triples", "entities", "templates"])
def test_lists_are_paged_at_a_constant_cost(domain, editor, path):
    for number in range(5):
        add_triple(domain, Triple(f"桥{number}", f"属性{number}", "值"), editor.user)
    api, costs = CheckedClient(editor.user), set()
    for size in (1, 4):
        with CaptureQueriesContext(connection) as queries:
            first = api.get(f"{API}/graph/{path}", {"page_size": size}).json()
        costs.add(len(queries))
    assert (first["count"], len(api.get(first["next"]).json()["results"]), len(costs)) == (5, 1, 1)
