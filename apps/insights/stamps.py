"""Digests of all that a domain's answers depend on. When one changes, so may the answers."""

import hashlib
from functools import cache

from django.db.models import Count, Max, Sum

from apps.bank.wording import digest
from apps.domains.models import Domain
from apps.insights.caution import caution_of
from apps.insights.in_force import out_of_force
from apps.knowledge.models import ConceptNetFact
from wenqu.packs import Pack

Stamps = dict[str, str]


def content_stamps(domain: Domain) -> Stamps:
    versions = domain.versions.current().exclude(document__in=out_of_force()).order_by("pk")
    documents = list(versions.values_list("pk", "stamp", "document__superseded_by"))
    bank = domain.entries.published().aggregate(Count("pk"), Sum("revision"), Max("updated_at"))
    return {"documents": digest(repr(documents)), "bank": digest(repr(bank))}


def stamps_of(domain: Domain) -> Stamps:
    # Triples and aliases are never edited in place, so their number and latest id tell a change.
    graph = [rows.aggregate(Count("pk"), Max("pk")) for rows in (domain.triples, domain.aliases)]
    own = list(domain.facts.order_by("pk").values_list("pk", "is_ignored"))
    return content_stamps(domain) | {
        "graph": digest(repr(graph)),
        "facts": digest(repr([own, ConceptNetFact.objects.aggregate(Max("pk"))])),
        "models": _models_stamp(domain.language),
        "caution": str(caution_of(domain)),
    }


@cache
def _models_stamp(language: str) -> str:
    """The pack's weights and rules, and whichever other models the settings name."""
    from wenqu.runtime.cache import model_spec, version
    from wenqu.sentences.llm import configured_model

    pack, large = Pack(language), configured_model()
    parts = [
        version(model_spec(pack, "encoder")),
        f"{large.url} {large.model}" if large else "",
    ]
    for path in sorted(filter(lambda path: path.is_file(), pack.folder.rglob("*"))):
        with path.open("rb") as file:
            parts.append(hashlib.file_digest(file, "sha256").hexdigest())
    return digest(repr(parts))
