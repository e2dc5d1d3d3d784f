from django.urls import include, path

from apps.graph.views import browsing, candidates, editing, query, templates, transfer

pages = [
    path("", browsing.index, name="graph"),
    path("entity/", browsing.entity, name="entity"),
    path("entity/merge/", editing.merge, name="entity-merge"),
    path("aliases/", editing.add_alias, name="alias-add"),
    path("aliases/<int:pk>/delete/", editing.remove_alias, name="alias-delete"),
    path("triples/new/", editing.write, name="triple-add"),
    path("triples/<int:pk>/", editing.write, name="triple"),
    path("triples/<int:pk>/delete/", editing.remove, name="triple-delete"),
    path("triples.<slug:suffix>", transfer.export, name="graph-export"),
    path("sources/", transfer.sources, name="graph-sources"),
    path("sources/import/", transfer.import_files, name="graph-import"),
    path("sources/delete/", transfer.remove_source, name="graph-source-delete"),
    path("proposed/", candidates.review, name="graph-candidates"),
    path("proposed/find/", candidates.find, name="graph-extract"),
    path("proposed/decide/", candidates.decide, name="graph-decide"),
    path("templates/", templates.index, name="graph-templates"),
    path("templates/learn/", templates.learn, name="graph-learn"),
    path("templates/relation/", templates.detail, name="graph-template"),
    path("templates/relation/written/", templates.written, name="graph-written"),
    path("query/", query.query, name="graph-query"),
]
urlpatterns = [path("d/<str:slug>/graph/", include(pages))]
