"""A pack's weights as the stock libraries load them, so that both sides run the same model."""

from pathlib import Path

import torch
from transformers import AutoTokenizer, BertConfig, BertForQuestionAnswering, BertModel

from wenqu.packs import Pack
from wenqu.runtime.backbone import ModelSpec, fetch, merged_weights


def stock_bert(pack: Pack, role: str) -> tuple[BertModel, dict[str, torch.Tensor]]:
    """The merged backbone in full precision, and all the weights by name."""
    spec = ModelSpec.of(pack, role)
    folder = fetch(spec)
    weights = {k: torch.tensor(v) for k, v in merged_weights(folder, spec.adapter).items()}
    types = len(weights["embeddings.token_type_embeddings.weight"])
    bert = BertModel(
        BertConfig.from_pretrained(folder, type_vocab_size=types), add_pooling_layer=False
    )
    bert.load_state_dict({name: weights[name] for name in bert.state_dict()})
    return bert.eval(), weights


def save_encoder(pack: Pack, folder: Path) -> str:
    stock_bert(pack, "encoder")[0].save_pretrained(folder)
    return _with_tokenizer(pack, "encoder", folder)


def save_reader(pack: Pack, folder: Path) -> str:
    bert, weights = stock_bert(pack, "scorer")
    model = BertForQuestionAnswering(bert.config)
    model.bert = bert
    model.qa_outputs.load_state_dict({p: weights[f"head.span.{p}"] for p in ("weight", "bias")})
    model.save_pretrained(folder)
    return _with_tokenizer(pack, "scorer", folder)


def _with_tokenizer(pack: Pack, role: str, folder: Path) -> str:
    spec = ModelSpec.of(pack, role)
    AutoTokenizer.from_pretrained(spec.backbone, revision=spec.revision).save_pretrained(folder)
    return str(folder)
