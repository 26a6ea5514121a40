"""Write the golden values of scoring/albert, from transformers in float32.

python assets/recipes/albert_golden.py base > scoring/albert/testdata/base.json
python assets/recipes/albert_golden.py shipped > scoring/albert/testdata/shipped.json
"""

import json
import sys
from pathlib import Path

import torch
from huggingface_hub import hf_hub_download
from safetensors.torch import load_file
from transformers import AlbertConfig, AlbertForSequenceClassification, AutoTokenizer

from encoder_golden import MODEL, REVISION

PAIRS = [
    ("A stack is last in, first out.", "The item that was pushed last is popped first."),
    ("Plants turn CO₂ and water into glucose.", "  The naïve Café  sells ``ﬁve'' cakes！\r\nIt's 25℃."),
    ("森林能涵养水源，防止水土流失。", "树林可以保持水土，涵养水源"),
    ("对", "The river bed rises, so floods come more often than they did before. " * 14),
]


def base() -> tuple[AlbertForSequenceClassification, AutoTokenizer]:
    """Load albert-base-v2, which has no classifier, with the one that the test gives it too."""
    name = "albert/albert-base-v2"
    model = AlbertForSequenceClassification.from_pretrained(name)
    weight = model.classifier.weight
    weight.data = (torch.arange(weight.numel(), dtype=torch.float64) ** 2).sin().float().view_as(weight) / 16
    model.classifier.bias.data.zero_()
    return model, AutoTokenizer.from_pretrained(name)


def shipped() -> tuple[AlbertForSequenceClassification, AutoTokenizer]:
    """Load our model as a plain ALBERT, with its word table written out."""
    folder = Path(__file__).parents[1] / "albert"
    weights = load_file(folder / "model.safetensors")
    words = load_file(hf_hub_download(MODEL, "model.safetensors", revision=REVISION))
    config = AlbertConfig.from_pretrained(folder)
    table = words["embeddings.word_embeddings.weight"][: config.vocab_size]
    projection = weights.pop("albert.embeddings.word_projection.weight")
    model = AlbertForSequenceClassification(config)
    model.load_state_dict(weights | {"albert.embeddings.word_embeddings.weight": table @ projection.T})
    return model, AutoTokenizer.from_pretrained(MODEL, revision=REVISION)


def main() -> None:
    """Print a line for each pair."""
    model, tokenizer = {"base": base, "shipped": shipped}[sys.argv[1]]()
    lines = []
    for reference, answer in PAIRS:
        a, b = tokenizer([reference, answer], add_special_tokens=False)["input_ids"]
        b = b[: model.config.max_position_embeddings - 3 - len(a)]
        ids = [tokenizer.cls_token_id, *a, tokenizer.sep_token_id, *b, tokenizer.sep_token_id]
        types = [0] * (len(a) + 2) + [1] * (len(b) + 1)
        with torch.no_grad():
            output = model.eval()(torch.tensor([ids]), token_type_ids=torch.tensor([types]), output_hidden_states=True)
        golden = {
            "Reference": reference,
            "Answer": answer,
            "Similarity": round(output.logits.softmax(1)[0, 1].item(), 6),
            "LastToken": [round(value, 4) for value in output.hidden_states[-1][0, -2, :64].tolist()],
        }
        lines.append(json.dumps(golden, ensure_ascii=False, separators=(",", ":")))
    print("[\n" + ",\n".join(lines) + "\n]")


if __name__ == "__main__":
    main()
