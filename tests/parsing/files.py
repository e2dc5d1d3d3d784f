"""Small files, built in memory."""

import zlib
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

from PIL import Image

from wenqu.parsing import parse_document

W = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"'
PAGE_HEIGHT = 800
FONT = (
    "<</Type/Font/Subtype/Type0/BaseFont/STSong-Light/Encoding/UniGB-UCS2-H/DescendantFonts["
    "<</Type/Font/Subtype/CIDFontType0/BaseFont/STSong-Light/DW 1000/W[1 95 500]"
    "/CIDSystemInfo<</Registry(Adobe)/Ordering(GB1)/Supplement 2>>/FontDescriptor"
    "<</FontName/STSong-Light/FontBBox[0 -150 1000 850]/Ascent 850/Descent -150>>>>]>>"
)
PICTURE = "q 620 0 0 820 -10 -10 cm BI /W 1 /H 1 /BPC 8 /CS /G /F /AHx ID 80> EI Q "


def passages(source, name="文件.md"):
    data = source.encode() if isinstance(source, str) else source
    return parse_document(data, name, "zh").passages


def texts(source, name="文件.md"):
    return [passage.text for passage in passages(source, name)]


def archive(parts):
    buffer = BytesIO()
    with ZipFile(buffer, "w", ZIP_DEFLATED) as zipped:
        for path, content in parts.items():
            zipped.writestr(path, content)
    return buffer.getvalue()


def docx(body, **others):
    parts = {"document": f"<w:body>{body}</w:body>", **others}
    return archive({f"word/{n}.xml": f"<w:{n} {W}>{xml}</w:{n}>" for n, xml in parts.items()})


def run(text, look=""):
    return f"<w:r><w:rPr>{look}</w:rPr><w:t>{text}</w:t></w:r>"


def paragraph(content, look=""):
    return f"<w:p><w:pPr>{look}</w:pPr>{content if content[:1] == '<' else run(content)}</w:p>"


def printed(text, left=50, top=150, size=10):
    code = text.encode("utf-16-be").hex()
    return f"BT /F {size} Tf 1 0 0 1 {left} {PAGE_HEIGHT - top} Tm <{code}> Tj ET "


def column(lines, left=50, top=150):
    return "".join(printed(line, left, top + 16 * index) for index, line in enumerate(lines))


def box(text, left, top, width=100, height=20):
    outline = f"{left} {PAGE_HEIGHT - top - height} {width} {height} re S "
    return outline + printed(text, left + 5, top + 14)


def pdf(*pages, trailer=""):
    kids = " ".join(f"{4 + 2 * index} 0 R" for index in range(len(pages)))
    objects = [
        b"<</Type/Catalog/Pages 2 0 R>>",
        f"<</Type/Pages/Count {len(pages)}/Kids[{kids}]>>".encode(),
        FONT.encode(),
    ]
    for page in pages:
        stream = zlib.compress(page.encode())
        objects += [
            b"<</Type/Page/Parent 2 0 R/MediaBox[0 0 600 %d]/Resources<</Font<</F 3 0 R>>>>"
            b"/Contents %d 0 R>>" % (PAGE_HEIGHT, len(objects) + 2),
            b"<</Filter/FlateDecode/Length %d>>\nstream\n%s\nendstream" % (len(stream), stream),
        ]
    data, index = bytearray(b"%PDF-1.4\n"), "0000000000 65535 f \n"
    for number, content in enumerate(objects, 1):
        index += f"{len(data):010} 00000 n \n"
        data += b"%d 0 obj\n%s\nendobj\n" % (number, content)
    size = len(objects) + 1
    end = f"trailer\n<</Size {size}/Root 1 0 R{trailer}>>\nstartxref\n{len(data)}\n%%EOF\n"
    return bytes(data) + f"xref\n0 {size}\n{index}{end}".encode()


def saved(image, kind="PNG", **options):
    buffer = BytesIO()
    image.save(buffer, kind, **options)
    return buffer.getvalue()


def picture(width=120, height=90):
    return saved(Image.linear_gradient("L").resize((width, height)))


def opened(data):
    return Image.open(BytesIO(data))
