import pytest

from tests.engine.documents import DOCUMENTS
from wenqu.answering.bot import load_bot
from wenqu.answering.in_memory import MemoryLibrary
from wenqu.packs import Pack
from wenqu.parsing import parse_document


@pytest.fixture(scope="session")
def pack():
    return Pack("zh")


@pytest.fixture(scope="session")
def parsed():
    return {name: parse_document(text.encode(), name, "zh") for name, text in DOCUMENTS.items()}


@pytest.fixture(scope="session")
def library(parsed, tmp_path_factory):
    return MemoryLibrary(parsed, tmp_path_factory.mktemp("library"), "zh")


@pytest.fixture(scope="session")
def ask(library):
    return lambda question, bank=None: load_bot("zh").answer(question, library, bank)
