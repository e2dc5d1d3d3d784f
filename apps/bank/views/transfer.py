"""Filling the bank, from documents or from a sheet, and taking it out."""

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import FileResponse, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_POST, require_safe

from apps.bank.actions.export import bank_sheet
from apps.bank.actions.generate import start_generation
from apps.bank.actions.import_wishes import upload_sheet
from apps.bank.views.parameters import number
from apps.documents.chosen_files import chosen_files
from apps.documents.sheets import download
from apps.domains.access import for_editors
from apps.domains.models import Domain
from wenqu.sheets.records import Wish


@for_editors
@require_POST
def generate(request: HttpRequest, domain: Domain) -> HttpResponse:
    chosen = request.POST.get("document")
    document = get_object_or_404(domain.documents, pk=number(chosen)) if chosen else None
    start_generation(domain, document, request.user)
    return redirect("bank", domain.slug)


@for_editors
@require_POST
def import_sheet(request: HttpRequest, domain: Domain) -> HttpResponse:
    try:
        wish = Wish("faq", preview="preview" in request.POST)
        upload_sheet(domain, chosen_files(request, "sheet")[0], wish, by=request.user)
    except ValidationError as error:
        messages.error(request, error.messages[0])
    return redirect("bank", domain.slug)


@for_editors
@require_safe
def export(request: HttpRequest, domain: Domain, suffix: str) -> FileResponse:
    return download(bank_sheet(domain), f"{domain.slug}-bank", suffix)
