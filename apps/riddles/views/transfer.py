"""Riddles in and out: sheets, the generator, and slips to print."""

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import FileResponse, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from apps.documents.chosen_files import chosen_files
from apps.documents.sheets import download
from apps.domains.access import for_editors
from apps.domains.models import Domain
from apps.riddles.actions.generate import sources_of, start_generation
from apps.riddles.actions.transfer import import_riddles, riddle_sheet
from apps.riddles.forms import PrintForm, languages_or_script
from apps.riddles.models import Riddle
from apps.riddles.places import Place, address, chosen_pack, for_keepers
from apps.riddles.views.editing import ticked
from wenqu.sheets import SUFFIXES

SLIPS_A_SHEET = 8


@for_keepers
@require_http_methods(["GET", "HEAD", "POST"])
def import_sheet(request: HttpRequest, place: Place) -> HttpResponse:
    report = None
    if request.method == "POST":
        try:
            sheet = chosen_files(request, "sheet")[0]
            report = import_riddles(place, sheet, request.POST.get("language", ""))
        except ValidationError as error:
            messages.error(request, error.messages[0])
    refused = sum(bool(line.fault) for line in report or [])
    context = {
        "domain": place,
        "languages": languages_or_script(),
        "suffixes": ",".join(SUFFIXES),
        "report": report and sorted(report, key=lambda line: not line.fault),
        "added": len(report or []) - refused,
        "refused": refused,
    }
    return render(request, "riddles/import.html", context)


@for_keepers
@require_safe
def export(request: HttpRequest, place: Place, suffix: str) -> FileResponse:
    name = f"{place.slug}-riddles" if place else "riddles"
    return download(riddle_sheet(Riddle.objects.filter(domain=place)), name, suffix)


@for_editors
@require_POST
def generate(request: HttpRequest, domain: Domain) -> HttpResponse:
    if (source := request.POST.get("source", "")) in sources_of(domain):
        start_generation(domain, source, request.user)
    else:
        messages.error(request, _("Choose what to write riddles from."))
    return redirect(f"{address('riddles-manage', domain)}?status=draft")


@for_keepers
@require_http_methods(["GET", "HEAD", "POST"])
def slips(request: HttpRequest, place: Place) -> HttpResponse:
    """The ticked riddles, or so many of those in the game."""
    sent = request.POST if request.method == "POST" else request.GET
    pack = chosen_pack(request, place)
    form = PrintForm(sent if "count" in sent else None, initial={"language": pack.language})
    riddles = (
        list(ticked(place, sent).order_by("pk")) if "riddle" in sent else form.riddles(place, pack)
    )
    context = {
        "domain": place,
        "form": None if "riddle" in sent else form,
        "riddles": riddles,
        "sheets": [
            list(enumerate(riddles[at : at + SLIPS_A_SHEET], at + 1))
            for at in range(0, len(riddles), SLIPS_A_SHEET)
        ],
    }
    return render(request, "riddles/slips.html", context)
