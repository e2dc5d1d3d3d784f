from concurrent.futures import ThreadPoolExecutor

from qgsite import settings
from qgsite.secret import secret_key


def test_debug_is_off():
    assert settings.DEBUG is False


def test_those_who_start_together_agree_on_one_key(tmp_path):
    with ThreadPoolExecutor(8) as pool:
        [key] = set(pool.map(secret_key, [tmp_path / "key"] * 8))
    assert len(key) >= 50
    assert key != secret_key(tmp_path / "another")


def test_pages_allow_no_inline_or_foreign_script(anonymous):
    policy = anonymous.get("/")["Content-Security-Policy"]
    assert "default-src 'none'" in policy
    assert "script-src 'self';" in policy


def test_an_unknown_host_is_told_of_the_setting(anonymous):
    response = anonymous.get("/", headers={"Host": "elsewhere.example"})
    assert response.status_code == 400
    assert "WENQU_HOSTS" in response.text


def test_a_form_from_elsewhere_is_refused(admin):
    admin.handler.enforce_csrf_checks = True
    response = admin.post("/new/", {"name": "Forged"})
    assert response.status_code == 403
    assert "The form has expired" in response.text
