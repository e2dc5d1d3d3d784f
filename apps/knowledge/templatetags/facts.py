from django import template

from apps.knowledge.models import Relation

register = template.Library()


@register.filter
def relation_name(relation: str) -> str:
    return str(dict(Relation.choices).get(relation, relation))
