"""A photograph or a scan. A TIFF may hold many pages."""

from collections.abc import Iterator, Sequence

from PIL import Image

from wenqu.parsing.blocks import Found, Picture
from wenqu.parsing.conventions import Conventions
from wenqu.parsing.formats.pdf.layout import laid_out
from wenqu.parsing.images import opened, shown, upright
from wenqu.parsing.ocr.page import check_count, read_page
from wenqu.parsing.progress import counted


def parse(data: bytes, rules: Conventions) -> Iterator[Found]:
    check_count(count := page_count(data))
    numbers = range(1, count + 1)
    return laid_out([read_page(frame(data, n), n, rules) for n in counted(numbers)], rules)


def read_pictures(pictures: Sequence[Picture], rules: Conventions) -> Iterator[Found]:
    check_count(len(pictures))
    images = filter(None, map(shown, counted(pictures)))
    return laid_out([read_page(image, n, rules) for n, image in enumerate(images, 1)], rules)


def page_count(data: bytes) -> int:
    with opened(data) as source:
        # Further frames of other formats are previews or animation.
        return int(getattr(source, "n_frames", 1)) if source.format == "TIFF" else 1


def frame(data: bytes, number: int) -> Image.Image:
    with opened(data) as source:
        source.seek(number - 1)
        return upright(source)
