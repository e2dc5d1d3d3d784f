"""Finding and recognising lines of print, through RapidOCR and the models in its wheel."""

import math
import os
from dataclasses import dataclass
from functools import cache
from statistics import median
from typing import Any

import numpy as np
from PIL import Image

# In pixels: 150 dots an inch on A4, at which small print is still read well.
PAGE_SIDE = 1760
# A long screenshot is shrunk to no less than this across, and read in parts.
NARROWEST = 900
# Below this mean score the page may be upside down, and a line below the second is noise.
SURE, LEAST_SCORE = 0.85, 0.5
# In degrees. A page skewed by more is straightened and read again.
WORST_SKEW = 3
MOST_THREADS = 4


@dataclass(frozen=True)
class Line:
    text: str
    # Clockwise from the top left, in pixels.
    corners: np.ndarray
    score: float
    # Each character or Latin word, with its corners.
    words: tuple[tuple[str, np.ndarray], ...]

    @property
    def length(self) -> float:
        return math.dist(self.corners[0], self.corners[1])

    @property
    def height(self) -> float:
        return math.dist(self.corners[0], self.corners[3])


def recognise(image: Image.Image) -> tuple[Image.Image, list[Line]]:
    """The page turned the right way up, and the lines on it."""
    scale = max(PAGE_SIDE / max(image.size), NARROWEST / min(image.size))
    if scale < 1:
        image = image.resize((round(image.width * scale), round(image.height * scale)))
    lines = _lines(image)
    if 2 * sum(line.height > 2 * line.length for line in lines) > len(lines):
        image = image.rotate(90, expand=True)
        lines = _lines(image)
    if lines and sum(line.score for line in lines) < SURE * len(lines):
        turned = image.rotate(180)
        if _worth(others := _lines(turned)) > _worth(lines):
            image, lines = turned, others
    if abs(angle := skew(lines)) > WORST_SKEW:
        image = straightened(image, angle, expand=True)
        lines = _lines(image)
    return image, [line for line in lines if line.score >= LEAST_SCORE]


def skew(lines: list[Line]) -> float:
    """In degrees, clockwise. The longer lines show it best."""
    longest = sorted(lines, key=lambda line: -line.length)[: len(lines) // 2 + 1]
    slopes = [line.corners[1] - line.corners[0] for line in longest]
    return median(math.degrees(math.atan2(y, x)) for x, y in slopes) if lines else 0


def straightened(image: Image.Image, angle: float, expand: bool = False) -> Image.Image:
    return image.rotate(angle, Image.Resampling.BILINEAR, expand, fillcolor="white")


def _worth(lines: list[Line]) -> float:
    return sum(len(line.text) for line in lines if line.score >= SURE)


def _lines(image: Image.Image) -> list[Line]:
    """A tall picture is read in overlapping parts, each keeping the lines in its middle."""
    if image.height <= PAGE_SIDE:
        return _read(image, 0)
    overlap = PAGE_SIDE // 16
    step = PAGE_SIDE - 2 * overlap
    lines = []
    for start in range(0, image.height, step):
        top, bottom = max(0, start - overlap), min(image.height, start + step + overlap)
        part = _read(image.crop((0, top, image.width, bottom)), top)
        lines += [line for line in part if start <= line.corners[:, 1].mean() < start + step]
    return lines


def _read(image: Image.Image, top: int) -> list[Line]:
    found = _engine()(image)
    if not getattr(found, "txts", None):
        return []

    def placed(corners: Any) -> np.ndarray:
        return np.array(corners, float) + np.array((0, top))

    return [
        Line(text, placed(box), score, tuple((w[0], placed(w[2])) for w in words or () if w[2]))
        for text, box, score, words in zip(
            found.txts, found.boxes, found.scores, found.word_results, strict=True
        )
    ]


@cache
def _engine() -> Any:
    import wenqu.runtime  # noqa: F401, I001 - first, to turn ONNX Runtime's telemetry off
    from rapidocr import RapidOCR

    threads = os.environ.get("OMP_NUM_THREADS", "")
    return RapidOCR(
        params={
            "Global.log_level": "error",
            "Global.text_score": 0.0,
            # It would turn single lines over, and so hide that the whole page is upside down.
            "Global.use_cls": False,
            "Global.return_word_box": True,
            # A batch is padded to its longest line, which on a CPU only costs time.
            "Rec.rec_batch_num": 1,
            "EngineConfig.onnxruntime.intra_op_num_threads": (
                int(threads) if threads.isdecimal() else min(os.cpu_count() or 1, MOST_THREADS)
            ),
        }
    )
