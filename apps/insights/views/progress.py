from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe
from django_htmx.http import HttpResponseClientRefresh

from apps.domains.access import for_editors
from apps.domains.models import Domain


@for_editors
@require_safe
def progress(request: HttpRequest, domain: Domain, pk: int) -> HttpResponse:
    """The page that shows a job reloads when it ends."""
    if job := domain.jobs.active().filter(pk=pk).first():
        return render(request, "insights/progress.html", {"domain": domain, "job": job})
    return HttpResponseClientRefresh()
