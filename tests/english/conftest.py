import pytest

from apps.chat import starters
from wenqu.packs import Pack


@pytest.fixture(scope="session")
def pack():
    return Pack("en")


@pytest.fixture(scope="session")
def starter():
    return starters.FOLDER / "demo-english"
