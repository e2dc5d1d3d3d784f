from django import template
from django.urls import reverse
from django.utils.encoding import iri_to_uri
from django.utils.html import format_html

register = template.Library()


@register.simple_tag(takes_context=True)
def tab(context: template.RequestContext, view: str, label: str, exact: bool = False) -> str:
    """A link in the navigation, marked as current on its page and those below it."""
    domain = context.get("domain")
    url = reverse(view, args=[domain.slug] if domain else [])
    here = iri_to_uri(context.request.path)
    if here == url or (not exact and here.startswith(url)):
        return format_html('<a href="{}" aria-current="page">{}</a>', url, label)
    return format_html('<a href="{}">{}</a>', url, label)
