"""A bot for a folder of files, with no site, database or worker."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from os import PathLike
from pathlib import Path
from tempfile import TemporaryDirectory

from wenqu import parsing
from wenqu.answering.bot import load_bot
from wenqu.answering.finding import search
from wenqu.answering.in_memory import MemoryBank, MemoryLibrary
from wenqu.answering.library import Entry, Source
from wenqu.answering.question import check_question
from wenqu.answering.reply import Reply
from wenqu.answering.scope import scope_of
from wenqu.conversation.history import last_question
from wenqu.graph.files import BadRdf
from wenqu.graph.memory import MemoryGraph
from wenqu.graph.triple import Triple
from wenqu.knowledge import starter_knowledge
from wenqu.sheets import BadSheet, records
from wenqu.sheets.faq import Faq

# Hidden files, and the lock files that Word leaves beside an open document.
IGNORED_PREFIXES = (".", "~$")


class FolderBot:
    """Reads the folder once, and answers from its documents, FAQ sheets and triples.

    The search index is kept in `index`, so that a later run encodes only what has changed.
    `skipped` gives the reason for each file or row that could not be used, and `foreign`
    the language of each document that is plainly not in `language`.
    """

    def __init__(
        self,
        folder: str | PathLike[str],
        index: str | PathLike[str] | None = None,
        language: str = "zh",
    ) -> None:
        self._bot = load_bot(language)
        found = _read_folder(Path(folder), language, Path(index).resolve() if index else None)
        self.skipped = found.skipped
        self.foreign = {
            name: read.foreign_language
            for name, read in found.documents.items()
            if read.foreign_language
        }
        if not index:
            self._temporary = TemporaryDirectory(prefix="wenqu-", ignore_cleanup_errors=True)
            index = self._temporary.name
        self._library = MemoryLibrary(found.documents, Path(index, "passages"), language)
        self._bank = MemoryBank(found.entries, Path(index, "bank"), language)
        self._graph = MemoryGraph(found.triples, self._bot.pack) if found.triples else None

    def ask(self, question: str, earlier: Sequence[str] = ()) -> Reply:
        """`earlier` is what the asker has already asked, oldest first. Raises `BadQuestion`."""
        question, previous = check_question(question), last_question(earlier, self._bot.pack)
        return self._bot.answer(question, self._library, self._bank, self._graph, previous=previous)

    def search(self, words: str, limit: int = 5) -> list[Source]:
        """Passages, best first. Raises `BadQuestion`."""
        pack = self._bot.pack
        scope = scope_of(check_question(words), self._library.documents, pack)
        found, _links = search(scope, self._library, pack, starter_knowledge(pack))
        return [source for _hit, source in found[:limit]]


@dataclass
class _Contents:
    documents: dict[str, parsing.ParsedDocument] = field(default_factory=dict)
    entries: list[Entry] = field(default_factory=list)
    triples: list[Triple] = field(default_factory=list)
    skipped: dict[str, str] = field(default_factory=dict)

    def add(self, name: str, data: bytes, language: str) -> None:
        suffix, sheet = Path(name).suffix.lower(), None
        if suffix in records.SUFFIXES:
            sheet = records.read_records(data, suffix, language, records.Wish())
        if sheet is None:
            self.documents[name] = parsing.parse_document(data, name, language)
        elif sheet.found is None:
            self.skipped[name] = "Its columns are unclear. Name them in a row of headers."
        else:
            self.skipped |= {f"{name}, row {row}": reason for row, reason in sheet.found.refused}
            if isinstance(sheet.found, Faq):
                self._add_pairs(name, sheet.found)
            else:
                numbered = enumerate(sheet.found.triples, len(self.triples) + 1)
                self.triples += [replace(t, id=number, origin=name) for number, t in numbered]

    def _add_pairs(self, name: str, faq: Faq) -> None:
        for pair in faq.pairs:
            if not (pair.question and pair.answer):
                self.skipped[f"{name}, row {pair.place}"] = "incomplete"
            elif pair.status in ("", "published"):
                entry = Entry(len(self.entries) + 1, pair.question, pair.answer, pair.similar)
                self.entries.append(entry)


def _read_folder(folder: Path, language: str, index: Path | None) -> _Contents:
    if not folder.is_dir():
        raise NotADirectoryError(f"{folder} is not a folder.")
    found = _Contents()
    for name, path in _files(folder, index):
        try:
            found.add(name, path.read_bytes(), language)
        except (parsing.UnreadableFile, OSError) as error:
            found.skipped[name] = str(error)
        except BadSheet as error:
            found.skipped[name] = f"Row {error.row} is malformed."
        except BadRdf as error:
            found.skipped[name] = f"Line {error.line} is neither Turtle nor N-Triples."
    if not (found.documents or found.entries or found.triples):
        reasons = "".join(f"\n{name}: {reason}" for name, reason in found.skipped.items())
        raise ValueError(f"Nothing in {folder} can be read.{reasons}")
    return found


def _files(folder: Path, index: Path | None) -> Iterator[tuple[str, Path]]:
    for path in sorted(folder.rglob("*")):
        name = path.relative_to(folder)
        is_hidden = any(part.startswith(IGNORED_PREFIXES) for part in name.parts)
        if path.is_file() and not is_hidden and index not in path.resolve().parents:
            yield name.as_posix(), path
