from typing import Any

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from apps.domains.access import for_editors
from apps.domains.models import Domain
from apps.graph.actions.query import draft_from_query, run_query


@for_editors
@require_http_methods(["GET", "HEAD", "POST"])
def query(request: HttpRequest, domain: Domain) -> HttpResponse:
    typed = request.POST.get("query", "")
    context: dict[str, Any] = {"domain": domain, "typed": typed}
    context["example"] = next(iter(domain.triples.facts(1)), None)
    try:
        if "draft" in request.POST:
            placed = draft_from_query(domain, typed)
            made, had = _("The draft is ready for review."), _("The bank already asks this.")
            messages.success(request, made if placed.is_new else had)
            return redirect(placed.entry)
        if request.method == "POST":
            context["result"] = run_query(domain, typed)
    except ValidationError as error:
        context["error"] = error.messages[0]
    return render(request, "graph/query.html", context)
