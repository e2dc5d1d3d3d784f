"""Names may hold any character, so they travel in the query string and not in the path."""

from django.http import QueryDict
from django.urls import reverse

from apps.domains.models import Domain
from wenqu.graph.files.batch import tidy


def entity_url(domain: Domain, name: str) -> str:
    return reverse("entity", args=[domain.slug], query={"name": name})


def relation_url(domain: Domain, name: str) -> str:
    return reverse("graph-template", args=[domain.slug], query={"name": name})


def text(values: QueryDict, key: str = "name") -> str:
    return tidy(str(values.get(key, "")))
