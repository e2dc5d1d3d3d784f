from django.urls import path

from apps.jobs import views

urlpatterns = [
    path("", views.board, name="jobs"),
    path("clear/", views.clear, name="jobs-clear"),
    path("<int:pk>/cancel/", views.cancel, name="job-cancel"),
    path("<int:pk>/retry/", views.retry, name="job-retry"),
]
