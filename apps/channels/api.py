from typing import Any

from django.forms import model_to_dict
from drf_spectacular.utils import extend_schema
from rest_framework import serializers as s
from rest_framework.request import Request
from rest_framework.response import Response

from apps.bank.api.base import EditorViews, documented, valid
from apps.channels.actions import configure
from apps.channels.forms import WeChatForm, WidgetForm
from apps.channels.models import Presence


class PresenceSerializer(s.ModelSerializer[Presence]):
    origins = s.ListField(child=s.CharField(), source="allowed_origins", required=False)

    contact_url = s.CharField(required=False, allow_blank=True)

    class Meta:
        model = Presence
        fields = [*WidgetForm.Meta.fields, *WeChatForm.Meta.fields]


@extend_schema(tags=["domains"])
class ChannelViews(EditorViews):
    queryset = Presence.objects.none()

    @documented("getChannels", {200: PresenceSerializer})
    def retrieve(self, request: Request, slug: str) -> Response:
        """The widget's and WeChat's settings."""
        # Saved, so that the Token that was shown is the one that stays.
        presence, _is_new = Presence.objects.get_or_create(domain=self.domain)
        return Response(PresenceSerializer(presence).data)

    @documented("changeChannels", {200: PresenceSerializer}, request=PresenceSerializer)
    def partial_update(self, request: Request, slug: str) -> Response:
        """Change some of them."""
        presence, given = Presence.of(self.domain), self.given(PresenceSerializer)
        origins = "\n".join(given.pop("allowed_origins", presence.allowed_origins))
        data: dict[str, Any] = model_to_dict(presence) | given | {"origins": origins}
        checked = valid(WidgetForm(data)).cleaned_data | valid(WeChatForm(data)).cleaned_data
        return Response(PresenceSerializer(configure(self.domain, checked)).data)
