"""WeChat and most programs name no language, so a reply's labels follow the asker's."""

from contextlib import AbstractContextManager

from django.conf import settings
from django.utils import translation

from apps.domains.models import Domain
from wenqu.answering.question import MAX_QUESTION_LENGTH
from wenqu.packs import Pack


def speaking_to(domain: Domain, question: str = "") -> AbstractContextManager[None]:
    """Chinese is the site's default, so it needs no switch."""
    from wenqu.across.answer import asker_of

    pack = Pack(domain.language)
    language = (asker_of(question[:MAX_QUESTION_LENGTH], pack) or pack).language
    is_offered = language in dict(settings.LANGUAGES)
    return translation.override(language if is_offered else translation.get_language())
