from django.urls import path

from apps.domains.views import domain, invitations, members

urlpatterns = [
    path("", domain.home, name="home"),
    path("new/", domain.create, name="domain-create"),
    path("d/<str:slug>/settings/", domain.configure, name="domain-settings"),
    path("d/<str:slug>/delete/", domain.delete, name="domain-delete"),
    path("d/<str:slug>/members/", members.members, name="members"),
    path("d/<str:slug>/members/<int:pk>/remove/", members.remove, name="member-remove"),
    path("invitations/", invitations.invitations, name="invitations"),
    path("invitations/<int:pk>/withdraw/", invitations.withdraw, name="invitation-withdraw"),
    path("join/<str:token>/", invitations.join, name="invitation"),
]
