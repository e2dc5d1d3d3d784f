from django.urls import include, path
from django.views.i18n import set_language

from qgsite import api_errors

domain_pages = [
    path("", include("apps.chat.urls")),
    path("documents/", include("apps.documents.urls")),
    path("jobs/", include("apps.jobs.urls")),
]
urlpatterns = [
    path("", include("apps.domains.urls")),
    path("", include("apps.bank.urls")),
    path("", include("apps.graph.urls")),
    path("", include("apps.knowledge.urls")),
    path("", include("apps.riddles.urls")),
    path("", include("apps.insights.urls")),
    path("", include("apps.channels.urls")),
    path("", include("apps.accounts.urls")),
    path("", include("apps.audit.urls")),
    path("", include("apps.keys.urls")),
    path("d/<str:slug>/", include(domain_pages)),
    path("api/v1/", include("qgsite.api_urls")),
    path("", include("qgsite.monitoring.urls")),
    path("language", set_language, name="set-language"),
]
handler404 = api_errors.not_found
handler500 = api_errors.server_error
