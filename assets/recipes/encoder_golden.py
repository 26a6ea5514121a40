"""Write the encoder's golden values, from Hugging Face's tokenizer and float32 PyTorch.

python assets/recipes/encoder_golden.py > scoring/encoder/testdata/golden.json
"""

import json
import math

import torch
from transformers import AutoModel, AutoTokenizer

MODEL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
REVISION = "e8f8c211226b894fcb81acc59f3b34ba3efd5f42"
WINDOW = 126
TAPS = (3, 6, 12)
TEXTS = [
    "森林能涵养水源，防止水土流失。",
    "A stack is last-in, first-out; a queue isn't.",
    "时间复杂度为Ｏ（ｎ²），因为有２层循环！①先比较　②再交换…",
    "  光合作用把CO₂和H₂O变成glucose\r\n\t（需要ﬁve ㎎ 叶绿素，25℃）  ",
    "葉綠體吸收光能，釋放氧氣",
    "Good 👍🏽 answer 👨‍👩‍👧 𠮷𪚥𪚥 end",
    "cafe\u0301 nai\u0308ve 한글",
    "bell\x07rings\u200bhere\ufeffand\x1b there\ufffdtoo",
    "对",
    "河流上游植被遭到破坏以后，雨水直接冲刷地表，泥沙淤积在下游的河床里。" * 5
    + "The river bed rises, so floods come more often than they did before. " * 6,
]


def unit(vector: torch.Tensor) -> list[float]:
    """Scale to length one, and round to keep the file small."""
    return [round(value, 4) for value in (vector / vector.norm()).tolist()]


def main() -> None:
    """Print a line for each text."""
    tokenizer = AutoTokenizer.from_pretrained(MODEL, revision=REVISION)
    model = AutoModel.from_pretrained(MODEL, revision=REVISION).eval()
    lines = []
    for text in TEXTS:
        tokens = tokenizer(text, add_special_tokens=False, return_offsets_mapping=True)
        ids = tokens["input_ids"]
        count = math.ceil(len(ids) / WINDOW)
        windows = [ids[i * len(ids) // count : (i + 1) * len(ids) // count] for i in range(count)]
        with torch.no_grad():
            states = [model(torch.tensor([[0, *w, 2]]), output_hidden_states=True).hidden_states for w in windows]
        golden = {
            "Text": text,
            "IDs": ids,
            "Spans": [[len(text[:at].encode()) for at in span] for span in tokens["offset_mapping"]],
            "Vector": unit(torch.cat([window[-1][0] for window in states]).mean(0)),
            "LastToken": [unit(states[-1][tap][0, -2]) for tap in TAPS],
        }
        lines.append(json.dumps(golden, ensure_ascii=False, separators=(",", ":")))
    print("[\n" + ",\n".join(lines) + "\n]")


if __name__ == "__main__":
    main()
