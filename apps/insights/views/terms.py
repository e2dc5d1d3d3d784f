from django.contrib import messages
from django.core.exceptions import ValidationError
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_safe

from apps.domains.access import for_editors
from apps.domains.models import Domain
from apps.insights.actions.terms import set_term
from apps.insights.forms import TermForm
from apps.insights.models import Term

A_PAGE = 50


@for_editors
@require_safe
def terms(request: HttpRequest, domain: Domain) -> HttpResponse:
    documents = domain.documents.select_related("term").order_by("name")
    page = Paginator(documents, A_PAGE).get_page(request.GET.get("page"))
    return render(request, "insights/terms.html", {"domain": domain, "page": page})


@for_editors
@require_http_methods(["GET", "HEAD", "POST"])
def term(request: HttpRequest, domain: Domain, pk: int) -> HttpResponse:
    document = get_object_or_404(domain.documents, pk=pk)
    days = Term.objects.filter(document=document).values("first_day", "last_day").first()
    form = TermForm(request.POST if request.method == "POST" else None, initial=dict(days or {}))
    try:
        if form.is_valid():
            set_term(document, **form.cleaned_data)
            messages.success(request, _("Saved. It applies from the next question."))
            return redirect("terms", domain.slug)
    except ValidationError as error:
        form.add_error(None, error)
    context = {"domain": domain, "document": document, "form": form}
    return render(request, "insights/term.html", context)
