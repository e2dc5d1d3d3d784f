"""Asking the checks. It goes the way of a real question, but logs nothing."""

from collections.abc import Iterator, Sequence

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext_noop

from apps.chat.actions.ask import reply_to
from apps.domains.models import Domain
from apps.insights.caution import levels_of
from apps.insights.log import places_cited
from apps.insights.models import Check, Result, Trial, Verdict
from apps.insights.stamps import stamps_of
from apps.insights.trials import finished, history, is_up_to_date
from apps.jobs.running import Failure, Run
from wenqu.answering.reply import Outcome, Reply
from wenqu.checking.judging import is_right
from wenqu.packs import Pack

KEPT_TRIALS = 30
DONE = gettext_noop("Right: %(right)s of %(total)s. Better: %(better)s; worse: %(worse)s.")
UNAVAILABLE = gettext_noop("The bot cannot answer just now, so the run was stopped.")


def run_checks(run: Run) -> None:
    domain = Domain.objects.get(jobs=run.job_id)
    trial, levels = _trial_for(domain), levels_of(domain)
    waiting = list(domain.checks.exclude(results__trial=trial).order_by("pk"))
    for done, check in enumerate(waiting):
        run.report(done, len(waiting))
        result = _result(trial, check, levels)
        with transaction.atomic():
            domain.lock()
            run.update()
            if domain.checks.filter(pk=check.pk, updated_at=check.updated_at).exists():
                result.save()
    with transaction.atomic():
        domain.trials.filter(pk=trial.pk).update(finished_at=timezone.now())
        domain.trials.exclude(
            pk__in=list(finished(domain).values_list("pk", flat=True)[:KEPT_TRIALS])
        ).delete()
        run.finish(DONE, **history(domain).values("right", "total", "better", "worse")[0])


def _trial_for(domain: Domain) -> Trial:
    """If only the checks have changed, or a run was cut short, its results still stand."""
    stamps, latest = stamps_of(domain), domain.trials.order_by("pk").last()
    is_whole = latest and latest.finished_at and is_up_to_date(domain, stamps)
    if latest and latest.stamps == stamps and not is_whole:
        return latest
    before = finished(domain).first()
    causes = [name for name in stamps if before and before.stamps.get(name) != stamps[name]]
    least = float(stamps["caution"])
    return domain.trials.create(stamps=stamps, causes=causes, least_confidence=least)


def _result(trial: Trial, check: Check, levels: Sequence[float]) -> Result:
    pack = Pack(trial.domain.language)
    replies = dict(
        _replies(trial.domain, check.question, sorted({*levels, trial.least_confidence}))
    )
    verdicts = {level: _verdict(check, reply, pack) for level, reply in replies.items()}
    reply = replies[trial.least_confidence]
    result = Result(
        trial=trial,
        asked=check,
        verdict=verdicts[trial.least_confidence],
        answer=reply.answer,
        source="; ".join(places_cited(reply.as_json())),
        confidence=reply.confidence,
        levels=[[level, replies[level].answered, verdicts[level]] for level in replies],
    )
    earlier = check.results.filter(trial__lt=trial, trial__finished_at__isnull=False)
    if (former := earlier.order_by("trial").last()) and former.verdict != result.verdict:
        rose = Verdict.values.index(result.verdict) > Verdict.values.index(former.verdict)
        result.change = Result.Change.BETTER if rose else Result.Change.WORSE
        result.former_answer = former.answer
    return result


def _replies(
    domain: Domain, question: str, levels: Sequence[float]
) -> Iterator[tuple[float, Reply]]:
    """A reply stands up to its own confidence. Past that the bot may find another, so ask again."""
    reply, is_settled = None, False
    for level in levels:
        if reply is None or not (is_settled or reply.confidence >= level):
            reply = reply_to(domain, question, "", level)
            if reply.outcome is Outcome.UNAVAILABLE:
                raise Failure(UNAVAILABLE)
            # Declined, or given whatever the caution, as the bank's answers are.
            is_settled = not reply.answered or reply.confidence < level
        yield level, reply


def _verdict(check: Check, reply: Reply, pack: Pack) -> Verdict:
    if not reply.answered:
        return Verdict.MISSED if check.expected else Verdict.RIGHT
    return Verdict.RIGHT if is_right(reply, check.expected, pack) else Verdict.WRONG
