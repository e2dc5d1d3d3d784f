"""Averages an adapter with one that went on from it, to keep most of what each does best."""

import argparse
from pathlib import Path

import numpy as np
from safetensors import safe_open
from safetensors.numpy import load_file, save_file


def blend(earlier: Path, later: Path, share: float, adapter: Path) -> None:
    old, new = load_file(earlier), load_file(later)
    with safe_open(later, "np") as file:
        metadata = file.metadata()
    mixed = {
        name: (1 - share) * old[name].astype(np.float32) + share * value.astype(np.float32)
        for name, value in new.items()
    }
    save_file({name: mixed[name].astype(new[name].dtype) for name in new}, adapter, metadata)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("earlier", type=Path)
    parser.add_argument("later", type=Path)
    parser.add_argument("adapter", type=Path, help="where to write the average")
    parser.add_argument("--share", type=float, default=0.5, help="the later one's")
    args = parser.parse_args()
    blend(args.earlier, args.later, args.share, args.adapter)
