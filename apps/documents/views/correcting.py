from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.cache import patch_cache_control
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from apps.documents import originals
from apps.documents.actions import correct as corrections
from apps.documents.forms import CorrectionForm
from apps.documents.models import Passage
from apps.documents.spread import spread_of
from apps.domains.access import for_editors
from apps.domains.models import Domain
from wenqu.parsing import UnreadableFile

IMAGE_SECONDS = 600


@for_editors
@require_safe
def check(request: HttpRequest, domain: Domain, pk: int) -> HttpResponse:
    return _page(request, domain, _passage(domain, pk))


@for_editors
@require_safe
def original(request: HttpRequest, domain: Domain, pk: int) -> HttpResponse:
    passage = _passage(domain, pk)
    if not originals.has_pages(passage.version):
        raise Http404
    try:
        response = HttpResponse(originals.page_image(passage), content_type="image/webp")
    except UnreadableFile as error:
        raise Http404 from error
    patch_cache_control(response, max_age=IMAGE_SECONDS)
    return response


@for_editors
@require_POST
def correct(request: HttpRequest, domain: Domain, pk: int) -> HttpResponse:
    passage = _passage(domain, pk)
    try:
        passage = _apply(request.POST.get("action", ""), passage, CorrectionForm(request.POST))
    except ValidationError as error:
        messages.error(request, error.messages[0])
        return _page(request, domain, passage, unsaved=request.POST.get("text", ""))
    address = reverse("passage-check", args=[domain.slug, passage.pk])
    return redirect(f"{address}#p{passage.position}")


def _passage(domain: Domain, pk: int) -> Passage:
    rows = Passage.with_disabled.citable(domain).select_related("version__domain")
    return get_object_or_404(rows, pk=pk)


def _page(request: HttpRequest, domain: Domain, opened: Passage, unsaved: str = "") -> HttpResponse:
    context = {
        "domain": domain,
        "version": opened.version,
        "opened": opened,
        "unsaved": unsaved,
        "spread": spread_of(opened),
        "has_pages": originals.has_pages(opened.version),
        "excerpt": originals.excerpt(opened),
        "split_mark": corrections.SPLIT_MARK,
    }
    return render(request, "documents/check.html", context)


def _apply(action: str, passage: Passage, form: CorrectionForm) -> Passage:
    if not form.is_valid():
        raise ValidationError(_("The text is too long, or has characters that cannot be kept."))
    given = form.cleaned_data
    if given.pop("digest") != passage.digest:
        raise corrections.changed_meanwhile()
    match action:
        case "edit":
            return corrections.edit(passage, **given)
        case "merge":
            return corrections.merge(passage)
        case "disable" | "enable":
            return corrections.set_disabled(passage, action == "disable")
        case "undo":
            return corrections.undo(passage)
    raise Http404
