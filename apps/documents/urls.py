from django.urls import path

from apps.documents.views import editing, reading

urlpatterns = [
    path("", reading.index, name="documents"),
    path("upload/", editing.add, name="upload"),
    path("passages.<slug:suffix>", editing.export, name="export"),
    path("passages/<int:pk>/", reading.passage, name="passage"),
    path("<int:pk>/", reading.detail, name="document"),
    path("<int:pk>/original/", reading.original, name="document-original"),
    path("<int:pk>/replace/", editing.replace, name="document-replace"),
    path("<int:pk>/supersede/", editing.set_successor, name="document-supersede"),
    path("<int:pk>/delete/", editing.remove, name="document-delete"),
]
