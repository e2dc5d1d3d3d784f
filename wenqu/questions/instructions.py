"""A prompt as an encoder-decoder reads it, built the same way for training and for serving."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from tokenizers import Tokenizer

from wenqu.packs import Pack
from wenqu.questions.source import Prompt, Style, window
from wenqu.questions.stand_ins import StandIns
from wenqu.runtime.t5_layout import END

MAX_CONTEXT_TOKENS = 64
MAX_REPEATED_TOKENS = 24
MAX_WRITTEN_TOKENS = 72
# The vocabulary has a full stop and a comma that bring a space with them.
_ADRIFT = re.compile(r" (?=[.,](?: |$))")


@dataclass(frozen=True)
class Instruction:
    tokens: list[int]
    stand_ins: StandIns


class Instructions:
    def __init__(self, tokenizer: Tokenizer, pack: Pack) -> None:
        self._tokenizer = tokenizer
        self._rules = pack.rules("writing")["prompting"]
        self.stand_ins: list[str] = self._rules["stand_ins"]
        self._names = set(self._ids(" ".join(self.stand_ins)))
        self._unwritten = {*tokenizer.get_added_tokens_decoder()} - {END}
        self._unwritten |= {*self._ids(" ".join(self._rules["marks"]))}

    def barred(self, source: Sequence[int]) -> list[int]:
        """Special tokens and marks, and the stand-ins that stand for nothing here."""
        return sorted(self._unwritten | (self._names - {*source}))

    def wording(self, style: Style) -> str:
        return str(self._rules["instructions"][style.name.lower()])

    def opening(self, style: Style) -> list[int]:
        """Tokens that the writer is given as if it had written them."""
        return self._ids(self._rules["openings"].get(style.name.lower(), ""))

    def of(self, prompt: Prompt, style: Style, names: Sequence[str] = ()) -> Instruction:
        """`names` are the pack's stand-ins in another order."""
        context, parts = self._first(prompt.context, MAX_CONTEXT_TOKENS), self._parts(prompt)
        seen = f"{context} {''.join(parts)}".casefold()
        free = [name for name in names or self.stand_ins if name.casefold() not in seen]
        stand_ins = StandIns(free, self._can_spell)
        before, marked, after = map(stand_ins.hide, parts)
        opens, closes = self._rules["marks"]
        given = self.wording(style).format(
            context=stand_ins.hide(context),
            text=f"{before} {opens} {marked} {closes}{after}" if marked else before + after,
            marked=self._first(marked, MAX_REPEATED_TOKENS),
        )
        return Instruction(self._encode(given), stand_ins)

    def target(self, text: str, instruction: Instruction) -> list[int] | None:
        """None if it is too long, or holds what can be neither spelt nor copied."""
        known = len(instruction.stand_ins.names)
        hidden = instruction.stand_ins.hide(text)
        tokens = self._encode(hidden)
        spelt = len(instruction.stand_ins.names) == known and all(map(self._can_spell, hidden))
        return tokens if spelt and len(tokens) <= MAX_WRITTEN_TOKENS else None

    def text(self, tokens: Sequence[int], instruction: Instruction) -> str:
        written = _ADRIFT.sub("", " ".join(self._tokenizer.decode(list(tokens)).split()))
        return instruction.stand_ins.restore(written, self._rules["opening_marks"])

    def _parts(self, prompt: Prompt) -> tuple[str, str, str]:
        """What is kept of the text: before its marked part, that part, and after it."""
        text = prompt.text
        offsets = self._tokenizer.encode(text, add_special_tokens=False).offsets
        kept = offsets[window(offsets, prompt.span)] or [(0, 0)]
        first, last = kept[0][0], kept[-1][1]
        start, end = (min(max(place, first), last) for place in prompt.span)
        return text[first:start], text[start:end], text[end:last]

    def _first(self, text: str, count: int) -> str:
        offsets = self._tokenizer.encode(text, add_special_tokens=False).offsets
        return text[: offsets[count - 1][1]] if len(offsets) > count else text

    def _can_spell(self, character: str) -> bool:
        known = self._tokenizer.token_to_id(character) is not None
        return character.isspace() or (known and character not in self._rules["marks"])

    def _encode(self, text: str) -> list[int]:
        return list(self._tokenizer.encode(" ".join(text.split())).ids)

    def _ids(self, text: str) -> list[int]:
        return self._encode(text)[:-1]
