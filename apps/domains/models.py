from pathlib import Path

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.text import slugify
from django.utils.translation import gettext_lazy as _

from apps.accounts.models import Visitor
from apps.domains.rights import Right

MAX_NAME_LENGTH = 80
# The role that holds in every domain.
ADMIN = "admin"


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

    def role_of(self, user: Visitor) -> str:
        """Empty for someone who is not a member."""
        if user.is_superuser:
            return ADMIN
        if not user.is_authenticated:
            return ""
        return self.memberships.filter(user=user).values_list("role", flat=True).first() or ""

    def right_of(self, user: Visitor) -> Right:
        return RIGHT_OF_ROLE.get(self.role_of(user), Right.READ if self.is_public else Right.NONE)

    def has_member(self, user: Visitor) -> bool:
        return bool(self.role_of(user))

    def is_reviewable_by(self, user: Visitor) -> bool:
        return self.right_of(user) >= Right.REVIEW

    def is_editable_by(self, user: Visitor) -> bool:
        return self.right_of(user) >= Right.EDIT


class Membership(models.Model):
    class Role(models.TextChoices):
        EDITOR = "editor", _("Editor")
        REVIEWER = "reviewer", _("Reviewer")
        READER = "reader", _("Reader")

    domain = models.ForeignKey(Domain, models.CASCADE, related_name="memberships")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="memberships")
    role = models.CharField(_("Role"), max_length=10, choices=Role)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["domain", "user"], name="one_role_each")]

    def __str__(self) -> str:
        return str(self.user)


RIGHT_OF_ROLE: dict[str, Right] = {
    Membership.Role.READER: Right.READ,
    Membership.Role.REVIEWER: Right.REVIEW,
    Membership.Role.EDITOR: Right.EDIT,
    ADMIN: Right.ADMIN,
}


class InvitationQuerySet(models.QuerySet["Invitation"]):
    def open(self) -> "InvitationQuerySet":
        """Or an admin who is about to leave could keep a way back in."""
        backed = self.filter(created_by__is_superuser=True, created_by__is_active=True)
        return backed.filter(expires_at__gt=timezone.now())


class Invitation(models.Model):
    """Deleted when it is accepted. Only the digest of its link's secret is kept."""

    name = models.CharField(_("Who it is for"), max_length=80)
    role = models.CharField(
        _("Role"),
        max_length=10,
        choices=[*Membership.Role.choices, (ADMIN, _("Admin"))],
        default=Membership.Role.READER,
    )
    domain = models.ForeignKey(
        Domain, models.CASCADE, null=True, blank=True, verbose_name=_("Domain")
    )
    email = models.EmailField(_("E-mail address"), blank=True)
    digest = models.CharField(max_length=64, unique=True)
    created_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE)
    expires_at = models.DateTimeField()

    objects = InvitationQuerySet.as_manager()

    class Meta:
        constraints = [
            models.CheckConstraint(
                condition=models.Q(role=ADMIN, domain__isnull=True)
                | models.Q(role__in=Membership.Role.values, domain__isnull=False),
                name="only_admins_are_invited_to_no_domain",
            )
        ]

    def __str__(self) -> str:
        return self.name
