"""A large model behind an OpenAI-compatible endpoint, for those who have one."""

import json
import logging
import os
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from functools import cache

import urllib3

logger = logging.getLogger(__name__)

SECONDS = 4.0
MOST_TOKENS = 200
MOST_BYTES = 100_000
# Seconds for which an endpoint that failed is left alone, so that not every asker waits for it.
REST = 30
_calls = ThreadPoolExecutor(8, thread_name_prefix="wenqu-llm")


@dataclass
class LargeModel:
    """`url` ends in /v1 or the like. `seconds` bounds the whole exchange."""

    url: str
    model: str
    key: str = field(default="", repr=False)
    seconds: float = SECONDS
    _resting_until: float = field(default=0.0, init=False)

    def complete(self, instruction: str, text: str) -> str:
        """Empty if it is slow or down, or its reply is not one."""
        if time.monotonic() < self._resting_until:
            return ""
        try:
            return _calls.submit(self._call, instruction, text).result(self.seconds)
        except (urllib3.exceptions.HTTPError, OSError, ValueError, LookupError, TypeError) as error:
            logger.warning("The large model failed, so the built-in one is used: %r", error)
            self._resting_until = time.monotonic() + REST
            return ""

    def _call(self, instruction: str, text: str) -> str:
        messages = [{"role": "system", "content": instruction}, {"role": "user", "content": text}]
        body = {"model": self.model, "messages": messages, "temperature": 0}
        with urllib3.request(
            "POST",
            f"{self.url.rstrip('/')}/chat/completions",
            json=body | {"max_tokens": MOST_TOKENS},
            headers={"Authorization": f"Bearer {self.key}"} if self.key else {},
            timeout=self.seconds,
            retries=False,
            preload_content=False,
        ) as response:
            if response.status != 200:
                raise ValueError(f"status {response.status}")
            reply = json.loads(response.read(MOST_BYTES))
        return " ".join(str.split(reply["choices"][0]["message"]["content"]))


@cache
def configured_model() -> LargeModel | None:
    if not (url := os.environ.get("WENQU_LLM_URL")):
        return None
    model, key = (os.environ.get(f"WENQU_LLM_{name}", "") for name in ("MODEL", "KEY"))
    return LargeModel(url, model, key, float(os.environ.get("WENQU_LLM_SECONDS") or SECONDS))
