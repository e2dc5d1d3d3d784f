"""Listing, writing and reviewing riddles."""

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.core.paginator import Paginator
from django.db.models import Count, Q
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.http import urlencode
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from apps.jobs.board import board_of
from apps.jobs.models import Job
from apps.riddles.actions.edit import decide, save_riddle
from apps.riddles.actions.generate import sources_of
from apps.riddles.forms import RiddleForm
from apps.riddles.language import pack_for
from apps.riddles.models import Riddle, RiddleQuerySet
from apps.riddles.places import Place, address, for_keepers

PAGE = 50


def listed(place: Place, status: str, query: str) -> RiddleQuerySet:
    query = query.replace("\0", "").strip()
    found = Q(text__icontains=query) | Q(answer__icontains=query) | Q(category__icontains=query)
    return Riddle.objects.filter(found, domain=place, status=status).order_by("-pk")


def ticked(place: Place, sent: QueryDict) -> RiddleQuerySet:
    ids = [int(pk) for pk in sent.getlist("riddle") if pk.isdecimal() and len(pk) < 10]
    return Riddle.objects.filter(domain=place, pk__in=ids)


@for_keepers
@require_safe
def index(request: HttpRequest, place: Place) -> HttpResponse:
    counts = dict(Riddle.objects.filter(domain=place).values_list("status").annotate(Count("pk")))
    status, query = request.GET.get("status", ""), request.GET.get("q", "")
    if status not in Riddle.Status.values:
        status = "draft" if "draft" in counts else "published"
    riddles = listed(place, status, query).select_related("author")
    context = {
        "domain": place,
        "status": status,
        "query": query,
        "tabs": [(value, label, counts.get(value, 0)) for value, label in Riddle.Status.choices],
        "page": Paginator(riddles, PAGE).get_page(request.GET.get("page")),
        "sources": sources_of(place) if place else [],
        "board": board_of(place) if place and place.jobs.filter(kind=Job.Kind.RIDDLES) else None,
    }
    return render(request, "riddles/manage.html", context)


@for_keepers
@require_http_methods(["GET", "HEAD", "POST"])
def edit(request: HttpRequest, place: Place, pk: int | None = None) -> HttpResponse:
    language = pack_for(place.language if place else None).language
    riddle = Riddle(domain=place, language=language, origin=Riddle.Origin.EDITOR)
    if pk is not None:
        riddle = get_object_or_404(Riddle, domain=place, pk=pk)
    form = RiddleForm(request.POST if request.method == "POST" else None, instance=riddle)
    if form.is_valid():
        riddle.status = Riddle.Status.PUBLISHED if "publish" in request.POST else riddle.status
        try:
            save_riddle(riddle)
            messages.success(request, _("The riddle is saved."))
            return redirect(f"{address('riddles-manage', place)}?status={riddle.status}")
        except ValidationError as error:
            form.add_error("text", error)
    return render(request, "riddles/edit.html", {"domain": place, "form": form, "pk": pk})


@for_keepers
@require_POST
def review(request: HttpRequest, place: Place) -> HttpResponse:
    try:
        if count := decide(ticked(place, request.POST), request.POST.get("decision", "")):
            messages.success(request, _("Riddles changed: %(count)s.") % {"count": count})
        else:
            messages.warning(request, _("Tick some riddles first."))
    except ValidationError as error:
        messages.error(request, error.messages[0])
    view = {key: value for key in ("status", "q", "page") if (value := request.POST.get(key))}
    return redirect(f"{address('riddles-manage', place)}?{urlencode(view)}")
