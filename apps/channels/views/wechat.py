"""The address that an official account gives as its server."""

import re
import time

from django.core.exceptions import BadRequest, PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.utils.crypto import constant_time_compare
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from apps.channels.models import Presence
from apps.channels.views.widget import for_anyone
from apps.channels.wechat import protocol
from apps.channels.wechat.protocol import Fields, SafeMode
from apps.channels.wechat.replies import reply_to

# In plain text the signature does not cover the message, so an old one must not be reusable.
FRESH_SECONDS = 300
REQUIRED = {"ToUserName", "FromUserName", "CreateTime", "MsgType"}


@for_anyone
@require_http_methods(["GET", "POST"])
@never_cache
def webhook(request: HttpRequest, presence: Presence) -> HttpResponse:
    if not presence.wechat_enabled:
        raise Http404
    _check_signature(request, presence, "signature")
    if request.method == "GET":
        return HttpResponse(request.GET.get("echostr", ""), "text/plain")
    safe = SafeMode(presence.wechat_key, presence.wechat_app_id) if presence.wechat_key else None
    message = _message(request, presence, safe)
    text = reply_to(presence, message)
    if not text:
        return HttpResponse("success", "text/plain")
    reply = protocol.text_reply(message, text)
    if safe:
        sealed, now, nonce = safe.encrypt(reply), int(time.time()), request.GET.get("nonce", "")
        signed = protocol.signature(presence.wechat_token, str(now), nonce, sealed)
        reply = protocol.write_xml(Encrypt=sealed, MsgSignature=signed, TimeStamp=now, Nonce=nonce)
    return HttpResponse(reply, "application/xml; charset=utf-8")


def _check_signature(request: HttpRequest, presence: Presence, name: str, *covered: str) -> None:
    stamp, nonce = request.GET.get("timestamp", ""), request.GET.get("nonce", "")
    expected = protocol.signature(presence.wechat_token, stamp, nonce, *covered)
    is_fresh = re.fullmatch("[0-9]{1,12}", stamp) and abs(time.time() - int(stamp)) < FRESH_SECONDS
    if not (is_fresh and constant_time_compare(request.GET.get(name, ""), expected)):
        raise PermissionDenied


def _message(request: HttpRequest, presence: Presence, safe: SafeMode | None) -> Fields:
    """Once a key is set, only what it has encrypted is believed."""
    try:
        message = protocol.read_xml(request.body)
        if safe:
            sealed = message.get("Encrypt", "")
            _check_signature(request, presence, "msg_signature", sealed)
            message = protocol.read_xml(safe.decrypt(sealed))
    except ValueError as error:
        raise BadRequest(f"WeChat's message cannot be read: {error}") from error
    if not message.keys() >= REQUIRED:
        raise BadRequest("WeChat's message is incomplete. Safe mode needs the EncodingAESKey.")
    return message
