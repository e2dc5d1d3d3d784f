from django.urls import path

from apps.chat import views

urlpatterns = [
    path("", views.chat, name="chat"),
    path("exchanges/<uuid:exchange_id>/rating/", views.rating, name="rating"),
]
