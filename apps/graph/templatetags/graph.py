from django import template

from apps.domains.models import Domain
from apps.graph.views.links import entity_url, relation_url
from wenqu.graph.asking.templates import SUBJECT
from wenqu.graph.files.batch import MAX_INDEXED

register = template.Library()
register.filter("entity", entity_url)
register.filter("relation", relation_url)


@register.filter
def has_graph(domain: Domain) -> bool:
    return domain.triples.exists()


@register.filter
def is_name(value: str) -> bool:
    """A longer object is prose, and has no page of its own."""
    return len(value) <= MAX_INDEXED


@register.filter
def about(text: str, subject: str) -> str:
    return text.replace(SUBJECT, subject)
