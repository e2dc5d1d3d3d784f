from uuid import UUID

from django.contrib import messages
from django.core.exceptions import BadRequest, ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST

from apps.chat.actions.ask import ask, new_conversation
from apps.chat.actions.rate import rate
from apps.chat.models import Exchange
from apps.chat.throttle import is_throttled
from apps.domains.access import for_readers
from apps.domains.models import Domain


@for_readers
@require_http_methods(["GET", "HEAD", "POST"])
def chat(request: HttpRequest, domain: Domain) -> HttpResponse:
    """Without scripts the form posts here too, and gets the whole page with its answer."""
    context, status = _exchange(request, domain) if request.method == "POST" else ({}, 200)
    context |= {"domain": domain, "has_documents": domain.documents.exists}
    is_fragment = request.method == "POST" and "HX-Request" in request.headers
    template = "chat/reply.html" if is_fragment else "chat/page.html"
    return render(request, template, context, status=status)


def _exchange(request: HttpRequest, domain: Domain) -> tuple[dict[str, object], int]:
    if is_throttled(request):
        return {"problem": _("That is a lot of questions at once. Please wait a moment.")}, 429
    conversation = request.session.setdefault("conversation", new_conversation())
    question = request.POST.get("question", "")
    try:
        turn = ask(domain, question, Exchange.Channel.PAGE, conversation, request.user)
    except ValidationError as error:
        return {"problem": error.messages[0]}, 400
    return {"turn": turn}, 200


@for_readers
@require_POST
def rating(request: HttpRequest, domain: Domain, exchange_id: UUID) -> HttpResponse:
    given = request.POST.get("rating")
    if given not in Exchange.Rating.values:
        raise BadRequest
    rate(domain, exchange_id, request.session.get("conversation", ""), Exchange.Rating(given))
    if "HX-Request" not in request.headers:
        messages.success(request, _("Thank you for telling us."))
        return redirect(domain)
    context = {"domain": domain, "exchange_id": exchange_id, "rating": given}
    return render(request, "chat/rating.html", context)
