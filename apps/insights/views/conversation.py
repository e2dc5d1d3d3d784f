"""What a visitor does with their own conversation."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from apps.domains.access import for_readers
from apps.domains.models import Domain
from apps.insights.actions.forget import erase_conversation

# A session remembers this many earlier conversations, so that they can still be erased.
REMEMBERED = 200


@for_readers
@require_POST
def new(request: HttpRequest, domain: Domain) -> HttpResponse:
    if current := request.session.pop("conversation", None):
        earlier = request.session.get("earlier_conversations", [])
        request.session["earlier_conversations"] = [*earlier, current][-REMEMBERED:]
    return redirect(domain)


@for_readers
@require_POST
def erase(request: HttpRequest, domain: Domain) -> HttpResponse:
    own = [*request.session.get("earlier_conversations", []), request.session.get("conversation")]
    count = sum(erase_conversation(domain, conversation) for conversation in filter(None, own))
    erased = _("Your conversation has been erased. Questions removed: %(count)s.")
    messages.success(request, erased % {"count": count})
    return redirect(domain)
