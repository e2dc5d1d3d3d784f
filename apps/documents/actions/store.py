"""Saving what was read from a file, with the corrections of the file that it replaces."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from apps.documents.models import Correction, Figure, Passage, Version
from wenqu.parsing import passage as parsed
from wenqu.parsing.conventions import conventions
from wenqu.parsing.references import anchor

BATCH = 500
# What an editor decides. The rest comes from the file.
EDITED = ("text", "heading", "clause", "is_row", "anchor", "is_disabled")


def store_passages(version: Version, passages: Sequence[parsed.Passage]) -> None:
    for manager in (Passage.with_disabled, Correction.objects, Figure.objects):
        manager.filter(version=version).delete()
    figures = list(dict.fromkeys(figure for passage in passages for figure in passage.figures))
    numbers = {figure: number for number, figure in enumerate(figures)}
    stored = (Figure(version=version, number=n, data=figure.data) for figure, n in numbers.items())
    Figure.objects.bulk_create(stored, batch_size=20)
    rules = conventions(version.domain.language)
    rows = [_row(version, passage, numbers, anchor(passage, rules)) for passage in passages]
    rows = list(_corrected(version, rows))
    for position, row in enumerate(rows, 1):
        row.position = position
    Passage.with_disabled.bulk_create(rows, batch_size=BATCH)


def _row(
    version: Version, passage: parsed.Passage, numbers: dict[parsed.Figure, int], label: str
) -> Passage:
    return Passage(
        version=version,
        text=passage.text,
        heading=passage.heading,
        clause=passage.clause,
        page=passage.page,
        is_row=passage.is_row,
        is_ocr=passage.is_ocr,
        notes=passage.notes,
        formulas=[[formula.text, formula.latex] for formula in passage.formulas],
        figures=[[numbers[figure], figure.width, figure.height] for figure in passage.figures],
        anchor=label,
    )


def _corrected(version: Version, rows: list[Passage]) -> Iterator[Passage]:
    """A correction carries over wherever the new file reads just as the old one did."""
    waiting = _former_corrections(version)
    index = 0
    while index < len(rows):
        row = rows[index]
        for texts, edited in (choices := waiting.get((row.heading, row.text), [])):
            run = rows[index : index + len(texts)]
            if [each.text for each in run] == texts:
                choices.remove((texts, edited))
                yield from _carried(version, run, edited)
                index += len(run)
                break
        else:
            yield row
            index += 1


def _former_corrections(
    version: Version,
) -> dict[tuple[str, str], list[tuple[list[str], list[Passage]]]]:
    """By the heading and text that each begins with: all the texts read, and what they became."""
    former = Passage.with_disabled.filter(
        version__document=version.document, version__is_current=True, correction__isnull=False
    )
    runs = defaultdict(list)
    for row in former.select_related("correction").order_by("position"):
        runs[row.correction].append(row)
    found = defaultdict(list)
    for correction, edited in runs.items():
        before = correction.before if correction else []
        found[before[0]["heading"], before[0]["text"]].append(([b["text"] for b in before], edited))
    return found


def _carried(version: Version, read: list[Passage], edited: list[Passage]) -> Iterator[Passage]:
    correction = Correction.objects.create(version=version, before=[row.content() for row in read])
    for index, old in enumerate(edited):
        content = read[min(index, len(read) - 1)].content()
        content["formulas"] = [formula for row in read for formula in row.formulas]
        content["figures"] = [] if index else [figure for row in read for figure in row.figures]
        content |= {field: getattr(old, field) for field in EDITED}
        yield Passage(version=version, correction=correction, **content)
