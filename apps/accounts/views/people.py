"""Everyone's accounts, for admins."""

from django.contrib import messages
from django.contrib.auth.tokens import default_token_generator
from django.core.paginator import Paginator
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.http import urlsafe_base64_encode
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from apps.accounts.forms import PersonForm
from apps.accounts.guards import for_site_admins
from apps.accounts.models import User
from apps.audit.models import Event
from apps.audit.recording import record

A_PAGE = 50


@for_site_admins
@require_safe
def people(request: HttpRequest) -> HttpResponse:
    words = request.GET.get("q", "").replace("\0", "").strip()[:150]
    found = User.objects.filter(Q(username__icontains=words) | Q(email__icontains=words))
    found = found.order_by("-is_active", "username").prefetch_related("memberships__domain")
    page = Paginator(found, A_PAGE).get_page(request.GET.get("page"))
    return render(request, "accounts/people.html", {"page": page, "words": words})


@for_site_admins
@require_http_methods(["GET", "HEAD", "POST"])
def person(request: HttpRequest, pk: int) -> HttpResponse:
    account = get_object_or_404(User, pk=pk)
    sent = request.POST if request.method == "POST" else None
    form = PersonForm(sent, instance=account, is_own=account == request.user)
    if form.is_valid():
        form.save()
        messages.success(request, _("Saved."))
        return redirect("person", pk)
    memberships = account.memberships.select_related("domain")
    context = {"person": account, "form": form, "memberships": memberships}
    return render(request, "accounts/person.html", context)


@for_site_admins
@require_POST
def reset_link(request: HttpRequest, pk: int) -> HttpResponse:
    account = get_object_or_404(User, pk=pk, is_active=True)
    parts = [urlsafe_base64_encode(str(pk).encode()), default_token_generator.make_token(account)]
    link = request.build_absolute_uri(reverse("password-reset", args=parts))
    record(request, Event.Kind.RESET_LINK, subject=account.username)
    return render(request, "accounts/reset_link.html", {"person": account, "link": link})
