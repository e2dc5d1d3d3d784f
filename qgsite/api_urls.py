"""The REST API, under /api/v1/."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import include, path
from django.views.decorators.http import require_safe
from drf_spectacular.views import SpectacularJSONAPIView
from rest_framework.routers import SimpleRouter

from apps.bank.api.entries import EntryViews
from apps.bank.api.faq import FaqViews
from apps.bank.api.inbox import InboxViews
from apps.channels.api import ChannelViews
from apps.chat.api import AskView, RatingView, SearchView
from apps.documents.api import DocumentViews
from apps.documents.passage_api import PassageViews
from apps.domains.api import MemberViews, SiteDomainViews
from apps.graph.api.asking import QueryViews, TemplateViews
from apps.graph.api.entities import AliasViews, EntityViews
from apps.graph.api.proposals import ProposalViews
from apps.graph.api.triples import TripleViews
from apps.insights.api.checks import CheckViews, TrialViews
from apps.insights.api.conflicts import ConflictViews
from apps.insights.api.dashboard import DashboardViews
from apps.insights.api.log import ErasureViews, LogViews
from apps.insights.api.policy import CautionViews, RetentionViews, TermViews
from apps.jobs.api import JobViews
from apps.knowledge.api import ConceptNetViews, FactViews

MANY: dict[str, Any] = {"get": "list", "post": "create"}
ONE: dict[str, Any] = {"get": "retrieve", "patch": "partial_update"}
WHOLE: dict[str, Any] = {"get": "retrieve", "put": "update"}


@require_safe
def docs(request: HttpRequest) -> HttpResponse:
    return render(request, "api_docs.html")


router = SimpleRouter(trailing_slash=False)
router.register("members", MemberViews, "api-member")
router.register("documents", DocumentViews, "api-document")
router.register("jobs", JobViews, "api-job")
router.register("entries", EntryViews, "api-entry")
router.register("passages", PassageViews, "api-passage")
router.register("faq", FaqViews, "api-faq")
router.register("inbox", InboxViews, "api-inbox")
router.register("facts", FactViews, "api-fact")
router.register("graph/triples", TripleViews, "api-triple")
router.register("graph/entities", EntityViews, "api-entity")
router.register("graph/aliases", AliasViews, "api-alias")
router.register("graph/proposals", ProposalViews, "api-proposal")
router.register("graph/templates", TemplateViews, "api-template")
router.register("graph/query", QueryViews, "api-query")
router.register("logs", LogViews, "api-log")
router.register("checks", CheckViews, "api-check")
router.register("check-runs", TrialViews, "api-check-run")
router.register("conflicts", ConflictViews, "api-conflict")

domain = [
    path("ask", AskView.as_view(), name="api-ask"),
    path("search", SearchView.as_view(), name="api-search"),
    path("exchanges/<uuid:exchange_id>/rating", RatingView.as_view(), name="api-rating"),
    path("export", SiteDomainViews.as_view({"get": "export"}), name="api-export"),
    path("channels", ChannelViews.as_view(ONE), name="api-channels"),
    path("conversations/erase", ErasureViews.as_view({"post": "erase"}), name="api-erase"),
    path("dashboard", DashboardViews.as_view({"get": "retrieve"}), name="api-dashboard"),
    path("caution", CautionViews.as_view(WHOLE), name="api-caution"),
    path("retention", RetentionViews.as_view(WHOLE), name="api-retention"),
    path("documents/<int:pk>/dates", TermViews.as_view(WHOLE), name="api-term"),
    *router.urls,
]
urlpatterns = [
    path("schema", SpectacularJSONAPIView.as_view(), name="api-schema"),
    path("docs", docs, name="api-docs"),
    path("domains", SiteDomainViews.as_view(MANY), name="api-domain-list"),
    path(
        "domains/<str:slug>",
        SiteDomainViews.as_view(ONE | {"delete": "destroy"}),
        name="api-domain-detail",
    ),
    path("domains/<str:slug>/", include(domain)),
    path("conceptnet", ConceptNetViews.as_view(MANY | {"get": "retrieve"}), name="api-conceptnet"),
    path(
        "conceptnet/cancel",
        ConceptNetViews.as_view({"post": "cancel"}),
        name="api-conceptnet-cancel",
    ),
]
