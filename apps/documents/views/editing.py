from typing import Any

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import FileResponse, Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from apps.documents.actions.delete import delete
from apps.documents.actions.export import passage_sheet
from apps.documents.actions.fetch import add_address
from apps.documents.actions.supersede import supersede
from apps.documents.actions.upload import upload
from apps.documents.chosen_files import take_each
from apps.documents.forms import SupersedeForm
from apps.documents.sheets import download
from apps.domains.access import for_editors
from apps.domains.models import Domain


@for_editors
@require_POST
def add(request: HttpRequest, domain: Domain) -> HttpResponse:
    return _upload_all(request, domain, overwrite="overwrite" in request.POST)


@for_editors
@require_POST
def replace(request: HttpRequest, domain: Domain, pk: int) -> HttpResponse:
    return _upload_all(request, domain, replaces=get_object_or_404(domain.documents, pk=pk))


@for_editors
@require_POST
def fetch(request: HttpRequest, domain: Domain) -> HttpResponse:
    try:
        add_address(domain, request.POST.get("address", ""), by=request.user)
    except ValidationError as error:
        messages.error(request, error.messages[0])
    return redirect("documents", domain.slug)


def _upload_all(request: HttpRequest, domain: Domain, **how: Any) -> HttpResponse:
    take_each(request, "files", lambda file: upload(domain, file, by=request.user, **how))
    return redirect("documents", domain.slug)


@for_editors
@require_POST
def remove(request: HttpRequest, domain: Domain, pk: int) -> HttpResponse:
    document = get_object_or_404(domain.documents, pk=pk)
    delete(document)
    messages.success(request, _("“%(name)s” has been deleted.") % {"name": document.name})
    return redirect("documents", domain.slug)


@for_editors
@require_POST
def set_successor(request: HttpRequest, domain: Domain, pk: int) -> HttpResponse:
    document = get_object_or_404(domain.documents, pk=pk)
    form = SupersedeForm(document, request.POST)
    if not form.is_valid():
        raise Http404
    try:
        supersede(document, form.cleaned_data["successor"])
        messages.success(request, _("Saved."))
    except ValidationError as error:
        messages.error(request, error.messages[0])
    return redirect(document)


@for_editors
@require_safe
def export(request: HttpRequest, domain: Domain, suffix: str) -> FileResponse:
    return download(passage_sheet(domain), domain.slug, suffix)
