from django.contrib.auth import login
from django.contrib.auth.views import PasswordChangeView
from django.contrib.messages.views import SuccessMessageMixin
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse_lazy
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache

from apps.accounts.forms import AdminForm
from apps.accounts.models import User
from apps.accounts.setup import opens_setup


@never_cache
@transaction.atomic
def setup(request: HttpRequest, token: str) -> HttpResponse:
    if not opens_setup(token):
        raise Http404
    form = AdminForm(request.POST or None, instance=User(is_superuser=True, is_staff=True))
    if form.is_valid():
        login(request, form.save(), "django.contrib.auth.backends.ModelBackend")
        return redirect("home")
    return render(request, "accounts/setup.html", {"form": form})


class PasswordView(SuccessMessageMixin, PasswordChangeView):
    template_name = "accounts/password.html"
    success_url = reverse_lazy("home")
    success_message = _("Your password has been changed.")
