from django.urls import path

from apps.documents.views import correcting, editing, reading

urlpatterns = [
    path("", reading.index, name="documents"),
    path("upload/", editing.add, name="upload"),
    path("fetch/", editing.fetch, name="document-fetch"),
    path("passages.<slug:suffix>", editing.export, name="export"),
    path("passages/<int:pk>/", reading.passage, name="passage"),
    path("passages/<int:pk>/figures/<int:index>.webp", reading.figure, name="passage-figure"),
    path("passages/<int:pk>/check/", correcting.check, name="passage-check"),
    path("passages/<int:pk>/original.webp", correcting.original, name="passage-original"),
    path("passages/<int:pk>/correct/", correcting.correct, name="passage-correct"),
    path("<int:pk>/", reading.detail, name="document"),
    path("<int:pk>/original/", reading.original, name="document-original"),
    path("<int:pk>/replace/", editing.replace, name="document-replace"),
    path("<int:pk>/supersede/", editing.set_successor, name="document-supersede"),
    path("<int:pk>/delete/", editing.remove, name="document-delete"),
]
