from typing import cast

from django.contrib import messages
from django.contrib.auth import login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST

from apps.accounts.forms import NewAccountForm
from apps.accounts.guards import for_site_admins
from apps.accounts.models import BACKEND, User
from apps.domains.forms import InvitationForm
from apps.domains.invitations import accept, find_invitation, invite, mail_invitation
from apps.domains.models import Invitation


@for_site_admins
@require_http_methods(["GET", "HEAD", "POST"])
def invitations(request: HttpRequest) -> HttpResponse:
    initial = {"domain": request.GET.get("domain")}
    form, link = InvitationForm(request.POST or None, initial=initial), None
    if form.is_valid():
        secret = invite(form.instance, cast(User, request.user))
        link = request.build_absolute_uri(reverse("invitation", args=[secret]))
        if form.instance.email:
            _mail(request, form.instance, link)
        form = InvitationForm(initial=initial)
    waiting = Invitation.objects.open().select_related("domain", "created_by").order_by("-pk")
    context = {"form": form, "link": link, "invitations": waiting}
    return render(request, "domains/invitations.html", context)


def _mail(request: HttpRequest, invitation: Invitation, link: str) -> None:
    if mail_invitation(invitation, link):
        messages.success(request, _("Sent to %(address)s.") % {"address": invitation.email})
    else:
        messages.error(request, _("The mail could not be sent. Pass the link on yourself."))


@for_site_admins
@require_POST
def withdraw(request: HttpRequest, pk: int) -> HttpResponse:
    get_object_or_404(Invitation, pk=pk).delete()
    return redirect("invitations")


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def join(request: HttpRequest, token: str) -> HttpResponse:
    """Opening the link uses nothing up: mail scanners and chat previews open links too."""
    invitation = find_invitation(token)
    if invitation is None:
        return render(request, "domains/join.html", status=404)
    form = NewAccountForm(request.POST or None, initial={"email": invitation.email})
    if request.method == "POST" and request.user.is_authenticated:
        accept(invitation, request.user)
    elif form.is_valid():
        accept(invitation, form.save(commit=False))
        login(request, form.instance, BACKEND)
    else:
        return render(request, "domains/join.html", {"invitation": invitation, "form": form})
    return redirect(invitation.domain or "home")
