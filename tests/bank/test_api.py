import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from rest_framework.test import APIClient

from apps.domains.rights import Right
from apps.keys.actions import issue_key
from tests.samples import LENDING_RULES, PARKING_RULES

API = "/api/v1/domains/library"
ENTRY = {"question": "几点开门？", "answer": "九点。"}


@pytest.fixture
def api(editor, domain):
    client = APIClient()
    secret = issue_key(domain, editor.user, "nightly import", Right.EDIT)
    client.credentials(HTTP_AUTHORIZATION=f"Bearer {secret}")
    client.default_format = "json"
    return client


def file(name, text):
    return {"file": SimpleUploadedFile(name, text.encode())}


@pytest.mark.parametrize("kind", ["jobs", "entries"])
def test_only_editors_get_in(kind, editor, reader, outsider, anonymous):
    clients = (editor, reader, outsider, anonymous)
    assert [c.get(f"/api/v1/domains/staff/{kind}").status_code for c in clients] == [
        200,
        403,
        404,
        401,
    ]
    assert editor.get(f"{API}/{kind}/999").json()["code"] == "not_found"


def test_an_entrys_life(api):
    entry = api.post(f"{API}/entries", ENTRY | {"similar": ["何时开"]}).json()
    url = f"{API}/entries/{entry['id']}"
    assert (entry["status"], entry["similar"]) == ("draft", ["何时开"])
    assert api.patch(url, {"revision": 1, "answer": "十点。"}).json()["similar"] == ["何时开"]
    stale = api.patch(url, {"revision": 1, "status": "published"})
    assert (stale.status_code, stale.json()["code"]) == (409, "conflict")
    seen = [{"id": entry["id"], "revision": 2}, {"id": 10**30, "revision": 1}]
    moved = api.post(f"{API}/entries/bulk", {"status": "published", "entries": seen}).json()
    assert (len(moved["changed"]), len(moved["refused"])) == (1, 1)
    assert api.get(f"{API}/entries", {"status": "published", "q": "十点"}).json()["count"] == 1
    assert api.post(f"{url}/undo", {"revision": 3}).json()["status"] == "draft"
    history = api.get(f"{url}/history").json()["results"]
    assert [step["action"] for step in history] == ["created", "edited", "published", "undone"]
    assert {step["author"] for step in history} == {"editor"}


@pytest.mark.parametrize(
    ("path", "body", "field"),
    [
        ("entries", ENTRY | {"question": "？"}, "question"),
        ("entries", ENTRY | {"similar": ["好", None]}, "similar"),
        ("entries", ENTRY | {"status": "live"}, "status"),
        ("entries", [], "non_field_errors"),
        ("entries/bulk", {"status": "draft", "entries": [{"id": 1, "revision": 1}, {}]}, "entries"),
        ("documents", {}, "file"),
    ],
)
def test_bad_input_names_its_field(api, path, body, field):
    response = api.post(f"{API}/{path}", body)
    assert (response.status_code, response.json()["field"]) == (400, field)


def test_a_bad_filter_is_refused(api):
    assert api.get(f"{API}/entries", {"status": "live"}).json()["field"] == "status"


def test_a_documents_life(api, work):
    assert (
        api.post(f"{API}/documents", file("a.exe", "x"), format="multipart").json()["field"]
        == "file"
    )
    job = api.post(f"{API}/documents", file("规则.md", LENDING_RULES), format="multipart").json()
    work()
    assert api.get(f"{API}/jobs/{job['id']}").json()["result"] == {
        "type": "document",
        "passages": 4,
    }
    (document,) = api.get(f"{API}/documents").json()["results"]
    url = f"{API}/documents/{document['id']}"
    assert api.put(url, file("停车.md", PARKING_RULES), format="multipart").status_code == 202
    work()
    assert [p["clause"] for p in api.get(f"{url}/passages").json()["results"]] == [
        "第一条",
        "第二条",
    ]
    assert api.patch(url, {"superseded_by": document["id"]}).status_code == 400
    assert api.delete(url).status_code == 204
    assert api.get(url).status_code == 404


def test_a_job_is_started_cancelled_and_resumed(api, work):
    assert api.post(f"{API}/jobs/generate", {"document": 999}).status_code == 404
    url = f"{API}/jobs/{api.post(f'{API}/jobs/generate', {}).json()['id']}"
    assert api.post(f"{url}/cancel").json()["state"] == "cancelled"
    assert api.post(f"{url}/retry").json()["state"] == "queued"
    work()
    assert api.get(url).json()["message"] == "New drafts: 0."


def test_the_schema_describes_it(anonymous):
    schema = anonymous.get("/api/v1/schema").json()
    assert schema["components"]["securitySchemes"]["token"]["scheme"] == "bearer"
    assert "409" in schema["paths"]["/api/v1/domains/{slug}/entries/{id}"]["patch"]["responses"]
