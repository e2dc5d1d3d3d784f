"""The shapes of OpenAI's chat completions. Options that tune a large model are ignored."""

import json
import time
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from django.utils.translation import gettext as _
from rest_framework import serializers as s

from apps.chat.actions.ask import Turn

MOST_MESSAGES = 1000


class ContentField(s.Field[str, Any, str, Any]):
    """A string, or a list of parts of which only the text is read."""

    def to_internal_value(self, data: Any) -> str:
        if isinstance(data, str):
            return data
        if isinstance(data, list) and all(isinstance(part, dict) for part in data):
            texts = [part.get("text") for part in data if part.get("type") == "text"]
            if all(isinstance(text, str) for text in texts):
                return "\n".join(texts)
        raise s.ValidationError(_("A message’s content is text, or a list of parts."))


class MessageSerializer(s.Serializer[None]):
    role = s.CharField()
    content = ContentField(allow_null=True, default=None)


class StreamOptionsSerializer(s.Serializer[None]):
    include_usage = s.BooleanField(allow_null=True, default=False)


class CompletionRequestSerializer(s.Serializer[None]):
    model = s.CharField()
    messages = s.ListField(child=MessageSerializer(), allow_empty=False, max_length=MOST_MESSAGES)
    stream = s.BooleanField(allow_null=True, default=False)
    stream_options = StreamOptionsSerializer(allow_null=True, default=None)
    n = s.IntegerField(min_value=1, max_value=1, allow_null=True, default=1)

    def validate_messages(self, messages: list[dict[str, Any]]) -> list[str]:
        """What the user said. Instructions cannot change what the documents say."""
        dialogue = [each for each in messages if each["role"] not in ("system", "developer")]
        if not dialogue or dialogue[-1]["role"] != "user":
            raise s.ValidationError(_("The last message must be the user’s question."))
        return [each["content"] or "" for each in dialogue if each["role"] == "user"]


@dataclass(frozen=True)
class Completion:
    """`wenqu` carries the whole reply, with its citations, beside the standard fields."""

    model: str
    turn: Turn
    text: str
    created: int = field(default_factory=lambda: int(time.time()))

    def whole(self) -> dict[str, Any]:
        message = {"role": "assistant", "content": self.text, "refusal": None}
        more = {"usage": self._usage(), "wenqu": self.turn.as_json()}
        return self._object("chat.completion", [_choice("stop", message=message)]) | more

    def events(self, with_usage: bool) -> Iterator[str]:
        for chunk in self._chunks(with_usage):
            # ASCII, since some clients take U+2028 for the end of a line.
            yield f"data: {json.dumps(chunk)}\n\n"
        yield "data: [DONE]\n\n"

    def _chunks(self, with_usage: bool) -> Iterator[dict[str, Any]]:
        kind = "chat.completion.chunk"
        yield self._object(kind, [_choice(None, delta={"role": "assistant", "content": ""})])
        for line in self.text.splitlines(keepends=True):
            yield self._object(kind, [_choice(None, delta={"content": line})])
        yield self._object(kind, [_choice("stop", delta={})]) | {"wenqu": self.turn.as_json()}
        if with_usage:
            yield self._object(kind, []) | {"usage": self._usage()}

    def _object(self, kind: str, choices: list[dict[str, Any]]) -> dict[str, Any]:
        names = {"id": f"chatcmpl-{self.turn.exchange_id.hex}", "object": kind, "model": self.model}
        return names | {"created": self.created, "choices": choices}

    def _usage(self) -> dict[str, int]:
        """In characters."""
        asked, said = len(self.turn.question), len(self.text)
        return {"prompt_tokens": asked, "completion_tokens": said, "total_tokens": asked + said}


def _choice(finish_reason: str | None, **content: Any) -> dict[str, Any]:
    return {"index": 0, "finish_reason": finish_reason, "logprobs": None, **content}
