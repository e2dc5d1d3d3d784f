import re
from urllib.parse import urlsplit

from django import forms
from django.utils.translation import gettext_lazy as _

from apps.channels.models import Presence

HOST = re.compile(r"(\*\.(?=.+\.))?[a-z0-9-]+(\.[a-z0-9-]+)*")
PORTS = {"http": 80, "https": 443}


class WidgetForm(forms.ModelForm):
    class Meta:
        model = Presence
        fields = ["origins", "name", "colour", "greeting", "contact", "contact_url"]
        widgets = {
            "origins": forms.Textarea({"rows": 2, "placeholder": "https://www.example.org"}),
            "colour": forms.ColorInput,
            "greeting": forms.Textarea({"rows": 2}),
            "contact_url": forms.URLInput,
        }
        help_texts = {
            "origins": _("One a line. https://*.example.org covers every subdomain."),
            "name": _("Leave it empty to use the domain’s name."),
            "contact": _("A telephone number or an address. Offered when the bot has no answer."),
        }

    def clean_origins(self) -> str:
        return "\n".join(dict.fromkeys(map(_origin, self.cleaned_data["origins"].split())))


class WeChatForm(forms.ModelForm):
    class Meta:
        model = Presence
        fields = ["wechat_enabled", "wechat_token", "wechat_app_id", "wechat_key"]
        help_texts = {
            "wechat_key": _("For safe mode, which is recommended. Empty for plain text."),
        }

    def clean(self) -> None:
        super().clean()
        if self.cleaned_data.get("wechat_key") and self.cleaned_data.get("wechat_app_id") == "":
            self.add_error("wechat_app_id", _("Safe mode needs the AppID too."))


def _origin(address: str) -> str:
    """As a browser writes it. It goes into a header, so nothing else may pass."""
    message = _("“%(address)s” is not a site’s address, such as https://www.example.org.")
    refusal = forms.ValidationError(message, "invalid", {"address": address})
    try:
        parts = urlsplit(address)
        host, port = (parts.hostname or "").encode("idna").decode(), parts.port
    except ValueError as error:
        raise refusal from error
    if parts.scheme not in PORTS or not HOST.fullmatch(host):
        raise refusal
    return f"{parts.scheme}://{host}" + ("" if port in (None, PORTS[parts.scheme]) else f":{port}")
