from pathlib import Path

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils.text import slugify
from django.utils.translation import gettext_lazy as _

from apps.accounts.models import Visitor

MAX_NAME_LENGTH = 80


def slug_of(name: str) -> str:
    return slugify(name, allow_unicode=True)


class DomainQuerySet(models.QuerySet["Domain"]):
    def called(self, name: str) -> "DomainQuerySet":
        return self.filter(slug=slug_of(name))

    def visible_to(self, user: Visitor) -> "DomainQuerySet":
        if user.is_superuser:
            return self.all()
        if not user.is_authenticated:
            return self.filter(is_public=True)
        joined = Membership.objects.filter(user=user).values("domain")
        return self.filter(models.Q(is_public=True) | models.Q(pk__in=joined))

    def editable_by(self, user: Visitor) -> "DomainQuerySet":
        if user.is_superuser:
            return self.all()
        if not user.is_authenticated:
            return self.none()
        return self.filter(memberships__user=user, memberships__role=Membership.Role.EDITOR)


class Domain(models.Model):
    name = models.CharField(_("Name"), max_length=MAX_NAME_LENGTH)
    slug = models.SlugField(
        _("Short name"), max_length=MAX_NAME_LENGTH, unique=True, allow_unicode=True
    )
    description = models.CharField(_("Description"), max_length=300, blank=True)
    examples = models.TextField(_("Example questions"), max_length=2000, blank=True)
    language = models.CharField(max_length=10, default="zh")
    is_public = models.BooleanField(_("Open to the public"), default=False)
    created_at = models.DateTimeField(auto_now_add=True)

    objects = DomainQuerySet.as_manager()

    class Meta:
        ordering = ["created_at", "pk"]
        constraints = [
            models.CheckConstraint(condition=~models.Q(slug=""), name="domain_has_a_slug")
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("chat", args=[self.slug])

    @property
    def example_questions(self) -> list[str]:
        return [line.strip() for line in self.examples.splitlines() if line.strip()]

    @property
    def index_folder(self) -> Path:
        return settings.INDEX_DIR / str(self.pk)

    def lock(self) -> None:
        """Holds off other changes to this domain's documents until the transaction ends."""
        Domain.objects.select_for_update(no_key=True).filter(pk=self.pk).first()

    def is_editable_by(self, user: Visitor) -> bool:
        return Domain.objects.editable_by(user).filter(pk=self.pk).exists()


class Membership(models.Model):
    class Role(models.TextChoices):
        EDITOR = "editor", _("Editor")
        READER = "reader", _("Reader")

    domain = models.ForeignKey(Domain, models.CASCADE, related_name="memberships")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="memberships")
    role = models.CharField(_("Role"), max_length=10, choices=Role)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["domain", "user"], name="one_role_each")]

    def __str__(self) -> str:
        return f"{self.user} in {self.domain}"
