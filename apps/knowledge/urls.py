from django.urls import path

from apps.knowledge.views import conceptnet, facts

urlpatterns = [
    path("d/<str:slug>/facts/", facts.index, name="facts"),
    path("d/<str:slug>/facts/ignore/", facts.ignore, name="fact-ignore"),
    path("d/<str:slug>/facts/<int:pk>/delete/", facts.remove, name="fact-delete"),
    path("conceptnet/", conceptnet.index, name="conceptnet"),
    path("conceptnet/cancel/", conceptnet.cancel, name="conceptnet-cancel"),
    path("conceptnet/credit/", conceptnet.credit, name="conceptnet-credit"),
]
