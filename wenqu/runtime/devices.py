"""Whether there is a GPU to use, found out without importing torch where there is none."""

import shutil
from functools import cache
from importlib.util import find_spec


@cache
def has_cuda() -> bool:
    if not shutil.which("nvidia-smi") or not find_spec("torch"):
        return False
    import torch

    return bool(torch.cuda.is_available())
