from typing import Any

from django import forms
from django.contrib.auth.forms import UserCreationForm
from django.utils.translation import gettext_lazy as _

from apps.accounts.models import User


class AdminForm(UserCreationForm):
    class Meta:
        model = User
        fields = ["username"]


class NewAccountForm(UserCreationForm):
    class Meta:
        model = User
        fields = ["username", "email"]
        labels = {"email": _("E-mail address")}
        help_texts = {"email": _("Optional. It is used only to reset your password.")}


class OwnEmailForm(forms.ModelForm):
    """Whoever sets the address can reset the password, so a borrowed session is not enough."""

    current = forms.CharField(
        label=_("Your password"),
        strip=False,
        widget=forms.PasswordInput({"autocomplete": "current-password"}),
    )

    class Meta(NewAccountForm.Meta):
        fields = ["email"]

    def clean_current(self) -> None:
        if not self.instance.check_password(self.cleaned_data["current"]):
            raise forms.ValidationError(_("That is not your password."))


class PersonForm(forms.ModelForm):
    class Meta:
        model = User
        fields = ["email", "is_superuser", "is_active"]
        labels = {
            "email": _("E-mail address"),
            "is_superuser": _("Admin"),
            "is_active": _("May sign in"),
        }
        help_texts = {
            "is_superuser": _("Admins manage every domain, every account and the audit trail."),
            "is_active": _("Untick it when someone leaves. Their sessions and keys stop at once."),
        }

    def __init__(self, *args: Any, is_own: bool, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        # No admin can step down alone, so there is always one.
        self.fields["is_superuser"].disabled = self.fields["is_active"].disabled = is_own
