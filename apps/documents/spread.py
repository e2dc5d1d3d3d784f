"""The passages that are checked together, beside one page of the original."""

from dataclasses import dataclass

from apps.documents.models import Passage

# Where the file has no pages.
PASSAGES = 10
MOST_ON_A_PAGE = 100


@dataclass(frozen=True)
class Spread:
    passages: list[Passage]
    page: int | None
    # A passage's id in each neighbouring spread.
    previous: int | None
    next: int | None


def spread_of(passage: Passage) -> Spread:
    """A clause's tables follow its text, so the passages of one page need not be neighbours."""
    rows = Passage.with_disabled.filter(version=passage.version_id).order_by("page", "position")
    same = rows.filter(page=passage.page)
    size = MOST_ON_A_PAGE if passage.page else PASSAGES
    start = same.filter(position__lt=passage.position).count() // size * size
    shown = list(same[start : start + size])
    before, after = same.filter(position__lt=shown[0].position), same[start + size :]
    previous, following = before.last(), after.first()
    if passage.page:
        previous = previous or rows.filter(page__lt=passage.page).last()
        following = following or rows.filter(page__gt=passage.page).first()
    return Spread(shown, passage.page, *(p.pk if p else None for p in (previous, following)))
