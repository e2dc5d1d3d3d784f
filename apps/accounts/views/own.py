"""One's own account."""

from typing import Any

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import login
from django.contrib.auth import views as auth
from django.contrib.auth.decorators import login_required
from django.contrib.messages.views import SuccessMessageMixin
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse_lazy
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache

from apps.accounts.forms import AdminForm, OwnEmailForm
from apps.accounts.models import BACKEND, User
from apps.accounts.setup import needs_admin, opens_setup


@never_cache
@transaction.atomic
def setup(request: HttpRequest, token: str) -> HttpResponse:
    if not opens_setup(token):
        raise Http404
    form = AdminForm(request.POST or None, instance=User(is_superuser=True, is_staff=True))
    if form.is_valid():
        login(request, form.save(), BACKEND)
        return redirect("home")
    return render(request, "accounts/setup.html", {"form": form})


class LoginView(auth.LoginView):
    template_name = "accounts/login.html"

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        site = {"sends_mail": settings.SENDS_MAIL, "needs_admin": needs_admin()}
        return super().get_context_data(**site, **kwargs)


class PasswordView(SuccessMessageMixin, auth.PasswordChangeView):
    template_name = "accounts/password.html"
    success_url = reverse_lazy("home")
    success_message = _("Your password has been changed.")


@login_required
@never_cache
def account(request: HttpRequest) -> HttpResponse:
    person = User.objects.get(username=request.user.get_username())
    form = OwnEmailForm(request.POST or None, instance=person)
    if form.is_valid():
        form.save()
        messages.success(request, _("Saved."))
        return redirect("account")
    context = {"form": form, "memberships": person.memberships.select_related("domain")}
    return render(request, "accounts/account.html", context)
