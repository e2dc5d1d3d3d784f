from django import template

from apps.accounts.models import Visitor
from apps.domains.models import Domain

register = template.Library()


@register.filter
def edits(user: Visitor, domain: Domain) -> bool:
    return domain.is_editable_by(user)


@register.filter
def reviews(user: Visitor, domain: Domain) -> bool:
    return domain.is_reviewable_by(user)


@register.filter
def belongs_to(user: Visitor, domain: Domain) -> bool:
    return domain.has_member(user)


@register.simple_tag(takes_context=True)
def works_here(context: template.RequestContext) -> bool:
    domain, user = context.get("domain"), context["user"]
    return bool(domain.is_reviewable_by(user) if domain else user.is_superuser)
