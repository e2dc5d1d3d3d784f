from django.urls import include, path
from django.views.i18n import set_language
from drf_spectacular.views import SpectacularJSONAPIView

from apps.chat.api import AskView, RatingView
from qgsite import views

domain_pages = [
    path("", include("apps.chat.urls")),
    path("documents/", include("apps.documents.urls")),
    path("jobs/", include("apps.jobs.urls")),
]
api = [
    path("schema", SpectacularJSONAPIView.as_view(), name="api-schema"),
    path("docs", views.api_docs, name="api-docs"),
    path("domains/<str:slug>/ask", AskView.as_view(), name="api-ask"),
    path(
        "domains/<str:slug>/exchanges/<uuid:exchange_id>/rating",
        RatingView.as_view(),
        name="api-rating",
    ),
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
    path("d/<str:slug>/", include(domain_pages)),
    path("api/v1/", include(api)),
    path("healthz", views.health, name="health"),
    path("language", set_language, name="set-language"),
]
