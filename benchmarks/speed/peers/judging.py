"""What Haystack answers under each setting. No load changes that, so it is kept on the disk.

Its reader judges each passage alone. So each pair of a question and a passage goes
through it once, and every setting's answer is put together from those. The weights are in
int8 here, which takes a quarter of the time.
"""

import shelve
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import torch
from haystack import Document
from tqdm import tqdm

from benchmarks.speed.peers import pipelines
from benchmarks.speed.peers.models import exported, fastest_dtype
from benchmarks.speed.questions import PACK, Question
from benchmarks.speed.settings import Setting
from wenqu.text.normalise import fold


class Judge:
    def __init__(self, data: Path, folder: Path, kept: shelve.Shelf) -> None:
        self._data, self._folder, self._kept = data, folder, kept
        self._dtype = fastest_dtype()

    def answers(self, question: Question, settings: Sequence[Setting]) -> list[str]:
        query, answers = fold(question.text, PACK), []
        for setting in settings:
            found = self._found(question, setting)
            read = [self._read(query, text) for text in found[: setting.candidates or None]]
            answers.append(max(read, default=(0, ""))[1])
        self._kept.sync()
        return answers

    def _found(self, question: Question, setting: Setting) -> list[str]:
        key = self._key("encoder", question.domain, question.text, setting.search, setting.join)
        if key not in self._kept:
            store = pipelines.store_of(question.domain, self._data, self._folder)
            setting = replace(setting, dtype=self._dtype)
            pipeline, last = pipelines.retrieval(setting, store, self._folder, 0)
            found = pipeline.run(pipelines.inputs_of(pipeline, question.text))[last]["documents"]
            self._kept[key] = [document.content for document in found]
        return list(self._kept[key])

    def _read(self, query: str, text: str) -> tuple[float, str]:
        if (key := self._key("scorer", query, text)) not in self._kept:
            reader = pipelines.warm_reader(self._folder, "int8")
            read = reader.run(query, [Document(content=text)], top_k=1, no_answer=False)["answers"]
            self._kept[key] = read[0].score, read[0].data
        return tuple(self._kept[key])

    def _key(self, role: str, *parts: str) -> str:
        return repr((Path(exported(role, self._folder)).name, *parts))


def answers_under(
    settings: Sequence[Setting], questions: Sequence[Question], data: Path, folder: Path
) -> dict[Setting, Sequence[str]]:
    torch.set_num_threads(1)
    with shelve.open(str(folder / "answers")) as kept:
        judge = Judge(data, folder, kept)
        rows = [judge.answers(q, settings) for q in tqdm(questions, "Judging", mininterval=10)]
    return dict(zip(settings, zip(*rows, strict=True), strict=True))
