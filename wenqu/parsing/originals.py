"""The place in a file that a passage came from, for a person to compare them."""

from collections.abc import Sequence

from wenqu.parsing.conventions import conventions
from wenqu.parsing.formats import data_uris
from wenqu.parsing.formats.signatures import Container, container_of

# In characters.
PIECE, MOST_PIECES = 6, 30
STEP, EXCERPT = 500, 6000


def page(data: bytes, number: int) -> bytes:
    """Of a PDF or a picture, as WebP."""
    from wenqu.parsing.formats.pdf.rendering import Renderer
    from wenqu.parsing.formats.photo import frame
    from wenqu.parsing.images import LARGEST_FIGURE, encoded

    if container_of(data) is Container.IMAGE:
        return encoded(frame(data, number)).data
    with Renderer(data) as renderer:
        return encoded(renderer.page(number, LARGEST_FIGURE)).data


def page_showing(pdf: bytes, text: str, share: float) -> bytes:
    """The page that has most of the text. `share` says roughly how far into the file it is."""
    from wenqu.parsing.formats.pdf.rendering import Renderer

    with Renderer(pdf) as renderer:
        texts = [source.get_textpage().get_text_bounded() for source in renderer.document]
    return page(pdf, _best(texts, text, share) + 1)


def excerpt(data: bytes, text: str, share: float, language: str) -> str:
    """The part of a text file around the passage."""
    from wenqu.parsing.formats.lines import decode

    source = data_uris.take(decode(data, conventions(language)))[0]
    if len(source) <= EXCERPT:
        return source
    parts = [source[start : start + 2 * STEP] for start in range(0, len(source), STEP)]
    start = max(0, _best(parts, text, share) * STEP - EXCERPT // 4)
    return source[start : start + EXCERPT]


def _best(parts: Sequence[str], text: str, share: float) -> int:
    letters = "".join(text.split())
    pieces = [letters[at : at + PIECE] for at in range(0, len(letters), PIECE)][:MOST_PIECES]

    def fit(index: int) -> tuple[int, float]:
        part = "".join(parts[index].split())
        return sum(piece in part for piece in pieces), -abs((index + 1) / len(parts) - share)

    return max(range(len(parts)), key=fit, default=0)
