"""Why a file is refused."""

from typing import Literal

Code = Literal[
    "unsupported",
    "empty",
    "scanned",
    "encrypted",
    "damaged",
    "misnamed",
    "binary",
    "too_large",
    "too_many_pages",
    "too_complex",
]


class UnreadableFile(ValueError):
    """`code` is stable, for translation; the message gives the cause and the fix in English."""

    def __init__(self, code: Code, message: str) -> None:
        # Both go to the base class so that the error survives pickling between processes.
        super().__init__(code, message)
        self.code = code
        self.message = message

    def __str__(self) -> str:
        return self.message
