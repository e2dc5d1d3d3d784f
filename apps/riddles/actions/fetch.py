"""A language's solver is fetched by the worker, once someone plays or solves in that language."""

from datetime import timedelta

from django.db import transaction
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from apps.jobs.actions import enqueue
from apps.jobs.locks import site_lock
from apps.jobs.models import Job
from apps.jobs.preparing import needing_models
from apps.jobs.running import Run
from wenqu.packs import Pack
from wenqu.riddles import load_solver
from wenqu.runtime.cache import ModelUnavailable, is_prepared, prepared

# After a download has ended without a model, the next is not tried for this long.
PAUSE = timedelta(minutes=10)
READY = gettext_noop("The riddle solver is ready.")


class StillFetching(ModelUnavailable):
    """The worker is getting the model; asking again later will do."""


def is_ready(pack: Pack) -> bool:
    return all(map(is_prepared, load_solver(pack.language).specs))


def require_models(pack: Pack) -> None:
    """For a request, which must not wait for a download. Raises `ModelUnavailable`."""
    if is_ready(pack):
        return
    jobs = Job.objects.filter(kind=Job.Kind.RIDDLES, options__solver=pack.language)
    recent = Q(state__in=Job.ACTIVE) | Q(touched_at__gt=timezone.now() - PAUSE)
    with site_lock("riddle-solver"), transaction.atomic():
        if not (job := jobs.filter(recent).order_by("pk").last()):
            label, options = _("Fetching the riddle solver"), {"solver": pack.language}
            job = Job.objects.create(kind=Job.Kind.RIDDLES, label=label, options=options)
            enqueue(job)
    if job.is_active:
        raise StillFetching
    if not is_ready(pack):
        raise ModelUnavailable(job.message)


def fetch_models(run: Run, language: str) -> None:
    specs = load_solver(language).specs
    with needing_models():
        for done, spec in enumerate(specs):
            run.report(done, len(specs))
            prepared(spec)
    run.finish(READY)
