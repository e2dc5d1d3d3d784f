from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from apps.channels.actions import configure
from apps.channels.forms import WeChatForm, WidgetForm
from apps.channels.models import Presence
from apps.domains.access import for_editors
from apps.domains.models import Domain


@for_editors
@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def channels(request: HttpRequest, domain: Domain) -> HttpResponse:
    sent = request.POST.get("form")
    forms = {
        name: form(request.POST if sent == name else None, instance=Presence.of(domain))
        for name, form in (("widget", WidgetForm), ("wechat", WeChatForm))
    }
    if sent in forms and forms[sent].is_valid():
        configure(domain, forms[sent].cleaned_data)
        messages.success(request, _("Saved."))
        return redirect("channels", domain.slug)
    paths = {
        "script": reverse("widget-script", args=[domain.slug]),
        "wechat": reverse("wechat", args=[domain.slug]),
        "openai": reverse("openai-models").removesuffix("/models"),
    }
    addresses = {name: request.build_absolute_uri(path) for name, path in paths.items()}
    context = {"domain": domain, "forms": forms, "addresses": addresses}
    return render(request, "channels/page.html", context)
