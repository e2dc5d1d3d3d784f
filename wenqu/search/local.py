"""The index that needs no server: tantivy for terms and a matrix for vectors, in one folder."""

from functools import cache
from pathlib import Path

from wenqu.packs import Pack
from wenqu.search.encoder import Encoder
from wenqu.search.folder_vectors import FolderVectors
from wenqu.search.hybrid import HybridIndex
from wenqu.search.index import Index
from wenqu.search.term_index import FolderTerms


class LocalIndex(HybridIndex):
    def __init__(self, folder: Path, pack: Pack) -> None:
        vectors = FolderVectors(folder, Encoder(pack).version)
        super().__init__(FolderTerms(folder / "terms"), vectors, pack)


@cache
def open_index(folder: Path, language: str) -> Index:
    return LocalIndex(folder, Pack(language))
