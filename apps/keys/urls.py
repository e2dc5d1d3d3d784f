from django.urls import path

from apps.keys import views

urlpatterns = [
    path("d/<str:slug>/keys/", views.keys, name="api-keys"),
    path("d/<str:slug>/keys/<int:pk>/revoke/", views.revoke, name="api-key-revoke"),
]
