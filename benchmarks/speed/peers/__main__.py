"""Answers pickled calls on stdin until it is closed."""

import importlib
import os
import pickle
import sys
import traceback

import torch
import transformers

from wenqu.runtime.model import CORES

transformers.logging.disable_progress_bar()
transformers.logging.set_verbosity_error()
# Whatever a library prints must stay out of the results.
results = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
while sys.stdin.buffer.peek(1):
    function, arguments = pickle.load(sys.stdin.buffer)
    module, _, name = function.partition(".")
    torch.set_num_threads(CORES)
    try:
        work = getattr(importlib.import_module(f"benchmarks.speed.peers.{module}"), name)
        pickle.dump(("", work(*arguments)), results)
    except Exception as error:  # noqa: BLE001  The caller raises it again.
        traceback.print_exc()
        pickle.dump((repr(error), None), results)
    results.flush()
