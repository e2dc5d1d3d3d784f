from collections.abc import Callable

from django.db import connection
from django.http import FileResponse, HttpRequest
from django.http.response import HttpResponseBase

from apps.audit.models import Event
from apps.audit.recording import record, record_changes
from apps.audit.watcher import Watcher

Handler = Callable[[HttpRequest], HttpResponseBase]


def audit(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponseBase:
        if request.method in ("GET", "HEAD", "OPTIONS"):
            response = get_response(request)
        else:
            with connection.execute_wrapper(watcher := Watcher(request)):
                response = get_response(request)
            if watcher.changes:
                record_changes(request, list(watcher.changes.values()), watcher.domain)
        is_download = response.get("Content-Disposition", "").startswith("attachment")
        if is_download and request.method != "HEAD" and request.user.is_authenticated:
            name = response.filename if isinstance(response, FileResponse) else ""
            record(request, Event.Kind.DOWNLOAD, subject=name)
        return response

    return middleware
