from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_POST

from apps.domains.access import for_editors
from apps.domains.models import Domain
from apps.insights.actions.find_conflicts import MOST_REPORTED
from apps.insights.actions.start import start
from apps.insights.models import Scan
from apps.insights.stamps import content_stamps
from apps.jobs.models import Job

A_PAGE = 20


@for_editors
@require_http_methods(["GET", "HEAD", "POST"])
def report(request: HttpRequest, domain: Domain) -> HttpResponse:
    if request.method == "POST":
        start(domain, Job.Kind.CONFLICTS, request.user)
        return redirect("conflicts", domain.slug)
    scan, dismissed = Scan.objects.filter(domain=domain).first(), "dismissed" in request.GET
    conflicts = domain.conflicts.standing().filter(is_dismissed=dismissed)
    context = {
        "domain": domain,
        "scan": scan,
        "dismissed": dismissed,
        "limit": MOST_REPORTED,
        "is_old": scan and scan.stamps != content_stamps(domain),
        "page": Paginator(conflicts, A_PAGE).get_page(request.GET.get("page")),
        "job": domain.jobs.filter(kind=Job.Kind.CONFLICTS).last(),
    }
    return render(request, "insights/conflicts.html", context)


@for_editors
@require_POST
def dismiss(request: HttpRequest, domain: Domain, pk: int) -> HttpResponse:
    conflict = get_object_or_404(domain.conflicts, pk=pk)
    domain.conflicts.filter(pk=conflict.pk).update(is_dismissed="restore" not in request.POST)
    return redirect(reverse("conflicts", args=[domain.slug], query=request.GET))
