"""A forgotten password. The link comes by e-mail, or from an admin."""

from typing import Any

from axes.utils import reset as unlock
from django.conf import settings
from django.contrib import messages
from django.contrib.auth import views as auth
from django.contrib.auth.forms import PasswordResetForm
from django.contrib.messages.views import SuccessMessageMixin
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse_lazy
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_http_methods

from apps.accounts.address import client_address
from apps.accounts.mail import may_mail
from apps.accounts.models import BACKEND


@require_http_methods(["GET", "HEAD", "POST"])
def forgot(request: HttpRequest) -> HttpResponse:
    """The reply is the same whether or not anything was sent."""
    if not settings.SENDS_MAIL:
        raise Http404
    form = PasswordResetForm(request.POST or None)
    if not form.is_valid():
        return render(request, "accounts/forgot.html", {"form": form})
    if may_mail(form.cleaned_data["email"], client_address(request)):
        form.save(
            request=request,
            use_https=request.is_secure(),
            subject_template_name="accounts/reset_subject.txt",
            email_template_name="accounts/reset_mail.txt",
        )
    messages.success(request, _("If an account has that address, a link is on its way to it."))
    return redirect("login")


class ResetView(SuccessMessageMixin, auth.PasswordResetConfirmView):
    template_name = "accounts/reset.html"
    post_reset_login = True
    post_reset_login_backend = BACKEND
    success_url = reverse_lazy("home")
    success_message = _("Your password has been changed.")

    def get_user(self, uidb64: str) -> Any:
        user = super().get_user(uidb64)
        return user if user and user.is_active else None

    def form_valid(self, form: Any) -> HttpResponse:
        unlock(username=form.user.username)
        return super().form_valid(form)

    def render_to_response(self, context: dict[str, Any], **kwargs: Any) -> HttpResponse:
        return super().render_to_response(context, status=200 if self.validlink else 404, **kwargs)
