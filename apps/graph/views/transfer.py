"""Filling the graph from files, and taking it out."""

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.core.files.uploadedfile import UploadedFile
from django.http import FileResponse, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from apps.bank.actions.import_wishes import upload_sheet
from apps.documents.chosen_files import take_each
from apps.documents.sheets import download
from apps.domains.access import for_editors
from apps.domains.models import Domain
from apps.graph.actions.export import triple_sheet
from apps.graph.actions.triples import delete_triples
from apps.graph.listings import commonest
from apps.jobs.board import board_of
from wenqu import sheets
from wenqu.graph.files import RDF_SUFFIXES
from wenqu.graph.files.batch import UNPRINTABLE
from wenqu.sheets.records import Wish

SUFFIXES = (*sheets.SUFFIXES, ".txt", *RDF_SUFFIXES)
MOST_SOURCES = 200


@for_editors
@require_safe
def sources(request: HttpRequest, domain: Domain) -> HttpResponse:
    context = {
        "domain": domain,
        "board": board_of(domain),
        "sources": commonest(domain, "source")[:MOST_SOURCES],
        "suffixes": SUFFIXES,
    }
    return render(request, "graph/sources.html", context)


@for_editors
@require_POST
def import_files(request: HttpRequest, domain: Domain) -> HttpResponse:
    wish = Wish("triples", preview="preview" in request.POST)

    def take(file: UploadedFile) -> None:
        if not str(file.name).lower().endswith(SUFFIXES):
            message = _("This type of file cannot be read. Use one of: %(types)s.")
            raise ValidationError(message % {"types": " ".join(SUFFIXES)})
        upload_sheet(domain, file, wish, by=request.user, overwrite="overwrite" in request.POST)

    take_each(request, "files", take)
    return redirect("graph-sources", domain.slug)


@for_editors
@require_POST
def remove_source(request: HttpRequest, domain: Domain) -> HttpResponse:
    source = UNPRINTABLE.sub("", request.POST.get("source", ""))
    rows = domain.triples.filter(source=source).exclude(source="")
    count = delete_triples(domain, rows, request.user)
    messages.success(request, _("Triples deleted: %(count)s.") % {"count": count})
    return redirect("graph-sources", domain.slug)


@for_editors
@require_safe
def export(request: HttpRequest, domain: Domain, suffix: str) -> FileResponse:
    return download(triple_sheet(domain), f"{domain.slug}-triples", suffix)
