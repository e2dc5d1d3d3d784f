from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from apps.accounts.guards import for_site_admins
from apps.knowledge.actions.download import cancel_download, downloads, start_download
from apps.knowledge.forms import DownloadForm
from apps.knowledge.models import ConceptNetFact


@for_site_admins
@require_http_methods(["GET", "HEAD", "POST"])
def index(request: HttpRequest) -> HttpResponse:
    job = downloads().first()
    typed = request.POST if request.method == "POST" else None
    form = DownloadForm(typed, initial=job.options if job else None)
    if form.is_valid():
        start_download(form.cleaned_data["url"], request.user)
        return redirect("conceptnet")
    context = {"form": form, "job": job, "count": ConceptNetFact.objects.count()}
    return render(request, "knowledge/conceptnet.html", context)


@for_site_admins
@require_POST
def cancel(request: HttpRequest) -> HttpResponse:
    cancel_download()
    return redirect("conceptnet")


@require_safe
def credit(request: HttpRequest) -> HttpResponse:
    """Open to all, since anyone may be shown a fact."""
    return render(request, "knowledge/credit_page.html")
