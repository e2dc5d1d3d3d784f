"""What a GPU worker does differently, tried on the processor."""

import numpy as np
import pytest
import torch

from wenqu.questions.source import Style
from wenqu.questions.writer import Prompt, Writer
from wenqu.runtime import torch_writer
from wenqu.runtime.backbone import ModelSpec
from wenqu.runtime.decoding import Step
from wenqu.runtime.torch_writer import TorchWriter

TEXT = "船员证书的有效期为五年。超载的，由海事局处二千元罚款。"
PROMPTS = [
    Prompt("渡船办法", TEXT, (TEXT.index(a), TEXT.index(a) + len(a)))
    for a in ("五年", "海事局", "二千元")
]


def questions(pack, runner):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(torch_writer, "load_torch_writer", lambda *where: runner)
        written = Writer(pack, "cpu").write_all(PROMPTS, {Style.FORMAL: 1})
    return {each[Style.FORMAL][0].text: each[Style.FORMAL][0].score for each in written}


class SmallDevice(TorchWriter):
    """Runs out of memory at the third step, unless it has a single search."""

    steps = 0

    def _forward(self, inputs, sees, past):
        self.steps += 1
        if self.steps > 2 and len(sees) > 1:
            raise torch.OutOfMemoryError
        return super()._forward(inputs, sees, past)


def test_a_batch_that_runs_out_of_memory_is_halved_and_loses_nothing(pack):
    expected = questions(pack, TorchWriter(ModelSpec.of(pack, "writer"), "cpu"))
    device = SmallDevice(ModelSpec.of(pack, "writer"), "cpu")
    written = questions(pack, device)
    assert list(written) == list(expected)
    assert written == pytest.approx(expected, abs=1e-3)
    assert device.batch_size == 1


def test_half_precision_scores_as_full_precision_does(pack):
    # Two short steps, as most processors are very slow at it.
    def search():
        yield Step([101, 3941, 5670], [0, 0, 0], [0, 1, 2], np.ones((3, 3), bool))
        words, _ = yield Step([102], [1], [3], np.ones((1, 4), bool))
        return words

    spec = ModelSpec.of(pack, "writer")
    [half], [full] = (TorchWriter(spec, "cpu", half).run([search()]) for half in (True, False))
    assert 0 < np.abs(half - full).max() < 0.1
