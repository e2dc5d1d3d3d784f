"""A real BERT with random weights, small enough to make in a moment."""

import json

import numpy as np
from safetensors.numpy import save_file
from tokenizers import Tokenizer, models, normalizers, pre_tokenizers

SIZE = 32


def tiny_encoder(folder, text, seed=0):
    folder.mkdir(exist_ok=True)
    vocabulary = {piece: n for n, piece in enumerate(dict.fromkeys(["[UNK]", *text]))}
    tokenizer = Tokenizer(models.WordPiece(vocabulary, unk_token="[UNK]"))
    tokenizer.normalizer = normalizers.BertNormalizer()
    tokenizer.pre_tokenizer = pre_tokenizers.BertPreTokenizer()
    tokenizer.save(str(folder / "tokenizer.json"))
    config = {"model_type": "bert", "hidden_size": SIZE, "num_attention_heads": 2}
    config |= {"num_hidden_layers": 1, "layer_norm_eps": 1e-12}
    (folder / "config.json").write_text(json.dumps(config))

    tables = {"word": len(vocabulary), "position": 512, "token_type": 2}
    shapes = {f"embeddings.{name}_embeddings.weight": (n, SIZE) for name, n in tables.items()}
    attention = [f"attention.self.{part}" for part in ("query", "key", "value")]
    for name in [*attention, "attention.output.dense", "intermediate.dense", "output.dense"]:
        shapes[f"encoder.layer.0.{name}.weight"] = SIZE, SIZE
        shapes[f"encoder.layer.0.{name}.bias"] = (SIZE,)
    for name in ("embeddings", "encoder.layer.0.attention.output", "encoder.layer.0.output"):
        shapes |= {f"{name}.LayerNorm.{part}": (SIZE,) for part in ("weight", "bias")}
    random = np.random.default_rng(seed)
    weights = {name: random.standard_normal(shape, np.float32) for name, shape in shapes.items()}
    save_file(weights, folder / "model.safetensors")
    return folder
