from django.urls import include, path

from apps.insights.views import (
    caution,
    checks,
    conflicts,
    conversation,
    dashboard,
    exchange,
    log,
    progress,
    terms,
)
from apps.insights.views.scopes import in_domain, in_site

pages = [
    path("logs/", in_domain(log.log), name="log"),
    path("logs/log.<slug:suffix>", in_domain(log.export), name="log-export"),
    path("logs/dashboard/", in_domain(dashboard.show), name="dashboard"),
    path("logs/retention/", log.retention, name="retention"),
    path("logs/<uuid:pk>/", exchange.detail, name="exchange"),
    path("logs/<uuid:pk>/keep/", exchange.keep, name="exchange-keep"),
    path("conversation/new/", conversation.new, name="conversation-new"),
    path("conversation/erase/", conversation.erase, name="conversation-erase"),
    path("checks/", checks.checks, name="checks"),
    path("checks/run/", checks.run, name="checks-run"),
    path("checks/import/", checks.import_sheet, name="checks-import"),
    path("checks/checks.<slug:suffix>", checks.export, name="checks-export"),
    path("checks/<int:pk>/", checks.edit, name="check"),
    path("checks/<int:pk>/delete/", checks.delete, name="check-delete"),
    path("checks/progress/<int:pk>/", progress.progress, name="check-progress"),
    path("checks/caution/", caution.caution, name="caution"),
    path("checks/conflicts/", conflicts.report, name="conflicts"),
    path("checks/conflicts/<int:pk>/", conflicts.dismiss, name="conflict-dismiss"),
    path("checks/dates/", terms.terms, name="terms"),
    path("checks/dates/<int:pk>/", terms.term, name="term"),
]
urlpatterns = [
    path("d/<str:slug>/", include(pages)),
    path("logs/", in_site(log.log), name="site-log"),
    path("logs/log.<slug:suffix>", in_site(log.export), name="site-log-export"),
    path("logs/dashboard/", in_site(dashboard.show), name="site-dashboard"),
]
