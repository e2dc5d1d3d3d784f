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
    "too_many_pixels",
    "too_many_files",
    "too_complex",
    "too_slow",
    "no_converter",
    "bad_address",
    "private_address",
    "unreachable",
]


class UnreadableFile(ValueError):
    """`code` is stable, for translation; the message gives the cause and the fix in English."""

    def __init__(self, code: Code, message: str, detail: str = "") -> None:
        # All go to the base class so that the error survives pickling between processes.
        super().__init__(code, message, detail)
        self.code = code
        self.message = message
        # What a translation cannot know, such as an HTTP status.
        self.detail = detail

    def __str__(self) -> str:
        return self.message


def too_slow() -> UnreadableFile:
    return UnreadableFile("too_slow", "Reading the file took too long. Split it into parts.")
