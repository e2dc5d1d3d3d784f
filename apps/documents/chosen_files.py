"""The files that a form was sent with."""

from collections.abc import Callable

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.core.files.uploadedfile import UploadedFile
from django.http import HttpRequest
from django.utils.translation import gettext as _


def chosen_files(request: HttpRequest, field: str) -> list[UploadedFile]:
    """Raises `ValidationError` if there are none."""
    if files := request.FILES.getlist(field):
        return files
    raise ValidationError(_("Choose a file first."))


def take_each(request: HttpRequest, field: str, take: Callable[[UploadedFile], object]) -> None:
    """A file that is refused gets a message, and does not hold up the others."""
    try:
        files = chosen_files(request, field)
    except ValidationError as error:
        messages.error(request, error.messages[0])
        return
    for file in files:
        try:
            take(file)
        except ValidationError as error:
            messages.error(request, f"{file.name}: {error.messages[0]}")
