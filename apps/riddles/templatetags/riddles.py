from typing import Any

from django import template

from apps.riddles import language, reasoning
from apps.riddles.places import address, keeps
from wenqu.packs import Pack

register = template.Library()
register.filter(reasoning.reasons)
register.filter(reasoning.solvers)
register.filter(keeps)


@register.simple_tag(takes_context=True)
def here(context: template.RequestContext, name: str, **values: Any) -> str:
    """Like `url`, within the page's domain if it has one."""
    return address(name, context.get("domain"), **values)


@register.filter
def game(pack: Pack, setting: str) -> Any:
    """Such as the `tag` of its language in HTML."""
    return language.rules("game", pack)[setting]


@register.filter
def percent(probability: float) -> int:
    return round(100 * probability)
