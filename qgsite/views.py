import logging
from functools import cache

from django.db import Error
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from apps.domains.models import Domain
from wenqu.packs import Pack, languages
from wenqu.runtime.cache import ModelUnavailable, model_spec

logger = logging.getLogger(__name__)

# The writer is left to the worker.
ANSWERING_MODELS = ("encoder", "scorer")


@never_cache
@require_safe
def health(request: HttpRequest) -> HttpResponse:
    try:
        Domain.objects.exists()
        _load_models()
    except (Error, ModelUnavailable, OSError) as error:
        logger.error("Not ready: %s", error)
        return HttpResponse("unavailable\n", "text/plain", status=503)
    return HttpResponse("ok\n", "text/plain")


@cache
def _load_models() -> None:
    """So that the first asker does not wait for them."""
    from wenqu.answering.bot import load_bot
    from wenqu.runtime.model import load_model

    for pack in map(Pack, languages()):
        load_bot(pack.language)
        for role in ANSWERING_MODELS:
            load_model(model_spec(pack, role))


@require_safe
def api_docs(request: HttpRequest) -> HttpResponse:
    return render(request, "api_docs.html")
