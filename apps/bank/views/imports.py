"""After a sheet is read: choosing its columns, and the rows that were left out."""

from pathlib import PurePosixPath

from django.core.exceptions import ValidationError
from django.core.paginator import Paginator
from django.http import FileResponse, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_http_methods, require_safe

from apps.bank.actions.import_report import report_sheet
from apps.bank.actions.import_wishes import read_again, wish_for
from apps.bank.column_form import ROLE_GROUPS, SheetFields
from apps.documents.sheets import download
from apps.domains.access import for_editors
from apps.domains.models import Domain
from apps.jobs.models import Job
from wenqu import parsing
from wenqu.sheets.preview import Preview
from wenqu.sheets.records import Wish

PAGE_SIZE = 100
PAGE_OF = {"faq": "bank", "triples": "graph-sources", "document": "documents"}


@for_editors
@require_http_methods(["GET", "HEAD", "POST"])
def columns(request: HttpRequest, domain: Domain, pk: int) -> HttpResponse:
    job = get_object_or_404(domain.jobs, pk=pk)
    previews = job.result.get("previews") if job.state == Job.State.FAILED else None
    if not previews:
        return redirect("jobs", domain.slug)
    sheets = [SheetFields(f"s{n}", Preview(**preview)) for n, preview in enumerate(previews)]
    context = {"domain": domain, "job": job, "groups": ROLE_GROUPS}
    context["may_be_document"] = PurePosixPath(job.label).suffix.lower() in parsing.SUFFIXES
    if request.method == "POST":
        sheets = [sheet.filled(request.POST) for sheet in sheets]
        layouts = {sheet.preview.name: sheet.layout for sheet in sheets}
        try:
            wish = Wish("document") if "document" in request.POST else wish_for(layouts)
        except ValidationError as error:
            context["problem"] = error.messages[0]
        else:
            read_again(job, wish)
            return redirect(PAGE_OF[wish.kind], domain.slug)
    return render(request, "bank/columns.html", context | {"sheets": sheets})


@for_editors
@require_safe
def report(request: HttpRequest, domain: Domain, pk: int) -> HttpResponse:
    job = get_object_or_404(domain.jobs, pk=pk)
    page = Paginator(job.left_out_rows.all(), PAGE_SIZE).get_page(request.GET.get("page"))
    # The table has them all.
    job.refusals = []
    return render(request, "bank/left_out.html", {"domain": domain, "job": job, "page": page})


@for_editors
@require_safe
def report_file(request: HttpRequest, domain: Domain, pk: int, suffix: str) -> FileResponse:
    job = get_object_or_404(domain.jobs, pk=pk)
    return download(report_sheet(job), f"{domain.slug}-left-out-{job.pk}", suffix)
