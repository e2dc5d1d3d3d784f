"""Which paragraphs are headings and which open a clause."""

import re
from dataclasses import dataclass

from wenqu.parsing.blocks import Block, Paragraph
from wenqu.parsing.conventions import Conventions

LONGEST_HEADING = 40
DEEPEST_PATH = 12
_PART = re.compile(r"\d+[A-Z]?|[A-Z]")

Number = tuple[str, ...]


@dataclass(frozen=True)
class Heading:
    text: str
    page: int | None
    # What the format says of its depth, and what its numbering says; 0 where that is silent.
    level: int
    rank: int
    number: Number = ()

    def contains(self, other: "Heading") -> bool:
        if self.number and other.number:
            return self.number != other.number and self.covers(other.number)
        if self.level and other.level and self.level != other.level:
            return self.level < other.level
        if self.rank and other.rank:
            return self.rank < other.rank
        return bool(self.level) and not other.level

    def covers(self, number: Number) -> bool:
        return number[: len(self.number)] == self.number


@dataclass(frozen=True)
class ClauseStart:
    label: str
    number: Number = ()


class Outline:
    """Follows a document from top to bottom, since a number's meaning depends on those before."""

    def __init__(self, rules: Conventions) -> None:
        self.path: list[Heading] = []
        self._rules = rules
        self._in_clause = False
        self._chapter = "0"
        self._item = 0
        self._previous = ""
        self._clauses: set[Number] = set()

    def read(self, block: Paragraph, following: Block | None) -> Heading | ClauseStart | None:
        after = following.text if isinstance(following, Paragraph) else ""
        role = None if block.is_verbatim else self._role(block, after)
        self._previous = block.text
        if isinstance(role, ClauseStart):
            if self._opens_commentary(role.number, block.text):
                self.path = [Heading(self._rules.commentary, block.page, 0, 1)]
            self._clauses.add(role.number)
        if role:
            self._in_clause, self._item = isinstance(role, ClauseStart), 0
            self._chapter = role.number[0] if role.number else self._chapter
        elif item := self._rules.item_number.match(block.text):
            self._item = int(item["number"])
        return role

    def enter(self, role: Heading | ClauseStart) -> None:
        if isinstance(role, Heading):
            while self.path and not self.path[-1].contains(role):
                self.path.pop()
            self.path = [*self.path[: DEEPEST_PATH - 1], role]
        elif role.number:
            # Converted files lose headings, which must not leave D.0.1 under appendix C.
            self.path = [heading for heading in self.path if heading.covers(role.number)]

    def _opens_commentary(self, number: Number, text: str) -> bool:
        """Where its heading was lost, a commentary shows by going back to the first chapter."""
        if self.path and self.path[0].rank == 1:
            return False
        goes_back = len(number) > 2 and number[0] == "1" != self._chapter
        is_again = goes_back and self._in_clause and number in self._clauses
        return is_again and bool(self._rules.explains.search(text))

    def _role(self, block: Paragraph, after: str) -> Heading | ClauseStart | None:
        rules, text = self._rules, block.text
        if article := rules.article.match(text):
            return ClauseStart("".join(article["label"].split()))
        if number := self._decimal(text):
            if self._is_decimal_heading(block, number, after):
                return Heading(text, block.page, block.level, len(number) + 2, number)
            return ClauseStart(".".join(number), number)
        if not block.level and not self._looks_like_heading(text):
            return None
        form = rules.heading_form(text)
        if form and (block.level or not form.also_item or not self._in_list(after, form.rank)):
            appendix = rules.appendix.match(text)
            number = (appendix["label"],) if appendix else ()
            return Heading(text, block.page, block.level, form.rank, number)
        chapter = rules.chapter_number.match(text)
        if chapter and (block.level or self._opens_chapter(chapter["label"], after)):
            return Heading(text, block.page, block.level, 2, (chapter["label"],))
        return Heading(text, block.page, block.level, 0) if block.level else None

    def _decimal(self, text: str) -> Number:
        found = self._rules.decimal.match(text)
        return tuple(_PART.findall(found["label"])) if found else ()

    def _looks_like_heading(self, text: str) -> bool:
        return len(text) <= LONGEST_HEADING and not self._rules.punctuated.search(text)

    def _is_decimal_heading(self, block: Paragraph, number: Number, after: str) -> bool:
        rules, text = self._rules, block.text
        if rules.decimal.fullmatch(text) or rules.closed.search(text):
            return False
        if not block.level and not self._looks_like_heading(text):
            return False
        if self._decimal(after)[:-1] == number:
            return True
        if rules.term.search(text) and (len(number) > 2 or not block.level):
            return False
        return bool(block.level) or len(number) == 2

    def _in_list(self, after: str, rank: int) -> bool:
        sibling = self._rules.heading_form(after)
        return self._in_clause or not after or bool(sibling and sibling.rank <= rank)

    def _opens_chapter(self, label: str, after: str) -> bool:
        """Tells the heading "5 Loads" from the fifth item of a list."""
        if label == self._chapter:
            return False
        if self._decimal(after)[:1] == (label,):
            return True
        is_next_chapter = self._chapter.isdigit() and int(label) == int(self._chapter) + 1
        is_next_item = self._item > 0 and int(label) == self._item + 1
        in_list = self._rules.lead_in.search(self._previous) or self._rules.item_number.match(after)
        in_article = self._in_clause and self._chapter == "0"
        return is_next_chapter and not (is_next_item or in_list or in_article)
