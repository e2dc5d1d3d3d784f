from pathlib import PurePosixPath

from django.conf import settings
from django.core.paginator import Paginator
from django.http import FileResponse, Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_safe

from apps.documents.actions.upload import SUFFIXES
from apps.documents.display import shown
from apps.documents.forms import SupersedeForm
from apps.documents.library import as_document, as_source
from apps.documents.models import Figure, Passage
from apps.domains.access import for_editors, for_readers
from apps.domains.models import Domain
from apps.jobs.board import board_of

DOCUMENTS_A_PAGE = 100
PASSAGES_A_PAGE = 200


@for_readers
@require_safe
def index(request: HttpRequest, domain: Domain) -> HttpResponse:
    versions = domain.versions.current().select_related("document__superseded_by", "document__term")
    versions = versions.counted().order_by("-pk")
    context = {
        "domain": domain,
        "page": Paginator(versions, DOCUMENTS_A_PAGE).get_page(request.GET.get("page")),
        "board": board_of(domain) if domain.is_editable_by(request.user) else None,
        "suffixes": sorted(SUFFIXES),
        "megabytes": settings.MAX_UPLOAD_BYTES // 2**20,
        "most_files": settings.DATA_UPLOAD_MAX_NUMBER_FILES,
    }
    return render(request, "documents/index.html", context)


@for_readers
@require_safe
def detail(request: HttpRequest, domain: Domain, pk: int) -> HttpResponse:
    document = get_object_or_404(domain.documents, pk=pk)
    version = get_object_or_404(domain.versions.current(), document=document)
    passages = Paginator(version.passages.order_by("position"), PASSAGES_A_PAGE)
    page = passages.get_page(request.GET.get("page"))
    own = as_document(version)
    context = {
        "domain": domain,
        "document": document,
        "version": version,
        "is_editor": domain.is_editable_by(request.user),
        "page": page,
        "shown": zip(page, shown(domain, [as_source(row, own) for row in page]), strict=True),
        "first": Passage.with_disabled.filter(version=version).order_by("position").first(),
        "supersede_form": SupersedeForm(document),
    }
    return render(request, "documents/detail.html", context)


@for_readers
@require_safe
def passage(request: HttpRequest, domain: Domain, pk: int) -> HttpResponse:
    """Where a citation leads: the page of the document that holds the passage."""
    row = get_object_or_404(Passage.objects.citable(domain), pk=pk)
    document = domain.documents.get(versions=row.version_id)
    earlier = Passage.objects.filter(version=row.version_id, position__lt=row.position)
    page = earlier.count() // PASSAGES_A_PAGE + 1
    return redirect(f"{document.get_absolute_url()}?page={page}#p{row.position}")


@for_readers
@require_safe
def figure(request: HttpRequest, domain: Domain, pk: int, index: int) -> HttpResponse:
    row = get_object_or_404(Passage.objects.citable(domain), pk=pk)
    if index >= len(row.figures):
        raise Http404
    found = get_object_or_404(Figure, version=row.version_id, number=row.figures[index][0])
    return HttpResponse(bytes(found.data), content_type="image/webp")


@for_editors
@require_safe
def original(request: HttpRequest, domain: Domain, pk: int) -> FileResponse:
    """For editors only: a file can hold comments and deleted text that its passages do not."""
    document = get_object_or_404(domain.documents, pk=pk)
    version = get_object_or_404(domain.versions.current(), document=document)
    return FileResponse(
        version.file.open("rb"),
        as_attachment=True,
        filename=PurePosixPath(version.name).name,
        content_type="application/octet-stream",
    )
