from typing import Any

from django.urls import path
from rest_framework.routers import SimpleRouter

from apps.insights.api.checks import CheckViews, TrialViews
from apps.insights.api.conflicts import ConflictViews
from apps.insights.api.dashboard import DashboardViews
from apps.insights.api.log import ErasureViews, LogViews
from apps.insights.api.policy import CautionViews, RetentionViews, TermViews

router = SimpleRouter(trailing_slash=False)
router.register("logs", LogViews, "api-log")
router.register("checks", CheckViews, "api-check")
router.register("check-runs", TrialViews, "api-check-run")
router.register("conflicts", ConflictViews, "api-conflict")
ONE: dict[str, Any] = {"get": "retrieve", "put": "update"}

urlpatterns = [
    *router.urls,
    path("conversations/erase", ErasureViews.as_view({"post": "erase"}), name="api-erase"),
    path("dashboard", DashboardViews.as_view({"get": "retrieve"}), name="api-dashboard"),
    path("caution", CautionViews.as_view(ONE), name="api-caution"),
    path("retention", RetentionViews.as_view(ONE), name="api-retention"),
    path("documents/<int:pk>/dates", TermViews.as_view(ONE), name="api-term"),
]
