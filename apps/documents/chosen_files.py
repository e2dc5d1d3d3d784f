"""The files that a form was sent with."""

from django.core.exceptions import ValidationError
from django.core.files.uploadedfile import UploadedFile
from django.http import HttpRequest
from django.utils.translation import gettext as _


def chosen_files(request: HttpRequest, field: str) -> list[UploadedFile]:
    """Raises `ValidationError` if there are none."""
    if files := request.FILES.getlist(field):
        return files
    raise ValidationError(_("Choose a file first."))
