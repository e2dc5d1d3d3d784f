"""A sheet as a download."""

from io import BytesIO

from django.http import FileResponse, Http404

from wenqu.sheets.writing import WRITERS, Sheet


def download(sheet: Sheet, stem: str, suffix: str) -> FileResponse:
    if suffix not in WRITERS:
        raise Http404
    output = BytesIO()
    WRITERS[suffix](sheet, output)
    output.seek(0)
    return FileResponse(output, as_attachment=True, filename=f"{stem}.{suffix}")
