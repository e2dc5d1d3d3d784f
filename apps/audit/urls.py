from django.urls import path

from apps.audit import views

urlpatterns = [
    path("audit/", views.trail, name="audit"),
    path("audit/events.<slug:suffix>", views.export, name="audit-export"),
]
