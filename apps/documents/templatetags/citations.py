from django import template

from apps.documents.display import Shown, shown
from apps.domains.models import Domain
from wenqu.answering.reply import Citation

register = template.Library()


@register.simple_tag
def cited(domain: Domain, citation: Citation) -> Shown:
    return shown(domain, [citation.source], citation.highlight)[0]
