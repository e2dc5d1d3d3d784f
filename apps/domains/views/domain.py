from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from apps.accounts.guards import refuse
from apps.domains.access import for_admins
from apps.domains.actions import create_domain, delete_domain
from apps.domains.forms import DomainForm, NewDomainForm, language_choices
from apps.domains.models import Domain


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    context = {
        "domains": Domain.objects.visible_to(request.user),
        "editable": set(Domain.objects.editable_by(request.user)),
    }
    return render(request, "domains/home.html", context)


def create(request: HttpRequest) -> HttpResponseBase:
    user = request.user
    if not user.is_superuser and not Domain.objects.editable_by(user).exists():
        return refuse(request)
    form = NewDomainForm(request.POST or None, sees_every_domain=user.is_superuser)
    if form.is_valid():
        return redirect("documents", create_domain(form.instance, user).slug)
    return render(request, "domains/create.html", {"form": form})


@for_admins
def configure(request: HttpRequest, domain: Domain) -> HttpResponse:
    # A copy, so that a rejected name does not appear in the page's header.
    form = DomainForm(request.POST or None, instance=Domain.objects.get(pk=domain.pk))
    if form.is_valid():
        form.save()
        messages.success(request, _("Saved."))
        return redirect("domain-settings", domain.slug)
    language = dict(language_choices()).get(domain.language)
    context = {"domain": domain, "form": form, "language_name": language}
    return render(request, "domains/settings.html", context)


@for_admins
@require_POST
def delete(request: HttpRequest, domain: Domain) -> HttpResponse:
    delete_domain(domain)
    messages.success(request, _("“%(name)s” has been deleted.") % {"name": domain.name})
    return redirect("home")
