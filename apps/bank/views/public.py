"""What everyone who may ask can see of the bank: published entries, and nothing else."""

from django.core.paginator import Paginator
from django.db.models import Count
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from apps.bank.suggesting import suggestions
from apps.bank.wording import storable
from apps.domains.access import for_readers
from apps.domains.models import Domain

A_PAGE = 50


@for_readers
@require_safe
def faq(request: HttpRequest, domain: Domain) -> HttpResponse:
    words, document = (storable(request.GET.get(name, ""))[:300] for name in ("q", "document"))
    published = domain.entries.served()
    entries = published.containing(words, domain.language).select_related("passage")
    entries = entries.filter(document=document) if document else entries
    entries = entries.order_by("document", "passage__position", "pk")
    documents = published.exclude(document="").values_list("document").annotate(Count("pk"))
    context = {
        "domain": domain,
        "words": words,
        "document": document,
        "documents": documents.order_by("document"),
        "page": Paginator(entries, A_PAGE).get_page(request.GET.get("page")),
    }
    return render(request, "bank/faq.html", context)


@for_readers
@require_safe
def suggest(request: HttpRequest, domain: Domain) -> JsonResponse:
    return JsonResponse({"questions": suggestions(domain, request.GET.get("q", ""))})
