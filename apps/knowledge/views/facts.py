from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse, HttpResponseBadRequest
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST

from apps.domains.access import for_editors
from apps.domains.models import Domain
from apps.knowledge.actions.facts import record
from apps.knowledge.forms import FactForm, SharedFactForm
from apps.knowledge.models import ConceptNetFact
from apps.knowledge.serving import open_knowledge
from wenqu.knowledge import starter_facts
from wenqu.knowledge.conceptnet import LONGEST_WORD
from wenqu.packs import Pack
from wenqu.text.normalise import fold

A_PAGE = 50


@for_editors
@require_http_methods(["GET", "HEAD", "POST"])
def index(request: HttpRequest, domain: Domain) -> HttpResponse:
    pack = Pack(domain.language)
    form = FactForm(pack, request.POST if request.method == "POST" else None)
    if form.is_valid():
        record(domain, form.facts, request.user)
        messages.success(request, _("Saved. The bot uses it from the next question on."))
        return redirect("facts", domain.slug)
    word = fold(request.GET.get("q", "")[:LONGEST_WORD], pack).strip()
    own = domain.facts.mentioning(word).order_by("-pk")
    known = open_knowledge(domain).about({word}) if word else []
    context = {
        "domain": domain,
        "form": form,
        "word": word,
        "page": Paginator(own, A_PAGE).get_page(request.GET.get("page")),
        "shared": [fact for fact in known if fact.origin != "editor"],
        "starter_count": len(starter_facts(pack)),
        "has_conceptnet": ConceptNetFact.objects.filter(language=domain.language).exists(),
    }
    return render(request, "knowledge/facts.html", context)


@for_editors
@require_POST
def ignore(request: HttpRequest, domain: Domain) -> HttpResponse:
    form = SharedFactForm(Pack(domain.language), request.POST)
    if not form.is_valid():
        return HttpResponseBadRequest(form.errors.as_text(), content_type="text/plain")
    record(domain, form.facts, request.user, ignored=True)
    return redirect(reverse("facts", args=[domain.slug], query={"q": form.facts[0].start}))


@for_editors
@require_POST
def remove(request: HttpRequest, domain: Domain, pk: int) -> HttpResponse:
    get_object_or_404(domain.facts, pk=pk).delete()
    return redirect(reverse("facts", args=[domain.slug], query=request.GET))
