"""Which paragraphs are headings and which open a clause."""

import re
from dataclasses import dataclass
from itertools import takewhile

from wenqu.parsing.blocks import Block, Paragraph, Table
from wenqu.parsing.conventions import Conventions

DEEPEST_PATH = 12
# The ranks of a numbered section's title, and of a heading that nothing marks as one.
SECTION, BARE = 4, 9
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
    # What the text under it is cited as, if it is the title of a numbered section.
    label: str = ""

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
        self._number: Number = ()
        self._item = 0
        self._previous = ""
        # Whether the next paragraph follows a heading, a table or nothing.
        self._is_break = True
        self._clauses: set[Number] = set()

    def read(
        self, block: Paragraph, following: Block | None, is_section: bool = False
    ) -> Heading | ClauseStart | None:
        """`is_section` says that its number is that of one of the document's sections."""
        after = following.text if isinstance(following, Paragraph) else ""
        role = None if block.is_verbatim else self._role(block, after, is_section)
        self._previous = block.text
        self._is_break = isinstance(role, Heading) or isinstance(following, Table)
        if isinstance(role, ClauseStart):
            if self._opens_commentary(role.number, block.text):
                self.path = [Heading(self._rules.commentary, block.page, 0, 1)]
            self._clauses.add(role.number)
        if role:
            self._in_clause, self._item = isinstance(role, ClauseStart), 0
            self._number = role.number
            self._chapter = role.number[0] if role.number else self._chapter
        elif item := self._rules.item_number.match(block.text):
            self._item = int(item["number"])
        return role

    def enter(self, role: Heading | ClauseStart) -> None:
        if isinstance(role, Heading):
            while self.path and not self.path[-1].contains(role):
                self.path.pop()
            self.path = [*self.path[: DEEPEST_PATH - 1], role]
            return
        # Section 5 is no part of Section 4, whether or not it has a title.
        kind = role.label.partition(" ")[0]
        self.path = list(takewhile(lambda h: h.label.partition(" ")[0] != kind, self.path))
        if role.number:
            # Converted files lose headings, which must not leave D.0.1 under appendix C.
            self.path = [heading for heading in self.path if heading.covers(role.number)]

    def _opens_commentary(self, number: Number, text: str) -> bool:
        """Where its heading was lost, a commentary shows by going back to the first chapter."""
        if self.path and self.path[0].rank == 1:
            return False
        goes_back = len(number) > 2 and number[0] == "1" != self._chapter
        is_again = goes_back and self._in_clause and number in self._clauses
        return is_again and bool(self._rules.explains.search(text))

    def _role(self, block: Paragraph, after: str, is_section: bool) -> Heading | ClauseStart | None:
        rules, text = self._rules, block.text
        # A sub-item belongs to the item above it, unless a number such as 2.1 gives its place.
        if block.depth > 1 and not rules.decimal.match(text):
            return None
        if article := rules.article.match(text):
            return self._section(block, article["label"])
        if number := self._decimal(text) or self._next_decimal(text, self._number):
            if self._is_decimal_heading(block, number, after):
                return Heading(text, block.page, block.level, len(number) + 2, number)
            return ClauseStart(".".join(number), number)
        chapter = rules.chapter_number.match(text)
        if chapter and rules.numbered_sections:
            own = (chapter["label"],)
            if is_section or self._decimal(after)[:1] == own or self._next_decimal(after, own):
                return self._section(block, chapter["label"])
            return Heading(text, block.page, block.level, 0) if block.level else None
        if not block.level and not rules.looks_like_heading(text):
            return None
        form = rules.heading_form(text)
        if form and (block.level or not form.also_item or not self._in_list(after, form.rank)):
            appendix = rules.appendix.match(text)
            number = (appendix["label"],) if appendix else ()
            return Heading(text, block.page, block.level, form.rank, number)
        if chapter and (block.level or self._opens_chapter(chapter["label"], after)):
            return Heading(text, block.page, block.level, 2, (chapter["label"],))
        if block.level:
            return Heading(text, block.page, block.level, 0)
        is_bare = not block.depth and self._is_bare_heading(text, after)
        return Heading(text, block.page, 0, BARE) if is_bare else None

    def _section(self, block: Paragraph, printed: str) -> Heading | ClauseStart:
        rules, label = self._rules, self._rules.label(printed)
        if not rules.numbered_sections or not (block.level or rules.looks_like_heading(block.text)):
            return ClauseStart(label)
        # An article holds sections that are numbered afresh.
        if form := rules.heading_form(block.text):
            return Heading(block.text, block.page, block.level, form.rank, label=label)
        number = (label.rpartition(" ")[2],)
        return Heading(block.text, block.page, block.level, SECTION, number, label)

    def _is_bare_heading(self, text: str, after: str) -> bool:
        """A few words between the end of one sentence, item or particular and another."""
        rules, before = self._rules, self._previous
        has_text = rules.closed.search(after) or self._is_entry(after)
        if not rules.bare_heading.match(text) or not has_text:
            return False
        has_ended = rules.closed.search(before) and not rules.lead_in.search(before)
        return bool(has_ended or self._is_break or self._is_entry(before))

    def _is_entry(self, text: str) -> bool:
        """An item or a particular, which is whole without a full stop."""
        return bool(self._rules.item.match(text) or self._rules.labelled.match(text))

    def _decimal(self, text: str) -> Number:
        found = self._rules.decimal.match(text)
        return tuple(_PART.findall(found["label"])) if found else ()

    def _next_decimal(self, text: str, last: Number) -> Number:
        found = self._rules.next_decimal.match(text)
        number = tuple(found["label"].split(".")) if found else ()
        if not number or not last or not last[-1].isdigit():
            return ()
        return number if number in ((*last, "1"), (*last[:-1], str(int(last[-1]) + 1))) else ()

    def _is_decimal_heading(self, block: Paragraph, number: Number, after: str) -> bool:
        rules, text = self._rules, block.text
        if rules.decimal.fullmatch(text) or rules.closed.search(text):
            return False
        if not block.level and not rules.looks_like_heading(text):
            return False
        # "1.2 Tenant", and below it "means a person who".
        if rules.numbered_sections and not block.level and after[:1].islower():
            return False
        # "2.8 The hirer must pay for", and below it "(a) repairs".
        item = rules.numbered_sections and rules.item.match(after)
        if item and after[item.end() :].lstrip()[:1].islower():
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
