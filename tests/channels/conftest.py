import pytest

from apps.bank.actions import edit
from apps.channels.actions import configure
from apps.domains.rights import Right
from apps.keys.actions import issue_key
from tests.channels.samples import CONTACT, HOURS_ANSWER, HOURS_QUESTION


@pytest.fixture
def entry(domain, private_domain, editor):
    """In both domains. It is found by its words, so answering it runs no reader."""
    change = edit.Change(HOURS_QUESTION, HOURS_ANSWER, (), "published")
    edit.add(private_domain, change, editor.user)
    return edit.add(domain, change, editor.user)


@pytest.fixture
def presence(domain):
    return configure(domain, {"name": "小图", "greeting": "欢迎提问", "contact": CONTACT})


@pytest.fixture
def key(private_domain, editor):
    """For the members-only domain."""
    return issue_key(private_domain, editor.user, "a test", Right.ASK)


@pytest.fixture
def one_a_minute(monkeypatch):
    from rest_framework.throttling import AnonRateThrottle

    monkeypatch.setitem(AnonRateThrottle.THROTTLE_RATES, "anon", "1/minute")
