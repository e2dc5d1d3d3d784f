from typing import Any

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from apps.documents.indexing import open_library
from apps.domains.models import Domain
from apps.knowledge.serving import open_knowledge
from wenqu.answering.library import Source
from wenqu.answering.question import MAX_QUESTION_LENGTH, BadQuestion, check_question
from wenqu.answering.reply import Citation
from wenqu.packs import Pack

MOST_PASSAGES = 20


def search_passages(domain: Domain, text: str, limit: int) -> list[Source]:
    """Best first, found as for an answer but not read. Nothing is logged."""
    from wenqu.answering.finding import search
    from wenqu.answering.scope import scope_of

    try:
        words = check_question(text)
    except BadQuestion as error:
        message = _("Give some words to search for, in at most %(limit)s characters.")
        raise ValidationError(message, error.code, {"limit": MAX_QUESTION_LENGTH}) from error
    library, pack = open_library(domain), Pack(domain.language)
    scope = scope_of(words, library.documents, pack)
    found, _links = search(scope, library, pack, open_knowledge(domain))
    return [source for _hit, source in found[:limit]]


def as_found(source: Source) -> dict[str, Any]:
    return Citation(source).as_json() | {"id": source.id, "superseded": source.document.superseded}
