import logging

from django.core.exceptions import ValidationError
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_POST, require_safe

from apps.bank.actions.edit import Change, Conflict
from apps.bank.actions.resolve import answer_topic, attach_topic, dismiss_topic
from apps.bank.actions.sort_inbox import sort_inbox
from apps.bank.inbox import groups_of, open_topics, unsorted
from apps.bank.models import Entry, Topic
from apps.bank.serving import bank_index
from apps.bank.views.parameters import number
from apps.bank.wording import storable
from apps.domains.access import for_reviewers
from apps.domains.models import Domain
from wenqu.runtime.cache import ModelUnavailable

logger = logging.getLogger(__name__)

A_PAGE = 30
CANDIDATES = 5


@for_reviewers
@require_safe
def inbox(request: HttpRequest, domain: Domain) -> HttpResponse:
    """The page reloads its list until everything is sorted."""
    try:
        sort_inbox(domain)
        waiting = unsorted(domain).count()
    except ModelUnavailable as error:
        logger.error("Cannot sort the inbox of %s: %s", domain.slug, error)
        waiting = None
    page = Paginator(open_topics(domain), A_PAGE).get_page(request.GET.get("page"))
    context = {"page": page, "groups": groups_of(domain, list(page)), "waiting": waiting}
    return render(request, "bank/inbox.html", context | {"domain": domain})


@for_reviewers
@require_safe
def candidates(request: HttpRequest, domain: Domain, pk: int) -> HttpResponse:
    """Published entries to attach a group to: those nearest to it, or to the words typed."""
    topic = get_object_or_404(domain.topics, pk=pk)
    words, published = storable(request.GET.get("q", ""))[:300], domain.entries.published()
    entries = list(published.containing(words, domain.language)[:CANDIDATES]) if words else []
    if not entries:
        ids = [hit.id for hit in bank_index(domain).search(words or topic.question, CANDIDATES)]
        entries = sorted(published.filter(pk__in=ids), key=lambda entry: ids.index(entry.pk))
    return render(request, "bank/candidates.html", {"entries": entries})


@for_reviewers
@require_POST
def resolve(request: HttpRequest, domain: Domain, pk: int) -> HttpResponse:
    topic = get_object_or_404(domain.topics, pk=pk)
    try:
        entry = _resolve(request, topic)
    except (ValidationError, Conflict) as error:
        problem = error.messages[0] if isinstance(error, ValidationError) else str(error)
        (group,) = groups_of(domain, [topic])
        context = {"domain": domain, "group": group, "problem": problem, "typed": request.POST}
        context["kept"] = request.POST.getlist("similar")
        return render(request, "bank/group.html", context)
    return render(request, "bank/resolved.html", {"topic": topic, "entry": entry})


def _resolve(request: HttpRequest, topic: Topic) -> Entry | None:
    given, wordings = request.POST, request.POST.getlist("similar")
    if "dismiss" in given:
        dismiss_topic(topic)
        return None
    answer = given.get("answer", "")
    if target := given.get("attach") or given.get("correct"):
        pk, _, seen = target.partition(":")
        change = Change(answer=None if "attach" in given else answer, similar=wordings)
        return attach_topic(topic, number(pk), number(seen), change, request.user)
    return answer_topic(topic, Change(given.get("question", ""), answer, wordings), request.user)
