import secrets
from typing import Any

from django import forms
from django.conf import settings
from django.contrib.auth.forms import UsernameField
from django.contrib.auth.password_validation import validate_password
from django.utils.translation import gettext_lazy as _

from apps.accounts.models import User
from apps.domains.models import ADMIN, MAX_NAME_LENGTH, Domain, Invitation, Membership, slug_of
from wenqu.packs import Pack, languages
from wenqu.runtime.cache import DEFAULT_LANGUAGE


def language_choices() -> list[tuple[str, str]]:
    """Each under its own name for itself."""
    return [(code, Pack(code).rules("text")["name"]) for code in languages()]


class DomainForm(forms.ModelForm):
    class Meta:
        model = Domain
        fields = ["name", "description", "examples", "is_public"]
        widgets = {
            "description": forms.Textarea({"rows": 2}),
            "examples": forms.Textarea({"rows": 4}),
        }
        help_texts = {
            "examples": _("One a line. Visitors can click them on the chat page."),
            "is_public": _("Anyone can ask and read its documents. Otherwise only members can."),
        }


class NewDomainForm(DomainForm):
    slug = forms.CharField(
        label=_("Short name"),
        required=False,
        max_length=MAX_NAME_LENGTH,
        help_text=_("Used in addresses and commands. Leave it empty to use the name."),
    )

    language = forms.ChoiceField(
        label=_("Language of its documents"),
        required=False,
        choices=language_choices,
        initial=DEFAULT_LANGUAGE,
        help_text=_("It cannot be changed later. A language's models are fetched on first use."),
    )

    class Meta(DomainForm.Meta):
        fields = ["name", "slug", "language", "description", "examples", "is_public"]

    def __init__(self, *args: Any, sees_every_domain: bool, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.sees_every_domain = sees_every_domain

    def clean_language(self) -> str:
        return str(self.cleaned_data["language"] or DEFAULT_LANGUAGE)

    def clean_slug(self) -> str:
        slug = slug_of(self.cleaned_data["slug"] or self.cleaned_data.get("name", ""))
        if not slug:
            raise forms.ValidationError(_("The short name needs letters or digits."))
        if not self.sees_every_domain:
            # Saying that a name is taken would give a members-only domain away.
            ending = f"-{secrets.token_hex(3)}"
            slug = slug[: MAX_NAME_LENGTH - len(ending)].rstrip("-") + ending
        if Domain.objects.called(slug).exists():
            raise forms.ValidationError(_("Another domain has this short name."))
        return slug


class MemberForm(forms.Form):
    username = UsernameField(
        label=_("Username"),
        max_length=150,
        validators=[User.username_validator],
        widget=forms.TextInput({"autocomplete": "off"}),
    )
    role = forms.ChoiceField(
        label=_("Role"), choices=Membership.Role.choices, initial=Membership.Role.READER
    )
    password = forms.CharField(
        label=_("First password"),
        required=False,
        strip=False,
        widget=forms.PasswordInput({"autocomplete": "new-password"}),
        help_text=_("Only for someone who has no account yet."),
    )

    def clean_password(self) -> Any:
        username, password = self.cleaned_data.get("username"), self.cleaned_data["password"]
        if not username:
            return password
        if User.objects.filter(username__iexact=username).exists():
            if password:
                raise forms.ValidationError(_("This account exists: leave the password empty."))
        elif password:
            validate_password(password, User(username=username))
        else:
            raise forms.ValidationError(_("There is no such account. Give a password to make it."))
        return password


class InvitationForm(forms.ModelForm):
    class Meta:
        model = Invitation
        fields = ["name", "role", "domain", "email"]
        help_texts = {
            "name": _("Only admins see this."),
            "domain": _("An admin needs none."),
            "email": _("Optional. The link is sent there."),
        }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if not settings.SENDS_MAIL:
            del self.fields["email"]

    def clean_domain(self) -> Any:
        if self.cleaned_data.get("role") == ADMIN:
            return None
        if not self.cleaned_data["domain"]:
            raise forms.ValidationError(_("Choose the domain that this role is for."))
        return self.cleaned_data["domain"]
