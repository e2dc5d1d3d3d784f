from django import template

from apps.accounts.models import Visitor
from apps.domains.models import RIGHT_OF_ROLE, Domain
from apps.domains.rights import Right

register = template.Library()


@register.filter
def edits(user: Visitor, domain: Domain) -> bool:
    return _as_member(user, domain) >= Right.EDIT


@register.filter
def reviews(user: Visitor, domain: Domain) -> bool:
    return _as_member(user, domain) >= Right.REVIEW


@register.filter
def belongs_to(user: Visitor, domain: Domain) -> bool:
    return _as_member(user, domain) >= Right.READ


@register.simple_tag(takes_context=True)
def works_here(context: template.RequestContext) -> bool:
    domain, user = context.get("domain"), context["user"]
    return bool(reviews(user, domain) if domain else user.is_superuser)


def _as_member(user: Visitor, domain: Domain) -> Right:
    """Looked up once for a page: each request loads its own domain."""
    known: dict[int | None, Right] = vars(domain).setdefault("_rights_shown", {})
    if user.pk not in known:
        known[user.pk] = RIGHT_OF_ROLE.get(domain.role_of(user), Right.NONE)
    return known[user.pk]
