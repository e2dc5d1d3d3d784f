from django.urls import path

from apps.domains import views

urlpatterns = [
    path("", views.home, name="home"),
    path("new/", views.create, name="domain-create"),
    path("d/<str:slug>/settings/", views.configure, name="domain-settings"),
    path("d/<str:slug>/delete/", views.delete, name="domain-delete"),
    path("d/<str:slug>/members/", views.members, name="members"),
    path("d/<str:slug>/members/<int:pk>/remove/", views.remove_member, name="member-remove"),
]
