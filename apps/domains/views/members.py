from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from apps.domains.access import for_admins
from apps.domains.actions import add_member, remove_member
from apps.domains.forms import MemberForm
from apps.domains.models import Domain, Membership


@for_admins
def members(request: HttpRequest, domain: Domain) -> HttpResponse:
    form = MemberForm(request.POST or None)
    if form.is_valid():
        add_member(domain, **form.cleaned_data)
        messages.success(request, _("Saved."))
        return redirect("members", domain.slug)
    context = {
        "domain": domain,
        "form": form,
        "roles": Membership.Role.choices,
        "memberships": domain.memberships.select_related("user").order_by("user__username"),
    }
    return render(request, "domains/members.html", context)


@for_admins
@require_POST
def remove(request: HttpRequest, domain: Domain, pk: int) -> HttpResponse:
    remove_member(get_object_or_404(domain.memberships, pk=pk))
    return redirect("members", domain.slug)
