from django.urls import include, path

from apps.riddles.api import SolveView
from apps.riddles.views import editing, lobby, playing, stump, transfer

pages = [
    path("", lobby.lobby, name="riddles"),
    path("start/", lobby.start, name="riddles-start"),
    path("board/", lobby.board, name="riddles-board"),
    path("board/nickname/", lobby.nickname, name="riddles-nickname"),
    path("board/<uuid:player_id>/strike/", lobby.strike, name="riddles-strike"),
    path("stump/", stump.stump, name="riddles-stump"),
    path("rounds/<uuid:round_id>/", playing.resume, name="riddles-round"),
    path("rounds/<uuid:round_id>/<int:number>/", playing.turn, name="riddles-turn"),
    path("rounds/<uuid:round_id>/<int:number>/machine/", playing.machine, name="riddles-machine"),
    path("manage/", editing.index, name="riddles-manage"),
    path("manage/add/", editing.edit, name="riddle-add"),
    path("manage/<int:pk>/", editing.edit, name="riddle-edit"),
    path("manage/decide/", editing.review, name="riddles-decide"),
    path("manage/import/", transfer.import_sheet, name="riddles-import"),
    path("manage/export.<str:suffix>", transfer.export, name="riddles-export"),
    path("manage/slips/", transfer.slips, name="riddles-slips"),
]
urlpatterns = [
    path("riddles/", include(pages)),
    path("riddles/daily/", lobby.daily, name="riddles-daily"),
    path("d/<str:slug>/riddles/", include(pages)),
    path("d/<str:slug>/riddles/manage/generate/", transfer.generate, name="riddles-generate"),
    path("api/v1/riddles/solve", SolveView.as_view(), name="api-solve-riddle"),
]
