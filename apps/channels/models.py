import secrets

from django.core.validators import RegexValidator, URLValidator
from django.db import models
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from apps.domains.models import MAX_NAME_LENGTH, Domain


def new_token() -> str:
    """WeChat takes 3 to 32 letters and digits."""
    return secrets.token_hex(16)


class Presence(models.Model):
    """How a domain's bot appears away from this site. Without a row, it has the defaults."""

    domain = models.OneToOneField(Domain, models.CASCADE, related_name="presence")
    name = models.CharField(_("The bot’s name"), max_length=MAX_NAME_LENGTH, blank=True)
    colour = models.CharField(
        _("Colour"),
        max_length=7,
        default="#17539e",
        validators=[RegexValidator(r"\A#[0-9a-fA-F]{6}\Z", _("Give a colour such as #17539e."))],
    )
    greeting = models.TextField(_("Greeting"), max_length=300, blank=True)
    contact = models.CharField(_("How to reach a person"), max_length=200, blank=True)
    contact_url = models.CharField(
        _("Their web page"),
        max_length=300,
        blank=True,
        validators=[URLValidator(["http", "https"])],
    )
    # One a line.
    origins = models.TextField(_("Sites that may show the widget"), max_length=2000, blank=True)
    wechat_enabled = models.BooleanField(_("Answer messages from WeChat"), default=False)
    wechat_token = models.CharField(
        "Token",
        max_length=32,
        default=new_token,
        validators=[RegexValidator(r"\A[0-9A-Za-z]{16,}\Z", _("Use 16 to 32 letters or digits."))],
    )
    wechat_app_id = models.CharField(
        "AppID", max_length=32, blank=True, validators=[RegexValidator(r"\A[0-9A-Za-z]+\Z")]
    )
    wechat_key = models.CharField(
        "EncodingAESKey",
        max_length=43,
        blank=True,
        validators=[RegexValidator(r"\A[0-9A-Za-z]{43}\Z", _("It has 43 letters or digits."))],
    )

    def __str__(self) -> str:
        return self.name or self.domain.name

    @classmethod
    def of(cls, domain: Domain) -> "Presence":
        found = cls.objects.filter(domain=domain).select_related("domain").first()
        return found or cls(domain=domain)

    @property
    def allowed_origins(self) -> list[str]:
        return self.origins.split()

    @property
    def welcome(self) -> str:
        default = gettext("Ask in your own words. Every answer shows where it comes from.")
        return self.greeting or self.domain.description or default

    @property
    def hand_over(self) -> str:
        return f"{self.contact} {self.contact_url}".strip()


class WeChatMessage(models.Model):
    """Kept for half an hour, so that a message that is delivered again is answered once."""

    domain = models.ForeignKey(Domain, models.CASCADE, related_name="wechat_messages")
    # Digests: the follower's OpenID is not stored.
    follower = models.CharField(max_length=64)
    key = models.CharField(max_length=64)
    deliveries = models.PositiveIntegerField(default=0)
    # Empty until it is ready.
    reply = models.TextField(blank=True)
    # The questions that the reply offered by number.
    choices = models.JSONField(default=list)
    created_at = models.DateTimeField(auto_now_add=True, db_index=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["domain", "follower", "key"], name="message_once")
        ]

    def __str__(self) -> str:
        return self.key
