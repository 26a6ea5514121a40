"""Write two tiny random classifiers, and what PyTorch computes with them, to test the graph builder.

python assets/recipes/transformer_golden.py scoring/onnx/testdata
"""

import json
import sys
from pathlib import Path

import torch
from transformers import AutoConfig, AutoModelForSequenceClassification

SIZES = {
    "vocab_size": 12,
    "hidden_size": 16,
    "intermediate_size": 32,
    "num_attention_heads": 2,
    "num_hidden_layers": 3,
    "max_position_embeddings": 16,
}
FAMILIES: dict[str, tuple[dict[str, object], torch.dtype]] = {
    "bert": ({"hidden_act": "gelu"}, torch.bfloat16),
    "albert": ({"hidden_act": "gelu_new", "embedding_size": 8}, torch.float16),
}
SEQUENCES = [([2, 5, 7, 3, 9, 11, 3], [0, 0, 0, 0, 1, 1, 1]), ([2, 3], [0, 1]), ([4, 4, 1, 10], [0, 0, 0, 0])]


def main() -> None:
    """Write a folder for each family."""
    torch.manual_seed(1)
    for family, (settings, stored_as) in FAMILIES.items():
        model = AutoModelForSequenceClassification.from_config(AutoConfig.for_model(family, **SIZES, **settings))
        for name, parameter in model.named_parameters():  # the usual start has no biases, and would hide mistakes
            torch.nn.init.normal_(parameter, mean=float("orm.weight" in name), std=0.3)
        folder = Path(sys.argv[1]) / family
        model.to(stored_as).save_pretrained(folder)
        model.float().eval()
        cases = []
        for ids, types in SEQUENCES:
            with torch.no_grad():
                out = model(torch.tensor([ids]), token_type_ids=torch.tensor([types]), output_hidden_states=True)
            outputs = [out.hidden_states[1], out.hidden_states[3], out.logits]
            rounded = [[round(value, 6) for value in output.flatten().tolist()] for output in outputs]
            cases.append({"IDs": ids, "Types": types, "Outputs": rounded})
        (folder / "golden.json").write_text(json.dumps(cases) + "\n")


if __name__ == "__main__":
    main()
