from tests.responses import asks_to_sign_in
from tests.samples import PASSWORD

URL = "/accounts/password/"
NEW = "quite another pass phrase"
FORM = {"old_password": PASSWORD, "new_password1": NEW, "new_password2": NEW}


def test_each_changes_only_their_own(editor, outsider):
    assert "has been changed" in editor.post(URL, FORM, follow=True).text
    editor.user.refresh_from_db()
    outsider.user.refresh_from_db()
    assert editor.user.check_password(NEW)
    assert outsider.user.check_password(PASSWORD)


def test_the_old_password_is_needed(editor):
    assert "incorrectly" in editor.post(URL, FORM | {"old_password": "wrong"}).text


def test_anonymous_is_asked_to_sign_in(anonymous):
    assert asks_to_sign_in(anonymous.post(URL, FORM))
