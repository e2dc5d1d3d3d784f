"""Decoding pictures within bounds, and making figures of them."""

from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO

from PIL import Image, ImageOps

from wenqu.parsing import limits
from wenqu.parsing.blocks import Picture
from wenqu.parsing.errors import UnreadableFile
from wenqu.parsing.formats.signatures import damaged
from wenqu.parsing.passage import Figure

# Pillow would hand some other formats to outside programs.
FORMATS = ("PNG", "JPEG", "TIFF", "BMP", "WEBP", "GIF")
# In pixels. Anything smaller is an icon, a bullet or a line.
SMALLEST_FIGURE = 48
LARGEST_FIGURE = 1600
# Paper with less contrast than this, out of 255, is blank.
FAINTEST = 24

# The limit is checked here, with its own message.
Image.MAX_IMAGE_PIXELS = None


@contextmanager
def opened(data: bytes) -> Iterator[Image.Image]:
    try:
        with Image.open(BytesIO(data), formats=FORMATS) as image:
            yield image
    except UnreadableFile:
        raise
    except (OSError, EOFError, SyntaxError, ValueError, TypeError, LookupError) as error:
        raise damaged() from error


def upright(image: Image.Image) -> Image.Image:
    """As it is shown: turned as the camera was held, and on white where it is transparent."""
    if image.width * image.height > limits.PIXELS:
        raise UnreadableFile(
            "too_many_pixels",
            f"The picture has more than {limits.PIXELS:,} pixels. Save it at a lower resolution.",
        )
    image = ImageOps.exif_transpose(image)
    if image.mode.startswith("I;16"):
        image = image.convert("I").point(lambda value: value / 256)
    if image.has_transparency_data:
        image = Image.alpha_composite(Image.new("RGBA", image.size, "white"), image.convert("RGBA"))
    return image.convert("RGB")


def is_blank(image: Image.Image) -> bool:
    shades = [shade for shade, count in enumerate(image.convert("L").histogram()) if count]
    return not shades or shades[-1] - shades[0] < FAINTEST


def shown(picture: Picture) -> Image.Image | None:
    """None for a vector drawing or a broken picture, for which no document is refused."""
    try:
        with opened(picture.data) as source:
            image = upright(source)
    except UnreadableFile:
        return None
    left, top, right, bottom = (min(max(share, 0), 1) for share in picture.hidden)
    if left + right >= 1 or top + bottom >= 1:
        return None
    width, height = image.size
    return image.crop((left * width, top * height, (1 - right) * width, (1 - bottom) * height))


def as_figure(image: Image.Image | None) -> Figure | None:
    if image is None or min(image.size) < SMALLEST_FIGURE or is_blank(image):
        return None
    return encoded(image)


def encoded(image: Image.Image) -> Figure:
    image.thumbnail((LARGEST_FIGURE, LARGEST_FIGURE))
    output = BytesIO()
    image.save(output, "WEBP", quality=80, method=2, exif=b"", xmp=b"")
    return Figure(output.getvalue(), *image.size)
