"""A multilingual tokenizer takes 300 MB in each process, most of it for other scripts."""

import json
import re
from pathlib import Path

from wenqu.runtime.backbone import Weights

EMBEDDINGS = "embeddings.word_embeddings.weight"


def keep_pieces(pattern: str, tokenizer_file: Path, weights: Weights) -> None:
    """Text made of the pieces that stay is cut, and so encoded, exactly as before."""
    tokenizer = json.loads(tokenizer_file.read_text("utf-8"))
    pieces = tokenizer["model"]["vocab"]
    kept = [number for number, (text, _) in enumerate(pieces) if re.fullmatch(pattern, text)]
    tokenizer["model"]["vocab"] = [pieces[number] for number in kept]
    for token in tokenizer["added_tokens"]:
        token["id"] = kept.index(token["id"])
    tokenizer_file.write_text(json.dumps(tokenizer, ensure_ascii=False), "utf-8")
    weights[EMBEDDINGS] = weights[EMBEDDINGS][kept]
