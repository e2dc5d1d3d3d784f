"""A language's way of writing documents, compiled from its pack's `structure.toml`."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache

from wenqu.packs import Pack
from wenqu.text.phrases import gap

Pattern = re.Pattern[str]

LONGEST_HEADING = 40


@dataclass(frozen=True)
class HeadingForm:
    rank: int
    pattern: Pattern
    also_item: bool


@dataclass(frozen=True)
class RowForm:
    after_caption: str
    after_header: str
    between_cells: str
    between_headers: str


@dataclass(frozen=True)
class Conventions:
    language: str
    # What stands between words.
    gap: str
    length_scale: float
    numbered_sections: bool
    label_spellings: tuple[tuple[Pattern, str], ...]
    commentary: str
    encodings: tuple[str, ...]
    headings: tuple[HeadingForm, ...]
    row: RowForm
    radicals: Mapping[int, int]
    number_symbols: Mapping[str, str]
    spelled_numbers: Mapping[str, str]

    unspaced: Pattern
    sentence_end: Pattern
    closed: Pattern
    question: Pattern
    unfinished: Pattern
    whole: Pattern
    punctuated: Pattern
    lead_in: Pattern
    pause: Pattern
    runs_into: Pattern
    broken_word: Pattern
    prefix: Pattern
    ruling: Pattern
    bare_heading: Pattern
    article: Pattern
    decimal: Pattern
    next_decimal: Pattern
    chapter_number: Pattern
    appendix: Pattern
    term: Pattern
    item: Pattern
    item_number: Pattern
    subitem: Pattern
    opener: Pattern
    asked: Pattern
    field: Pattern
    labelled: Pattern
    spread: Pattern
    stray_space: Pattern
    explains: Pattern
    contents: Pattern
    contents_entry: Pattern
    not_title: Pattern
    document_kind: Pattern
    sender: Pattern
    subject: Pattern
    page_number: Pattern
    page_mention: Pattern
    caption: Pattern
    caption_banner: Pattern
    continued: Pattern
    table_unit: Pattern
    note: Pattern
    first_note: Pattern
    cell_mark: Pattern
    note_mark: Pattern
    legend: Pattern
    legend_dash: Pattern
    particular: Pattern
    column_word: Pattern
    quantity: Pattern
    unit_name: Pattern
    unnamed_sheet: Pattern
    figure_caption: Pattern
    figure_source: Pattern
    formula_number: Pattern
    footnote: Pattern
    margin_number: Pattern
    reference: Pattern
    joins_references: Pattern
    cited_document: Pattern
    cited_after: Pattern

    def scaled(self, length: int) -> int:
        return round(length * self.length_scale)

    def label(self, printed: str) -> str:
        """The one spelling of a clause's, a table's or a figure's number: § 4 is Section 4."""
        label = self.gap.join(printed.split())
        for pattern, spelling in self.label_spellings:
            label = pattern.sub(spelling, label)
        return label

    def looks_like_heading(self, text: str) -> bool:
        return len(text) <= self.scaled(LONGEST_HEADING) and not self.punctuated.search(text)

    def heading_form(self, text: str) -> HeadingForm | None:
        return next((form for form in self.headings if form.pattern.match(text)), None)

    def is_numbered(self, text: str) -> bool:
        """Whether the text opens with the number of a clause or a heading."""
        return bool(self.article.match(text) or self.decimal.match(text) or self.heading_form(text))

    def opens_block(self, text: str) -> bool:
        """Whether a line that starts so cannot be the rest of the line before it."""
        marks = (self.item, self.caption, self.caption_banner, self.note, self.opener)
        return self.is_numbered(text) or any(mark.match(text) for mark in marks)

    def separator(self, before: str, after: str) -> str:
        """What goes between two lines of one paragraph."""
        if not before or not after or self.runs_into.search(before[-2:]):
            return ""
        return "" if self.unspaced.search(before[-1] + after[0]) else " "

    def join(self, lines: list[str]) -> str:
        lines = [line for line in lines if line]
        pairs = zip(["", *lines], lines, strict=False)
        return "".join(self.separator(before, line) + line for before, line in pairs)


@cache
def conventions(language: str) -> Conventions:
    rules = Pack(language).rules("structure")

    def compiled(pattern: str) -> Pattern:
        return re.compile(re.sub(r"(?<!\?P)<(\w+)>", lambda m: rules["fragments"][m[1]], pattern))

    return Conventions(
        language=language,
        gap=gap(Pack(language)),
        length_scale=rules["length_scale"],
        numbered_sections=rules["numbered_sections"],
        label_spellings=tuple((compiled(old), new) for old, new in rules["label_spellings"]),
        commentary=rules["commentary"],
        encodings=tuple(rules["encodings"]),
        headings=tuple(
            HeadingForm(form["rank"], compiled(form["pattern"]), form.get("also_item", False))
            for form in rules["headings"]
        ),
        row=RowForm(**rules["row"]),
        radicals=str.maketrans(rules["radicals"], rules["radicals_read_as"]),
        number_symbols=rules["numbering"]["symbols"],
        spelled_numbers=rules["numbering"]["spelled"],
        **{name: compiled(pattern) for name, pattern in rules["patterns"].items()},
    )
