"""An invented regulation of any length, in each format that documents come in."""

from collections.abc import Callable
from io import BytesIO

import docx
import pypdfium2
from openpyxl import Workbook
from pptx import Presentation
from pptx.util import Cm

from tests.parsing.files import archive, box, column, pdf, picture, saved
from wenqu.parsing.libreoffice import converted


def clause(number: int) -> str:
    return f"第{number}条 第{number}号泳池的水深应按表{number}采用，每周一闭馆消毒。"


def table(number: int) -> list[list[str]]:
    return [["票种", "价格"], ["成人", str(number + 30)], ["儿童", str(number + 15)]]


def written(file: object) -> bytes:
    buffer = BytesIO()
    file.save(buffer)
    return buffer.getvalue()


def markdown(size: int) -> bytes:
    def part(n: int) -> str:
        head, *rows = (f"|{'|'.join(row)}|" for row in table(n))
        return "\n".join(
            [clause(n), f"$h_{{{n}}}=\\frac{{a}}{{2}}$", f"表{n} 票价", head, "|-|-|", *rows]
        )

    return "\n\n".join(map(part, range(1, size + 1))).encode()


def html(size: int) -> bytes:
    def part(n: int) -> str:
        rows = "".join(f"<tr><td rowspan=1>{a}<td>{b}<sup>2</sup>" for a, b in table(n))
        math = "<math><msub><mi>h</mi><mn>1</mn></msub></math>"
        return f"<div><p>{clause(n)}{math}</p><ol><li>泳帽。</ol><table>{rows}</table></div>"

    return f"<title>须知</title><body>{''.join(map(part, range(1, size + 1)))}".encode()


def word(size: int) -> bytes:
    document = docx.Document()
    for number in range(1, size + 1):
        document.add_paragraph(clause(number))
        document.add_paragraph("泳帽。", "List Number")
        for row, texts in zip(document.add_table(3, 2).rows, table(number), strict=True):
            row.cells[0].text, row.cells[1].text = texts
    document.add_picture(BytesIO(picture()))
    return written(document)


def slides(size: int) -> bytes:
    deck = Presentation()
    for number in range(1, size + 1):
        shapes = deck.slides.add_slide(deck.slide_layouts[1]).shapes
        shapes.title.text, shapes.placeholders[1].text = f"泳池{number}", clause(number)
        grid = shapes.add_table(3, 2, 0, Cm(9), Cm(9), Cm(4)).table
        for row, texts in zip(grid.rows, table(number), strict=True):
            row.cells[0].text, row.cells[1].text = texts
    shapes.add_picture(BytesIO(picture()), 0, 0)
    return written(deck)


def portable(size: int) -> bytes:
    def page(n: int) -> str:
        cells = [(t, x, y) for y, row in enumerate(table(n)) for x, t in enumerate(row)]
        lines = column([clause(5 * n + line) for line in range(5)])
        return lines + "".join(box(text, 50 + 100 * x, 300 + 20 * y) for text, x, y in cells)

    return pdf(*map(page, range(1, size + 1)))


def scan(size: int) -> bytes:
    pages = [
        page.render(1.5).to_pil().convert("L") for page in pypdfium2.PdfDocument(portable(size))
    ]
    return saved(pages[0], "TIFF", save_all=True, append_images=pages[1:], compression="tiff_lzw")


def rows(size: int) -> list[list[object]]:
    return [["泳池", "水深", "容量"], *([f"第{n}号", n % 30 / 10, n] for n in range(size))]


def workbook(size: int) -> bytes:
    book = Workbook()
    for row in rows(size):
        book.active.append(row)
    return written(book)


# Each with a usual size, in clauses, slides, pages, rows or files.
FORMATS: dict[str, tuple[Callable[[int], bytes], int]] = {
    ".md": (markdown, 200),
    ".txt": (markdown, 200),
    ".html": (html, 200),
    ".docx": (word, 100),
    ".doc": (lambda size: converted(word(size), ".docx", ".doc"), 30),
    ".pptx": (slides, 30),
    ".pdf": (portable, 20),
    ".tif": (scan, 1),
    ".csv": (lambda size: "\n".join(",".join(map(str, row)) for row in rows(size)).encode(), 2000),
    ".xlsx": (workbook, 2000),
    ".zip": (lambda size: archive({f"{n}.md": markdown(50) for n in range(size)}), 100),
}
