"""A domain's own question templates: learned from what it has published, or pinned."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils.translation import gettext as _

from apps.accounts.models import Visitor
from apps.bank.models import Entry, Origin
from apps.domains.models import Domain
from apps.graph.actions.follow import bases_of
from apps.graph.models import Template
from apps.graph.serving import DomainGraph
from wenqu.graph.asking.templates import (
    MAX_TEMPLATE_CHARACTERS,
    SUBJECT,
    Known,
    TemplateError,
    check_template,
    learn_templates,
)
from wenqu.graph.files.batch import tidy
from wenqu.graph.triple import Triple
from wenqu.packs import Pack
from wenqu.text.phrases import holds

# Only the entries that were changed last are learned from.
MOST_ENTRIES = 2000

Pair = tuple[str, Triple]


def known_templates(domain: Domain) -> Known:
    rows = domain.templates.values_list("relation", "text")
    return Known(dict(rows.filter(is_pinned=True)), dict(rows.filter(is_pinned=False)))


def with_templates(domain: Domain, relations: Iterable[Mapping[str, Any]]) -> list[dict[str, Any]]:
    """Each `{relation, count}` as `{relation, triples, pinned, learned}`."""
    known = known_templates(domain)
    return [
        {
            "relation": row["relation"],
            "triples": row["count"],
            "pinned": known.pinned.get(row["relation"]),
            "learned": known.learned.get(row["relation"]),
        }
        for row in relations
    ]


def pin(domain: Domain, relation: str, text: str, by: Visitor) -> None:
    try:
        text = check_template(tidy(text), Pack(domain.language))
    except TemplateError as error:
        message = _("A template needs %(slot)s once, some words, and at most %(limit)s characters.")
        values = {"slot": SUBJECT, "limit": MAX_TEMPLATE_CHARACTERS}
        raise ValidationError(message % values) from error
    details = {"text": text, "author_name": by.get_username()}
    domain.templates.update_or_create(relation=relation, is_pinned=True, defaults=details)


def unpin(domain: Domain, relation: str) -> None:
    domain.templates.filter(relation=relation, is_pinned=True).delete()


def learn(domain: Domain) -> int:
    """Replaces the learned templates, and says how many there now are."""
    generated = list(_generated_pairs(domain))
    pairs = [*_written_pairs(domain), *(pair for pair, _ in generated)]
    corrected = [pair for pair, is_reworded in reversed(generated) if is_reworded]
    learned = learn_templates(pairs, Pack(domain.language), corrected)
    with transaction.atomic():
        domain.lock()
        domain.templates.filter(is_pinned=False).delete()
        Template.objects.bulk_create(
            Template(domain=domain, relation=relation, text=text, is_pinned=False)
            for relation, text in learned.items()
        )
    return len(learned)


def _generated_pairs(domain: Domain) -> Iterator[tuple[Pair, bool]]:
    """The newest first. A wording that no person has looked at teaches nothing."""
    approved = domain.entries.published().filter(is_reviewed=True)
    bases = bases_of(domain).filter(entry__in=approved).exclude(subject="")
    for basis in bases.select_related("entry").order_by("-entry__updated_at")[:MOST_ENTRIES]:
        entry = basis.entry
        triple = Triple(basis.subject, basis.relation, entry.short_answer or entry.answer)
        yield (entry.question, triple), entry.key != entry.first_key


def _written_pairs(domain: Domain) -> Iterator[Pair]:
    entries = domain.entries.published().exclude(origin__in=[Origin.TRIPLE, Origin.SUBGRAPH])
    for entry in entries.order_by("-updated_at")[:MOST_ENTRIES]:
        yield from ((entry.question, triple) for triple in _asked_for(domain, entry))


def _asked_for(domain: Domain, entry: Entry) -> list[Triple]:
    """The one fact that links a name in the question to the answer, or else what they state."""
    from wenqu.graph.answering.answer import link
    from wenqu.graph.answering.typed import Typed
    from wenqu.graph.asking.extraction import from_pair

    pack = Pack(domain.language)
    named = link(Typed(entry.question, pack), DomainGraph(domain)).values()
    facts = {
        fact.relation: fact
        for entities in named
        for entity in entities
        for fact in entity.facts
        if len(fact.object) > 1
        and holds(entry.answer, fact.object, pack)
        and not holds(entry.question, fact.object, pack)
    }
    if len(facts) == 1:
        return list(facts.values())
    return [found.triple for found in from_pair(entry.question, entry.answer, pack)][:1]
