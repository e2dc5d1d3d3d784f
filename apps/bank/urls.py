from django.urls import include, path

from apps.bank.views import entry, imports, inbox, public, review, transfer

pages = [
    path("faq/", public.faq, name="faq"),
    path("faq/suggest/", public.suggest, name="suggest"),
    path("bank/", review.screen, name="bank"),
    path("bank/move/", review.move, name="bank-move"),
    path("bank/move-matching/", review.move_matching, name="bank-move-matching"),
    path("bank/generate/", transfer.generate, name="bank-generate"),
    path("bank/import/", transfer.import_sheet, name="bank-import"),
    path("bank/entries.<slug:suffix>", transfer.export, name="bank-export"),
    path("bank/new/", entry.add, name="entry-add"),
    path("bank/<int:pk>/", entry.detail, name="entry"),
    path("bank/<int:pk>/row/", review.edit_row, name="entry-row"),
    path("bank/<int:pk>/undo/", entry.undo, name="entry-undo"),
    path("imports/<int:pk>/columns/", imports.columns, name="import-columns"),
    path("imports/<int:pk>/left-out/", imports.report, name="import-report"),
    path("imports/<int:pk>/left-out.<slug:suffix>", imports.report_file, name="import-report-file"),
    path("inbox/", inbox.inbox, name="inbox"),
    path("inbox/<int:pk>/", inbox.resolve, name="topic-resolve"),
    path("inbox/<int:pk>/candidates/", inbox.candidates, name="topic-candidates"),
]
urlpatterns = [path("d/<str:slug>/", include(pages))]
