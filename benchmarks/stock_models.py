"""A pack's weights as the stock libraries load them, so that both sides run the same model."""

import torch
from transformers import BertConfig, BertModel, T5ForConditionalGeneration

from wenqu.packs import Pack
from wenqu.runtime.backbone import ModelSpec, fetch, layer_count, merged_weights


def stock_bert(pack: Pack, role: str) -> tuple[BertModel, dict[str, torch.Tensor]]:
    """The merged backbone in full precision, and all the weights by name."""
    spec = ModelSpec.of(pack, role)
    folder = fetch(spec)
    weights = {k: torch.tensor(v) for k, v in merged_weights(folder, spec.adapter).items()}
    types = len(weights["embeddings.token_type_embeddings.weight"])
    sizes = {"type_vocab_size": types, "num_hidden_layers": layer_count(weights)}
    bert = BertModel(BertConfig.from_pretrained(folder, **sizes), add_pooling_layer=False)
    bert.load_state_dict({name: weights[name] for name in bert.state_dict()})
    return bert.eval(), weights


def stock_t5(pack: Pack, role: str) -> T5ForConditionalGeneration:
    spec = ModelSpec.of(pack, role)
    folder = fetch(spec)
    model = T5ForConditionalGeneration.from_pretrained(folder)
    own = model.state_dict()
    for name, value in merged_weights(folder, spec.adapter).items():
        own[name].copy_(torch.tensor(value))
    return model.eval()
