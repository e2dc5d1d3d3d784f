"""The cells of the ruled tables in a straight picture of a page."""

from collections.abc import Iterable, Iterator

import cv2
import numpy as np
from PIL import Image

from wenqu.parsing.formats.pdf.ruled import Bounds

# In ems: no stroke of a character is this long.
SHORTEST_ACROSS, SHORTEST_DOWN = 2.5, 1.3
SMALLEST_CELL = 0.7
FEWEST_CELLS = 4


def ruled_tables(image: Image.Image, em: float) -> Iterator[list[Bounds]]:
    """A cell is a hole in a mesh of long strokes. `em` is the size of the print, in pixels."""
    grey = np.asarray(image.convert("L"))
    ink = cv2.adaptiveThreshold(
        grey, 255, cv2.ADAPTIVE_THRESH_MEAN_C, cv2.THRESH_BINARY_INV, 31, 20
    )
    across = _strokes(ink, (3, 1), (1, round(em * SHORTEST_ACROSS)))
    down = _strokes(ink, (1, 3), (round(em * SHORTEST_DOWN), 1))
    mesh = cv2.dilate(across | down, np.ones((5, 5), np.uint8))
    contours, tree = cv2.findContours(mesh, cv2.RETR_CCOMP, cv2.CHAIN_APPROX_SIMPLE)
    meshes: dict[int, list[Bounds]] = {}
    for contour, (*_, parent) in zip(contours, tree[0] if contours else (), strict=True):
        x, y, width, height = cv2.boundingRect(contour)
        if parent >= 0 and min(width, height) > em * SMALLEST_CELL:
            meshes.setdefault(parent, []).append((x, y, x + width, y + height))
    for cells in meshes.values():
        if len(cells) >= FEWEST_CELLS:
            xs = _aligned((x for cell in cells for x in cell[::2]), em * SMALLEST_CELL)
            ys = _aligned((y for cell in cells for y in cell[1::2]), em * SMALLEST_CELL)
            yield [(xs[x0], ys[y0], xs[x1], ys[y1]) for x0, y0, x1, y1 in cells]


def _strokes(ink: np.ndarray, waver: tuple[int, int], shape: tuple[int, int]) -> np.ndarray:
    thick = cv2.dilate(ink, np.ones(waver, np.uint8))
    return cv2.morphologyEx(thick, cv2.MORPH_OPEN, np.ones(shape, np.uint8))


def _aligned(edges: Iterable[float], tolerance: float) -> dict[float, float]:
    """The two sides of one rule become the same edge."""
    groups: list[list[float]] = []
    for edge in sorted(set(edges)):
        if not groups or edge - groups[-1][-1] > tolerance:
            groups.append([])
        groups[-1].append(edge)
    return {edge: (group[0] + group[-1]) / 2 for group in groups for edge in group}
