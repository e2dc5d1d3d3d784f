from django.urls import include, path

from apps.channels.views import openai, page, wechat, widget

domain = [
    path("channels/", page.channels, name="channels"),
    path("widget.js", widget.script, name="widget-script"),
    path("widget.css", widget.style, name="widget-style"),
    # These mirror the chat page's addresses: see frame.js.
    path("widget/", widget.frame, name="widget"),
    path("widget/exchanges/<uuid:exchange_id>/rating/", widget.rating, name="widget-rating"),
    path("widget/erase/", widget.erase, name="widget-erase"),
    path("wechat", wechat.webhook, name="wechat"),
]
urlpatterns = [
    path("d/<str:slug>/", include(domain)),
    path("v1/models", openai.ModelsView.as_view(), name="openai-models"),
    path("v1/models/<str:model>", openai.ModelView.as_view(), name="openai-model"),
    path("v1/chat/completions", openai.ChatView.as_view(), name="openai-chat"),
]
