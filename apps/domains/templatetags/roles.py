from django import template

from apps.accounts.models import Visitor
from apps.domains.models import Domain

register = template.Library()


@register.filter
def edits(user: Visitor, domain: Domain) -> bool:
    return domain.is_editable_by(user)
