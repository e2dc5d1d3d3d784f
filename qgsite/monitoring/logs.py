"""The log as JSON Lines. The settings import this, so it may import nothing of Django's."""

import logging
from contextvars import ContextVar
from typing import Any

from pythonjsonlogger.core import RESERVED_ATTRS
from pythonjsonlogger.json import JsonFormatter

request_id: ContextVar[str | None] = ContextVar("request_id", default=None)


class Formatter(JsonFormatter):
    def __init__(self) -> None:
        super().__init__(
            ["levelname", "name", "process", "message"],
            rename_fields={"levelname": "level", "name": "logger"},
            # Django attaches the request, whose address may hold what someone typed.
            reserved_attrs=[*RESERVED_ATTRS, "request"],
            timestamp="time",
            json_ensure_ascii=False,
        )

    def add_fields(self, fields: dict[str, Any], record: logging.LogRecord, message: Any) -> None:
        super().add_fields(fields, record, message)
        if current := request_id.get():
            fields["request_id"] = current
